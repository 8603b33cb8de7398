//===- IntegerLayers.cpp - Quantised layers without floats ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToTosa/Quantized.h"
#include "onnx-ir/Dialect/Ops/Activation.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/Conv.h"
#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/Ops/Linear.h"
#include "onnx-ir/Dialect/Ops/Math.h"
#include "onnx-ir/Dialect/Ops/Pool.h"
#include "onnx-ir/Dialect/Ops/Reduce.h"
#include "onnx-ir/Dialect/Ops/Shape.h"

#include "llvm/Support/SaveAndRestore.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

using Scales = SmallVector<double>;

namespace {
/// Real numbers, as `(integers - zeros) * scales`. The integers are signed
/// bytes, or sums in `i32` whose zero point is 0; null stands for a failure.
struct Scaled {
  explicit operator bool() const { return static_cast<bool>(integers); }
  bool hasBytes() const { return integers && integers.width() == 8; }
  bool hasSums() const { return integers && integers.width() == 32; }
  bool isPerTensor() const { return scales.size() == 1; }
  bool isPlain() const { return hasBytes() && isPerTensor(); }
  bool varies(int64_t only) const { return isPerTensor() || axis == only; }
  Scaled with(Tensor other) const {
    return {other, scales, zeros, axis, reach};
  }
  Tensor emitZeros() const {
    Emitter &e = integers.getEmitter();
    return alongAxis(e.integers(zeros, e.getI8Type()), axis, integers.rank());
  }

  Tensor integers;
  Scales scales = {1};
  Sizes zeros = {0};
  int64_t axis = 0;
  /// No element of `integers - zeros` has a greater magnitude.
  int64_t reach = UINT8_MAX;
};

/// Follows the float ops before a `quant.qcast` back to their `quant.dcast`s.
/// The float form of those ops exists already, and goes if nothing else uses
/// it.
class IntegerLayer {
public:
  IntegerLayer(Lowering &l, quant::UniformQuantizedType type)
      : l(l), scale(type.getScale()),
        zero(type.getZeroPoint() + (type.isSigned() ? 0 : INT8_MIN)) {}

  /// The signed bytes that `real` is quantised to, or null.
  Tensor quantize(Value real);

private:
  int64_t quantize(double real) const;
  Tensor quantizeClip(ClipOp op);
  Tensor quantizeConcat(ConcatOp op);
  Tensor lookUp(Value input, double (*function)(double));

  Scaled read(Value real);
  Scaled readOp(Operation *op);
  Scaled readCast(quant::DequantizeCastOp op);
  Scaled readTranspose(TransposeOp op);
  Scaled readConv(ConvOp op);
  Scaled readMatMul(MatMulOp op);
  Scaled readSum(Operation *op);
  Scaled readProduct(MulOp op);
  Scaled readTotal(ReduceSumOp op);
  Scaled readMean(DivOp op);
  Scaled readAveragePool(AveragePoolOp op);
  Scaled readBias(Value real, ArrayRef<double> scales);
  Scaled addBias(Scaled sums, const Scaled &bias, bool isNegated);

  /// A layer has few ops, and the limit keeps the search linear.
  static constexpr int kMaxDepth = 5;

  Lowering &l;
  double scale;
  int64_t zero;
  int depth = 0;
};
} // namespace

//===----------------------------------------------------------------------===//
// Rescaling
//===----------------------------------------------------------------------===//

/// Runtimes compute scales in `f32`.
static double roundToFloat(double x) { return static_cast<float>(x); }

static bool isWhole(double x) { return x == std::floor(x); }

/// Multiplies by one factor, or by one for each index of the last axis.
static Tensor emitRescale(Tensor x, int64_t inputZero, ArrayRef<double> factors,
                          Type type, int64_t outputZero) {
  constexpr int kFractionBits = 31, kMaxShift = 62;
  Emitter &e = x.getEmitter();
  Sizes multipliers, shifts;
  for (double factor : factors) {
    int exponent = 0;
    std::frexp(factor, &exponent);
    int shift = std::min(kFractionBits - exponent, kMaxShift);
    multipliers.push_back(static_cast<int64_t>(std::ldexp(factor, shift)));
    shifts.push_back(shift);
  }
  Tensor multiplier = e.integers(multipliers);
  Tensor shift = e.integers(shifts, e.getI8Type());
  Tensor before = Factor{x, inputZero}.emitZeroPoint();
  Tensor after = e.splat(1, type, outputZero);
  return e.emit<tosa::RescaleOp>(
      x.shape(), type, x, multiplier, shift, before, after, /*scale32=*/true,
      tosa::RoundingMode::SINGLE_ROUND, /*per_channel=*/factors.size() > 1,
      /*input_unsigned=*/false, /*output_unsigned=*/false);
}

/// `x - zero`, times a factor, in `i32`.
static Tensor centre(const Scaled &x, double factor = 1) {
  return emitRescale(x.integers, x.zeros[0], factor,
                     x.integers.getEmitter().getI32Type(), 0);
}

/// Whether many products are whole numbers and a half, as with scales that are
/// powers of two. TOSA rounds those up, and ONNX to the even number.
static bool makesTies(double factor) {
  // With a longer mantissa, the first such product is beyond any byte.
  int exponent = 0;
  return !isWhole(factor) && isWhole(std::frexp(factor, &exponent) * 0x1p9);
}

/// `tosa.rescale` is undefined where a product nears 2^30. This clamps the sums
/// whose products saturate a byte anyway.
static Tensor clampSums(Tensor sums, ArrayRef<double> factors) {
  Sizes highs, lows;
  for (double factor : factors) {
    double limit = std::min<double>(std::ceil(0x1p9 / factor), INT32_MAX);
    highs.push_back(static_cast<int64_t>(limit));
    lows.push_back(-highs.back());
  }
  Tensor raised = maximum(sums, sums.getEmitter().integers(lows));
  return minimum(raised, sums.getEmitter().integers(highs));
}

static Tensor requantize(const Scaled &x, double scale, int64_t zero) {
  // Beyond it, `tosa.rescale` has no defined result for some bytes.
  constexpr double kMaxFactor = 0x1p20;
  Scales factors;
  for (double from : x.scales)
    factors.push_back(roundToFloat(from / scale));
  if (!x || !llvm::all_equal(x.zeros) ||
      !(*llvm::max_element(factors) <= kMaxFactor))
    return {};
  if (x.isPlain() && factors[0] == 1 && x.zeros[0] == zero)
    return x.integers;

  Emitter &e = x.integers.getEmitter();
  Tensor y = x.integers;
  int64_t last = y.rank() - 1, inputZero = x.zeros[0];
  if (!x.isPerTensor())
    y = y.moveAxis(x.axis, last);
  if (x.reach > INT32_MAX ||
      static_cast<double>(x.reach) * *llvm::max_element(factors) >= 0x1p29)
    y = clampSums(y, factors).reshape(y.shape());
  if (llvm::any_of(factors, makesTies)) {
    y = y - std::exchange(inputZero, 0);
    Tensor up = emitRescale(y, 0, factors, e.getI32Type(), 0);
    Tensor down = -emitRescale(-y, 0, factors, e.getI32Type(), 0);
    y = clamp(where(equal(up & 1, 0), up, down), INT16_MIN, INT16_MAX);
    factors = {1};
  }
  y = emitRescale(y, inputZero, factors, e.getI8Type(), zero);
  return x.isPerTensor() ? y : y.moveAxis(last, x.axis);
}

//===----------------------------------------------------------------------===//
// The ops of a layer
//===----------------------------------------------------------------------===//

/// The greatest magnitude that an element of `sums` can have.
static int64_t getReach(Tensor sums) {
  std::optional<TensorData> data = sums.getConstant();
  if (!data)
    return -int64_t{INT32_MIN};
  int64_t reach = 0;
  for (int64_t sum : (data->isSplat() ? data->reshape({}) : *data).getInts())
    reach = std::max(reach, std::abs(sum));
  return reach;
}

Scaled IntegerLayer::readCast(quant::DequantizeCastOp op) {
  Tensor stored = l.get(op.getInput());
  if (!stored)
    return {};
  Scaled x = {toSignedBytes(stored)};
  Type type = getElementTypeOrSelf(op.getInput());
  if (auto uniform = dyn_cast<quant::UniformQuantizedType>(type)) {
    x.scales = {uniform.getScale()};
    x.zeros = {uniform.getZeroPoint()};
  } else {
    auto perAxis = cast<quant::UniformQuantizedPerAxisType>(type);
    x.scales = Scales(perAxis.getScales());
    x.zeros = Sizes(perAxis.getZeroPoints());
    x.axis = perAxis.getQuantizedDimension();
  }
  for (int64_t &point : x.zeros)
    point += stored.isUnsigned() ? INT8_MIN : 0;
  if (x.hasSums())
    x.reach = getReach(x.integers);
  bool isCentred =
      !stored.isUnsigned() && llvm::all_equal(x.zeros) && x.zeros.front() == 0;
  return x.hasBytes() || (x.hasSums() && isCentred) ? x : Scaled();
}

Scaled IntegerLayer::readTranspose(TransposeOp op) {
  Scaled x = read(op.getData());
  if (!x)
    return {};
  Sizes perm(op.resolvePerm(x.integers.rank()));
  x.axis = llvm::find(perm, x.axis) - perm.begin();
  return x.with(x.integers.transpose(perm));
}

/// A list in units of `scales`, which has one entry or as many as they.
Scaled IntegerLayer::readBias(Value real, ArrayRef<double> scales) {
  Tensor given = l.get(real);
  if (!given || given.size() != (given.rank() ? given.dim(-1) : 1))
    return {};
  size_t count = std::max<size_t>(given.size(), scales.size());
  auto at = [](ArrayRef<double> list, size_t i) {
    return list[list.size() == 1 ? 0 : i];
  };
  if (Scaled bias = read(real); bias.hasSums()) {
    bool agrees = llvm::all_of(llvm::seq(count), [&](size_t i) {
      return std::abs(at(bias.scales, i) / at(scales, i) - 1) < 0x1p-21;
    });
    return agrees ? bias : Scaled();
  }

  std::optional<TensorData> data = given.getConstant();
  if (!data)
    return {};
  Scales values = data->getFloats();
  Sizes units;
  for (size_t i : llvm::seq(count)) {
    double exact = at(values, i) / at(scales, i), near = std::nearbyint(exact);
    // Rounding the bias must hardly move the result.
    if (!(std::abs(near) <= INT32_MAX) ||
        std::abs(near - exact) * at(scales, i) > scale / 128)
      return {};
    units.push_back(static_cast<int64_t>(near));
  }
  Tensor list = l.integers(units).withRank(std::max<int64_t>(given.rank(), 1));
  return {list, Scales(scales), {0}, list.rank() - 1, getReach(list)};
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
    if (least < 0x1p9 * scale)
      return {};
    addend =
        clamp(addend, static_cast<double>(-room), static_cast<double>(room));
    sums.reach = INT32_MAX;
  }
  sums.integers = isNegated ? sums.integers - addend : sums.integers + addend;
  return sums;
}

static Scales multiplyScales(const Scaled &x, const Scaled &weights) {
  Scales scales;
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

static Tensor multiply(const Scaled &x, const Scaled &w, Product product) {
  Tensor zeros = x.emitZeros();
  return multiplyCentred(x.integers, zeros, w.integers, w.emitZeros(), product);
}

Scaled IntegerLayer::readConv(ConvOp op) {
  Scaled x = read(op.getX()), w = read(op.getW());
  if (!x.isPlain() || !w.hasBytes() || !w.varies(0))
    return {};
  Scales scales = multiplyScales(x, w);
  Scaled bias = op.getB() ? readBias(op.getB(), scales) : Scaled();
  int64_t reach = getReachOfProducts(w.integers.size() / w.integers.dim(0));
  FailureOr<SlidingAxes> axes =
      getSlidingAxes(l, op, WindowKind::Convolution, op.getW());
  if ((op.getB() && !bias) || reach > INT32_MAX || failed(axes) ||
      failed(checkConvolution(l, w.integers, op.getGroup())))
    return {};
  Tensor fused;
  if (bias && reach + bias.reach <= INT32_MAX) {
    reach += bias.reach;
    fused = std::exchange(bias, Scaled()).integers;
  }
  Tensor sums = multiply(x, w, [&](Factor image, Factor weights) {
    // Only the first term takes the bias.
    return convolve(image, weights, std::exchange(fused, Tensor()), *axes,
                    op.getGroup());
  });
  Scaled y = {sums, scales, {0}, 1, reach};
  return bias ? addBias(y, bias.with(alongAxis(bias.integers, 1, sums.rank())),
                        /*isNegated=*/false)
              : y;
}

Scaled IntegerLayer::readMatMul(MatMulOp op) {
  Scaled a = read(op.getA()), b = read(op.getB());
  if (!a.isPlain() || !b.hasBytes() || b.integers.rank() < 2 ||
      !b.varies(b.integers.rank() - 1))
    return {};
  int64_t reach = getReachOfProducts(a.integers.dim(-1));
  if (reach > INT32_MAX)
    return {};
  Tensor sums = multiply(a, b, multiplyMatrices).reshape(l.shapeOf(op.getY()));
  return {sums, multiplyScales(a, b), {0}, sums.rank() - 1, reach};
}

Scaled IntegerLayer::readSum(Operation *op) {
  Scaled a = read(op->getOperand(0));
  if (a.hasSums() && a.varies(a.integers.rank() - 1)) {
    Scaled bias = readBias(op->getOperand(1), a.scales);
    if (!bias)
      return {};
    a.integers = a.integers.withRank(l.shapeOf(op->getResult(0)).size());
    a.axis = a.integers.rank() - 1;
    return a.axis < 0 ? Scaled() : addBias(a, bias, isa<SubOp>(op));
  }

  Scaled b = read(op->getOperand(1));
  if (!a.isPlain() || !b.isPlain())
    return {};
  // The coarsest unit that is exact for both, or the finest that fits.
  constexpr int kSpareBits = 20;
  double unit = std::max(a.scales[0], b.scales[0]);
  double ratio = std::min(a.scales[0], b.scales[0]) / unit;
  int64_t reach = a.reach + b.reach;
  for (int bit = 0; bit < kSpareBits && !isWhole(ratio); ++bit) {
    unit /= 2;
    ratio *= 2;
    reach *= 2;
  }
  // What the unit loses must be little beside the result's step and each
  // term's.
  if (!isWhole(ratio) && (unit > scale * 0x1p-12 || ratio < 0x1p8))
    return {};
  Tensor lhs = centre(a, a.scales[0] / unit);
  Tensor rhs = centre(b, b.scales[0] / unit);
  return {isa<AddOp>(op) ? lhs + rhs : lhs - rhs, {unit}, {0}, 0, reach};
}

Scaled IntegerLayer::readProduct(MulOp op) {
  Scaled a = read(op.getA()), b = read(op.getB());
  if (!a.isPlain() || !b.isPlain())
    return {};
  Tensor lhs = centre(a);
  return {lhs * centre(b), multiplyScales(a, b), {0}, 0, a.reach * b.reach};
}

/// The sum of that many centred bytes fits `i32`.
static constexpr int64_t kMaxTerms = 1 << 23;

Scaled IntegerLayer::readTotal(ReduceSumOp op) {
  Scaled x = read(op.getData());
  FailureOr<Sizes> axes = l.getInts(op.getAxes());
  if (!x.isPlain() || failed(axes) || axes->empty())
    return {};
  Tensor sums = centre(x);
  for (int64_t axis : *axes)
    sums = sums.sum(axis < 0 ? axis + sums.rank() : axis);
  int64_t count = x.integers.size() / sums.size();
  if (count > kMaxTerms)
    return {};
  return {sums.reshape(l.shapeOf(op.getReduced())),
          x.scales,
          {0},
          0,
          x.reach * count};
}

/// A mean is decomposed into a sum and its division by a constant.
Scaled IntegerLayer::readMean(DivOp op) {
  auto total = op.getA().getDefiningOp<ReduceSumOp>();
  std::optional<TensorData> count = l.getConstant(op.getB());
  if (!total || !l.get(op.getA()) || !count || count->getRank() != 0 ||
      !(count->getFloats().front() >= 1))
    return {};
  Scaled sums = readTotal(total);
  sums.scales[0] /= count->getFloats().front();
  return sums;
}

/// TOSA's pool would round to the input's scale first, so this convolves.
Scaled IntegerLayer::readAveragePool(AveragePoolOp op) {
  Scaled x = read(op.getX());
  if (!x.isPlain() || x.integers.rank() > 4)
    return {};
  FailureOr<SlidingAxes> axes = getSlidingAxes(l, op, WindowKind::Pool);
  if (failed(axes))
    return {};
  int64_t channels = x.integers.dim(1), count = 1;
  Sizes sizes = {channels, 1};
  for (const SlidingAxis &axis : *axes) {
    bool hasPads = axis.padBegin > 0 || axis.padEnd > 0;
    if ((hasPads && !op.getCountIncludePad()) ||
        axis.getReach() > axis.image + axis.padEnd)
      return {};
    sizes.push_back(axis.taps);
    count *= axis.taps;
  }
  if (count > kMaxTerms)
    return {};
  return {convolve({x.integers, x.zeros[0]}, {l.splat(sizes, l.getI8Type(), 1)},
                   {}, *axes, channels),
          {x.scales[0] / static_cast<double>(count)},
          {0},
          0,
          x.reach * count};
}

Scaled IntegerLayer::readOp(Operation *op) {
  if (auto cast = dyn_cast<quant::DequantizeCastOp>(op))
    return readCast(cast);
  if (auto transpose = dyn_cast<TransposeOp>(op))
    return readTranspose(transpose);
  if (auto conv = dyn_cast<ConvOp>(op))
    return readConv(conv);
  if (auto matmul = dyn_cast<MatMulOp>(op))
    return readMatMul(matmul);
  if (isa<AddOp, SubOp>(op))
    return readSum(op);
  if (auto product = dyn_cast<MulOp>(op))
    return readProduct(product);
  if (auto mean = dyn_cast<DivOp>(op))
    return readMean(mean);
  if (auto pool = dyn_cast<AveragePoolOp>(op))
    return readAveragePool(pool);
  if (!isa<MaxPoolOp, ReshapeOp>(op))
    return {};

  Scaled x = read(op->getOperand(0));
  if (!x.isPlain())
    return {};
  if (!isa<MaxPoolOp>(op))
    return x.with(x.integers.reshape(l.shapeOf(op->getResult(0))));
  FailureOr<SlidingAxes> axes = getSlidingAxes(l, op, WindowKind::Pool);
  return failed(axes) ? Scaled() : x.with(poolMaxima(x.integers, *axes));
}

Scaled IntegerLayer::read(Value real) {
  if (depth == kMaxDepth || !real.getDefiningOp() || !l.get(real))
    return {};
  llvm::SaveAndRestore deeper(depth, depth + 1);
  return readOp(real.getDefiningOp());
}

//===----------------------------------------------------------------------===//
// The end of a layer
//===----------------------------------------------------------------------===//

int64_t IntegerLayer::quantize(double real) const {
  double steps = std::nearbyint(roundToFloat(real / scale));
  return static_cast<int64_t>(std::clamp<double>(
      steps + static_cast<double>(zero), INT8_MIN, INT8_MAX));
}

Tensor IntegerLayer::quantizeClip(ClipOp op) {
  Sizes limits;
  for (Parameter limit : {op.getMin(), op.getMax()}) {
    std::optional<TensorData> data = l.getConstant(limit);
    if (!data || data->size() != 1 || std::isnan(data->getFloats().front()))
      return {};
    limits.push_back(quantize(data->getFloats().front()));
  }
  Tensor bytes = quantize(op.getInput());
  if (!bytes || (limits[0] == INT8_MIN && limits[1] == INT8_MAX))
    return bytes;
  return clamp(bytes, limits[0], limits[1]).to(l.getI8Type());
}

Tensor IntegerLayer::quantizeConcat(ConcatOp op) {
  Tensors parts;
  for (Value part : op.getInputs())
    if (!parts.emplace_back(requantize(read(part), scale, zero)))
      return {};
  return concat(parts, op.getAxis());
}

Tensor IntegerLayer::lookUp(Value input, double (*function)(double)) {
  Scaled x = read(input);
  if (!x.isPlain())
    return {};
  Sizes table;
  for (int64_t byte = INT8_MIN; byte <= INT8_MAX; ++byte)
    table.push_back(quantize(
        function(static_cast<double>(byte - x.zeros[0]) * x.scales[0])));
  return l.emit<tosa::TableOp>(x.integers.shape(), l.getI8Type(), x.integers,
                               l.integers(table, l.getI8Type()));
}

Tensor IntegerLayer::quantize(Value real) {
  Operation *op = real.getDefiningOp();
  if (depth == kMaxDepth || !op || !l.get(real))
    return {};
  if (auto clip = dyn_cast<ClipOp>(op)) {
    llvm::SaveAndRestore deeper(depth, depth + 1);
    return quantizeClip(clip);
  }
  if (auto join = dyn_cast<ConcatOp>(op))
    return quantizeConcat(join);
  if (isa<SigmoidOp>(op))
    return lookUp(op->getOperand(0),
                  [](double x) { return 1 / (1 + std::exp(-x)); });
  if (isa<TanhOp>(op))
    return lookUp(op->getOperand(0), [](double x) { return std::tanh(x); });
  return requantize(read(real), scale, zero);
}

Tensor to_tosa::computeInIntegers(quant::QuantizeCastOp op, Lowering &l) {
  auto type = dyn_cast<quant::UniformQuantizedType>(
      getElementTypeOrSelf(op.getResult()));
  if (!type || type.getStorageTypeIntegralWidth() != 8)
    return {};
  Tensor bytes = IntegerLayer(l, type).quantize(op.getInput());
  return bytes ? fromSignedBytes(bytes, getStoredType(type)) : bytes;
}
