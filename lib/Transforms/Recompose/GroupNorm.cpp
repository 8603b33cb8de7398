//===- GroupNorm.cpp - Recomposes GroupNormalization ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The norm is first found with a neutral scale and bias. It then takes in the
// real ones, one at a time, so that each of them may be missing.

#include "Dialect/Hints.h"
#include "Transforms/Fills.h"
#include "Transforms/Recompose/FormulaReader.h"
#include "Transforms/Recompose/Recompose.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/Normalization.h"
#include "onnx-ir/Dialect/Ops/Shape.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// Whether a constant holds only `number`. Unlike `isFilledWith`, this takes
/// both zeros.
static bool isNeutral(Inference &in, Value value, double number) {
  return isFilledWith(in, value, number) ||
         (number == 0 && isFilledWith(in, value, -0.0));
}

/// `instance_norm(x.reshape(batch, groups, -1)).reshape(x.shape)`.
static LogicalResult recomposeGroupNorm(ReshapeOp op, Replacement &r) {
  FormulaReader read(r.in, op);
  auto norm = read.inner<InstanceNormalizationOp>(op.getData());
  auto grouping = norm ? read.inner<ReshapeOp>(norm.getInput()) : ReshapeOp();
  if (!grouping)
    return r.refuse("its input is no InstanceNormalization of a Reshape");
  if (!read.hasFusableType())
    return r.refuse("it computes in neither float32 nor a 16-bit float");
  if (!isNeutral(r.in, norm.getScale(), 1) || !isNeutral(r.in, norm.getB(), 0))
    return r.refuse("the norm scales or shifts its groups");
  // Export could not tell which empty tensors other targets take.
  if (!grouping.getStaticShape() || op.getAllowzero())
    return r.refuse("a Reshape has another target than PyTorch's");

  Value x = grouping.getData();
  Shape shape = r.in.shape(x).value_or(Shape());
  Shape grouped = r.in.shape(grouping).value_or(Shape());
  if (shape.size() < 2 || grouped.size() != 3 || !(grouped[0] == shape[0]) ||
      !(r.in.shape(op) == shape))
    return r.refuse("it does not restore a shape whose batch was kept");
  int64_t channels = shape[1].getConstant().value_or(0);
  int64_t groups = grouped[1].getConstant().value_or(0);
  if (channels == 0 || groups == 0 || channels % groups != 0)
    return r.refuse("a group may hold part of a channel");

  auto vector = RankedTensorType::get(channels, r.in.elementType(op));
  Value y = r.op<GroupNormalizationOp>(
      {x, r.constant(TensorData::fromFloats(vector, 1.0)),
       r.constant(TensorData::fromFloats(vector, -0.0))},
      {{"num_groups", groups}, {"epsilon", norm.getEpsilon()}});
  hintIf(true, y, attr::kRecomposed);
  return r.replaceWith(y);
}

/// Takes a factor or a term for each channel into the norm before it. With a
/// channel in each group, that is an InstanceNormalization.
static LogicalResult absorbWeights(Operation *op, Replacement &r) {
  FormulaReader read(r.in, op);
  for (unsigned side : {0, 1}) {
    Value normed = op->getOperand(side), weights = op->getOperand(1 - side);
    Operation *norm = read.inner<GroupNormalizationOp>(normed);
    if (!norm || !norm->hasAttr(attr::kRecomposed))
      norm = read.inner<InstanceNormalizationOp>(normed);
    if (!norm || !isNeutral(r.in, norm->getOperand(2), 0) ||
        (isa<MulOp>(op) && !isNeutral(r.in, norm->getOperand(1), 1)))
      continue;

    Shape shape = r.in.shape(normed).value_or(Shape());
    Shape sizes = r.in.shape(weights).value_or(Shape());
    if (shape.size() < 2 || sizes.size() > shape.size() ||
        shape[1].getConstant().value_or(0) == 0)
      continue;
    Shape byChannel(shape.size(), 1);
    byChannel[1] = shape[1];
    sizes.insert(sizes.begin(), shape.size() - sizes.size(), 1);
    std::optional<TensorData> number =
        product(sizes) == 1 ? findFill(r.in, weights) : std::nullopt;
    if (!r.in.shape(weights) || !(number || sizes == byChannel))
      continue;

    int64_t channels = *shape[1].getConstant();
    Value vector = number ? r.constant(number->broadcastTo(channels))
                          : r.op<ReshapeOp>(weights, {{"shape", {channels}}});
    Operation *whole = r.copy(norm);
    whole->setOperand(isa<MulOp>(op) ? 1 : 2, vector);
    return r.replaceWith(whole->getResult(0));
  }
  return r.refuse("it gives no group norm a weight for each channel");
}

void onnx_ir::populateGroupNormRecompositions(RewritePatternSet &patterns) {
  addPattern(patterns, "recompose-group-norm", recomposeGroupNorm);
  addPattern<AddOp, MulOp>(patterns, "recompose-group-norm", absorbWeights);
}
