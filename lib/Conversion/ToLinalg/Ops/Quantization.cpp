//===- Quantization.cpp - Scales and zero points --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Quantization.h"

#include "Conversion/ToLinalg/Convert.h"
#include "onnx-ir/Conversion/ToLinalg/Lowering.h"

#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

//===----------------------------------------------------------------------===//
// Granularity
//===----------------------------------------------------------------------===//

namespace {
/// Makes scales and zero points broadcast to the data. One that has a single
/// element serves all of it, whatever its shape.
class Granularity {
public:
  Granularity(Emitter &e, ArrayRef<Scalar> sizes, int64_t axis,
              int64_t blockSize)
      : e(e), sizes(sizes), axis(axis), blockSize(blockSize) {}

  /// The data's sizes, with an axis within the blocks if all are whole.
  /// Backends fuse that form into a product, which they cannot do to a gather.
  Scalars getView() const {
    Scalars view(sizes);
    if (hasWholeBlocks()) {
      view[axis] = view[axis] / blockSize;
      view.insert(view.begin() + axis + 1, blockSize);
    }
    return view;
  }

  Tensor spread(const Tensor &parameter) const;

private:
  int64_t rank() const { return sizes.size(); }
  bool hasAxis() const { return axis >= 0 && axis < rank(); }
  bool hasWholeBlocks() const {
    return hasAxis() && blockSize > 0 && sizes[axis].isLiteral() &&
           (sizes[axis] % blockSize).isSameAs(0);
  }
  Tensor spreadBlocks(const Tensor &parameter, Scalar servesAll) const;

  Emitter &e;
  ArrayRef<Scalar> sizes;
  int64_t axis, blockSize;
};
} // namespace

static constexpr StringLiteral kMisfit =
    "a scale or a zero point does not fit the data";

Tensor Granularity::spread(const Tensor &parameter) const {
  Scalar servesAll = product(parameter.sizes) == 1;
  if (servesAll.isSameAs(1) || !hasAxis() ||
      parameter.rank() != (blockSize > 0 ? rank() : 1)) {
    e.require(servesAll, kMisfit);
    return e.reshape(parameter, {});
  }
  if (blockSize > 0)
    return spreadBlocks(parameter, servesAll);
  Scalars column(rank() - axis, 1);
  column.front() = parameter.sizes.front();
  return e.reshape(parameter, column);
}

Tensor Granularity::spreadBlocks(const Tensor &parameter,
                                 Scalar servesAll) const {
  Scalars expected(sizes);
  expected[axis] = ceilDiv(expected[axis], blockSize);
  for (auto [size, wanted] : llvm::zip_equal(parameter.sizes, expected))
    e.require(servesAll | (size == wanted), kMisfit);

  if (hasWholeBlocks()) {
    Scalars view = parameter.sizes;
    view.insert(view.begin() + axis + 1, 1);
    return e.reshape(parameter, view);
  }
  return e.generate(sizes, [&](ArrayRef<Scalar> at) {
    Scalars indices(at);
    indices[axis] = indices[axis] / blockSize;
    for (Scalar &index : indices)
      index = select(servesAll, 0, index);
    return e.extract(parameter, indices);
  });
}

/// The formula takes an element, its scale and maybe its zero point.
static LogicalResult lowerScaled(Operation *op, Lowering &l, int64_t axis,
                                 int64_t blockSize, Emitter::ListBody formula) {
  Tensor data = l.get(op->getOperand(0));
  Granularity granularity(l, data.sizes, axis, blockSize);
  Scalars view = granularity.getView();
  Tensors inputs = {l.reshape(data, view)};
  for (Value parameter : op->getOperands().drop_front())
    inputs.push_back(granularity.spread(l.get(parameter)));
  return l.set(op->getResult(0),
               l.reshape(l.map(inputs, view, formula), data.sizes));
}

//===----------------------------------------------------------------------===//
// QuantizeLinear and DequantizeLinear
//===----------------------------------------------------------------------===//

/// Rounds the operands and the quotient to `precision`.
static Scalar divide(Emitter &e, Scalar x, Scalar scale, Type precision) {
  if (!isa<FloatType>(precision))
    precision = e.getF64Type();
  auto round = [&](Scalar value) {
    return e.widen(e.convert(value, precision));
  };
  Scalar dividend = round(x);
  return round(dividend / round(scale));
}

static LogicalResult lowerQuantizeLinear(QuantizeLinearOp op, Lowering &l) {
  Type type = Lowering::elementTypeOf(op.getY());
  unsigned width = type.getIntOrFloatBitWidth();
  // It is unset where the operands' types differ.
  Type precision = op.getPrecision().value_or(l.getF32Type());
  auto quantize = [&](ArrayRef<Scalar> x) {
    Scalar value = divide(l, x[0], x[1], precision);
    if (type.isInteger())
      value = value.apply<math::RoundEvenOp>();
    if (op.getYZeroPoint())
      value = value + l.convert(x[2], value.getType());
    if (type.isUnsignedInteger())
      value = clamp(value, 0, llvm::maxUIntN(width));
    else if (type.isInteger())
      value = clamp(value, llvm::minIntN(width), llvm::maxIntN(width));
    return castElement(l, value, type, op.getSaturate());
  };
  return lowerScaled(op, l, op.getAxis(), op.getBlockSize(), quantize);
}

static LogicalResult lowerDequantizeLinear(DequantizeLinearOp op, Lowering &l) {
  Type f32 = l.getF32Type();
  auto dequantize = [&](ArrayRef<Scalar> x) {
    Scalar value = l.convert(x[0], f32);
    if (op.getXZeroPoint())
      value = value - l.convert(x[2], f32);
    return l.convert(value * l.convert(x[1], f32),
                     Lowering::elementTypeOf(op.getY()));
  };
  return lowerScaled(op, l, op.getAxis(), op.getBlockSize(), dequantize);
}

namespace mlir::onnx_ir::to_linalg {
void populateQuantizationRules(Rules &rules) {
  rules.add(lowerDequantizeLinear);
  rules.add(lowerQuantizeLinear);
}
} // namespace mlir::onnx_ir::to_linalg
