//===- Lowering.cpp - From linalg or TOSA to the LLVM dialect -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir-run/Lowering.h"
#include "onnx-ir-run/Guards.h"

#include "Codegen/Steps.h"
#include "onnx-ir/Conversion/Interface.h"

#include "mlir/Conversion/BufferizationToMemRef/BufferizationToMemRef.h"
#include "mlir/Dialect/Bufferization/Transforms/Passes.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

#include <random>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::codegen;
using namespace mlir::onnx_ir::runner;

/// Has the draws without a seed differ from process to process.
static void seedRandomState(ModuleOp module) {
  auto state = module.lookupSymbol<ml_program::GlobalOp>(lowered::kRandomState);
  auto type = state ? dyn_cast<RankedTensorType>(state.getType()) : nullptr;
  if (!type || !type.hasStaticShape() ||
      !type.getElementType().isSignlessInteger(64))
    return;
  std::random_device entropy;
  state.setValueAttr(DenseElementsAttr::get(
      type, std::uniform_int_distribution<int64_t>()(entropy)));
}

static SmallVector<ExternalConstant>
takeConstants(ModuleOp module, function_ref<bool(ElementsAttr)> isExternal) {
  SmallVector<ExternalConstant> constants;
  for (auto global : module.getOps<memref::GlobalOp>()) {
    ElementsAttr value = global.getConstantInitValue();
    if (!value || !isExternal(value))
      continue;
    constants.push_back({global.getSymName(), value});
    global.removeInitialValueAttr();
    global.setPublic();
  }
  return constants;
}

/// Upstream's pipeline without its canonicalizers, which take longer than all
/// else, and with each buffer freed after its last use.
static LogicalResult freeBuffers(ModuleOp module, TimingScope &timing) {
  if (failed(runPasses(
          module, timing,
          bufferization::createOwnershipBasedBufferDeallocationPass())))
    return failure();
  // The simplification would fold casts that its analysis still refers to.
  (void)applyPatternsGreedily(module, FrozenRewritePatternSet());
  if (failed(
          runPasses(module, timing,
                    bufferization::createBufferDeallocationSimplificationPass(),
                    bufferization::createLowerDeallocationsPass())))
    return failure();
  module.walk([](scf::IfOp branch) {
    if (branch.getNumResults() != 0 ||
        !matchPattern(branch.getCondition(), m_One()))
      return;
    IRRewriter rewriter(branch);
    rewriter.eraseOp(branch.thenYield());
    rewriter.inlineBlockBefore(branch.thenBlock(), branch);
    rewriter.eraseOp(branch);
  });
  return runPasses(module, timing,
                   bufferization::createOptimizeAllocationLivenessPass(),
                   createConvertBufferizationToMemRefPass());
}

FailureOr<SmallVector<ExternalConstant>>
runner::lowerToLlvm(ModuleOp module, const CodegenOptions &options,
                    function_ref<bool(ElementsAttr)> isExternal,
                    TimingScope &timing) {
  seedRandomState(module);
  if (failed(lowerToBuffers(module, options, timing)))
    return failure();
  SmallVector<ExternalConstant> constants = takeConstants(module, isExternal);
  if (failed(freeBuffers(module, timing)))
    return failure();
  guardScalarCode(module);
  if (failed(lowerBuffersToLlvm(module, options, timing)))
    return failure();
  return constants;
}
