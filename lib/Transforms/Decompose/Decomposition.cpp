//===- Decomposition.cpp - How a decomposition is declared ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Transforms/Decomposition.h"

#include "Dialect/Signature.h"
#include "onnx-ir/Dialect/Ops/Core.h"

#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::onnx_ir;

LogicalResult onnx_ir::requireKnown(Operation *op, Replacement &r,
                                    Needs needs) {
  bool needsTypes = needs == Needs::Types || needs == Needs::TypesAndRanks;
  bool needsRanks = needs == Needs::Ranks || needs == Needs::TypesAndRanks;
  for (Value operand : op->getOperands()) {
    Type type = r.in.elementType(operand);
    if (needsTypes && !type)
      return r.refuse("the element type of an input is not known");
    if (needsTypes && !type.isIntOrFloat())
      return r.refuse("an input holds neither real numbers nor booleans");
    if (needsRanks && !r.in.shape(operand))
      return r.refuse("the rank of an input is not known");
  }
  return success();
}

SmallVector<Setting> onnx_ir::getSharedConfig(Operation *op, StringRef opName) {
  const OpSignature &target =
      *OpSignature::get(OperationName(opName, op->getContext()));
  SmallVector<Setting> config;
  for (const Field &field : OpSignature::get(op)->config)
    if (target.findStored(field.name))
      config.emplace_back(field.name, getStored(op, field));
  return config;
}

/// The ops that the pattern has built before `op`, last first.
static SmallVector<Operation *> getNewOps(Operation *op, Replacement &r) {
  SmallVector<Operation *> ops;
  while ((op = op->getPrevNode()) && r.rewriter.isNew(op))
    ops.push_back(op);
  return ops;
}

LogicalResult onnx_ir::replaceOutputs(Operation *op, Replacement &r,
                                      const Outputs &outputs) {
  if (outputs.empty() || !outputs.front())
    return failure();

  SmallVector<Value> values;
  ArrayRef<Value> rest = outputs;
  for (unsigned index = 0; values.size() < op->getNumResults(); ++index) {
    ResultRange results = cast<OnnxOpInterface>(op).getOnnxOutput(index);
    for (auto [result, value] : llvm::zip(results, rest))
      values.push_back(Expr(r, value).to(r.in.elementType(result)));
    rest = rest.drop_front(std::max<size_t>(results.size(), 1));
  }

  for (Operation *built : getNewOps(op, r)) {
    if (r.rewriter.getAnalysis().isContradictory(built))
      return r.refuse("its decomposition needs a " +
                      built->getName().stripDialect() + " that cannot run");
    if (isOpTriviallyDead(built) &&
        llvm::none_of(built->getResults(), [&](Value result) {
          return llvm::is_contained(values, result);
        }))
      r.rewriter.eraseOp(built);
  }
  return r.replaceWith(values);
}

ValueRange onnx_ir::buildWithBody(Replacement &r, StringRef opName,
                                  ArrayRef<Value> inputs,
                                  ArrayRef<Setting> config, unsigned numOutputs,
                                  BodyBuilder body) {
  Operation *op = r.create(opName, inputs, config, numOutputs);
  OpBuilder::InsertionGuard guard(r.rewriter);
  Block *block = r.rewriter.createBlock(
      &op->getRegion(0), {},
      SmallVector<Type>(inputs.size(), r.rewriter.getType<UnknownType>()),
      SmallVector<Location>(inputs.size(), r.rewriter.getUnknownLoc()));
  GraphBuilder builder(r.rewriter, r.getLoc());
  YieldOp::create(r.rewriter, r.getLoc(), body(builder, block->getArguments()));
  llvm::consumeError(r.rewriter.getAnalysis().inferOp(op));
  return op->getResults();
}

Outputs onnx_ir::inlineRegion(Replacement &r, Region &region,
                              ArrayRef<Value> arguments) {
  IRMapping mapping;
  mapping.map(region.getArguments(), arguments);
  for (Operation &op : region.front().without_terminator())
    llvm::consumeError(
        r.rewriter.getAnalysis().inferOp(r.rewriter.clone(op, mapping)));
  return llvm::map_to_vector<4>(
      region.front().back().getOperands(),
      [&](Value value) { return mapping.lookupOrDefault(value); });
}
