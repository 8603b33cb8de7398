//===- Shape.cpp - Sizes, reshapes and ranges -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Shape.h"

#include "Conversion/ToLinalg/Movement.h"

#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

static LogicalResult lowerShape(ShapeOp op, Lowering &l) {
  Tensor data = l.get(op.getData());
  auto [start, end] = op.resolveAxes(data.rank());
  ArrayRef<Scalar> sizes = ArrayRef(data.sizes).slice(start, end - start);
  return l.set(op.getResult(),
               l.fromElements({sizes.size()}, l.getI64Type(), sizes));
}

//===----------------------------------------------------------------------===//
// Reshape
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

//===----------------------------------------------------------------------===//
// Range
//===----------------------------------------------------------------------===//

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
  rules.add(lowerRange);
  rules.add(lowerReshape);
  rules.add(lowerShape);
}
} // namespace mlir::onnx_ir::to_linalg
