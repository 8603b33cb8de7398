//===- Shape.cpp - Sizes, reshapes and ranges -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Shape.h"

#include "Conversion/ToLinalg/Movement.h"
#include "onnx-ir/Dialect/Ops/Core.h"

#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

static LogicalResult lowerIdentity(IdentityOp op, Lowering &l) {
  return l.set(op.getResult(), l.get(op.getInput()));
}

static LogicalResult lowerShape(ShapeOp op, Lowering &l) {
  Tensor data = l.get(op.getData());
  auto [start, end] = op.resolveAxes(data.rank());
  ArrayRef<Scalar> sizes = ArrayRef(data.sizes).slice(start, end - start);
  return l.set(op.getResult(),
               l.fromElements({sizes.size()}, l.getI64Type(), sizes));
}

static LogicalResult lowerSize(SizeOp op, Lowering &l) {
  Scalar count = product(l.get(op.getData()).sizes);
  return l.set(op.getResult(), l.fromElements({}, l.getI64Type(), count));
}

//===----------------------------------------------------------------------===//
// Reshapes
//===----------------------------------------------------------------------===//

static Scalars computeSizes(ReshapeOp op, Lowering &l, const Tensor &data) {
  Scalars sizes = readList(l, op.getShape(), rankOf(op.getResult()));
  Scalars isOpen;
  Scalar numOpen = 0;
  for (auto [axis, size] : llvm::enumerate(sizes)) {
    isOpen.push_back(size == -1);
    numOpen = numOpen + l.toIndex(isOpen.back());
    if (!op.getAllowzero() && axis < data.sizes.size())
      size = select(size == 0, data.sizes[axis], size);
    else if (!op.getAllowzero())
      l.require(size != 0, "a 0 in the shape has no axis to copy");
    size = select(isOpen.back(), 1, size);
  }
  requireValidSizes(l, sizes);
  Scalar stated = product(sizes);
  l.require(numOpen <= min(stated, 1), "a -1 could stand for any size");
  Scalar rest = product(data.sizes) / max(stated, 1);
  for (auto [size, takesRest] : llvm::zip_equal(sizes, isOpen))
    size = select(takesRest, rest, size);
  return sizes;
}

/// Whether the two types' formulas give one number of elements.
static bool keepsCount(ReshapeOp op) {
  return product(*getShape(op.getData().getType())) ==
         product(*getShape(op.getResult().getType()));
}

static LogicalResult lowerReshape(ReshapeOp op, Lowering &l) {
  Tensor data = l.getUnrounded(op.getData());
  std::optional<Scalars> stated = findStatedSizes(l, op.getResult());
  if (stated && keepsCount(op))
    return l.set(op.getResult(), l.reshape(data, *stated));

  Scalars sizes = stated ? *stated : computeSizes(op, l, data);
  Scalar count = product(data.sizes), fits = product(sizes) == count;
  l.require(fits, "the shape does not fit the number of elements");
  if (!stated)
    for (Scalar &size : sizes)
      size = size.isLiteral() ? size : select(fits, size, 0);
  // Beside an axis of size 0, the others need not have equal products.
  return l.set(op.getResult(), l.reshape(l.reshape(data, count), sizes));
}

static LogicalResult lowerFlatten(FlattenOp op, Lowering &l) {
  Tensor input = l.get(op.getInput());
  ArrayRef<Scalar> sizes = input.sizes;
  Scalars matrix = {product(sizes.take_front(op.getAxis())),
                    product(sizes.drop_front(op.getAxis()))};
  return l.set(
      op.getOutput(),
      l.reshape(input, findStatedSizes(l, op.getOutput()).value_or(matrix)));
}

static LogicalResult lowerSqueeze(SqueezeOp op, Lowering &l) {
  Tensor data = l.get(op.getData());
  int64_t rank = rankOf(op.getResult()), count = data.rank() - rank;
  if (count < 0)
    return l.refuse("its output is declared with more axes than its input");
  // As in ONNX Runtime, an empty list is the same as none.
  FailureOr<Scalars> listed = l.indices(op.getAxes());
  bool removesAll = succeeded(listed) && listed->empty();
  Scalars axes =
      removesAll ? Scalars() : readAxes(l, op.getAxes(), count, data.rank());

  Scalars sizes(rank, 0), ones(axes.size(), 1);
  Scalar numKept = 0;
  for (auto [axis, size] : llvm::enumerate(data.sizes)) {
    Scalar isOne = size == 1;
    Scalar isRemoved =
        removesAll ? isOne : findForAxis(axis, axes, ones, 0) == 1;
    l.require(isOne | !isRemoved, "a listed axis must have the size 1");
    // The axis that stays is the last to be written to its place.
    for (auto [place, kept] : llvm::enumerate(sizes))
      kept = select(numKept == place, size, kept);
    numKept = numKept + l.toIndex(!isRemoved);
  }
  l.require(numKept == rank, "the output must have " + Twine(rank) + " axes");
  return l.set(op.getResult(), l.reshape(data, sizes));
}

static LogicalResult lowerUnsqueeze(UnsqueezeOp op, Lowering &l) {
  Tensor data = l.get(op.getData());
  int64_t rank = rankOf(op.getResult()), count = rank - data.rank();
  if (count < 0)
    return l.refuse("its output is declared with fewer axes than its input");
  Scalars axes = readAxes(l, op.getAxes(), count, rank);
  Scalars sizes, ones(count, 1);
  Scalar source = 0;
  for (int64_t axis : llvm::seq(rank)) {
    Scalar isNew = findForAxis(axis, axes, ones, 0), size = 1;
    for (auto [place, old] : llvm::enumerate(data.sizes))
      size = select(source == place, old, size);
    sizes.push_back(select(isNew == 1, 1, size));
    source = source + 1 - isNew;
  }
  return l.set(op.getResult(), l.reshape(data, sizes));
}

//===----------------------------------------------------------------------===//
// ConstantOfShape and Range
//===----------------------------------------------------------------------===//

static LogicalResult lowerConstantOfShape(ConstantOfShapeOp op, Lowering &l) {
  std::optional<Scalars> sizes = findStatedSizes(l, op.getOutput());
  if (!sizes) {
    sizes = readList(l, op.getInput(), rankOf(op.getOutput()));
    requireValidSizes(l, *sizes);
  }
  Type type = l.elementTypeOf(op.getOutput());
  Scalar value = l.element({"value", op.getValueAttr(), {}}, type);
  return l.set(op.getOutput(),
               l.fill(*sizes, type, value.isNull() ? 0 : value));
}

/// Counts without a sign, since the span may exceed any signed integer.
static Scalar countIntegers(Emitter &e, Scalar start, Scalar limit,
                            Scalar delta) {
  auto toUnsigned = [&](Scalar number) {
    return e.convert(number, e.getIntegerType(64, /*isSigned=*/false));
  };
  Scalar rises = delta > 0, step = toUnsigned(delta);
  Scalar low = select(rises, start, limit), high = select(rises, limit, start);
  Scalar span = toUnsigned(high) - toUnsigned(low);
  Scalar count = (span - 1) / select(rises, step, -step) + 1;
  return select(low < high, count, 0);
}

/// ONNX Runtime divides in `f64`, which not every backend has. So the exact
/// rest corrects the quotient, in a kernel, where a multiply-add is sure to be
/// fused.
static Scalar countFloats(Emitter &e, Scalar start, Scalar limit,
                          Scalar delta) {
  Tensor count = e.generate({}, [&](ArrayRef<Scalar>) {
    auto divide = [&](Scalar span) {
      return (span / delta).apply<math::CeilOp>();
    };
    constexpr double kTooMany = 2.0 * kMaxCount;
    Scalar span = limit - start, steps = max(divide(span), 0);
    steps = select(steps < kTooMany, steps, kTooMany);
    Scalar whole = e.convert(steps, e.getI64Type());
    if (steps.getType().isF64())
      return whole;
    Scalar more = divide((-steps).apply<math::FmaOp>(delta, span));
    more = select(more.apply<math::AbsFOp>() < steps + 2, more, 0);
    return max(whole + e.convert(more, e.getI64Type()), 0);
  });
  return e.convert(e.extract(count, {}),
                   e.getIntegerType(64, /*isSigned=*/false));
}

static LogicalResult lowerRange(RangeOp op, Lowering &l) {
  Type type = l.elementTypeOf(op.getOutput()), wide = getComputeType(type);
  if (wide != type && op.getStashType().isF64())
    wide = op.getStashType();
  Scalar start = l.element(op.getStart(), wide);
  Scalar delta = l.element(op.getDelta(), wide);
  l.require(delta != 0, "'delta' must not be 0");
  std::optional<Scalars> sizes = findStatedSizes(l, op.getOutput());
  if (!sizes) {
    Scalar limit = l.element(op.getLimit(), wide);
    Scalar count = start.isFloat() ? countFloats(l, start, limit, delta)
                                   : countIntegers(l, start, limit, delta);
    l.require(count <= kMaxCount, "the result is too large");
    sizes = Scalars{l.toIndex(count)};
  }
  return l.set(op.getOutput(), l.generate(*sizes, [&](ArrayRef<Scalar> at) {
    return l.convert(start + l.convert(at[0], wide) * delta, type);
  }));
}

namespace mlir::onnx_ir::to_linalg {
void populateShapeRules(Rules &rules) {
  rules.add(lowerConstantOfShape);
  rules.add(lowerFlatten);
  rules.add(lowerIdentity);
  rules.add(lowerRange);
  rules.add(lowerReshape);
  rules.add(lowerShape);
  rules.add(lowerSize);
  rules.add(lowerSqueeze);
  rules.add(lowerUnsqueeze);
}
} // namespace mlir::onnx_ir::to_linalg
