//===- Sequence.cpp - SequenceMap as a Loop -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Sequence.h"
#include "Transforms/Decompose/Decompose.h"
#include "onnx-ir/Dialect/Ops/ControlFlow.h"

using namespace mlir;
using namespace mlir::onnx_ir;

static Outputs sequenceMap(SequenceMapOp op, Expr first) {
  Replacement &r = first.getReplacement();
  if (llvm::any_of(op->getOperands(), [&](Value operand) {
        return isa<UnknownType>(r.in.type(operand));
      }))
    return r.refuse("it is not known which inputs are sequences");

  Builder builder(op);
  SmallVector<Value> inputs = {r.op<SequenceLengthOp>(first),
                               r.scalar(1, builder.getI1Type())};
  for (Value result : op->getResults()) {
    auto sequence = dyn_cast<SequenceType>(r.in.type(result));
    Type type =
        sequence ? getKnownElementType(sequence.getElementType()) : Type();
    if (!type)
      return r.refuse("the element type of a result is not known");
    inputs.push_back(r.op<SequenceEmptyOp>({}, {{"dtype", type}}));
  }

  auto body = [&](GraphBuilder &g, ValueRange arguments) {
    SmallVector<Value> items = op->getOperands();
    for (Value &item : items)
      if (isa<SequenceType>(r.in.type(item)))
        item = g.op<SequenceAtOp>({item, arguments[0]});
    Outputs mapped = inlineRegion(r, op.getBody(), items);
    Outputs yielded = {arguments[1]};
    for (auto [sequence, item] : llvm::zip(arguments.drop_front(2), mapped))
      yielded.push_back(g.op<SequenceInsertOp>({sequence, item}));
    return yielded;
  };
  return llvm::to_vector<4>(buildWithBody(r, LoopOp::getOperationName(), inputs,
                                          {}, op->getNumResults(), body));
}

void composite::populateSequencePatterns(RewritePatternSet &patterns) {
  addDecomposition<sequenceMap, Needs::Nothing>(patterns);
}
