//===- ToLinalg.cpp - The pass that lowers to linalg ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/Common/Functions.h"
#include "Conversion/Common/Prepare.h"
#include "Conversion/Common/WeightArguments.h"
#include "Conversion/ToLinalg/Lowering.h"
#include "Conversion/ToLinalg/RandomState.h"
#include "Transforms/Decompose/Decompose.h"
#include "onnx-ir/Conversion/Passes.h"
#include "onnx-ir/Dialect/Ops/Cast.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

namespace mlir::onnx_ir {
#define GEN_PASS_DEF_CONVERTTOLINALG
#include "onnx-ir/Conversion/Passes.h.inc"
} // namespace mlir::onnx_ir

namespace {
struct ToLinalgPass : onnx_ir::impl::ConvertToLinalgBase<ToLinalgPass> {
  using Base::Base;

  void runOnOperation() override {
    if (failed(lowerModule(getOperation())))
      signalPassFailure();
  }

  LogicalResult lowerModule(ModuleOp module);
  FailureOr<OwningOpRef<func::FuncOp>> lowerGraph(func::FuncOp graph,
                                                  Refusals &refusals);
};
} // namespace

FailureOr<OwningOpRef<func::FuncOp>>
ToLinalgPass::lowerGraph(func::FuncOp graph, Refusals &refusals) {
  Disabled kept(llvm::from_range, keep);
  Disabled whole = Rules::get().getOperators();
  whole.insert_range(keep);
  // A call is kept for a backend that has a kernel for it.
  if (!kept.contains("call"))
    inlineCalls(graph);
  DenseSet<Location> statedCasts;
  graph.walk([&](CastOp cast) { statedCasts.insert(cast.getLoc()); });
  graph.walk([&](CastLikeOp cast) { statedCasts.insert(cast.getLoc()); });
  if (failed(prepareLowering(graph, whole)))
    return failure();

  FailureOr<ShapeAnalysis> analysis = ShapeAnalysis::run(graph);
  if (failed(analysis))
    return failure();
  analysis->updateTypes();
  return Lowering(graph, *analysis, kept, statedCasts, refusals)
      .lowerFunction();
}

LogicalResult ToLinalgPass::lowerModule(ModuleOp module) {
  if (failed(verifyKept(module.getLoc(), keep)))
    return failure();
  Refusals refusals;
  FailureOr<SmallVector<LoweredGraph>> lowered = lowerGraphs(
      module, [&](func::FuncOp graph) { return lowerGraph(graph, refusals); });
  if (failed(lowered))
    return failure();
  if (!keepUnsupported && failed(refusals.report(module.getLoc(), "linalg")))
    return failure();

  if (!weightsFile.empty()) {
    WeightArguments weights(minWeightBytes);
    for (auto &[graph, function] : *lowered)
      weights.extract(graph, *function);
    if (failed(weights.write(weightsFile, module.getLoc())))
      return failure();
  }

  replaceGraphs(module, std::move(*lowered));
  defineRandomState(module);
  return success();
}
