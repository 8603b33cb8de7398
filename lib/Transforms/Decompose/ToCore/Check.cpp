//===- Check.cpp - A check as standard operators --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Decompose/Decompose.h"
#include "onnx-ir/Dialect/Names.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Dialect/Ops/Indexing.h"
#include "onnx-ir/Dialect/Ops/Logic.h"
#include "onnx-ir/Dialect/Ops/Reduce.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// ONNX has no assertion, but an index that is out of range fails a run.
static LogicalResult gatherOutOfRange(CheckOp op, Replacement &r) {
  if (!getKnownElementType(r.in.type(op.getInput())))
    return r.refuse("its input is not known to be a tensor");
  Expr breaches =
      Expr(r, op.getCondition()).apply<NotOp>().to(r.rewriter.getI64Type());
  Expr count = breaches.apply<ReduceSumOp>({}, {{"keepdims", false}});
  Value rows = Expr(r, op.getInput()).unsqueeze(0);
  Value row = r.op<GatherOp>({rows, count});

  // A runtime shows the name of the node that fails.
  std::string name = describeNode(op) + ": " + op.getMessage().str();
  row.setLoc(getNodeLoc(op.getContext(), name, {}));
  return r.replaceWith(row);
}

void to_core::populateCheckPatterns(RewritePatternSet &patterns) {
  addPattern(patterns, "check", gatherOutOfRange).addDebugLabels(kBlindToSizes);
}
