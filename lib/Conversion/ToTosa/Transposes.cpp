//===- Transposes.cpp - Cancelling transposes -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToTosa/Transposes.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

static Tensor wrap(Emitter &e, Value value) {
  return {e, value, getElementTypeOrSelf(value)};
}

static Sizes getPerm(tosa::TransposeOp op) {
  return llvm::to_vector_of<int64_t>(op.getPerms());
}

/// The operands that have the layout of the result, and none if `op` needs a
/// certain layout.
static OperandRange getLaidOutOperands(Operation *op) {
  OperandRange operands = op->getOperands();
  if (auto rescale = dyn_cast<tosa::RescaleOp>(op))
    return operands.take_front(rescale.getPerChannel() ? 0 : 1);
  if (isa<tosa::CastOp, tosa::NegateOp, tosa::TableOp, tosa::PadOp,
          tosa::SliceOp, tosa::ReverseOp, tosa::ReduceAllOp, tosa::ReduceAnyOp,
          tosa::ReduceMaxOp, tosa::ReduceMinOp, tosa::ReduceProductOp,
          tosa::ReduceSumOp>(op))
    return operands.take_front(1);
  if (isa<tosa::MulOp>(op))
    return operands.take_front(2);
  if (isa<tosa::ConcatOp>(op) ||
      op->hasTrait<OpTrait::tosa::TosaElementwiseOperator>())
    return operands;
  return operands.take_front(0);
}

/// Whether transposing `x` builds no transpose.
static bool isFree(Tensor x, ArrayRef<int64_t> perm) {
  if (x.getDefiningOp<tosa::ConstOp>())
    return true;
  Sizes order(perm);
  if (auto inner = x.getDefiningOp<tosa::TransposeOp>()) {
    order = applyPermutation(getPerm(inner), perm);
    x = wrap(x.getEmitter(), inner.getInput1());
  }
  llvm::erase_if(order, [&](int64_t axis) { return x.dim(axis) == 1; });
  return llvm::is_sorted(order);
}

Sizes to_tosa::readShape(Value shape) {
  return Sizes(shape.getDefiningOp<tosa::ConstShapeOp>()
                   .getValues()
                   .getValues<int64_t>());
}

/// Permutes a `!tosa.shape` that has as many entries for each axis.
static Value permuteShape(Emitter &e, Value shape, ArrayRef<int64_t> perm) {
  Sizes given = readShape(shape), permuted;
  size_t count = given.size() / perm.size();
  for (int64_t axis : perm)
    llvm::append_range(permuted, ArrayRef(given).slice(axis * count, count));
  return e.shape(permuted);
}

/// Computes `op` before the transpose `perm`, if that costs no other one.
static Value sink(Emitter &e, Operation *op, ArrayRef<int64_t> perm) {
  Sizes inverse = invertPermutationVector(perm);
  OperandRange laidOut = getLaidOutOperands(op);
  if (!llvm::all_of(laidOut,
                    [&](Value x) { return isFree(wrap(e, x), inverse); }))
    return {};

  SmallVector<Value> operands(op->getOperands());
  for (auto [index, operand] : llvm::enumerate(operands)) {
    if (index < laidOut.size())
      operand = wrap(e, operand).transpose(inverse);
    else if (isa<tosa::shapeType>(operand.getType()))
      operand = permuteShape(e, operand, inverse);
  }
  Operation *copy = e.clone(*op);
  copy->setOperands(operands);
  if (auto axis = op->getAttrOfType<IntegerAttr>("axis"))
    copy->setAttr("axis", e.getI32IntegerAttr(perm[axis.getInt()]));
  Tensor result = wrap(e, copy->getResult(0));
  result.setType(e.getTensorType(applyPermutation(result.shape(), inverse),
                                 result.elementType()));
  return result.transpose(perm);
}

/// What replaces the result of `op`, or null.
static Value rewrite(Emitter &e, Operation *op) {
  if (auto transpose = dyn_cast<tosa::TransposeOp>(op)) {
    Tensor x = wrap(e, transpose.getInput1());
    return x.getDefiningOp<tosa::TransposeOp>()
               ? Value(x.transpose(getPerm(transpose)))
               : Value();
  }
  if (auto reshape = dyn_cast<tosa::ReshapeOp>(op)) {
    Tensor x = wrap(e, reshape.getInput1());
    return x.getDefiningOp<tosa::ReshapeOp>()
               ? Value(x.reshape(wrap(e, op->getResult(0)).shape()))
               : Value();
  }
  for (Value operand : getLaidOutOperands(op))
    if (auto transpose = operand.getDefiningOp<tosa::TransposeOp>())
      return sink(e, op, getPerm(transpose));
  return {};
}

void to_tosa::replaceResults(
    Operation *root, Emitter &e,
    function_ref<Value(Emitter &, Operation *)> replace) {
  SmallVector<Operation *> ops;
  root->walk([&](Operation *op) {
    if (op->getNumResults() == 1 && !op->use_empty())
      ops.push_back(op);
  });
  for (Operation *op : ops) {
    e.setInsertionPoint(op);
    e.setLoc(op->getLoc());
    if (Value replacement = replace(e, op))
      op->getResult(0).replaceAllUsesWith(replacement);
  }
}

void to_tosa::cancelTransposes(Operation *root, Emitter &e) {
  replaceResults(root, e, rewrite);
}
