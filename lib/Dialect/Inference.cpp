//===- Inference.cpp - What an op rule works with -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Inference.h"

#include "Dialect/Inferrer.h"
#include "Dialect/Limits.h"
#include "onnx-ir/Dims/DimTree.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;

//===----------------------------------------------------------------------===//
// Objection
//===----------------------------------------------------------------------===//

void Objection::printShape(ArrayRef<Dim> shape) {
  if (shape.empty())
    stream << "a scalar";
  llvm::interleave(
      shape, stream,
      [&](Dim size) {
        bool isPlain = size.isUnknown() || size.isConstant() || size.isSymbol();
        if (isPlain || shape.size() == 1)
          stream << size;
        else
          stream << '(' << size << ')';
      },
      " x ");
}

void Objection::printIntegers(ArrayRef<int64_t> values) {
  constexpr size_t kMaxShown = 16;
  stream << '[';
  llvm::interleaveComma(values.take_front(kMaxShown), stream);
  stream << (values.size() > kMaxShown ? ", ...]" : "]");
}

void Objection::printValue(Value value) {
  OperandRange operands = in.op->getOperands();
  if (!value)
    stream << "the parameter";
  else if (StringRef name = getValueName(value); !name.empty())
    stream << quoteName(name);
  else if (auto found = llvm::find(operands, value); found != operands.end())
    stream << "operand " << found - operands.begin();
  else
    stream << "a value";
  if (std::optional<Shape> shape = in.shape(value))
    *this << " (" << *shape << ")";
}

Objection Inference::error() {
  objection.clear();
  return {*this, objection};
}

//===----------------------------------------------------------------------===//
// Operands
//===----------------------------------------------------------------------===//

const ValueInfo &Inference::info(Value value) const {
  static const ValueInfo omitted;
  return value ? inferrer.getEntry(value).info : omitted;
}

Type Inference::elementType(Value value) const {
  return value ? getKnownElementType(type(value)) : Type();
}

std::optional<Shape> Inference::shape(Value value) const {
  std::optional<Shape> sizes = value ? getShape(type(value)) : std::nullopt;
  if (!sizes)
    return sizes;
  for (Dim &size : *sizes) {
    if (size.isConstant())
      continue;
    // No run reaches a negative size, and rules may count on seeing none.
    if (Dim simpler = facts().simplify(size);
        simpler.getConstant().value_or(0) >= 0)
      size = simpler;
  }
  return sizes;
}

FailureOr<Shape> Inference::shapeOfRank(Value value, int64_t rank) {
  std::optional<Shape> sizes = shape(value);
  if (rank < 0 || rank > kMaxRank ||
      (sizes && static_cast<int64_t>(sizes->size()) != rank))
    return error() << value << " must have rank " << rank;
  return sizes ? std::move(*sizes) : Shape(rank);
}

LogicalResult Inference::requireRankAtLeast(Value value, int64_t rank) {
  auto tensor = dyn_cast_if_present<RankedTensorType>(type(value));
  if (tensor && tensor.getRank() < rank)
    return error() << value << " must have rank " << rank << " or more";
  return success();
}

//===----------------------------------------------------------------------===//
// Contents
//===----------------------------------------------------------------------===//

std::optional<TensorData> Inference::constant(Parameter parameter) const {
  if (Attribute attribute = parameter.getAttribute())
    return llvm::expectedToOptional(TensorData::get(attribute));
  return info(parameter.getOperand()).constant;
}

/// A float as an exact fraction, where 64-bit integers can hold that.
static Element getFraction(double value) {
  // A fraction has no negative zero.
  if (value == 0 && std::signbit(value))
    return {};
  constexpr int kMaxShift = 62;
  for (int shift = 0; shift <= kMaxShift; ++shift) {
    double scaled = std::ldexp(value, shift);
    if (!(std::abs(scaled) < std::ldexp(1.0, kMaxShift)))
      break;
    if (scaled == std::trunc(scaled))
      return {static_cast<int64_t>(scaled), int64_t(1) << shift};
  }
  return {};
}

static Elements getElements(const TensorData &data) {
  Elements elements;
  Type type = data.getElementType();
  if (isa<FloatType>(type)) {
    for (double value : data.getFloats())
      elements.push_back(getFraction(value));
  } else if (isa<IntegerType>(type)) {
    for (int64_t value : data.getInts())
      elements.emplace_back(value < 0 && type.isUnsignedInteger() ? Dim()
                                                                  : value);
  }
  elements.resize(data.size());
  return elements;
}

/// An unknown for each element of a small tensor of `shape`.
template <typename List>
static std::optional<List> getUnknowns(const std::optional<Shape> &shape) {
  std::optional<int64_t> count =
      shape ? product(*shape).getConstant() : std::nullopt;
  if (!count || *count > kMaxElements)
    return std::nullopt;
  return List(*count);
}

std::optional<Elements> Inference::elements(Parameter parameter) const {
  if (std::optional<TensorData> data = constant(parameter))
    return data->size() <= kMaxElements ? std::optional(getElements(*data))
                                        : std::nullopt;
  Value value = parameter.getOperand();
  if (std::optional<Elements> known = info(value).elements) {
    for (Element &element : *known)
      element.value = facts().simplify(element.value);
    return known;
  }
  // A rule may index these by the sizes in the type, which facts do not change.
  auto tensor = dyn_cast_if_present<RankedTensorType>(type(value));
  if (!tensor || !tensor.hasStaticShape())
    return std::nullopt;
  return getUnknowns<Elements>(getShape(tensor));
}

std::optional<SmallVector<Dim>> Inference::dims(Parameter parameter) const {
  if (std::optional<SmallVector<int64_t>> values = ints(parameter))
    return SmallVector<Dim>(values->begin(), values->end());
  std::optional<Elements> known = elements(parameter);
  if (!known)
    return getUnknowns<SmallVector<Dim>>(shape(parameter.getOperand()));
  SmallVector<Dim> result;
  for (const Element &element : *known)
    result.push_back(element.getInteger());
  return result;
}

Dim Inference::dim(Parameter parameter) const {
  std::optional<SmallVector<Dim>> values = dims(parameter);
  return values && values->size() == 1 ? values->front() : Dim();
}

template <typename T>
static std::optional<SmallVector<T>>
getList(const std::optional<TensorData> &data) {
  if (!data || data->size() > kMaxListLength)
    return std::nullopt;
  return llvm::expectedToOptional(data->getVector<T>());
}

std::optional<SmallVector<int64_t>> Inference::ints(Parameter parameter) const {
  if (auto list =
          dyn_cast_if_present<DenseI64ArrayAttr>(parameter.getAttribute()))
    return SmallVector<int64_t>(list.asArrayRef());
  return getList<int64_t>(constant(parameter));
}

std::optional<SmallVector<double>>
Inference::floats(Parameter parameter) const {
  return getList<double>(constant(parameter));
}

//===----------------------------------------------------------------------===//
// Sizes and axes
//===----------------------------------------------------------------------===//

const DimFacts &Inference::facts() const { return inferrer.getScope(op).facts; }

/// `lhs == rhs` in its plainest form: `a == min(a, b)` says that `a <= b`.
static DimRelation getEquation(Dim lhs, Dim rhs) {
  for (auto [size, other] : {std::pair(lhs, rhs), std::pair(rhs, lhs)}) {
    DimTree tree(other);
    if (tree.kind != DimTree::Kind::Min || tree.operands.size() != 2)
      continue;
    for (size_t side : {0, 1})
      if (tree.operands[side].getValue() == size)
        return {size, DimRelation::Kind::LessOrEqual,
                tree.operands[1 - side].getValue()};
  }
  return {lhs, DimRelation::Kind::Equal, rhs};
}

bool Inference::requireEqual(Dim lhs, Dim rhs) {
  if (lhs == rhs || lhs.isUnknown() || rhs.isUnknown())
    return true;
  Inferrer::Scope &scope = inferrer.getScope(op);
  if (std::optional<bool> isEqual = scope.facts.isEqual(lhs, rhs))
    return *isEqual;
  DimRelation relation = getEquation(lhs, rhs);
  // The facts cannot use every relation, and then meet it again.
  return scope.hasLearned(relation) || succeeded(scope.learn(relation));
}

bool Inference::presumeAtMost(Dim lhs, Dim rhs) {
  if (lhs.isUnknown() || rhs.isUnknown())
    return false;
  if (std::optional<bool> holds = facts().isLessOrEqual(lhs, rhs))
    return *holds;
  return inferrer.presume(op, {facts().simplify(lhs),
                               DimRelation::Kind::LessOrEqual,
                               facts().simplify(rhs)});
}

bool Inference::unify(Dim &size, Dim other) {
  if (!requireEqual(size, other))
    return false;
  if (size.isUnknown() || other.isConstant())
    size = other;
  size = facts().simplify(size);
  return true;
}

/// Whether `size` is 1 only where `other` is 1 too.
static bool isOneOnlyWith(const DimFacts &facts, Dim size, Dim other) {
  if (size.isUnknown() || other.isUnknown() || size.isConstant() ||
      other.isConstant() || (size.isSymbol() && other.isSymbol()))
    return false;
  using Kind = DimRelation::Kind;
  return llvm::all_of(std::array<DimRelation, 2>{{{2, Kind::LessOrEqual, other},
                                                  {other, Kind::Equal, 0}}},
                      [&](const DimRelation &notOne) {
                        DimFacts assuming = facts;
                        return failed(assuming.assume(notOne)) ||
                               assuming.isEqual(size, 1) == false;
                      });
}

FailureOr<Shape> Inference::broadcast(ArrayRef<Dim> lhs, ArrayRef<Dim> rhs) {
  Shape result(lhs.size() >= rhs.size() ? lhs : rhs);
  for (auto [size, givenLeft, givenRight] : llvm::zip(
           llvm::reverse(result), llvm::reverse(lhs), llvm::reverse(rhs))) {
    // A later axis may have taught something.
    Dim left = facts().simplify(givenLeft),
        right = facts().simplify(givenRight);
    size = left == 1 ? right : left;
    if (left == right || left == 1 || right == 1)
      continue;

    // Sizes that are never 1, or only together, must be equal. So a sequence
    // beside a table's first `min(seq, 512)` rows is at most 512 long.
    bool leftDecides = facts().isEqual(left, 1) == false;
    bool rightDecides = facts().isEqual(right, 1) == false;
    if ((leftDecides && rightDecides) ||
        (isOneOnlyWith(facts(), left, right) &&
         isOneOnlyWith(facts(), right, left))) {
      if (!unify(size, right))
        return error() << "cannot broadcast " << lhs << " with " << rhs
                       << ", since " << left << " is not " << right;
    } else if (!leftDecides) {
      size = rightDecides ? right
                          : facts().simplify(onnx_ir::broadcast(left, right));
    }
  }
  return result;
}

FailureOr<int64_t> Inference::axis(int64_t axis, int64_t rank) {
  if (axis < -rank || axis >= rank)
    return error() << "axis " << axis << " is out of range for rank " << rank;
  return axis < 0 ? axis + rank : axis;
}

FailureOr<SmallVector<int64_t>> Inference::axes(ArrayRef<int64_t> axes,
                                                int64_t rank) {
  SmallVector<int64_t> result;
  for (int64_t given : axes) {
    FailureOr<int64_t> index = axis(given, rank);
    if (failed(index))
      return failure();
    if (llvm::is_contained(result, *index))
      return error() << "the axes " << axes << " repeat axis " << *index;
    result.push_back(*index);
  }
  return result;
}

//===----------------------------------------------------------------------===//
// Results
//===----------------------------------------------------------------------===//

ValueInfo &Inference::resultInfo(Value result) {
  assert(result.getDefiningOp() == op && "a rule sets only its own results");
  return inferrer.getEntry(result).info;
}

void Inference::setElementType(Value result, Type elementType) {
  if (!result || !elementType)
    return;
  Type &type = resultInfo(result).type;
  std::optional<Shape> sizes = getShape(type);
  type = sizes ? Type(getTensorType(*sizes, elementType))
               : UnrankedTensorType::get(elementType);
}

LogicalResult Inference::setShape(Value result, ArrayRef<Dim> shape) {
  if (!result)
    return success();
  if (static_cast<int64_t>(shape.size()) > kMaxRank)
    return error() << "the result would have rank " << shape.size()
                   << ", but the limit is " << kMaxRank;
  Shape sizes(shape);
  for (Dim &size : sizes) {
    if (!size.isConstant())
      size = facts().simplify(size);
    if (size.getConstant().value_or(0) < 0)
      return error() << "the result would have a negative size: " << shape;
  }
  Type element = elementType(result);
  resultInfo(result).type = getTensorType(
      sizes, element ? element : UnknownType::get(op->getContext()));
  return success();
}

LogicalResult Inference::setRank(Value result, int64_t rank) {
  if (rank < 0 || rank > kMaxRank)
    return error() << "the result would have rank " << rank
                   << ", but the limit is " << kMaxRank;
  return setShape(result, Shape(rank));
}

LogicalResult Inference::setShapeLike(Value result, Value like) {
  std::optional<Shape> sizes = shape(like);
  return sizes ? setShape(result, *sizes) : success();
}

/// The constant that formulas amount to, if they do.
static std::optional<TensorData> getConstant(RankedTensorType type,
                                             ArrayRef<Element> elements) {
  if (!llvm::all_of(elements, [](const Element &element) {
        return element.value.isConstant() &&
               element.divisor.getConstant().value_or(0) != 0;
      }))
    return std::nullopt;
  if (llvm::all_of(elements, [](Element e) { return e.divisor == 1; }))
    return TensorData::fromInts(type,
                                llvm::map_to_vector(elements, [](Element e) {
                                  return *e.value.getConstant();
                                }));
  if (!isa<FloatType>(type.getElementType()))
    return std::nullopt;
  return TensorData::fromFloats(
      type, llvm::map_to_vector(elements, [](Element e) {
        return static_cast<double>(*e.value.getConstant()) /
               static_cast<double>(*e.divisor.getConstant());
      }));
}

LogicalResult Inference::setElements(Value result, ArrayRef<Element> elements) {
  auto tensor = dyn_cast_if_present<RankedTensorType>(type(result));
  int64_t count = elements.size();
  if (!tensor || count > kMaxElements ||
      !(product(*getShape(tensor)) == count) || !tensor.hasStaticShape() ||
      !tensor.getElementType().isIntOrFloat())
    return success();

  Elements simplified;
  for (const Element &element : elements) {
    Element &simpler = simplified.emplace_back(
        facts().simplify(element.value), facts().simplify(element.divisor));
    if (simpler.value.isUnknown() || simpler.divisor.isUnknown())
      simpler = {};
  }
  if (std::optional<TensorData> data = getConstant(tensor, simplified))
    return setConstant(result, *data);
  if (llvm::any_of(simplified, [](Element e) { return !e.value.isUnknown(); }))
    resultInfo(result).elements = std::move(simplified);
  return success();
}

LogicalResult Inference::setConstant(Value result, TensorData data) {
  if (!result)
    return success();
  ValueInfo &info = resultInfo(result) = ValueInfo(data.getType());
  // No attribute can hold a splat whose size overflows.
  if (TensorData::getByteSize(data.getType()))
    info.constant = std::move(data);
  return success();
}

LogicalResult Inference::setInfo(Value result, ValueInfo info) {
  if (!result || !info.type)
    return success();
  info.type =
      mapDims(info.type, [&](Dim size) { return facts().simplify(size); });
  resultInfo(result) = std::move(info);
  return success();
}

Dim Inference::dataDependentSize(Value result, int64_t axis) {
  if (!result)
    return {};
  inferrer.getEntry(result).loss = KnowledgeLoss::DataDependent;
  return inferrer.getSymbolFor(result, axis);
}

SmallVector<ValueInfo, 0>
Inference::inferRegion(Region &region, ArrayRef<ValueInfo> arguments) {
  return inferrer.inferRegion(region, arguments);
}
