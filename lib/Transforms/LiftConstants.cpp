//===- LiftConstants.cpp - Moves parameters into configs ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Signature.h"
#include "Transforms/Steps.h"
#include "onnx-ir/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::onnx_ir;

namespace mlir::onnx_ir {
#define GEN_PASS_DEF_LIFTCONSTANTSPASS
#include "onnx-ir/Transforms/Passes.h.inc"
} // namespace mlir::onnx_ir

static void liftParameters(GraphRewriter &rewriter, Operation *op,
                           const OpSignature &signature) {
  for (auto [index, field] : llvm::enumerate(signature.inputs)) {
    if (!field.isParameter())
      continue;
    OperandRange operands = cast<OnnxOpInterface>(op).getOnnxInput(index);
    if (operands.empty())
      continue;
    Value operand = operands.front();
    const std::optional<TensorData> &data =
        rewriter.getAnalysis().lookup(operand).constant;
    Attribute value = data ? getParameterAttr(field, *data) : Attribute();
    if (!value)
      continue;
    rewriter.startOpModification(op);
    liftParameter(op, index, value);
    rewriter.finalizeOpModification(op);
    if (Operation *producer = operand.getDefiningOp())
      rewriter.eraseIfDead(producer);
  }
}

static void completeConfig(GraphRewriter &rewriter, InferenceOpInterface op) {
  llvm::hash_code before = op->hashProperties();
  rewriter.startOpModification(op);
  rewriter.getAnalysis().withInference(op,
                                       [&](Inference &in) { op.complete(in); });
  if (op->hashProperties() == before)
    rewriter.cancelOpModification(op);
  else
    rewriter.finalizeOpModification(op);
}

void onnx_ir::liftConstants(GraphRewriter &rewriter) {
  rewriter.walkOps([&](Operation *op) {
    if (rewriter.getAnalysis().isContradictory(op))
      return;
    const OpSignature *signature = OpSignature::get(op);
    if (signature)
      liftParameters(rewriter, op, *signature);
    if (!signature || signature->hasCompleter)
      if (auto rule = dyn_cast<InferenceOpInterface>(op))
        completeConfig(rewriter, rule);
  });
}

namespace {
struct LiftConstantsPass
    : onnx_ir::impl::LiftConstantsPassBase<LiftConstantsPass> {
  void runOnOperation() override {
    if (failed(rewriteFunctions(getOperation(), {}, /*untilStable=*/false,
                                liftConstants)))
      signalPassFailure();
  }
};
} // namespace
