//===- Tuned.cpp - The tuned path, from tensors to loops ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Codegen/Tuned/Tuned.h"
#include "Codegen/Steps.h"
#include "Codegen/Tuned/Product.h"

#include "mlir/Dialect/Index/IR/IndexDialect.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::codegen;

namespace {
/// Makes a pass of a function, so that MLIR's flags time it and print its IR.
class Step : public PassWrapper<Step, OperationPass<ModuleOp>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Step)

  Step(StringRef name, std::function<void(ModuleOp)> function)
      : name(name), function(std::move(function)) {}

private:
  StringRef getName() const override { return name; }
  void runOnOperation() override { function(getOperation()); }

  StringRef name;
  std::function<void(ModuleOp)> function;
};
} // namespace

LogicalResult codegen::tuneAndBufferize(ModuleOp module,
                                        const CodegenOptions &options,
                                        TimingScope &timing) {
  auto pack = [&](ModuleOp root) { packFactors(root, options.cpu); };
  if (failed(runPasses(module, timing,
                       std::make_unique<Step>("Fuse", fuseElementwiseOps),
                       std::make_unique<Step>("Pack", pack),
                       std::make_unique<Step>("Arrange", arrangeOps))) ||
      failed(bufferize(module, timing)))
    return failure();

  MLIRContext *context = module.getContext();
  context->loadDialect<index::IndexDialect>();
  // Loading this one takes as long as a small model.
  module.walk([&](linalg::GenericOp op) {
    if (Product::match(op))
      context->loadDialect<vector::VectorDialect>();
  });
  SmallVector<func::FuncOp> kernels;
  auto outline = [&](ModuleOp root) {
    kernels = outlineKernels(root, options.cpu);
  };
  auto lower = [&](ModuleOp) {
    for (func::FuncOp kernel : kernels)
      lowerKernel(kernel, options);
  };
  return runPasses(module, timing, std::make_unique<Step>("Outline", outline),
                   std::make_unique<Step>("LowerKernels", lower));
}
