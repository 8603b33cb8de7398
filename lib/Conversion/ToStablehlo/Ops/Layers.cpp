//===- Layers.cpp - Products, windows and transforms ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToStablehlo/Lowering.h"
#include "onnx-ir/Dialect/Ops/Conv.h"
#include "onnx-ir/Dialect/Ops/Linear.h"
#include "onnx-ir/Dialect/Ops/Pool.h"
#include "onnx-ir/Dialect/Ops/Quantization.h"
#include "onnx-ir/Dialect/Ops/Signal.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_stablehlo;

/// By default, an accelerator may multiply `f32` with fewer bits.
static NamedAttribute getFullPrecision(Lowering &l) {
  Attribute highest = l.getEnum("precision", "HIGHEST").getValue();
  return {"precision_config", l.getArrayAttr({highest, highest})};
}

/// Lays out a value for each position of `axis`, or one for all, so that it
/// broadcasts to `x`.
static Tensor alongAxis(Lowering &l, const Tensor &values, const Tensor &x,
                        int64_t axis) {
  Tensor flat = l.reshape(l.convert(values, x.type()), product(values.sizes));
  return l.broadcastInDim(flat, x.sizes, axis);
}

/// A zero point with several axes broadcasts by itself.
static Tensor subtractZeroPoint(Lowering &l, Value operand, Value zeroPoint,
                                int64_t axis) {
  Tensor x = l.convert(l.get(operand), l.getI32Type()), zero = l.get(zeroPoint);
  if (zero.isNull())
    return x;
  if (zero.rank() > 1 && zero.rank() <= x.rank())
    return x - l.broadcastTo(l.convert(zero, x.type()), x.sizes);
  return x - alongAxis(l, zero, x,
                       axis < 0 ? std::max<int64_t>(x.rank() + axis, 0) : axis);
}

//===----------------------------------------------------------------------===//
// Products
//===----------------------------------------------------------------------===//

static LogicalResult multiply(Lowering &l, Tensor lhs, Tensor rhs,
                              Value result) {
  Shape sizes = l.sizesOf(result);
  SmallVector<int64_t> batch;
  if (lhs.rank() > 1 && rhs.rank() > 2) {
    llvm::append_range(batch, llvm::seq<int64_t>(sizes.size() - 2));
    for (Tensor *x : {&lhs, &rhs}) {
      Shape whole = sizes;
      llvm::copy(ArrayRef(x->sizes).take_back(2), whole.end() - 2);
      *x = l.broadcastTo(*x, whole);
    }
  }
  Attribute numbers =
      l.parse("#stablehlo.dot<lhs_batching_dimensions = " + l.spell(batch) +
              ", rhs_batching_dimensions = " + l.spell(batch) +
              ", lhs_contracting_dimensions = " + l.spell(lhs.rank() - 1) +
              ", rhs_contracting_dimensions = " +
              l.spell(std::max<int64_t>(rhs.rank() - 2, 0)) + ">");
  return l.set(
      result,
      l.emit("dot_general", {lhs, rhs}, l.getComputeType(lhs.type()), sizes,
             {{"dot_dimension_numbers", numbers}, getFullPrecision(l)}));
}

static LogicalResult lowerMatMul(MatMulOp op, Lowering &l) {
  return multiply(l, l.get(op.getA()), l.get(op.getB()), op.getY());
}

static LogicalResult lowerMatMulInteger(MatMulIntegerOp op, Lowering &l) {
  Tensor lhs = subtractZeroPoint(l, op.getA(), op.getAZeroPoint(), -2);
  return multiply(l, lhs,
                  subtractZeroPoint(l, op.getB(), op.getBZeroPoint(), -1),
                  op.getY());
}

//===----------------------------------------------------------------------===//
// Windows
//===----------------------------------------------------------------------===//

namespace {
/// A window's geometry, with entries for the batch and the channels too.
struct Window {
  template <typename OpT>
  Window(OpT op, Lowering &l)
      : sizes(l.sizesOf(op.getY())), low(2, 0), high(2, 0),
        strides(complete(op.getStrides())),
        dilations(complete(op.getDilations())) {
    size_t rank = sizes.size() - 2;
    auto pads = op.getEffectivePads().value_or(SmallVector<Dim>(2 * rank));
    llvm::append_range(low, ArrayRef(pads).take_front(rank));
    llvm::append_range(high, ArrayRef(pads).take_back(rank));
  }

  SmallVector<int64_t> complete(std::optional<Axes> spatial) const {
    SmallVector<int64_t> all(2, 1);
    llvm::append_range(all, spatial.value_or(Axes()));
    all.resize(sizes.size(), 1);
    return all;
  }

  /// The attribute `padding` from axis `first` on, if it can say the pads.
  DenseIntElementsAttr getPadding(Lowering &l, size_t first) const {
    SmallVector<int64_t> pads;
    for (size_t axis : llvm::seq(first, sizes.size()))
      for (Dim pad : {low[axis], high[axis]})
        pads.push_back(pad.getConstant().value_or(-1));
    if (llvm::any_of(pads, [](int64_t pad) { return pad < 0; }))
      return nullptr;
    return DenseIntElementsAttr::get(
        l.getTensorType({llvm::size(pads) / 2, 2}, l.getI64Type()), pads);
  }

  Shape sizes, low, high;
  SmallVector<int64_t> strides, dilations;
};
} // namespace

/// `spreads` has the distance between two elements of `x` on each axis.
template <typename OpT>
static Tensor convolve(OpT op, Lowering &l, const Window &window, Tensor x,
                       const Tensor &w, Axes spreads = {}) {
  std::string spatial;
  for (int64_t axis : llvm::seq(x.rank() - 2))
    spatial += ", " + std::to_string(axis);
  SmallVector<NamedAttribute> attributes = {
      {"dimension_numbers",
       l.parse("#stablehlo.conv<[b, f" + spatial + "]x[o, i" + spatial +
               "]->[b, f" + spatial + "]>")},
      l.getList("window_strides", Axes(window.strides).drop_front(2)),
      l.getList("rhs_dilation", Axes(window.dilations).drop_front(2)),
      l.getInt("feature_group_count", op.getGroup()),
      l.getInt("batch_group_count", 1),
      getFullPrecision(l)};
  if (Attribute padding = window.getPadding(l, 2)) {
    attributes.emplace_back("padding", padding);
    if (!spreads.empty())
      attributes.push_back(l.getList("lhs_dilation", spreads.drop_front(2)));
  } else {
    x = l.pad(
        x, 0, window.low, window.high,
        llvm::map_to_vector(spreads, [](int64_t step) { return step - 1; }));
  }
  return l.emit("convolution", {x, w}, l.getComputeType(x.type()), window.sizes,
                attributes);
}

static Tensor addBias(Lowering &l, const Tensor &sums, Value bias) {
  return bias ? sums + alongAxis(l, l.get(bias), sums, 1) : sums;
}

static LogicalResult lowerConv(ConvOp op, Lowering &l) {
  Tensor sums =
      convolve(op, l, Window(op, l), l.get(op.getX()), l.get(op.getW()));
  return l.set(op.getY(), addBias(l, sums, op.getB()));
}

/// The pads stand for the zero point, so that is subtracted first.
static LogicalResult lowerConvInteger(ConvIntegerOp op, Lowering &l) {
  Tensor x = subtractZeroPoint(l, op.getX(), op.getXZeroPoint(), 1);
  Tensor w = subtractZeroPoint(l, op.getW(), op.getWZeroPoint(), 0);
  return l.set(op.getY(), convolve(op, l, Window(op, l), x, w));
}

/// A convolution of the spread input, with the filters mirrored.
static LogicalResult lowerConvTranspose(ConvTransposeOp op, Lowering &l) {
  Tensor x = l.get(op.getX()), w = l.get(op.getW());
  Window window(op, l);
  auto spreads = std::exchange(window.strides, window.complete({}));
  SmallVector<int64_t> spatial(Axes(x.axes()).drop_front(2));
  for (int64_t axis : spatial) {
    Dim reach = (w.sizes[axis] - 1) * window.dilations[axis];
    Dim spread = (x.sizes[axis] - 1) * spreads[axis] + 1;
    window.low[axis] = reach - window.low[axis];
    window.high[axis] = window.sizes[axis] + reach - spread - window.low[axis];
  }
  Shape grouped = w.sizes, swapped = w.sizes;
  swapped[0] = w.sizes[1] * op.getGroup();
  swapped[1] = grouped[0] = floorDiv(w.sizes[0], op.getGroup());
  grouped.insert(grouped.begin(), op.getGroup());
  w = l.reshape(l.reverse(w, spatial), grouped);
  SmallVector<int64_t> order = w.axes();
  std::swap(order[1], order[2]);
  w = l.reshape(l.transpose(w, order), swapped);
  return l.set(op.getY(),
               addBias(l, convolve(op, l, window, x, w, spreads), op.getB()));
}

/// Folds each window of `inputs`, which are padded with `initial`.
template <typename OpT>
static Tensors pool(OpT op, Lowering &l, Tensors inputs,
                    ArrayRef<Tensor> initial, Emitter::Body combine) {
  Window window(op, l);
  SmallVector<int64_t> taps = window.complete(op.getKernelShape());
  // The last window may reach past the pads.
  for (int64_t axis : llvm::seq<int64_t>(2, inputs[0].rank())) {
    if (!op.getCeilMode() && !window.sizes[axis].isConstant())
      continue;
    Dim end = (window.sizes[axis] - 1) * window.strides[axis] +
              Dim(taps[axis] - 1) * window.dilations[axis] + 1;
    window.high[axis] = max(end - inputs[0].sizes[axis] - window.low[axis],
                            min(window.high[axis], 0));
  }
  SmallVector<NamedAttribute> attributes = {
      l.getList("window_dimensions", taps),
      l.getList("window_strides", window.strides),
      l.getList("window_dilations", window.dilations)};
  if (Attribute padding = window.getPadding(l, 0))
    attributes.emplace_back("padding", padding);
  else
    for (auto [x, element] : llvm::zip_equal(inputs, initial))
      x = l.pad(x, element, window.low, window.high);
  llvm::append_range(inputs, initial);
  return l.emitWithBody("reduce_window", inputs, initial.size(), window.sizes,
                        attributes, combine);
}

static LogicalResult lowerAveragePool(AveragePoolOp op, Lowering &l) {
  Tensor x = l.widen(l.get(op.getX()));
  Tensor sums =
      pool(op, l, {x}, l.convert(0, x.type()),
           [](ArrayRef<Tensor> pair) { return Tensors{pair[0] + pair[1]}; })[0];
  // On each axis, the taps that fall on what counts. Only pads give 0.
  Window window(op, l);
  Shape places(ArrayRef(window.sizes).drop_front(2));
  Tensor count = 1;
  for (auto [index, taps] : llvm::enumerate(op.getKernelShape())) {
    size_t axis = index + 2;
    Dim low = window.low[axis], high = window.high[axis];
    bool countsPads = op.getCountIncludePad();
    Dim begin = countsPads ? 0 : max(low, 0);
    Dim end = low + x.sizes[axis] + (countsPads ? high : min(high, 0));
    Tensor first =
        l.iota(places, static_cast<int64_t>(index)) * window.strides[axis];
    auto countBefore = [&, taps = taps](Dim bound) {
      int64_t step = window.dilations[axis];
      return min((max(l.valueOf(bound) - first, 0) + (step - 1)) / step, taps);
    };
    Tensor all = countBefore(end);
    count = count * max(all - countBefore(begin), 1);
  }
  return l.set(op.getY(), sums / l.convert(count, sums.type()));
}

static LogicalResult lowerMaxPool(MaxPoolOp op, Lowering &l) {
  Tensor x = l.widen(l.get(op.getX())), lowest = l.getExtreme(x.type(), false);
  auto keepLarger = [](ArrayRef<Tensor> pair) {
    return Tensors{max(pair[0], pair[1])};
  };
  (void)l.set(op.getY(), pool(op, l, {x}, lowest, keepLarger)[0]);
  if (!op.getIndices())
    return success();

  // The first maximum wins, and a window that has only pads gives -1.
  auto keepFirst = [&](ArrayRef<Tensor> y) {
    // NOLINTNEXTLINE(misc-redundant-expression): it tells a NaN.
    auto isNaN = [](const Tensor &value) { return value != value; };
    Tensor best = max(y[0], y[2]);
    auto offer = [&](const Tensor &value, const Tensor &position) {
      Tensor isBest = value == best;
      return select(isBest | isNaN(value), position, INT64_MAX);
    };
    Tensor first = offer(y[0], y[1]);
    return Tensors{best, min(first, offer(y[2], y[3]))};
  };
  Tensor positions = l.reshape(l.iota(product(x.sizes), 0), x.sizes);
  Tensor found = pool(op, l, {x, positions}, {lowest, l.materialize(INT64_MAX)},
                      keepFirst)[1];
  Tensor indices = found;
  if (op.getStorageOrder()) {
    Tensor offset = 0;
    for (Dim size : llvm::reverse(ArrayRef(x.sizes).drop_front(2))) {
      offset = indices % l.valueOf(size) +
               (offset.value ? offset * l.valueOf(size) : 0);
      indices = indices / l.valueOf(size);
    }
    indices =
        indices * l.valueOf(product(ArrayRef(x.sizes).drop_front(2))) + offset;
  }
  return l.set(op.getIndices(), select(found == INT64_MAX, -1, indices));
}

//===----------------------------------------------------------------------===//
// DFT
//===----------------------------------------------------------------------===//

/// A fast path for a static axis and length.
static LogicalResult lowerDFT(DFTOp op, Lowering &l) {
  Tensor x = l.widen(l.get(op.getInput()));
  if (!op.getStaticAxis() || !x.sizes.back().isConstant() || !x.isFloat())
    return l.refuse("its axis or its last size is not constant");
  int64_t axis = *op.getStaticAxis(), last = x.rank() - 2;
  bool isToReal = op.getInverse() && op.getOnesided();
  Dim given = x.sizes[axis], length = isToReal ? 2 * (given - 1) : given;
  if (op.getDftLength())
    length = l.formulaOf(l.getInteger(op.getDftLength()));
  if (length.getConstant().value_or(0) <= 0)
    return l.refuse("its length is not constant");

  // Samples beyond the length are dropped, and missing ones are 0.
  Dim bins = floorDiv(length, 2) + 1;
  SmallVector<int64_t> order = x.axes();
  std::swap(order[axis], order[last]);
  Shape low(x.rank(), 0), high = low;
  high[last] = (isToReal ? bins : length) - given;
  high.back() = 2 - x.sizes.back();
  x = l.pad(l.transpose(x, order), 0, low, high);

  Shape sizes(ArrayRef(x.sizes).drop_back());
  auto getPart = [&](int64_t part) {
    return l.reshape(l.slice(x, last + 1, part, 1), sizes);
  };
  Type real = x.type(), complex = ComplexType::get(real);
  Tensor y = l.emit("complex", {getPart(0), getPart(1)}, complex, sizes);
  sizes.back() = length;
  y = l.emit("fft", y, isToReal ? real : complex, sizes,
             {l.getEnum("fft_type", isToReal          ? "IRFFT"
                                    : op.getInverse() ? "IFFT"
                                                      : "FFT"),
              l.getList("fft_length", *length.getConstant())});
  if (op.getOnesided() && !isToReal)
    y = l.slice(y, last, 0, bins);
  sizes = y.sizes;
  sizes.push_back(1);
  y = l.reshape(y, sizes);
  if (!isToReal)
    y = l.concat(
        {l.emit("real", y, real, sizes), l.emit("imag", y, real, sizes)},
        last + 1);
  return l.set(op.getOutput(), l.transpose(y, order));
}

namespace mlir::onnx_ir::to_stablehlo {
void populateLayersRules(Rules &rules) {
  rules.add(lowerAveragePool);
  rules.add(lowerConv);
  rules.add(lowerConvInteger);
  rules.add(lowerConvTranspose);
  rules.add(lowerDFT);
  rules.add(lowerMatMul);
  rules.add(lowerMatMulInteger);
  rules.add(lowerMaxPool);
}
} // namespace mlir::onnx_ir::to_stablehlo
