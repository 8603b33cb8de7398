//===- ToQuant.cpp - Scales and zero points as types ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToQuant/ToQuant.h"

#include "onnx-ir/Conversion/Passes.h"
#include "onnx-ir/Dialect/Ops/Activation.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/Cast.h"
#include "onnx-ir/Dialect/Ops/Quantization.h"

#include "mlir/Dialect/Quant/IR/Quant.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;

namespace mlir::onnx_ir {
#define GEN_PASS_DEF_CONVERTTOQUANT
#include "onnx-ir/Conversion/Passes.h.inc"
} // namespace mlir::onnx_ir

//===----------------------------------------------------------------------===//
// Types
//===----------------------------------------------------------------------===//

static std::optional<TensorData> getList(Inference &in, Value operand) {
  // A splat can be of any length.
  constexpr int64_t kMaxChannels = 1 << 20;
  std::optional<TensorData> data = in.constant(operand);
  if (!data || data->size() == 0 || data->size() > kMaxChannels ||
      (data->size() > 1 && data->getRank() != 1))
    return std::nullopt;
  return data;
}

quant::QuantizedType onnx_ir::getQuantizedType(Inference &in, Value stored,
                                               Value scale, Value zeroPoint,
                                               int64_t axis) {
  auto integer = dyn_cast_if_present<IntegerType>(in.elementType(stored));
  std::optional<Shape> shape = in.shape(stored);
  std::optional<TensorData> scaleData = getList(in, scale);
  if (!integer || integer.getWidth() < 8 || !shape || !scaleData ||
      (zeroPoint && !getList(in, zeroPoint)))
    return {};
  Type real = scaleData->getElementType();
  if (!real.isF32() && !real.isF16() && !real.isBF16())
    return {};
  SmallVector<double> scales = scaleData->getFloats();
  if (!llvm::all_of(scales, [](double x) { return x > 0 && std::isfinite(x); }))
    return {};
  SmallVector<int64_t> zeros =
      zeroPoint ? in.constant(zeroPoint)->getInts() : SmallVector<int64_t>{0};

  unsigned width = integer.getWidth();
  bool isSigned = !integer.isUnsigned();
  unsigned flags = isSigned ? quant::QuantizationFlags::Signed : 0;
  Type storage = IntegerType::get(stored.getContext(), width);
  int64_t low =
      quant::QuantizedType::getDefaultMinimumForInteger(isSigned, width);
  int64_t high =
      quant::QuantizedType::getDefaultMaximumForInteger(isSigned, width);
  int64_t count = std::max(scales.size(), zeros.size()), rank = shape->size();
  if (count == 1)
    return quant::UniformQuantizedType::get(flags, storage, real, scales[0],
                                            zeros[0], low, high);

  axis = axis < 0 ? axis + rank : axis;
  if (axis < 0 || axis >= rank || (*shape)[axis].getConstant() != count)
    return {};
  scales.resize(count, scales[0]);
  zeros.resize(count, zeros[0]);
  return quant::UniformQuantizedPerAxisType::get(flags, storage, real, scales,
                                                 zeros, axis, low, high);
}

/// The type of `value` with other elements. It keeps the formulas of the sizes.
static Type withElements(Inference &in, Value value, Type elementType) {
  return getTensorType(*in.shape(value), elementType);
}

//===----------------------------------------------------------------------===//
// Casts
//===----------------------------------------------------------------------===//

/// Narrows the limits by those of a Relu or a Clip that makes `x`, and gives
/// the input of that op; or else `x`.
static Value absorbLimits(Inference &in, Value x, double &low, double &high) {
  if (auto relu = x.getDefiningOp<ReluOp>()) {
    low = std::clamp(0.0, low, high);
    return relu.getX();
  }
  auto clip = x.getDefiningOp<ClipOp>();
  if (!clip)
    return x;
  auto read = [&](Parameter limit, double absent) {
    if (!limit)
      return absent;
    std::optional<TensorData> data = in.constant(limit);
    return data && data->size() == 1 ? data->getFloats().front()
                                     : std::numeric_limits<double>::quiet_NaN();
  };
  double least = read(clip.getMin(), low), greatest = read(clip.getMax(), high);
  if (!(least <= greatest))
    return x;
  low = std::clamp(least, low, high);
  high = std::clamp(greatest, low, high);
  return clip.getInput();
}

/// One Clip holds both the saturation and the layer's activation.
static Value saturate(Replacement &r, Value x,
                      quant::UniformQuantizedType type) {
  auto toReal = [&](int64_t stored) -> double {
    return static_cast<float>(
        static_cast<double>(stored - type.getZeroPoint()) * type.getScale());
  };
  double low = toReal(type.getStorageTypeMin());
  double high = toReal(type.getStorageTypeMax());
  x = absorbLimits(r.in, x, low, high);
  Builder &builder = r.getBuilder();
  return r.op<ClipOp>({x}, {{"min", Attribute(builder.getF32FloatAttr(low))},
                            {"max", Attribute(builder.getF32FloatAttr(high))}});
}

static LogicalResult castToQuantized(QuantizeLinearOp op, Replacement &r) {
  // Runtimes differ on how they divide other floats.
  Type real = r.getBuilder().getF32Type();
  auto type = dyn_cast_if_present<quant::UniformQuantizedType>(
      getQuantizedType(r.in, op.getY(), op.getYScale(), op.getYZeroPoint()));
  if (!type || type.getExpressedType() != real ||
      r.in.elementType(op.getX()) != real || !r.in.shape(op.getX()) ||
      op.getPrecision().value_or(real) != real)
    return failure();

  Value x = saturate(r, op.getX(), type);
  Value y = quant::QuantizeCastOp::create(
      r.rewriter, r.getLoc(), withElements(r.in, op.getX(), type), x);
  y = quant::StorageCastOp::create(
      r.rewriter, r.getLoc(),
      withElements(r.in, op.getX(), type.getStorageType()), y);
  // Signed integers get the Cast too. Without an op in between, upstream would
  // fold this `qcast` and the next `dcast` away, and with them the rounding.
  return r.replaceWith(
      r.op<CastOp>({y}, {{"to", r.in.elementType(op.getY())}}));
}

/// Gives integers the quantised type. `quant.scast` takes only signless ones.
static Value reinterpret(Replacement &r, Value stored,
                         quant::QuantizedType type) {
  Type tensorType = withElements(r.in, stored, type);
  if (!type.isSigned())
    stored = r.op<CastOp>({stored}, {{"to", type.getStorageType()}});
  return quant::StorageCastOp::create(r.rewriter, r.getLoc(), tensorType,
                                      stored);
}

static LogicalResult castToReal(DequantizeLinearOp op, Replacement &r) {
  quant::QuantizedType type = getQuantizedType(
      r.in, op.getX(), op.getXScale(), op.getXZeroPoint(), op.getAxis());
  if (!type || op.getBlockSize() != 0 ||
      type.getExpressedType() != r.in.elementType(op.getY()) ||
      withElements(r.in, op.getX(), type.getExpressedType()) !=
          op.getY().getType())
    return failure();
  Value y = quant::DequantizeCastOp::create(r.rewriter, r.getLoc(),
                                            op.getY().getType(),
                                            reinterpret(r, op.getX(), type));
  return r.replaceWith(y);
}

LogicalResult
onnx_ir::introduceQuantCasts(Operation *root,
                             function_ref<bool(Operation *)> isKept) {
  RewritePatternSet casts(root->getContext());
  addPattern(casts, "QuantizeLinear", castToQuantized);
  addPattern(casts, "DequantizeLinear", castToReal);
  PatternDriver driver(std::move(casts));
  return rewriteFunctions(
      root, {}, /*untilStable=*/false, [&](GraphRewriter &rewriter) {
        driver.sweep(rewriter,
                     [&](Operation *op) { return !(isKept && isKept(op)); });
      });
}

namespace {
struct ToQuantPass : onnx_ir::impl::ConvertToQuantBase<ToQuantPass> {
  void runOnOperation() override {
    if (failed(expandQuantizedLayers(getOperation())) ||
        failed(introduceQuantCasts(getOperation())))
      signalPassFailure();
  }
};
} // namespace
