//===- Products.cpp - Convolutions and matrix products of bytes -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToTosa/Integer/Layer.h"
#include "Conversion/ToTosa/Quantized.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

//===----------------------------------------------------------------------===//
// Biases
//===----------------------------------------------------------------------===//

/// A list in units of `scales`, which has one entry or as many as they.
Scaled IntegerLayer::readBias(Value real, ArrayRef<double> scales) {
  ArrayRef<int64_t> shape = l.shapeOf(real);
  int64_t size = ShapedType::getNumElements(shape);
  if (size != (shape.empty() ? 1 : shape.back()))
    return {};
  size_t count = std::max<size_t>(size, scales.size());
  auto at = [](ArrayRef<double> list, size_t i) {
    return list[list.size() == 1 ? 0 : i];
  };
  Scaled bias = read(real);
  if (bias.hasSums() && llvm::all_of(llvm::seq(count), [&](size_t i) {
        return std::abs(at(bias.scales, i) / at(scales, i) - 1) < 0x1p-21;
      }))
    return bias;

  std::optional<TensorData> data = evaluator.getConstant(real);
  if (!data)
    return {};
  Reals values = data->getFloats();
  Sizes units;
  bias = {Tensor(), Reals(scales), {0}, 0, 0};
  for (size_t i : llvm::seq(count)) {
    double exact = at(values, i) / at(scales, i), near = std::nearbyint(exact);
    bias.error = std::max(bias.error, std::abs(near - exact) * at(scales, i));
    // Rounding the bias must hardly move the result.
    if (!(std::abs(near) <= INT32_MAX) || bias.error > result.step / 128)
      return {};
    units.push_back(static_cast<int64_t>(near));
    bias.reach = std::max(bias.reach, std::abs(units.back()));
  }
  bias.integers = l.integers(units).withRank(std::max<size_t>(shape.size(), 1));
  bias.axis = bias.integers.rank() - 1;
  return bias;
}

/// Quantisers give a dead channel a bias at the limit of `i32`, and the sum
/// must not wrap. The bias broadcasts to `sums`, along the axis of its scales.
Scaled IntegerLayer::addBias(Scaled sums, const Scaled &bias, bool isNegated) {
  Tensor addend = bias.integers;
  int64_t room = INT32_MAX - sums.reach;
  if (bias.reach <= room) {
    sums.reach += bias.reach;
  } else if (room < INT32_MAX / 2) {
    return {};
  } else if (std::optional<TensorData> data = addend.getConstant()) {
    // Those channels count in units of two. The bit that this loses is far
    // below the precision of a float of their size.
    Sizes values = data->getInts(), shifts;
    values.resize(std::max(values.size(), sums.scales.size()), values.front());
    sums.scales.resize(values.size(), sums.scales.front());
    for (auto [value, unit] : llvm::zip_equal(values, sums.scales)) {
      shifts.push_back(std::abs(value) > room ? 1 : 0);
      value >>= shifts.back();
      unit = std::ldexp(unit, static_cast<int>(shifts.back()));
    }
    int64_t rank = sums.integers.rank();
    if (sums.integers.dim(sums.axis) != static_cast<int64_t>(values.size()) &&
        values.size() != 1)
      return {};
    sums.integers =
        sums.integers >> alongAxis(l.integers(shifts), sums.axis, rank);
    addend = alongAxis(l.integers(values), sums.axis, rank);
    sums.reach = INT32_MAX;
  } else {
    // A clamp is harmless only if the result then saturates either way.
    double least = static_cast<double>(room - sums.reach) *
                   *llvm::min_element(sums.scales);
    if (least < 0x1p9 * result.step)
      return {};
    addend =
        clamp(addend, static_cast<double>(-room), static_cast<double>(room));
    sums.reach = INT32_MAX;
    sums.isCutOff = true;
  }
  sums.error += bias.error;
  sums.integers = isNegated ? sums.integers - addend : sums.integers + addend;
  return sums;
}

/// The Add or Sub of a list after a matrix product.
Scaled IntegerLayer::readBiasedSum(Operation *op) {
  Scaled sums = read(op->getOperand(0));
  int64_t rank = l.shapeOf(op->getResult(0)).size();
  if (!op->getOperand(0).getDefiningOp<MatMulOp>() || !sums || rank == 0)
    return {};
  Scaled bias = readBias(op->getOperand(1), sums.scales);
  if (!bias)
    return {};
  sums.integers = sums.integers.withRank(rank);
  sums.axis = rank - 1;
  return addBias(sums, bias, isa<SubOp>(op));
}

//===----------------------------------------------------------------------===//
// Products
//===----------------------------------------------------------------------===//

static Reals multiplyScales(const Scaled &x, const Scaled &weights) {
  Reals scales;
  for (double scale : weights.scales)
    scales.push_back(roundToFloat(scale * x.scales[0]));
  return scales;
}

/// A bound on any sum of `count` products of bytes, and on all its partial
/// sums.
static int64_t getReachOfProducts(int64_t count) {
  // Where zero points are factors of their own, there are four such sums.
  return count * 4 * INT8_MIN * INT8_MIN;
}

/// Does what `addBias` does for a dead channel, but in the constants of a Conv,
/// so that the bias can stay part of it. `y` has its sums' scales and reach.
/// Nothing changes if more than `tolerance` would be lost.
static void halveDeadFilters(Scaled &w, Scaled &bias, Scaled &y,
                             double tolerance) {
  std::optional<TensorData> weights = w.integers.getConstant();
  std::optional<TensorData> addends = bias.integers.getConstant();
  int64_t filters = w.integers.dim(0), count = w.integers.size() / filters;
  int64_t room = INT32_MAX - y.reach;
  if (!weights || !addends || addends->size() != filters ||
      !llvm::all_equal(w.zeros) || room <= INT32_MAX / 2)
    return;
  Sizes taps = weights->getInts(), values = addends->getInts();
  Reals scales = y.scales;
  scales.resize(filters, scales.front());
  double error = 0;
  for (auto [filter, value, scale] : llvm::enumerate(values, scales)) {
    if (std::abs(value) <= room)
      continue;
    int64_t lost = 1;
    for (int64_t &tap : MutableArrayRef(taps).slice(filter * count, count)) {
      lost += std::abs(tap - w.zeros[0]) % 2 * UINT8_MAX;
      tap = (tap - w.zeros[0]) / 2 + w.zeros[0];
    }
    error = std::max(error, static_cast<double>(lost) * scale);
    value /= 2;
    scale *= 2;
  }
  if (error > tolerance)
    return;
  Emitter &e = w.integers.getEmitter();
  w.integers = e.constant(TensorData::fromInts(weights->getType(), taps));
  bias.integers = e.integers(values);
  bias.reach = room;
  y.scales = scales;
  y.error += error;
}

static Tensor emitZeros(const Scaled &x) {
  Emitter &e = x.integers.getEmitter();
  return alongAxis(e.integers(x.zeros, e.getI8Type()), x.axis,
                   x.integers.rank());
}

static Tensor multiply(const Scaled &x, const Scaled &w, Product product) {
  Tensor zeros = emitZeros(x);
  return multiplyCentred(x.integers, zeros, w.integers, emitZeros(w), product);
}

/// Serves Conv and ConvTranspose. The bias may be null.
Scaled IntegerLayer::convolveWithBias(Operation *op, const Scaled &x, Scaled w,
                                      Value bias) {
  auto conv = dyn_cast<ConvOp>(op);
  int64_t groups =
      conv ? conv.getGroup() : cast<ConvTransposeOp>(op).getGroup();
  int64_t filters = l.shapeOf(op->getResult(0))[1];
  int64_t count = w.integers.size() / filters;
  FailureOr<SlidingAxes> axes = getSlidingAxes(
      l, op, conv ? WindowKind::Convolution : WindowKind::Transposed,
      op->getOperand(1));
  Scaled y = {Tensor(),
              multiplyScales(x, w),
              {0},
              1,
              getReachOfProducts(count),
              static_cast<double>(count) * x.getMagnitude() * w.error};
  if (!w.varies(conv ? 0 : 1) || y.reach > INT32_MAX || failed(axes) ||
      failed(checkConvolution(l, w.integers, groups)))
    return {};
  // The groups of a ConvTranspose share their scales.
  if (Reals group = y.scales; !y.isPerTensor())
    while (static_cast<int64_t>(y.scales.size()) < filters)
      y.scales.append(group);

  Scaled addend = bias ? readBias(bias, y.scales) : Scaled();
  Tensor fused;
  if (addend && conv && y.reach + addend.reach > INT32_MAX)
    halveDeadFilters(w, addend, y, getTolerance() / 2);
  if (addend && y.reach + addend.reach <= INT32_MAX) {
    y.reach += addend.reach;
    y.error += addend.error;
    fused = addend.integers;
    bias = nullptr;
  }
  y.integers = multiply(x, w, [&](Factor image, Factor weights) {
    // Only the first term takes the bias.
    return (conv ? convolve : convolveTransposed)(
        image, weights, std::exchange(fused, Tensor()), *axes, groups);
  });
  if (!bias)
    return y;

  auto alongChannels = [&](Scaled list) {
    list.axis = 1;
    return list.with(alongAxis(list.integers, 1, y.integers.rank()));
  };
  return addend ? addBias(y, alongChannels(addend), /*isNegated=*/false)
                : y + alongChannels(toSums(read(bias)));
}

Scaled IntegerLayer::readConv(ConvOp op) {
  Scaled x = read(op.getX());
  if (!x.isPlain() || l.getConstant(op.getW()))
    return {};
  Scaled w = read(op.getW());
  return w.hasBytes() ? convolveWithBias(op, x, w, op.getB()) : Scaled();
}

Scaled IntegerLayer::readConvTranspose(ConvTransposeOp op) {
  Scaled x = read(op.getX());
  if (!x.isPlain())
    return {};
  std::optional<TensorData> floats = l.getConstant(op.getW());
  if (!floats) {
    Scaled w = read(op.getW());
    return w.hasBytes() ? convolveWithBias(op, x, w, op.getB()) : Scaled();
  }

  // ONNX has no QLinear op for it, so quantisers leave its weights floats.
  if (!l.isIntegerOnly() || floats->isSplat())
    return {};
  usedDigits = true;
  Scaled total;
  for (const Scaled &w :
       splitIntoDigits(l, floats->getFloats(), floats->getShape(), digits)) {
    Scaled term =
        w ? convolveWithBias(op, x, w, total ? Value() : op.getB()) : w;
    total = total ? total + term : term;
    if (!total || total.isCutOff)
      return {};
  }
  return total;
}

Scaled IntegerLayer::readMatMul(MatMulOp op) {
  Scaled a = read(op.getA());
  if (!a.isPlain() || l.getConstant(op.getB()))
    return {};
  Scaled b = read(op.getB());
  int64_t reach = getReachOfProducts(a.integers.dim(-1));
  if (!b.hasBytes() || b.error != 0 || b.integers.rank() < 2 ||
      !b.varies(b.integers.rank() - 1) || reach > INT32_MAX)
    return {};
  Tensor sums = multiply(a, b, multiplyMatrices).reshape(l.shapeOf(op.getY()));
  return {sums, multiplyScales(a, b), {0}, sums.rank() - 1, reach};
}
