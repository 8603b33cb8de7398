//===- Functions.cpp - Swaps a module's graphs for functions --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/Common/Functions.h"

#include "onnx-ir/Dialect/Ops/Core.h"

#include "mlir/IR/Iterators.h"

using namespace mlir;
using namespace mlir::onnx_ir;

static SmallVector<func::FuncOp> getGraphs(ModuleOp module) {
  SmallVector<func::FuncOp> graphs;
  module.walk<WalkOrder::PreOrder>([&](func::FuncOp function) {
    if (!function.isExternal() && isa<YieldOp>(function.front().back()))
      graphs.push_back(function);
    return WalkResult::skip();
  });
  return graphs;
}

FailureOr<SmallVector<LoweredGraph>> onnx_ir::lowerGraphs(
    ModuleOp module,
    function_ref<FailureOr<OwningOpRef<func::FuncOp>>(func::FuncOp)> lower) {
  SmallVector<LoweredGraph> lowered;
  for (func::FuncOp graph : getGraphs(module)) {
    FailureOr<OwningOpRef<func::FuncOp>> function = lower(graph);
    if (failed(function))
      return failure();
    lowered.push_back({graph, std::move(*function)});
  }
  return lowered;
}

static void removeModelAttributes(ModuleOp module) {
  WalkResult search = module.walk([](Operation *op) {
    return isa_and_present<OnnxIRDialect>(op->getDialect())
               ? WalkResult::interrupt()
               : WalkResult::advance();
  });
  if (search.wasInterrupted())
    return;
  module->removeAttr(attr::kVersion);
  module->removeAttr(attr::kModel);
}

void onnx_ir::replaceGraphs(ModuleOp module,
                            SmallVector<LoweredGraph> lowered) {
  for (auto &[graph, function] : lowered) {
    OpBuilder(graph).insert(function.release());
    graph.erase();
  }
  removeModelAttributes(module);
}

void onnx_ir::removeUnused(func::FuncOp function) {
  // A walk from the body would take its own ops forwards, and miss chains.
  function.walk<WalkOrder::PostOrder, ReverseIterator>([](Operation *op) {
    if (isOpTriviallyDead(op))
      op->erase();
  });
}
