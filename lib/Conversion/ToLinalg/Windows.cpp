//===- Windows.cpp - Windows that slide over lowered tensors --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToLinalg/Windows.h"

#include "Conversion/ToLinalg/LocalSymbols.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

/// Whether all sizes are known, and no product of two can overflow.
static bool isModest(const WindowAxis &axis) {
  const Dim numbers[] = {axis.input,  axis.kernel, axis.padBegin, axis.padEnd,
                         axis.output, axis.stride, axis.dilation};
  return llvm::all_of(numbers, [](Dim number) {
    return !number.isUnknown() &&
           llvm::isInt<32>(number.getConstant().value_or(0));
  });
}

static Scalar getOverhang(const SlidingAxis &axis, Operation *op) {
  auto ceilMode = op->getAttrOfType<BoolAttr>("ceil_mode");
  // Without rounding up, only a pool of static sizes may exceed its input.
  if (!(ceilMode && ceilMode.getValue()) && !axis.places.isLiteral())
    return 0;
  Scalar end = axis.locate(axis.places - 1, axis.taps - 1) + 1;
  return max(end - axis.image - axis.padEnd, 0);
}

FailureOr<SlidingWindow> SlidingWindow::get(Lowering &l, Operation *op,
                                            WindowKind kind,
                                            ArrayRef<Scalar> input,
                                            ArrayRef<Scalar> weights,
                                            Value result) {
  LocalSymbols symbols(l);
  auto describe = [&](ArrayRef<Scalar> sizes) -> std::optional<Shape> {
    if (sizes.empty())
      return std::nullopt;
    Shape shape;
    for (Scalar size : sizes)
      shape.push_back(symbols.get(size, /*isSigned=*/false));
    return shape;
  };
  std::optional<Window> window =
      Window::get(op, kind, describe(input), describe(weights));
  if (!window)
    return l.refuse("its operands and its window differ in rank");
  Scalars outputs = l.sizesOf(result);
  if (!llvm::all_of(window->getAxes(), isModest) ||
      llvm::any_of(outputs, std::mem_fn(&Scalar::isNull)))
    return l.refuse("a size of its window exceeds 32 bits");

  SlidingWindow sliding;
  SizeTable &table = symbols.table;
  for (auto [index, formulas] : llvm::enumerate(window->getAxes())) {
    SlidingAxis &axis = sliding.axes.emplace_back();
    axis.image = input[index + 2];
    axis.places = outputs[index + 2];
    axis.taps = table.compute(formulas.kernel);
    axis.padBegin = table.compute(formulas.padBegin);
    axis.padEnd = table.compute(formulas.padEnd);
    axis.stride = formulas.stride;
    axis.dilation = formulas.dilation;
    l.require(axis.taps > 0, "the window is empty");
    if (kind == WindowKind::Transposed) {
      std::swap(axis.image, axis.places);
      axis.padEnd = axis.padEnd - formulas.outputPadding;
    }
    axis.overhang = kind == WindowKind::Pool ? getOverhang(axis, op) : 0;
  }
  return sliding;
}

Scalars SlidingWindow::getSizes(ArrayRef<Scalar> leading,
                                Scalar SlidingAxis::*size) const {
  Scalars sizes(leading);
  for (const SlidingAxis &axis : axes)
    sizes.push_back(axis.*size);
  return sizes;
}

Scalars SlidingWindow::getImageSizes(ArrayRef<Scalar> leading) const {
  return getSizes(leading, &SlidingAxis::image);
}

Scalars SlidingWindow::getPlaces(ArrayRef<Scalar> leading) const {
  return getSizes(leading, &SlidingAxis::places);
}

Scalars SlidingWindow::getTaps(ArrayRef<Scalar> leading) const {
  return getSizes(leading, &SlidingAxis::taps);
}

Attribute SlidingWindow::getSteps(Emitter &e,
                                  int64_t SlidingAxis::*step) const {
  return e.getI64TensorAttr(llvm::map_to_vector(
      axes, [&](const SlidingAxis &axis) { return axis.*step; }));
}

Tensor to_linalg::padLastAxes(Emitter &e, const Tensor &tensor,
                              ArrayRef<Scalar> before, ArrayRef<Scalar> after,
                              Scalar element) {
  Scalars low(tensor.rank() - before.size(), 0), high = low;
  llvm::append_range(low, before);
  llvm::append_range(high, after);
  auto isZero = [](Scalar amount) { return amount.isSameAs(0); };
  if (llvm::all_of(low, isZero) && llvm::all_of(high, isZero))
    return tensor;

  Scalars sizes = tensor.sizes;
  for (auto [size, first, second] : llvm::zip_equal(sizes, low, high))
    size = size + (first + second);
  if (isEmpty(tensor))
    return e.fill(sizes, tensor.elementType, element);
  Value value = element.materialize(e, tensor.elementType);
  Value padded = tensor::PadOp::create(e, Type(), tensor.value, e.getMixed(low),
                                       e.getMixed(high), value);
  return e.wrap(padded, tensor.elementType, sizes);
}

Tensor SlidingWindow::pad(Emitter &e, const Tensor &image,
                          Scalar element) const {
  auto getCrop = [](Scalar pad) {
    return std::max<int64_t>(-pad.getConstant().value_or(0), 0);
  };
  Scalars sizes = {image.sizes.front()}, offsets = {0}, before, after;
  bool crops = false;
  for (const SlidingAxis &axis : axes) {
    int64_t first = getCrop(axis.padBegin), last = getCrop(axis.padEnd);
    crops |= first + last > 0;
    offsets.push_back(first);
    sizes.push_back(first + last > 0 ? max(axis.image - (first + last), 0)
                                     : axis.image);
    before.push_back(axis.padBegin + first);
    after.push_back(axis.padEnd + last + axis.overhang);
  }
  sizes.push_back(image.sizes.back());
  for (Scalars *list : {&offsets, &before, &after})
    list->push_back(0);
  Tensor padded = padLastAxes(e, crops ? e.slice(image, offsets, sizes) : image,
                              before, after, element);

  // A backend that drops the loop over a single place would take the number of
  // taps from the image. So that has no more than the window covers.
  sizes = padded.sizes;
  for (auto [size, axis] : llvm::zip(llvm::drop_begin(sizes), axes))
    if (axis.places.isSameAs(1))
      size = (axis.taps - 1) * axis.dilation + 1;
  return e.slice(padded, Scalars(sizes.size(), 0), sizes);
}

Access SlidingWindow::accessTaps(const Tensor &padded,
                                 ArrayRef<AffineExpr> leading,
                                 unsigned firstPlace, unsigned firstTap) const {
  MLIRContext *context = padded.value.getContext();
  Access access = {padded, llvm::to_vector(leading)};
  for (auto [index, axis] : llvm::enumerate(axes))
    access.indices.push_back(
        getAffineDimExpr(firstPlace + index, context) * axis.stride +
        getAffineDimExpr(firstTap + index, context) * axis.dilation);
  return access;
}
