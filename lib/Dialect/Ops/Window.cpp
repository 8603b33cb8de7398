//===- Window.cpp - The geometry of sliding windows -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Ops/Window.h"

#include "onnx-ir/Dialect/Ops/ChannelsLast.h"
#include "onnx-ir/Dialect/Ops/OrtQuantized.h"

using namespace mlir;
using namespace mlir::onnx_ir;

//===----------------------------------------------------------------------===//
// The config
//===----------------------------------------------------------------------===//

namespace {
/// A list in the config that has entries for each spatial axis.
struct AxisList {
  StringLiteral name;
  size_t entriesPerAxis;
  int64_t minimum;
};
} // namespace

static constexpr AxisList kAxisLists[] = {{"kernel_shape", 1, 1},
                                          {"strides", 1, 1},
                                          {"dilations", 1, 1},
                                          {"output_padding", 1, 0},
                                          {"pads", 2, INT64_MIN}};

template <typename AttrT>
static AttrT getEntry(Operation *op, StringRef name) {
  return dyn_cast_if_present<AttrT>(
      op->getInherentAttr(name).value_or(Attribute()));
}

static ArrayRef<int64_t> getList(Operation *op, StringRef name) {
  auto list = getEntry<DenseI64ArrayAttr>(op, name);
  return list ? list.asArrayRef() : ArrayRef<int64_t>();
}

static AutoPad getAutoPad(Operation *op) {
  auto mode = getEntry<AutoPadAttr>(op, "auto_pad");
  return mode ? mode.getValue() : AutoPad::Notset;
}

bool onnx_ir::hasChannelsLast(Operation *op) {
  auto flag = getEntry<BoolAttr>(op, "channels_last");
  return flag ? flag.getValue()
              : isa<NhwcAveragePoolOp, NhwcConvOp, NhwcConvTransposeOp,
                    NhwcMaxPoolOp, OrtNhwcMaxPoolOp>(op);
}

static bool isSame(AutoPad mode) {
  return mode == AutoPad::SameUpper || mode == AutoPad::SameLower;
}

/// The number of spatial axes that the config is for, if it says.
static std::optional<size_t> getConfiguredRank(Operation *op) {
  for (const AxisList &list : kAxisLists)
    if (size_t size = getList(op, list.name).size())
      return llvm::divideCeil(size, list.entriesPerAxis);
  return std::nullopt;
}

/// ONNX Runtime also takes an `output_shape` with the batch and the channels.
static bool suitsOutputShape(Operation *op, size_t rank) {
  size_t size = getList(op, "output_shape").size();
  return size == 0 || size == rank || size == rank + 2;
}

LogicalResult Window::verify(Operation *op) {
  size_t rank = getConfiguredRank(op).value_or(0);
  for (const AxisList &list : kAxisLists) {
    ArrayRef<int64_t> values = getList(op, list.name);
    if (!values.empty() && values.size() != rank * list.entriesPerAxis)
      return emitNodeError(op)
             << list.name << " must have " << rank * list.entriesPerAxis
             << " entries for " << rank << " spatial axes, but has "
             << values.size();
    if (!values.empty() && *llvm::min_element(values) < list.minimum)
      return emitNodeError(op) << list.name << " must be at least "
                               << list.minimum << ", but is [" << values << "]";
  }
  for (StringRef name : {"group", "offset_group"}) {
    auto count = getEntry<IntegerAttr>(op, name);
    if (count && count.getInt() < 1)
      return emitNodeError(op)
             << name << " must be at least 1, but is " << count.getInt();
  }
  return success();
}

LogicalResult Window::checkOperands(Inference &in, Operation *op, Value input,
                                    Value weights) {
  std::optional<size_t> rank = getConfiguredRank(op);
  for (Value operand : {input, weights}) {
    std::optional<Shape> shape = in.shape(operand);
    if (!shape)
      continue;
    if (failed(in.requireRankAtLeast(operand, 3)))
      return failure();
    if (rank && *rank != shape->size() - 2)
      return in.error() << "the window has " << *rank << " spatial axes, but "
                        << operand << " has " << shape->size() - 2;
    rank = shape->size() - 2;
  }
  if (rank && !suitsOutputShape(op, *rank))
    return in.error() << "output_shape must have " << *rank
                      << " entries, but is " << getList(op, "output_shape");

  ArrayRef<int64_t> kernel = getList(op, "kernel_shape");
  if (std::optional<Shape> shape = in.shape(weights))
    for (auto [size, stated] : llvm::zip(llvm::drop_begin(*shape, 2), kernel))
      if (!in.requireEqual(size, stated))
        return in.error() << "kernel_shape is " << kernel
                          << ", but the weights are " << weights;
  return success();
}

//===----------------------------------------------------------------------===//
// Sizes and pads
//===----------------------------------------------------------------------===//

/// An odd pad goes to the end only with SAME_UPPER.
static void splitPads(WindowAxis &axis, Dim total, AutoPad mode) {
  axis.padBegin = floorDiv(mode == AutoPad::SameUpper ? total : total + 1, 2);
  axis.padEnd = floorDiv(mode == AutoPad::SameUpper ? total + 1 : total, 2);
}

/// How far the last window of a SAME mode ends past the input. It is negative
/// where the stride skips the input's end.
static Dim getOverhang(const WindowAxis &axis) {
  Dim lastStartToEnd =
      axis.stride == 1 ? Dim(0) : floorMod(axis.input - 1, axis.stride);
  return axis.getExtent() - 1 - lastStartToEnd;
}

/// Rounding up adds a window, unless that would start in the pads at the end.
static Dim countWindowsRoundingUp(const WindowAxis &axis) {
  Dim slack = axis.padEnd - axis.getExtent();
  Dim roundedSlack = max(slack, min(slack + axis.stride, 0));
  return ceilDiv(axis.input + axis.padBegin + roundedSlack, axis.stride);
}

static Dim countWindows(const WindowAxis &axis, WindowKind kind) {
  Dim travel = axis.input + axis.padBegin + axis.padEnd - axis.getExtent();
  // ONNX Runtime and ONNX's shape inference divide towards zero, so a model of
  // static sizes may rely on a pool that is a little larger than its input.
  if (kind == WindowKind::Pool && travel.getConstant().value_or(0) < 0)
    return ceilDiv(travel, axis.stride) + 1;
  return floorDiv(travel + axis.stride, axis.stride);
}

static void slide(WindowAxis &axis, WindowKind kind, AutoPad mode,
                  bool roundsUp) {
  if (isSame(mode)) {
    splitPads(axis, max(getOverhang(axis), 0), mode);
    axis.output = ceilDiv(axis.input, axis.stride);
    return;
  }
  axis.output =
      roundsUp ? countWindowsRoundingUp(axis) : countWindows(axis, kind);
}

static void spread(WindowAxis &axis, AutoPad mode,
                   std::optional<int64_t> statedOutput) {
  Dim overlap = axis.getExtent() + axis.outputPadding - axis.stride;
  Dim unpadded = axis.input * axis.stride + overlap;
  if (statedOutput) {
    // A larger output grows at its end.
    Dim total = unpadded - *statedOutput;
    splitPads(axis, max(total, 0), mode);
    axis.padEnd = axis.padEnd + min(total, 0);
    axis.output = *statedOutput;
    return;
  }
  Dim total = axis.padBegin + axis.padEnd;
  if (isSame(mode)) {
    total = max(overlap, 0);
    splitPads(axis, total, mode);
  }
  axis.output = unpadded - total;
}

static std::optional<size_t>
getAgreedRank(Operation *op, const std::optional<Shape> &input,
              const std::optional<Shape> &weights) {
  std::optional<size_t> rank = getConfiguredRank(op);
  for (const std::optional<Shape> *shape : {&input, &weights}) {
    if (!*shape)
      continue;
    size_t size = (*shape)->size();
    if (size < 3 || (rank && *rank != size - 2))
      return std::nullopt;
    rank = size - 2;
  }
  return rank && suitsOutputShape(op, *rank) ? rank : std::nullopt;
}

std::optional<Window> Window::get(Operation *op, WindowKind kind,
                                  const std::optional<Shape> &input,
                                  const std::optional<Shape> &weights) {
  std::optional<size_t> rank = getAgreedRank(op, input, weights);
  if (!rank)
    return std::nullopt;
  auto entry = [&](StringRef name, size_t index) -> std::optional<int64_t> {
    ArrayRef<int64_t> list = getList(op, name);
    return index < list.size() ? std::optional(list[index]) : std::nullopt;
  };
  AutoPad mode = getAutoPad(op);
  auto ceilMode = getEntry<BoolAttr>(op, "ceil_mode");
  size_t outputShapeStart = getList(op, "output_shape").size() > *rank ? 2 : 0;

  Window window(op, kind);
  window.axes.resize(*rank);
  for (auto [i, axis] : llvm::enumerate(window.axes)) {
    if (input)
      axis.input = (*input)[i + getFirstSpatialAxis(op)];
    if (std::optional<int64_t> size = entry("kernel_shape", i))
      axis.kernel = *size;
    else if (weights)
      axis.kernel = (*weights)[i + 2];
    axis.stride = entry("strides", i).value_or(1);
    axis.dilation = entry("dilations", i).value_or(1);
    axis.outputPadding = entry("output_padding", i).value_or(0);
    bool readsPads = mode == AutoPad::Notset;
    axis.padBegin = readsPads ? entry("pads", i).value_or(0) : 0;
    axis.padEnd = readsPads ? entry("pads", *rank + i).value_or(0) : 0;
    if (kind == WindowKind::Transposed)
      spread(axis, mode, entry("output_shape", outputShapeStart + i));
    else
      slide(axis, kind, mode, ceilMode && ceilMode.getValue());
  }
  return window;
}

SmallVector<Dim> Window::getPads() const {
  SmallVector<Dim> pads;
  for (const WindowAxis &axis : axes)
    pads.push_back(axis.padBegin);
  for (const WindowAxis &axis : axes)
    pads.push_back(axis.padEnd);
  return pads;
}

FailureOr<Shape> Window::inferShape(Inference &in, Dim batch,
                                    Dim channels) const {
  Shape shape = {batch, channels};
  shape.truncate(getFirstSpatialAxis(op));
  for (const WindowAxis &axis : axes) {
    if (axis.kernel == 0)
      return in.error() << "the window is empty along axis " << shape.size();
    if (kind != WindowKind::Transposed &&
        axis.output.getConstant().value_or(0) < 0)
      return in.error() << "the window spans " << axis.getExtent()
                        << " elements of axis " << shape.size()
                        << ", but the padded input has "
                        << axis.input + axis.padBegin + axis.padEnd;
    // Where the formula gives no window at all, ONNX Runtime takes one.
    if (kind == WindowKind::Pool && axis.stride > 1 &&
        !axis.input.isConstant() && !isSame(getAutoPad(op)))
      (void)in.presumeAtMost(1, axis.output);
    shape.push_back(axis.output);
  }
  if (hasChannelsLast(op))
    shape.push_back(channels);
  return shape;
}

std::optional<SmallVector<Dim>> onnx_ir::getWindowPads(Operation *op,
                                                       WindowKind kind,
                                                       Value input,
                                                       Value weights) {
  std::optional<Window> window =
      Window::get(op, kind, getShape(input.getType()),
                  weights ? getShape(weights.getType()) : std::nullopt);
  return window ? std::optional(window->getPads()) : std::nullopt;
}

//===----------------------------------------------------------------------===//
// Completion
//===----------------------------------------------------------------------===//

/// Whether the implied pads of `axis` can be stated, and then mean the same to
/// every runtime.
bool Window::hasSafeExplicitPads(const WindowAxis &axis) const {
  std::optional<int64_t> begin = axis.padBegin.getConstant();
  std::optional<int64_t> end = axis.padEnd.getConstant();
  if (!begin || !end)
    return false;
  if (kind == WindowKind::Transposed) {
    // A negative pad becomes `output_padding`, which has a limit.
    int64_t room = std::max(axis.stride, axis.dilation) - axis.outputPadding;
    return *end >= 0 || *end > -room;
  }
  // ONNX Runtime shifts windows that leave two or more elements over.
  if (isSame(getAutoPad(op)) &&
      getOverhang(axis).getBounds().lower.value_or(INT64_MIN) < -1)
    return false;
  // It leaves a pool's dilation out of the pads that it implies.
  if (kind == WindowKind::Pool && isSame(getAutoPad(op)) && axis.dilation > 1)
    return false;
  // It refuses a pool with a pad as large as the kernel, even if dilated.
  return kind != WindowKind::Pool ||
         std::max(*begin, *end) < axis.kernel.getConstant().value_or(0);
}

/// Sets a list, if the op has one of that name and all values are constants.
static void setList(Operation *op, StringRef name, ArrayRef<Dim> values) {
  if (!op->getInherentAttr(name) ||
      !llvm::all_of(values, std::mem_fn(&Dim::isConstant)))
    return;
  auto constants = llvm::map_to_vector(
      values, [](Dim value) { return *value.getConstant(); });
  op->setAttr(name, DenseI64ArrayAttr::get(op->getContext(), constants));
}

void Window::complete() const {
  bool padsAreImplied =
      getAutoPad(op) != AutoPad::Notset || !getList(op, "output_shape").empty();
  bool statesPads =
      !padsAreImplied || llvm::all_of(axes, [&](const WindowAxis &axis) {
        return hasSafeExplicitPads(axis);
      });

  Window stated = *this;
  SmallVector<Dim> kernel, strides, dilations, outputPadding;
  for (WindowAxis &axis : stated.axes) {
    Dim growth = padsAreImplied && statesPads ? max(-axis.padEnd, 0) : Dim(0);
    axis.padEnd = axis.padEnd + growth;
    kernel.push_back(axis.kernel);
    strides.push_back(axis.stride);
    dilations.push_back(axis.dilation);
    outputPadding.push_back(growth + axis.outputPadding);
  }
  setList(op, "kernel_shape", kernel);
  setList(op, "strides", strides);
  setList(op, "dilations", dilations);
  setList(op, "output_padding", outputPadding);
  if (!statesPads) {
    op->removeAttr("pads");
    return;
  }
  setList(op, "pads", stated.getPads());
  op->removeAttr("output_shape");
  if (getAutoPad(op) != AutoPad::Notset)
    op->setAttr("auto_pad",
                AutoPadAttr::get(op->getContext(), AutoPad::Notset));
}

void onnx_ir::completeWindow(Inference &in, Operation *op, WindowKind kind,
                             Value input, Value weights) {
  if (auto window = Window::get(op, kind, in.shape(input), in.shape(weights)))
    window->complete();
}
