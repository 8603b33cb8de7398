//===- ToTosa.cpp - The pass that lowers to TOSA --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/Common/Functions.h"
#include "Conversion/Common/Prepare.h"
#include "Conversion/ToQuant/ToQuant.h"
#include "Conversion/ToTosa/Finish.h"
#include "Conversion/ToTosa/Lowering.h"
#include "Conversion/ToTosa/Transposes.h"
#include "Transforms/Steps.h"
#include "onnx-ir/Conversion/Passes.h"
#include "onnx-ir/Transforms/Passes.h"

#include "mlir/Dialect/Quant/IR/Quant.h"
#include "mlir/Dialect/Tosa/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

namespace mlir::onnx_ir {
#define GEN_PASS_DEF_CONVERTTOTOSA
#include "onnx-ir/Conversion/Passes.h.inc"
} // namespace mlir::onnx_ir

namespace {
struct ToTosaPass : onnx_ir::impl::ConvertToTosaBase<ToTosaPass> {
  using Base::Base;

  void runOnOperation() override {
    if (failed(lowerModule(getOperation())))
      signalPassFailure();
  }

  LogicalResult lowerModule(ModuleOp module);
  FailureOr<OwningOpRef<func::FuncOp>> lowerGraph(func::FuncOp graph,
                                                  Refusals &refusals);
  LogicalResult stateTarget(ModuleOp module, tosa::Level level);
};
} // namespace

FailureOr<OwningOpRef<func::FuncOp>>
ToTosaPass::lowerGraph(func::FuncOp graph, Refusals &refusals) {
  inlineCalls(graph);
  bool isQuantized = hasQuantizedOps(graph);
  if (isQuantized && failed(expandQuantizedLayers(graph)))
    return failure();
  // Decompositions compute with constants, and TOSA needs the results as such.
  FoldLimits limits(FoldConstantsPassOptions().foldCap);
  auto fold = [&](GraphRewriter &rewriter) { foldConstants(rewriter, limits); };
  if (failed(prepareLowering(graph, Rules::get().getOperators(), fold)))
    return failure();
  // The casts come last, since inference and folding stop at them.
  if (isQuantized && failed(introduceQuantCasts(graph)))
    return failure();

  FailureOr<ShapeAnalysis> analysis = ShapeAnalysis::run(graph);
  if (failed(analysis))
    return failure();
  analysis->updateTypes();
  Lowering lowering(graph, *analysis, refusals, narrowIntegers);
  OwningOpRef<func::FuncOp> function = lowering.lowerFunction();
  if (function)
    cancelTransposes(*function, lowering);
  return function;
}

/// Fails unless upstream's validation accepts the module at that level.
LogicalResult ToTosaPass::stateTarget(ModuleOp module, tosa::Level level) {
  module->setAttr(tosa::TargetEnvAttr::name, getTarget(module, level));
  OpPassManager validation(ModuleOp::getOperationName());
  validation.addPass(tosa::createTosaValidation());
  return runPipeline(validation, module);
}

LogicalResult ToTosaPass::lowerModule(ModuleOp module) {
  Refusals refusals;
  FailureOr<SmallVector<LoweredGraph>> lowered = lowerGraphs(
      module, [&](func::FuncOp graph) { return lowerGraph(graph, refusals); });
  if (failed(lowered))
    return failure();
  if (failed(refusals.report(module.getLoc(), "TOSA")))
    return failure();

  for (LoweredGraph &each : *lowered)
    tidy(*each.function);
  replaceGraphs(module, std::move(*lowered));
  {
    ScopedDiagnosticHandler ignore(&getContext(), [](Diagnostic &) {});
    if (succeeded(stateTarget(module, tosa::Level::eightK)))
      return success();
  }
  return stateTarget(module, tosa::Level::none);
}
