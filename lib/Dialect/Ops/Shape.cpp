//===- Shape.cpp - Tensors that are made from sizes -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Shape.h"

#include "Dialect/Ops/Movement.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::movement;

//===----------------------------------------------------------------------===//
// Shape and Size
//===----------------------------------------------------------------------===//

std::pair<int64_t, int64_t> ShapeOp::resolveAxes(int64_t rank) {
  auto clamp = [&](int64_t axis) {
    return std::clamp<int64_t>(axis < 0 ? axis + rank : axis, 0, rank);
  };
  int64_t start = clamp(getStart());
  return {start, std::max(start, clamp(getEnd().value_or(rank)))};
}

LogicalResult ShapeOp::infer(Inference &in) {
  std::optional<Shape> shape = in.shape(getData());
  if (!shape)
    return in.setRank(getResult(), 1);
  auto [start, end] = resolveAxes(shape->size());
  if (failed(in.setShape(getResult(), {end - start})))
    return failure();
  return in.setElements(getResult(),
                        Elements(shape->begin() + start, shape->begin() + end));
}

void ShapeOp::complete(Inference &in) {
  if (std::optional<Shape> shape = in.shape(getData())) {
    auto [start, end] = resolveAxes(shape->size());
    setStart(start);
    setEnd(end);
  }
}

LogicalResult SizeOp::infer(Inference &in) {
  if (failed(in.setRank(getResult(), 0)))
    return failure();
  std::optional<Shape> shape = in.shape(getData());
  return shape ? in.setElements(getResult(), {product(*shape)}) : success();
}

//===----------------------------------------------------------------------===//
// ConstantOfShape
//===----------------------------------------------------------------------===//

LogicalResult ConstantOfShapeOp::verify() {
  if (!getValueAttr())
    return success();
  int64_t count = cast<ShapedType>(getValueAttr().getType()).getNumElements();
  if (count != 1)
    return emitNodeError(*this)
           << "expected one element in 'value', but found " << count;
  return success();
}

llvm::Expected<TensorData> ConstantOfShapeOp::getFill() {
  if (getValueAttr())
    return TensorData::get(getValueAttr());
  return TensorData::fromFloats(
      getTensorType({1}, Float32Type::get(getContext())), {0.0});
}

LogicalResult ConstantOfShapeOp::infer(Inference &in) {
  llvm::Expected<TensorData> fill = getFill();
  if (!fill)
    return in.error() << llvm::toString(fill.takeError());
  in.setElementType(getOutput(), fill->getElementType());

  std::optional<SmallVector<Dim>> shape = in.dims(getInput());
  if (!shape)
    return success();
  if (failed(requireNotNegative(in, *shape, "the shape")) ||
      failed(in.setShape(getOutput(), *shape)))
    return failure();
  std::optional<SmallVector<int64_t>> sizes = getStaticSizes(*shape);
  return sizes ? in.setConstant(getOutput(), fill->reshape(*sizes)) : success();
}

void ConstantOfShapeOp::complete(Inference &) {
  if (!getValueAttr())
    setValueAttr(llvm::cantFail(getFill()).toAttribute());
}

//===----------------------------------------------------------------------===//
// Range
//===----------------------------------------------------------------------===//

static std::optional<double> getFloat(Inference &in, Parameter parameter) {
  std::optional<SmallVector<double>> values = in.floats(parameter);
  if (!values || values->size() != 1)
    return std::nullopt;
  return values->front();
}

/// The length of a range of constant floats. Runtimes subtract at different
/// precisions, so it is unknown where that matters.
static Dim countFloats(double start, double limit, double delta, Type type) {
  constexpr double kMaxCount = 0x1p53;
  double span = limit - start;
  double count = std::ceil(span / delta);
  if (!(std::abs(count) < kMaxCount) ||
      (type.isF32() && std::ceil(static_cast<float>(span) / delta) != count))
    return {};
  return std::max<int64_t>(static_cast<int64_t>(count), 0);
}

/// The only element of `parameter`, if `type` holds it without rounding.
static Element getExactElement(Inference &in, Parameter parameter, Type type) {
  std::optional<Elements> elements = in.elements(parameter);
  if (!elements || elements->size() != 1 || type.isF16() || type.isBF16())
    return {};
  std::optional<int64_t> divisor = elements->front().divisor.getConstant();
  return divisor && llvm::isPowerOf2_64(*divisor) ? elements->front()
                                                  : Element();
}

static Dim countSteps(Element start, Element limit, Element delta) {
  Dim span = limit.value * start.divisor - start.value * limit.divisor;
  return max(ceilDiv(span * delta.divisor,
                     delta.value * start.divisor * limit.divisor),
             0);
}

/// Checks that the parameters are scalars of one type, which the result takes.
static LogicalResult checkBounds(RangeOp op, Inference &in) {
  for (Parameter bound : {op.getStart(), op.getLimit(), op.getDelta()}) {
    if (auto lifted = dyn_cast_if_present<TypedAttr>(bound.getAttribute())) {
      Type other = in.elementType(op.getOutput());
      if (other && other != lifted.getType())
        return in.error() << "expected " << other << " for '" << bound.getName()
                          << "', but found " << lifted.getType();
      in.setElementType(op.getOutput(), lifted.getType());
    }
    std::optional<Elements> elements = in.elements(bound);
    if (elements && elements->size() != 1)
      return in.error() << "expected one element in '" << bound.getName()
                        << "', but found " << elements->size();
  }
  return success();
}

LogicalResult RangeOp::infer(Inference &in) {
  if (failed(checkBounds(*this, in)))
    return failure();
  std::optional<double> step = getFloat(in, getDelta());
  if (step == 0.0)
    return in.error() << "'delta' must not be 0";

  Type type = in.elementType(getOutput());
  if (!type)
    return in.setRank(getOutput(), 1);
  std::optional<double> from = getFloat(in, getStart());
  std::optional<double> to = getFloat(in, getLimit());
  if (isa<FloatType>(type) && from && to && step)
    return in.setShape(getOutput(), {countFloats(*from, *to, *step, type)});

  Element start = getExactElement(in, getStart(), type);
  Element delta = getExactElement(in, getDelta(), type);
  Dim count = in.facts().simplify(
      countSteps(start, getExactElement(in, getLimit(), type), delta));
  if (failed(in.setShape(getOutput(), {count})))
    return failure();

  std::optional<int64_t> length = count.getConstant();
  if (!length || *length > kMaxElements || !isa<IntegerType>(type))
    return success();
  Elements elements;
  for (int64_t i : llvm::seq(*length))
    elements.push_back(start.value + i * delta.value);
  return in.setElements(getOutput(), elements);
}

template <typename T>
static SmallVector<T> listSteps(T start, T delta, int64_t count) {
  return llvm::map_to_vector(llvm::seq(count), [&](int64_t i) {
    return start + static_cast<T>(i) * delta;
  });
}

LogicalResult RangeOp::evaluate(Inference &in) {
  RankedTensorType type = in.staticType(getOutput());
  std::optional<TensorData> start = in.constant(getStart());
  std::optional<TensorData> delta = in.constant(getDelta());
  if (!start || !delta)
    return failure();
  int64_t count = type.getNumElements();
  return in.setConstant(
      getOutput(),
      isa<FloatType>(type.getElementType())
          ? TensorData::fromFloats(
                type,
                listSteps(start->getFloats()[0], delta->getFloats()[0], count))
          : TensorData::fromInts(type, listSteps(start->getInts()[0],
                                                 delta->getInts()[0], count)));
}
