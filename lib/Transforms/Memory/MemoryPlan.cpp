//===- MemoryPlan.cpp - A place for each value ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Transforms/MemoryPlan.h"

using namespace mlir;
using namespace mlir::onnx_ir;

FailureOr<MemoryPlan> MemoryPlan::get(func::FuncOp function,
                                      int64_t alignment) {
  if (alignment <= 0)
    return emitError(function.getLoc())
           << "expected a positive alignment, but found " << alignment;
  FailureOr<ShapeAnalysis> analysis = ShapeAnalysis::run(function);
  if (failed(analysis))
    return failure();
  FailureOr<MemoryNeeds> needs = MemoryNeeds::get(function, *analysis);
  if (failed(needs))
    return failure();
  return MemoryPlan(std::move(*needs), alignment);
}

std::optional<Maximum> MemoryPlan::getOffset(Value value) const {
  const Placement *placement = needs.lookup(value);
  if (!placement || !placement->block)
    return std::nullopt;
  return arena.getOffset(*placement->block);
}
