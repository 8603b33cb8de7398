//===- Products.cpp - Convolutions and matrix products of bytes -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToTosa/Integer/Layer.h"
#include "Conversion/ToTosa/Pads.h"
#include "Conversion/ToTosa/Quantized.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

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

static Tensor emitZeros(const Scaled &x) {
  Emitter &e = x.integers.getEmitter();
  return alongAxis(e.integers(x.zeros, e.getI8Type()), x.axis,
                   x.integers.rank());
}

static Tensor multiply(const Scaled &x, const Scaled &w, Product product) {
  Tensor zeros = emitZeros(x);
  return multiplyCentred(x.integers, zeros, w.integers, emitZeros(w), product);
}

//===----------------------------------------------------------------------===//
// Convolutions
//===----------------------------------------------------------------------===//

/// The bias may be null.
Scaled IntegerLayer::convolveWithBias(const Scaled &x, Scaled w, Value bias,
                                      const Convolution &how) {
  int64_t filters =
      how.isTransposed ? w.integers.dim(1) * how.groups : w.integers.dim(0);
  int64_t count = w.integers.size() / filters;
  Scaled y = {Tensor(),
              multiplyScales(x, w),
              {0},
              1,
              getReachOfProducts(count),
              static_cast<double>(count) * x.getMagnitude() * w.error};
  if (!w.varies(how.isTransposed ? 1 : 0) || y.reach > INT32_MAX ||
      failed(checkConvolution(l, w.integers, how.groups)))
    return {};
  // The groups of a ConvTranspose share their scales.
  if (Reals group = y.scales; !y.isPerTensor())
    while (static_cast<int64_t>(y.scales.size()) < filters)
      y.scales.append(group);

  Scaled addend = bias ? readBias(bias, y.scales) : Scaled();
  Tensor fused;
  if (addend && !how.isTransposed && y.reach + addend.reach > INT32_MAX)
    halveDeadFilters(w, addend, y);
  if (addend && y.reach + addend.reach <= INT32_MAX) {
    y.reach += addend.reach;
    y.error += addend.error;
    fused = addend.integers;
    bias = nullptr;
  }
  y.integers = multiply(x, w, [&](Factor image, Factor weights) {
    // Only the first term takes the bias.
    return (how.isTransposed ? convolveTransposed : convolve)(
        image, weights, std::exchange(fused, Tensor()), how.axes, how.groups);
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

/// TOSA's last window must end where the image does, so a strided 1 x 1 kernel
/// mostly needs a slice first. An NPU is faster with a second tap of zero.
static void coverLastPixels(Scaled &w, SlidingAxes &axes) {
  for (auto [index, axis] : llvm::enumerate(axes)) {
    std::optional<TensorData> taps = w.integers.getConstant();
    if (!taps || !llvm::all_equal(w.zeros) || axis.taps != 1 ||
        axis.getReach() + 1 != axis.image + axis.padEnd)
      continue;
    TensorData zeros = TensorData::fromInts(taps->getType(), w.zeros[0]);
    w.integers = w.integers.getEmitter().constant(
        TensorData::concatenate({*taps, zeros}, index + 2));
    axis.taps = 2;
    axis.dilation = 1;
  }
}

Scaled IntegerLayer::readConv(ConvOp op) {
  Scaled x = read(op.getX());
  if (!x.isPlain() || l.getConstant(op.getW()))
    return {};
  Scaled w = read(op.getW());
  FailureOr<SlidingAxes> axes =
      getSlidingAxes(l, op, WindowKind::Convolution, op.getW());
  if (!w.hasBytes() || failed(axes))
    return {};
  Factor image = {x.integers, x.zeros[0]};
  absorbPads(image, *axes);
  if (l.isIntegerOnly())
    coverLastPixels(w, *axes);
  return convolveWithBias(x.with(image.values), w, op.getB(),
                          {*axes, op.getGroup()});
}

Scaled IntegerLayer::readConvTranspose(ConvTransposeOp op) {
  Scaled x = read(op.getX());
  FailureOr<SlidingAxes> axes =
      getSlidingAxes(l, op, WindowKind::Transposed, op.getW());
  if (!x.isPlain() || failed(axes))
    return {};
  SmallVector<Scaled, 4> terms;
  std::optional<TensorData> floats = l.getConstant(op.getW());
  if (!floats) {
    terms = {read(op.getW())};
  } else if (l.isIntegerOnly() && !floats->isSplat()) {
    // ONNX has no QLinear op for it, so quantisers leave its weights floats.
    terms = splitIntoDigits(l, floats->getFloats(), floats->getShape(), digits);
    usedDigits = true;
  }

  Scaled total;
  for (const Scaled &w : terms) {
    if (!w.hasBytes())
      return {};
    Scaled term = convolveWithBias(x, w, total ? Value() : op.getB(),
                                   {*axes, op.getGroup(), true});
    total = total ? total + term : term;
    if (!total || total.isCutOff)
      return {};
  }
  return total;
}

//===----------------------------------------------------------------------===//
// Matrix products
//===----------------------------------------------------------------------===//

/// A product with constant weights, as a convolution. An NPU compresses and
/// streams only the weights of those. `bias` is null, or a list for the
/// columns.
Scaled IntegerLayer::readDense(MatMulOp op, Value bias) {
  if (!l.isIntegerOnly() || !l.getLoweredOp(op) ||
      l.shapeOf(op.getB()).size() != 2 || l.getConstant(op.getB()))
    return {};
  // Gemm's weights mostly have the filters first already.
  auto transpose = op.getB().getDefiningOp<TransposeOp>();
  bool hasFiltersFirst = transpose && transpose.resolvePerm(2)[0] == 1;
  Scaled x = read(op.getA());
  Scaled w = read(hasFiltersFirst ? transpose.getData() : op.getB());
  if (!x.isPlain() || !w.hasBytes() || !w.integers.getConstant())
    return {};
  if (!hasFiltersFirst) {
    w.integers = w.integers.moveAxis(1, 0);
    w.axis = 1 - w.axis;
  }

  int64_t depth = w.integers.dim(1), rows = x.integers.size() / depth;
  x.integers = x.integers.reshape({1, rows, 1, depth}).moveAxis(3, 1);
  w.integers = w.integers.reshape({w.integers.dim(0), depth, 1, 1});
  Scaled y = convolveWithBias(x, w, bias, {{{rows, rows}, {}}});
  if (!y)
    return {};
  y.integers = y.integers.moveAxis(1, 3).reshape(l.shapeOf(op.getY()));
  y.axis = y.integers.rank() - 1;
  return y;
}

Scaled IntegerLayer::readMatMul(MatMulOp op) {
  if (Scaled y = readDense(op, {}))
    return y;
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

/// The Add or Sub of a list after a matrix product.
Scaled IntegerLayer::readBiasedSum(Operation *op) {
  auto product = op->getOperand(0).getDefiningOp<MatMulOp>();
  Value list = op->getOperand(1);
  ArrayRef<int64_t> shape = l.shapeOf(op->getResult(0));
  if (!product || shape.empty() || l.shapeOf(product) != shape)
    return {};
  if (isa<AddOp>(op) && l.shapeOf(list) == shape.take_back())
    if (Scaled y = readDense(product, list))
      return y;
  Scaled sums = read(product);
  Scaled bias = sums ? readBias(list, sums.scales) : sums;
  return bias ? addBias(sums, bias, isa<SubOp>(op)) : bias;
}
