//===- Steps.cpp - The steps that passes are made of ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Steps.h"

#include "onnx-ir/Dialect/Ops/Training.h"

#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;
using namespace mlir::onnx_ir;

GraphRewriter::GraphRewriter(func::FuncOp function, ShapeAnalysis &analysis)
    : IRRewriter(function.getContext()), function(function),
      analysis(analysis) {
  setListener(this);
}

GraphRewriter::~GraphRewriter() {
  Block &body = function.front();
  function.setType(
      getFunctionType(body.getArgumentTypes(), body.back().getOperandTypes()));
}

void GraphRewriter::eraseIfDead(Operation *op) {
  llvm::SmallSetVector<Operation *, 8> worklist;
  worklist.insert(op);
  while (!worklist.empty()) {
    Operation *candidate = worklist.pop_back_val();
    if (!isOpTriviallyDead(candidate))
      continue;
    for (Value operand : candidate->getOperands())
      if (Operation *producer = operand.getDefiningOp())
        worklist.insert(producer);
    eraseOp(candidate);
  }
}

void GraphRewriter::notifyOperationInserted(Operation *, InsertPoint) {
  changed = true;
}

void GraphRewriter::notifyOperationModified(Operation *) { changed = true; }

void GraphRewriter::notifyOperationErased(Operation *op) {
  analysis.forget(op);
  changed = true;
}

bool onnx_ir::mayRewrite(func::FuncOp function) {
  return !function.walk([](GradientOp) { return WalkResult::interrupt(); })
              .wasInterrupted();
}

LogicalResult
onnx_ir::rewriteFunctions(Operation *root, const InferenceOptions &options,
                          function_ref<void(GraphRewriter &)> step) {
  WalkResult result =
      root->walk<WalkOrder::PreOrder>([&](func::FuncOp function) {
        if (function.isExternal())
          return WalkResult::skip();
        FailureOr<ShapeAnalysis> analysis =
            ShapeAnalysis::run(function, options);
        if (failed(analysis))
          return WalkResult::interrupt();
        analysis->updateTypes();
        GraphRewriter rewriter(function, *analysis);
        if (mayRewrite(function))
          step(rewriter);
        return WalkResult::skip();
      });
  return failure(result.wasInterrupted());
}
