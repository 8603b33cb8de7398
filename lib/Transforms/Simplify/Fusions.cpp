//===- Fusions.cpp - Folds neighbours into Conv and Gemm ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Simplify/Simplify.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/Conv.h"
#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/Ops/Linear.h"
#include "onnx-ir/Dialect/Ops/Normalization.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;

//===----------------------------------------------------------------------===//
// Conv
//===----------------------------------------------------------------------===//

namespace {
/// A Conv with constant weights, whose output channels can be scaled and
/// shifted.
class ChannelFold {
public:
  static std::optional<ChannelFold> match(Replacement &r, Value output);

  /// One number per channel from a vector, or from an operand that broadcasts
  /// against the output.
  std::optional<SmallVector<double>> readVector(Value value) const;
  std::optional<SmallVector<double>> readBroadcast(Value value) const;

  /// Replaces the matched op by a Conv that gives `output * scales + shifts`.
  /// Either may be empty.
  LogicalResult replace(ArrayRef<double> scales, ArrayRef<double> shifts);

private:
  ChannelFold(Replacement &r, ConvOp conv, TensorData weights)
      : r(r), conv(conv), weights(std::move(weights)) {}

  int64_t getNumChannels() const { return weights.getShape().front(); }
  Value scaleWeights(ArrayRef<double> scales);
  Value buildConstant(const TensorData &data, Value replaced);

  Replacement &r;
  ConvOp conv;
  TensorData weights;
};
} // namespace

std::optional<ChannelFold> ChannelFold::match(Replacement &r, Value output) {
  auto conv = getSoleProducer<ConvOp>(r, output);
  std::optional<TensorData> weights =
      conv ? r.in.constant(conv.getW()) : std::nullopt;
  // In half precision, rounding the new weights would change the results.
  constexpr int64_t kMaxChannels = 1 << 16;
  if (!weights || weights->getElementType().getIntOrFloatBitWidth() < 32 ||
      !isa<FloatType>(weights->getElementType()) ||
      weights->getShape().front() > kMaxChannels)
    return std::nullopt;
  return ChannelFold(r, conv, *weights);
}

std::optional<SmallVector<double>> ChannelFold::readVector(Value value) const {
  std::optional<SmallVector<double>> numbers = r.in.floats(value);
  if (!numbers ||
      !llvm::all_of(*numbers, [](double x) { return std::isfinite(x); }))
    return std::nullopt;
  if (numbers->size() == 1)
    numbers->resize(getNumChannels(), numbers->front());
  if (static_cast<int64_t>(numbers->size()) != getNumChannels())
    return std::nullopt;
  return numbers;
}

std::optional<SmallVector<double>>
ChannelFold::readBroadcast(Value value) const {
  std::optional<TensorData> data = r.in.constant(value);
  if (!data || data->getRank() > weights.getRank())
    return std::nullopt;
  int64_t channelAxis = data->getRank() - weights.getRank() + 1;
  for (auto [axis, size] : llvm::enumerate(data->getShape()))
    if (size != 1 && static_cast<int64_t>(axis) != channelAxis)
      return std::nullopt;
  return readVector(value);
}

Value ChannelFold::buildConstant(const TensorData &data, Value replaced) {
  Value constant = r.constant(data);
  if (replaced && !getValueName(replaced).empty())
    setValueName(constant, getValueName(replaced));
  return constant;
}

Value ChannelFold::scaleWeights(ArrayRef<double> scales) {
  // Shared weights stay shared, and a splat stays small.
  constexpr int64_t kMaxSplatSize = 1 << 14;
  if (!conv.getW().hasOneUse() ||
      (weights.isSplat() && weights.size() > kMaxSplatSize))
    return {};
  SmallVector<double> values = weights.getFloats();
  size_t length = values.size() / scales.size();
  for (auto [channel, scale] : llvm::enumerate(scales))
    for (double &value :
         MutableArrayRef(values).slice(channel * length, length))
      value *= scale;
  return buildConstant(TensorData::fromFloats(weights.getType(), values),
                       conv.getW());
}

LogicalResult ChannelFold::replace(ArrayRef<double> scales,
                                   ArrayRef<double> shifts) {
  std::optional<SmallVector<double>> bias =
      conv.getB() ? readVector(conv.getB())
                  : SmallVector<double>(getNumChannels());
  if (!bias)
    return r.refuse("the Conv's bias is no finite constant");
  Value newWeights = scales.empty() ? conv.getW() : scaleWeights(scales);
  if (!newWeights)
    return r.refuse("the Conv's weights are shared, or a large splat");
  for (auto [value, scale] : llvm::zip(*bias, scales))
    value *= scale;
  for (auto [value, shift] : llvm::zip(*bias, shifts))
    value += shift;

  Value newBias;
  if (conv.getB() || !shifts.empty()) {
    auto type =
        RankedTensorType::get(getNumChannels(), weights.getElementType());
    newBias = buildConstant(TensorData::fromFloats(type, *bias), conv.getB());
  }
  ConvOp fused = r.copy(conv);
  fused.getWMutable().set(newWeights);
  if (newBias)
    fused.getBMutable().assign(newBias);
  return r.replaceWith(fused.getResult());
}

static LogicalResult foldBatchNormalization(BatchNormalizationOp op,
                                            Replacement &r) {
  std::optional<ChannelFold> fold = ChannelFold::match(r, op.getX());
  if (!fold)
    return r.refuse(
        "its input is no Conv of its own with constant, wide weights");
  if (op.getTrainingMode() || op->getNumResults() > 1)
    return r.refuse("it is in training mode");
  std::optional<SmallVector<double>> scales = fold->readVector(op.getScale()),
                                     shifts = fold->readVector(op.getB()),
                                     means =
                                         fold->readVector(op.getInputMean()),
                                     variances =
                                         fold->readVector(op.getInputVar());
  if (!scales || !shifts || !means || !variances)
    return r.refuse("its parameters are no finite constants");
  for (auto [scale, shift, mean, variance] :
       llvm::zip_equal(*scales, *shifts, *means, *variances)) {
    scale /= std::sqrt(variance + op.getEpsilon());
    shift -= mean * scale;
    if (!std::isfinite(scale))
      return r.refuse("a scale would not be finite");
  }
  return fold->replace(*scales, *shifts);
}

static LogicalResult foldPerChannel(Operation *op, Replacement &r) {
  for (unsigned side : {0, 1}) {
    std::optional<ChannelFold> fold =
        ChannelFold::match(r, op->getOperand(side));
    std::optional<SmallVector<double>> numbers =
        fold ? fold->readBroadcast(op->getOperand(1 - side)) : std::nullopt;
    if (numbers)
      return isa<AddOp>(op) ? fold->replace({}, *numbers)
                            : fold->replace(*numbers, {});
  }
  return r.refuse(
      "its operands are no Conv of its own and a constant per channel");
}

/// Whether `amounts` are what `auto_pad = SAME_UPPER` would add for `op`.
static bool padsAsSame(Inference &in, ConvOp op, Value input,
                       ArrayRef<Dim> amounts) {
  auto isAll = [](std::optional<ArrayRef<int64_t>> list, int64_t value) {
    return llvm::all_of(list.value_or(ArrayRef<int64_t>()),
                        [&](int64_t entry) { return entry == value; });
  };
  Shape shape = in.shape(input).value_or(Shape());
  size_t rank = shape.size();
  // ONNX Runtime takes no dilations with it.
  if (rank * 2 != amounts.size() || !op.getKernelShape() || !op.getStrides() ||
      op.getKernelShape()->size() + 2 != rank || !isAll(op.getPads(), 0) ||
      !isAll(op.getDilations(), 1))
    return false;
  return llvm::all_of(llvm::seq(rank), [&](size_t axis) {
    Dim total = 0;
    if (axis >= 2) {
      int64_t kernel = (*op.getKernelShape())[axis - 2];
      int64_t stride = (*op.getStrides())[axis - 2];
      if (kernel < stride)
        return false;
      total =
          (ceilDiv(shape[axis], stride) - 1) * stride + kernel - shape[axis];
    }
    Dim before = floorDiv(total, 2);
    return in.facts().isEqual(amounts[axis], before) == true &&
           in.facts().isEqual(amounts[rank + axis], total - before) == true;
  });
}

static LogicalResult foldPad(ConvOp op, Replacement &r) {
  auto pad = op.getX().getDefiningOp<PadOp>();
  if (!pad)
    return r.refuse("its input is no Pad");
  if (op.getAutoPad() != AutoPad::Notset)
    return r.refuse("its own pads are automatic");
  if (pad.getMode() != PadMode::Constant ||
      r.rewriter.getAnalysis().isContradictory(pad) ||
      (pad.getConstantValue() && !(r.in.dim(pad.getConstantValue()) == 0)))
    return r.refuse("the Pad is not known to add zeros");
  FailureOr<SmallVector<Dim>> amounts = pad.resolvePads(r.in);
  if (failed(amounts))
    return r.refuse("the Pad's amounts are not known");

  if (!llvm::all_of(*amounts, std::mem_fn(&Dim::isConstant)) &&
      padsAsSame(r.in, op, pad.getData(), *amounts)) {
    ConvOp same = r.copy(op);
    same.getXMutable().set(pad.getData());
    same.removePadsAttr();
    same.setAutoPad(AutoPad::SameUpper);
    return r.replaceWith(same.getResult());
  }

  size_t rank = amounts->size() / 2;
  ArrayRef<int64_t> own = op.getPads().value_or(ArrayRef<int64_t>());
  SmallVector<int64_t> pads;
  for (auto [index, amount] : llvm::enumerate(*amounts)) {
    bool isSpatial = index % rank >= 2;
    if (isSpatial ? amount.getConstant().value_or(-1) < 0 : !(amount == 0))
      return r.refuse("the Pad does more than widen spatial axes by constants");
    if (!isSpatial)
      continue;
    Dim total = amount + (own.empty() ? 0 : own[pads.size()]);
    if (!total.isConstant())
      return r.refuse("a pad would overflow");
    pads.push_back(*total.getConstant());
  }
  ConvOp fused = r.copy(op);
  fused.getXMutable().set(pad.getData());
  fused.setPads(pads);
  return r.replaceWith(fused.getResult());
}

//===----------------------------------------------------------------------===//
// Gemm
//===----------------------------------------------------------------------===//

static bool isMatrix(Inference &in, Value value) {
  std::optional<Shape> shape = in.shape(value);
  return shape && shape->size() == 2;
}

static LogicalResult makeGemm(AddOp op, Replacement &r) {
  for (unsigned side : {0, 1}) {
    auto product = getSoleProducer<MatMulOp>(r, op.getOperand(side));
    // Runtimes have no Gemm for integers, and none that grows to fit its bias.
    if (product && isa_and_present<FloatType>(r.in.elementType(product)) &&
        isMatrix(r.in, product.getA()) && isMatrix(r.in, product.getB()) &&
        haveSameShape(r.in, product, op))
      return r.replaceWith(r.op<GemmOp>(
          {product.getA(), product.getB(), op.getOperand(1 - side)}));
  }
  return r.refuse("it adds no bias to a product of float matrices of its own");
}

static LogicalResult foldTranspose(GemmOp op, Replacement &r) {
  for (unsigned side : {0, 1}) {
    auto transpose = op.getOperand(side).getDefiningOp<TransposeOp>();
    if (!transpose || !isMatrix(r.in, transpose) ||
        !llvm::equal(transpose.resolvePerm(2), ArrayRef<int64_t>{1, 0}))
      continue;
    GemmOp fused = r.copy(op);
    fused.setOperand(side, transpose.getData());
    if (side == 0)
      fused.setTransA(!op.getTransA());
    else
      fused.setTransB(!op.getTransB());
    return r.replaceWith(fused.getResult());
  }
  return r.refuse("no factor is a transposed matrix");
}

void onnx_ir::populateFusions(RewritePatternSet &patterns) {
  addPattern(patterns, "fuse-conv-batch-norm", foldBatchNormalization);
  addPattern<AddOp>(patterns, "fuse-conv-bias", foldPerChannel);
  addPattern<MulOp>(patterns, "fuse-conv-scale", foldPerChannel);
  addPattern(patterns, "fuse-conv-pad", foldPad);
  addPattern(patterns, "fuse-gemm", makeGemm);
  addPattern(patterns, "fuse-gemm-transpose", foldTranspose);
}
