//===- Pad.cpp - Padding and cropping -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Ops/Movement.h"
#include "Dialect/Ops/Operands.h"
#include "onnx-ir/Dialect/Ops/Layout.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::movement;

/// The position that `position` copies on an axis of `size`, if any.
static std::optional<int64_t> foldIntoAxis(int64_t position, int64_t size,
                                           PadMode mode) {
  if (position >= 0 && position < size)
    return position;
  if (mode == PadMode::Constant || size <= 0)
    return std::nullopt;
  if (mode == PadMode::Edge || size == 1)
    return position < 0 ? 0 : size - 1;
  if (mode == PadMode::Wrap)
    return llvm::mod(position, size);
  int64_t period = 2 * (size - 1);
  int64_t phase = llvm::mod(position, period);
  return std::min(phase, period - phase);
}

/// Where each element of `result` is in `data`. The fill comes after the data.
static std::optional<Positions> locatePadded(Inference &in, Value data,
                                             Value result, ArrayRef<Dim> pads,
                                             PadMode mode) {
  SmallVector<int64_t> amounts;
  for (Dim pad : pads) {
    std::optional<int64_t> amount = pad.getConstant();
    if (!amount || !llvm::isInt<32>(*amount))
      return std::nullopt;
    amounts.push_back(*amount);
  }
  RankedTensorType type = in.staticType(data);
  SmallVector<int64_t> strides = getStrides(type.getShape());
  auto locate = [&](ArrayRef<int64_t> index) -> std::optional<int64_t> {
    int64_t position = 0;
    for (auto [axis, size] : llvm::enumerate(type.getShape())) {
      // Cropping comes first.
      int64_t before = amounts[axis], after = amounts[axis + index.size()];
      int64_t cropped = std::max<int64_t>(-before, 0);
      std::optional<int64_t> source =
          foldIntoAxis(index[axis] - before - cropped,
                       size - cropped + std::min<int64_t>(after, 0), mode);
      if (!source)
        return mode == PadMode::Constant ? std::optional(type.getNumElements())
                                         : std::nullopt;
      position += (cropped + *source) * strides[axis];
    }
    return position;
  };
  return mapIndices(in.staticType(result).getShape(), locate);
}

/// A scalar 0, false or empty string.
static TensorData getZero(Type elementType) {
  RankedTensorType type = getTensorType({}, elementType);
  if (getDataType(elementType) == DataType::String)
    return TensorData::fromStrings(type, {""});
  return TensorData::fromBytes(
      type, SmallVector<char>(TensorData::getByteSize(type).value_or(0)));
}

static LogicalResult evaluatePadded(Inference &in, Value data, Value result,
                                    const FailureOr<SmallVector<Dim>> &pads,
                                    PadMode mode, const TensorData &fill) {
  if (failed(pads) || !canList(in.data(data)))
    return failure();
  return setTaken(in, result, {in.data(data), fill},
                  locatePadded(in, data, result, *pads, mode));
}

//===----------------------------------------------------------------------===//
// Pad
//===----------------------------------------------------------------------===//

/// The fill as one element of `elementType`, if it is a constant.
static std::optional<TensorData> getFill(PadOp op, Inference &in,
                                         Type elementType) {
  if (!op.getConstantValue() || op.getMode() != PadMode::Constant)
    return getZero(elementType);
  std::optional<TensorData> fill = in.constant(op.getConstantValue());
  if (!fill || fill->size() != 1)
    return std::nullopt;
  if (fill->getElementType() == elementType)
    return fill;
  // The attribute of old versions is a float32, whatever the data is.
  if (!isa<FloatType>(fill->getElementType()) || !isa<FloatType>(elementType))
    return std::nullopt;
  return TensorData::fromFloats(getTensorType({}, elementType),
                                fill->getFloats());
}

FailureOr<SmallVector<Dim>> PadOp::resolvePads(Inference &in) {
  std::optional<Shape> shape = in.shape(getData());
  if (!shape)
    return failure();
  int64_t rank = shape->size();
  std::optional<SmallVector<int64_t>> listed =
      getAxes() ? in.ints(getAxes()) : llvm::to_vector(llvm::seq(rank));
  if (!listed)
    return SmallVector<Dim>(2 * rank);
  FailureOr<SmallVector<int64_t>> axes = in.axes(*listed, rank);
  if (failed(axes))
    return failure();

  size_t count = axes->size();
  SmallVector<Dim> given =
      in.dims(getPads()).value_or(SmallVector<Dim>(2 * count));
  if (given.size() != 2 * count)
    return in.error() << "expected " << 2 * count << " pads for " << count
                      << " axes of " << getData() << ", but found "
                      << given.size();
  SmallVector<Dim> pads(2 * rank, 0);
  for (auto [i, axis] : llvm::enumerate(*axes)) {
    pads[axis] = given[i];
    pads[rank + axis] = given[count + i];
  }
  return pads;
}

/// Follows the formulas in a small tensor through `op`.
static LogicalResult padElements(PadOp op, Inference &in, ArrayRef<Dim> shape,
                                 ArrayRef<Dim> pads) {
  std::optional<Elements> data = in.elements(op.getData());
  std::optional<int64_t> count = product(shape).getConstant();
  if (!data || !getStaticSizes(shape) || count > kMaxElements)
    return success();
  Element fill(0);
  if (op.getConstantValue()) {
    std::optional<Elements> given = in.elements(op.getConstantValue());
    fill = given && given->size() == 1 ? given->front() : Element();
  }
  return setTakenElements(
      in, op.getOutput(), *data, fill,
      locatePadded(in, op.getData(), op.getOutput(), pads, op.getMode()));
}

LogicalResult PadOp::infer(Inference &in) {
  std::optional<Shape> shape = in.shape(getData());
  if (!shape) {
    std::optional<SmallVector<Dim>> pads = in.dims(getPads());
    return pads && !getAxes() ? in.setRank(getOutput(), pads->size() / 2)
                              : success();
  }
  FailureOr<SmallVector<Dim>> pads = resolvePads(in);
  if (failed(pads))
    return failure();
  for (auto [axis, size] : llvm::enumerate(*shape)) {
    Dim added = (*pads)[axis] + (*pads)[shape->size() + axis];
    if (in.facts().isLess(size + added, 0) == true)
      return in.error() << "the pads remove " << -added << " from axis " << axis
                        << ", but " << getData() << " has only " << size;
    // `n + n % 2` would halve to `n - n // 2`, which is not the usual form.
    size = added == floorMod(size, 2) ? 2 * ceilDiv(size, 2) : size + added;
  }
  if (failed(in.setShape(getOutput(), *shape)))
    return failure();
  if (!isa_and_present<IntegerType>(in.elementType(getData())))
    return success();
  return padElements(*this, in, *shape, *pads);
}

LogicalResult PadOp::evaluate(Inference &in) {
  std::optional<TensorData> fill =
      getFill(*this, in, in.elementType(getData()));
  if (!fill)
    return failure();
  return evaluatePadded(in, getData(), getOutput(), resolvePads(in), getMode(),
                        *fill);
}

static void completeFill(PadOp op, Inference &in) {
  Type elementType = in.elementType(op.getData());
  if (op.getDynamicConstantValue() || !elementType ||
      !elementType.isIntOrFloat())
    return;
  if (std::optional<TensorData> fill = getFill(op, in, elementType))
    op.setStaticConstantValueAttr(
        cast<TypedAttr>(cast<DenseElementsAttr>(fill->toAttribute())
                            .getSplatValue<Attribute>()));
}

void PadOp::complete(Inference &in) {
  completeFill(*this, in);
  if (!getStaticAxes() || !in.shape(getData()))
    return;
  FailureOr<SmallVector<Dim>> pads = resolvePads(in);
  if (getDynamicPads() || failed(pads)) {
    setStaticAxes(llvm::map_to_vector(*getStaticAxes(), [&](int64_t axis) {
      return countFromFront(in, getData(), axis);
    }));
    return;
  }
  setStaticPads(llvm::map_to_vector(
      *pads, [](Dim pad) { return pad.getConstant().value_or(0); }));
  removeStaticAxesAttr();
}

//===----------------------------------------------------------------------===//
// CenterCropPad
//===----------------------------------------------------------------------===//

static FailureOr<SmallVector<int64_t>>
resolveAxes(CenterCropPadOp op, Inference &in, int64_t rank) {
  if (std::optional<ArrayRef<int64_t>> axes = op.getAxes())
    return in.axes(*axes, rank);
  return SmallVector<int64_t>(llvm::to_vector(llvm::seq(rank)));
}

LogicalResult CenterCropPadOp::infer(Inference &in) {
  std::optional<Shape> shape = in.shape(getInputData());
  std::optional<SmallVector<Dim>> sizes = in.dims(getShape());
  if (sizes && failed(requireNotNegative(in, *sizes, "the shape")))
    return failure();
  if (!shape)
    return sizes && !getAxes() ? in.setShape(getResult(), *sizes) : success();

  FailureOr<SmallVector<int64_t>> axes = resolveAxes(*this, in, shape->size());
  if (failed(axes))
    return failure();
  if (sizes && sizes->size() != axes->size())
    return in.error() << "expected a size for each of " << axes->size()
                      << " axes, but found " << sizes->size();
  for (auto [i, axis] : llvm::enumerate(*axes))
    (*shape)[axis] = sizes ? (*sizes)[i] : Dim();
  return in.setShape(getResult(), *shape);
}

FailureOr<SmallVector<Dim>> CenterCropPadOp::resolvePads(Inference &in) {
  std::optional<Shape> from = in.shape(getInputData());
  std::optional<Shape> to = in.shape(getResult());
  if (!from || !to)
    return failure();
  SmallVector<Dim> pads, after;
  for (auto [oldSize, newSize] : llvm::zip_equal(*from, *to)) {
    Dim added = newSize - oldSize;
    pads.push_back(floorDiv(max(added, 0), 2) - floorDiv(max(-added, 0), 2));
    after.push_back(added - pads.back());
  }
  pads.append(after);
  return pads;
}

LogicalResult CenterCropPadOp::evaluate(Inference &in) {
  return evaluatePadded(in, getInputData(), getResult(), resolvePads(in),
                        PadMode::Constant,
                        getZero(in.elementType(getInputData())));
}

void CenterCropPadOp::complete(Inference &in) {
  std::optional<Shape> shape = in.shape(getInputData());
  if (!shape)
    return;
  FailureOr<SmallVector<int64_t>> axes = resolveAxes(*this, in, shape->size());
  if (succeeded(axes))
    setAxes(*axes);
}
