//===- own-target.cpp - A rewrite, a target and a conversion --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Prints a model's IR for a device that has the core, Softmax over the last
// axis, and the functions of the math dialect.

#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/Math.h"
#include "onnx-ir/Dialect/Ops/Normalization.h"
#include "onnx-ir/Import/Import.h"
#include "onnx-ir/Transforms/Expr.h"
#include "onnx-ir/Transforms/Passes.h"
#include "onnx-ir/Transforms/Target.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Pass/PassManager.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// The device multiplies faster than it raises to a power.
static LogicalResult multiplyOutSquare(PowOp op, Replacement &r) {
  Expr x(r, op.getX()), exponent(r, op.getY());
  if (exponent.rank() != 0 || !isFilledWith(r.in, exponent, 2))
    return r.refuse("the exponent is not the scalar 2");
  return r.replaceWith(x * x);
}

static bool isOverLastAxis(SoftmaxOp op) {
  auto type = dyn_cast<RankedTensorType>(op.getType());
  return type && op.getAxis() == type.getRank() - 1;
}

namespace {
template <typename OnnxOp, typename MathOp>
struct ConvertFunction : OpConversionPattern<OnnxOp> {
  using OpConversionPattern<OnnxOp>::OpConversionPattern;

  LogicalResult
  matchAndRewrite(OnnxOp op, typename OnnxOp::Adaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    rewriter.replaceOpWithNewOp<MathOp>(op, adaptor.getOperands());
    return success();
  }
};
} // namespace

static LogicalResult compile(ModuleOp module) {
  MLIRContext *context = module.getContext();
  extendPipeline(context, [](RewritePatternSet &patterns) {
    addPattern(patterns, "multiply-out-square", multiplyOutSquare);
  });
  PassManager passes(context);
  passes.addPass(createPipelinePass());
  if (failed(passes.run(module)))
    return failure();

  ConversionTarget target(*context);
  addCoreOps(target, context);
  target.addDynamicallyLegalOp<SoftmaxOp>(isOverLastAxis);
  if (failed(legalize(module, target)))
    return failure();

  context->loadDialect<math::MathDialect>();
  target.addLegalDialect<math::MathDialect>();
  target.addIllegalOp<ExpOp, SqrtOp>();
  RewritePatternSet patterns(context);
  patterns.add<ConvertFunction<ExpOp, math::ExpOp>,
               ConvertFunction<SqrtOp, math::SqrtOp>>(context);
  return applyPartialConversion(module, target, std::move(patterns));
}

int main(int argc, char **argv) {
  if (argc != 2) {
    llvm::errs() << "usage: own-target MODEL.onnx\n";
    return 2;
  }
  MLIRContext context;
  OwningOpRef<ModuleOp> module = importModel(argv[1], &context);
  if (!module || failed(compile(*module)))
    return 1;
  module->print(llvm::outs());
}
