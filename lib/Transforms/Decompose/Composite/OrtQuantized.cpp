//===- OrtQuantized.cpp - ONNX Runtime's ops on bytes ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/OrtQuantized.h"
#include "Dialect/Ops/Movement.h"
#include "Transforms/Decompose/Decompose.h"
#include "Transforms/Layout/Channels.h"
#include "onnx-ir/Dialect/Ops/Activation.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/Conv.h"
#include "onnx-ir/Dialect/Ops/Math.h"
#include "onnx-ir/Dialect/Ops/Normalization.h"
#include "onnx-ir/Dialect/Ops/Pool.h"
#include "onnx-ir/Dialect/Ops/Quantization.h"
#include "onnx-ir/Dialect/Ops/Shape.h"

using namespace mlir;
using namespace mlir::onnx_ir;

//===----------------------------------------------------------------------===//
// Scales and zero points
//===----------------------------------------------------------------------===//

static bool hasOneElement(Expr x) {
  std::optional<Shape> shape = x.getReplacement().in.shape(x);
  return shape && product(*shape) == 1;
}

/// Keeps a lone element from adding axes to what it is combined with.
static Expr simplifyShape(Expr x) {
  return x && hasOneElement(x) ? x.squeeze(x.axesFrom(0)) : x;
}

static Expr dequantize(Expr x, Value scale, Value zero) {
  return x.apply<DequantizeLinearOp>(
      {simplifyShape(x.wrap(scale)), simplifyShape(x.wrap(zero))});
}

/// Quantises to the type of the first result of `op`.
static Expr quantize(Operation *op, Expr x, Value scale, Value zero) {
  Expr point = zero ? x.wrap(zero) : x.wrap(op->getResult(0)).scalar(0);
  return x.apply<QuantizeLinearOp>(
      {simplifyShape(x.wrap(scale)), simplifyShape(point)});
}

static Expr quantizeLinear(OrtQuantizeLinearOp op, Expr x) {
  return x.apply<QuantizeLinearOp>({op.getYScale(), op.getYZeroPoint()},
                                   getSharedConfig<QuantizeLinearOp>(op));
}

static Expr dequantizeLinear(OrtDequantizeLinearOp op, Expr x) {
  return x.apply<DequantizeLinearOp>({op.getXScale(), op.getXZeroPoint()},
                                     getSharedConfig<DequantizeLinearOp>(op));
}

//===----------------------------------------------------------------------===//
// Products
//===----------------------------------------------------------------------===//

template <typename OpT>
static Expr multiplyAndScale(OpT op, Expr a, Expr aScale, Value aZero) {
  Expr b = a.wrap(op.getB()), bias = a.wrap(op.getBias());
  Expr scale =
      simplifyShape(aScale).widened() * simplifyShape(a.wrap(op.getBScale()));
  // ONNX Runtime applies any scale but a column's after the bias, and a product
  // with a vector lacks one of the scale's axes.
  bool isPerColumn = scale.rank().value_or(2) < 2 || scale.dim(-2) == 1;
  bool hasVector = a.rank() == 1 || b.rank() == 1;
  if (bias && !isPerColumn)
    return a.getReplacement().refuse(
        "it has a bias, and scales that may not be per column");
  if (hasVector && scale.rank() != 0 && (scale.rank() != 1 || b.rank() == 1))
    return a.getReplacement().refuse(
        "its scales do not fit a product with a vector");

  Expr sums = a.apply<MatMulIntegerOp>({b, aZero, op.getBZeroPoint()});
  Expr y = sums.to(scale.elementType()) * scale;
  if (!bias)
    return y;
  if (bias.rank() != 1)
    bias = bias.reshape(a.getReplacement().integers(-1));
  return y + simplifyShape(bias);
}

static Expr matMulIntegerToFloat(OrtMatMulIntegerToFloatOp op, Expr a) {
  return multiplyAndScale(op, a, a.wrap(op.getAScale()), op.getAZeroPoint());
}

static Expr dynamicQuantizeMatMul(OrtDynamicQuantizeMatMulOp op, Expr a) {
  auto bytes = a.getReplacement().opWithOutputs<DynamicQuantizeLinearOp>(3, a);
  return multiplyAndScale(op, a.wrap(bytes.getY()), a.wrap(bytes.getYScale()),
                          bytes.getYZeroPoint());
}

static Expr qGemm(OrtQGemmOp op, Expr a) {
  Expr b = a.wrap(op.getB());
  if (op.getTransA())
    a = a.transpose({1, 0});
  if (op.getTransB())
    b = b.transpose({1, 0});
  Expr sums =
      a.apply<MatMulIntegerOp>({b, op.getAZeroPoint(), op.getBZeroPoint()});
  if (op.getC())
    sums = sums + op.getC();

  // In this order, the factor rounds as ONNX Runtime's does.
  Expr scale = a.wrap(op.getAScale()) * op.getAlpha() * op.getBScale();
  if (op.getYScale())
    scale = scale / op.getYScale();
  Expr y = sums.to(scale.elementType()) * scale;
  return op.getYZeroPoint() ? quantize(op, y, y.scalar(1), op.getYZeroPoint())
                            : y;
}

//===----------------------------------------------------------------------===//
// Operators between a dequantisation and a quantisation
//===----------------------------------------------------------------------===//

/// Applies `compute` to the real values of an op whose inputs are data, its
/// scale and zero point, and those of the result.
static Expr computeOnReals(Operation *op, Expr x,
                           function_ref<Expr(Expr)> compute) {
  auto input = [&](unsigned index) {
    OperandRange values = cast<OnnxOpInterface>(op).getOnnxInput(index);
    return values.empty() ? Value() : values.front();
  };
  Expr y = compute(dequantize(x, input(1), input(2)));
  return y ? quantize(op, y, input(3), input(4)) : y;
}

template <typename OpT, typename RealOpT>
static Expr unary(OpT op, Expr x) {
  return computeOnReals(op, x, [&](Expr real) {
    return real.apply<RealOpT>({}, getSharedConfig<RealOpT>(op));
  });
}

template <typename OpT, typename RealOpT>
static Expr binary(OpT op, Expr a) {
  Expr lhs = dequantize(a, op.getAScale(), op.getAZeroPoint());
  Expr rhs = dequantize(a.wrap(op.getB()), op.getBScale(), op.getBZeroPoint());
  return quantize(op, lhs.apply<RealOpT>(rhs), op.getCScale(),
                  op.getCZeroPoint());
}

static Expr qLinearWhere(OrtQLinearWhereOp op, Expr condition) {
  Expr x =
      dequantize(condition.wrap(op.getX()), op.getXScale(), op.getXZeroPoint());
  Expr y =
      dequantize(condition.wrap(op.getY()), op.getYScale(), op.getYZeroPoint());
  return quantize(op, where(condition, x, y), op.getZScale(),
                  op.getZZeroPoint());
}

static Expr qLinearConcat(OrtQLinearConcatOp op, Expr scale) {
  SmallVector<Value> parts;
  for (ValueRange rest = op.getInputs(); !rest.empty();
       rest = rest.drop_front(3))
    parts.push_back(dequantize(scale.wrap(rest[0]), rest[1], rest[2]));
  Expr joined = scale.wrap(parts.front())
                    .concat(ArrayRef(parts).drop_front(), op.getAxis());
  return quantize(op, joined, scale, op.getYZeroPoint());
}

static Expr qLinearSoftmax(OrtQLinearSoftmaxOp op, Expr x) {
  Expr real = dequantize(x, op.getXScale(), op.getXZeroPoint());
  bool spansOneAxis = op.getOpset() >= 13 || op.getAxis() == -1 ||
                      x.rank().value_or(0) - 1 == op.getAxis();
  Expr y = spansOneAxis ? real.apply<SoftmaxOp>({}, {{"axis", op.getAxis()}})
                        : real.apply<FlattenOp>({}, {{"axis", op.getAxis()}})
                              .apply<SoftmaxOp>({}, {{"axis", 1}})
                              .reshape(x.sizes());
  // ONNX Runtime takes a whole number of steps for a probability of 1.
  Expr one = y.scalar(1);
  Expr steps = (one / simplifyShape(x.wrap(op.getYScale()))).apply<FloorOp>();
  return quantize(op, y * steps, one, op.getYZeroPoint());
}

//===----------------------------------------------------------------------===//
// Windows
//===----------------------------------------------------------------------===//

/// Builds the standard window `OpT`, between two Transposes if need be.
template <typename OpT>
static Expr slide(Expr x, bool hasChannelsLast, ArrayRef<Setting> config = {},
                  ArrayRef<Value> others = {}) {
  return hasChannelsLast ? slideChannelsFirst<OpT>(x, others, config)
                         : x.apply<OpT>(others, config);
}

static Expr globalAveragePool(OrtQLinearGlobalAveragePoolOp op, Expr x) {
  return computeOnReals(op, x, [&](Expr real) {
    return slide<GlobalAveragePoolOp>(real, op.getChannelsLast());
  });
}

/// The pads with which rounding down gives the windows of rounding up.
static std::optional<SmallVector<int64_t>>
coverOverhang(OrtQLinearAveragePoolOp op) {
  std::optional<SmallVector<Dim>> pads = op.getEffectivePads();
  if (!pads)
    return std::nullopt;
  ArrayRef<int64_t> kernel = op.getKernelShape();
  ArrayRef<int64_t> strides = op.getStrides().value_or(ArrayRef<int64_t>());
  for (auto [end, size, stride] :
       llvm::zip(llvm::drop_begin(*pads, kernel.size()), kernel, strides))
    end = min(end + stride, size) - 1;
  return movement::getStaticSizes(*pads);
}

static Expr averagePool(OrtQLinearAveragePoolOp op, Expr x) {
  SmallVector<Setting> config = getSharedConfig<AveragePoolOp>(op);
  // Unlike AveragePool, it takes what reaches past the pads for more pads.
  if (op.getCeilMode() && (op.getAutoPad() == AutoPad::Notset ||
                           op.getAutoPad() == AutoPad::Valid)) {
    std::optional<SmallVector<int64_t>> pads = coverOverhang(op);
    if (!pads)
      return x.getReplacement().refuse(
          "it rounds up, and its pads are not constant");
    config = {{"kernel_shape", op.getKernelShape()},
              {"strides", Attribute(op.getStridesAttr())},
              {"pads", *pads},
              {"count_include_pad", op.getCountIncludePad()}};
  }
  return computeOnReals(op, x, [&](Expr real) {
    return slide<AveragePoolOp>(real, op.getChannelsLast(), config);
  });
}

static Expr qLinearConv(OrtQLinearConvOp op, Expr x) {
  return slide<QLinearConvOp>(x, op.getChannelsLast(),
                              getSharedConfig<QLinearConvOp>(op),
                              llvm::to_vector(op->getOperands().drop_front()));
}

static Expr nhwcMaxPool(OrtNhwcMaxPoolOp op, Expr x) {
  return slide<MaxPoolOp>(x, /*hasChannelsLast=*/true,
                          getSharedConfig<MaxPoolOp>(op));
}

void composite::populateOrtQuantizedPatterns(RewritePatternSet &patterns) {
  addDecomposition<quantizeLinear>(patterns);
  addDecomposition<dequantizeLinear>(patterns);
  addDecomposition<matMulIntegerToFloat>(patterns);
  addDecomposition<dynamicQuantizeMatMul>(patterns);
  addDecomposition<qGemm>(patterns);
  addDecomposition<unary<OrtQLinearSigmoidOp, SigmoidOp>>(patterns);
  addDecomposition<unary<OrtQLinearLeakyReluOp, LeakyReluOp>>(patterns);
  addDecomposition<binary<OrtQLinearAddOp, AddOp>>(patterns);
  addDecomposition<binary<OrtQLinearMulOp, MulOp>>(patterns);
  addDecomposition<qLinearWhere>(patterns);
  addDecomposition<qLinearConcat>(patterns);
  addDecomposition<qLinearSoftmax>(patterns);
  addDecomposition<globalAveragePool>(patterns);
  addDecomposition<averagePool>(patterns);
  addDecomposition<qLinearConv>(patterns);
  addDecomposition<nhwcMaxPool>(patterns);
}
