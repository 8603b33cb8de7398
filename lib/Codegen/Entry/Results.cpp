//===- Results.cpp - Where each output is made ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Codegen/Entry/Results.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::codegen;

/// Skips the ops that give all of a memref's elements in their order.
static Value findWhole(Value memref) {
  while (auto result = dyn_cast<OpResult>(memref)) {
    Operation *op = result.getOwner();
    auto loop = dyn_cast<scf::ForOp>(op);
    unsigned position = result.getResultNumber();
    if (isa<memref::CastOp, memref::CollapseShapeOp, memref::ExpandShapeOp,
            memref::ReshapeOp>(op))
      memref = op->getOperand(0);
    else if (loop && findWhole(loop.getYieldedValues()[position]) ==
                         loop.getRegionIterArg(position))
      memref = loop.getInitArgs()[position];
    else
      break;
  }
  return memref;
}

/// Finds what allocates the memref that `use` yields, on each way through the
/// branches of its block.
static LogicalResult findOrigins(OpOperand &use,
                                 SmallVectorImpl<memref::AllocOp> &origins) {
  auto whole = dyn_cast<OpResult>(findWhole(use.get()));
  if (!whole || whole.getParentBlock() != use.getOwner()->getBlock())
    return failure();
  if (auto allocation = dyn_cast<memref::AllocOp>(whole.getOwner())) {
    origins.push_back(allocation);
    return success();
  }
  auto branch = dyn_cast<scf::IfOp>(whole.getOwner());
  if (!branch)
    return failure();
  for (scf::YieldOp yield : {branch.thenYield(), branch.elseYield()})
    if (failed(
            findOrigins(yield->getOpOperand(whole.getResultNumber()), origins)))
      return failure();
  return success();
}

static memref::AllocOp copyResult(OpOperand &use, Plan &plan) {
  // Bufferization casts a strided result to the row-major layout.
  Value source = use.get();
  auto type = cast<MemRefType>(source.getType());
  while (auto cast = source.getDefiningOp<memref::CastOp>())
    source = cast.getSource();
  Operation *end = use.getOwner();
  ImplicitLocOpBuilder b(source.getLoc(), end);

  SmallVector<Value> sizes;
  for (int64_t axis : llvm::seq(type.getRank()))
    if (type.isDynamicDim(axis)) {
      Value position = arith::ConstantIndexOp::create(b, axis);
      sizes.push_back(memref::DimOp::create(b, use.get(), position));
      plan.follow(sizes.back().getDefiningOp());
    }
  auto copy = memref::AllocOp::create(
      b, MemRefType::get(type.getShape(), type.getElementType()), sizes);
  plan.follow(copy);
  memref::CopyOp::create(b, source, copy);
  use.set(copy);
  return copy;
}

DenseMap<Operation *, unsigned> codegen::findResults(func::FuncOp model,
                                                     Plan &plan) {
  DenseMap<Operation *, unsigned> outputs;
  for (OpOperand &use : model.front().getTerminator()->getOpOperands()) {
    // The caller's memory has only the size that the plan gives.
    auto canServe = [&](memref::AllocOp origin) {
      return !outputs.contains(origin) &&
             (plan.knowsAllocation(origin) || !plan.knowsSizes(use.get()));
    };
    SmallVector<memref::AllocOp> origins;
    if (failed(findOrigins(use, origins)) || !llvm::all_of(origins, canServe))
      origins = {copyResult(use, plan)};
    for (memref::AllocOp origin : origins)
      outputs[origin] = use.getOperandNumber();
    plan.addOutput(use.getOperandNumber(), use.get());
  }
  return outputs;
}
