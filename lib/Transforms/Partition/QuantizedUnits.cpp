//===- QuantizedUnits.cpp - An op with its Q and DQ -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Partition/QuantizedUnits.h"

#include "onnx-ir/Dialect/Ops/Activation.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Dialect/Ops/OrtQuantized.h"
#include "onnx-ir/Dialect/Ops/Quantization.h"

using namespace mlir;
using namespace mlir::onnx_ir;

bool onnx_ir::isQuantize(Operation *op) {
  return isa<QuantizeLinearOp, OrtQuantizeLinearOp>(op);
}

bool onnx_ir::isDequantize(Operation *op) {
  return isa_and_present<DequantizeLinearOp, OrtDequantizeLinearOp>(op);
}

bool onnx_ir::readsDequantized(Operation *op) {
  return llvm::any_of(op->getOperands(), [](Value operand) {
    return isDequantize(operand.getDefiningOp());
  });
}

/// Whether `op` reads `value`, and nothing else but constants.
static bool readsOnly(Operation *op, Value value) {
  return op->getBlock() == value.getParentBlock() &&
         op->getOperand(0) == value &&
         llvm::all_of(op->getOperands().drop_front(), [](Value operand) {
           return operand.getDefiningOp<ConstantOp>();
         });
}

SmallVector<Operation *, 1> onnx_ir::findFollowers(Operation *op) {
  SmallVector<Operation *, 1> found;
  if (isDequantize(op) || !readsDequantized(op))
    return found;
  for (Value result : op->getResults()) {
    for (Operation *user : result.getUsers()) {
      if (isQuantize(user) && readsOnly(user, result))
        found.push_back(user);
      if (!isa<ReluOp, ClipOp>(user) || !user->hasOneUse() ||
          !readsOnly(user, result))
        continue;
      Operation *next = *user->user_begin();
      if (isQuantize(next) && readsOnly(next, user->getResult(0)))
        found.append({user, next});
    }
  }
  return found;
}

SmallVector<Operation *> onnx_ir::findQuantizedUnit(Operation *op) {
  constexpr int kMaxFollowersInARow = 2;
  Operation *leader = op;
  for (int steps = 0; steps < kMaxFollowersInARow && leader &&
                      leader->getNumOperands() && !readsDequantized(leader);
       ++steps)
    leader = leader->getOperand(0).getDefiningOp();
  if (!leader)
    return {op};
  SmallVector<Operation *, 1> followers = findFollowers(leader);
  if (leader != op && !llvm::is_contained(followers, op))
    return {op};

  SetVector<Operation *> unit;
  for (Value operand : leader->getOperands())
    if (isDequantize(operand.getDefiningOp()))
      unit.insert(operand.getDefiningOp());
  unit.insert(leader);
  unit.insert_range(followers);
  return llvm::to_vector(unit);
}
