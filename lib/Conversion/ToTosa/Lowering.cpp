//===- Lowering.cpp - Lowering one function -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToTosa/Lowering.h"

#include "Conversion/Common/Boundary.h"
#include "Conversion/ToTosa/StoredType.h"
#include "Dialect/Limits.h"
#include "Transforms/Decompose/Decompose.h"
#include "onnx-ir/Conversion/Interface.h"
#include "onnx-ir/Dialect/OpSupport.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

Lowering::Lowering(func::FuncOp graph, ShapeAnalysis &analysis,
                   Refusals &refusals, bool narrowIntegers)
    : Emitter(graph.getLoc(), narrowIntegers), graph(graph), analysis(analysis),
      refusals(refusals), exactOps(findOpsThatMustBeExact(graph)) {}

//===----------------------------------------------------------------------===//
// What rules see
//===----------------------------------------------------------------------===//

ArrayRef<int64_t> Lowering::shapeOf(Value value) {
  return cast<RankedTensorType>(value.getType()).getShape();
}

bool Lowering::isEmpty(Value value) {
  auto type = dyn_cast<RankedTensorType>(value.getType());
  return type && llvm::is_contained(type.getShape(), 0);
}

Type Lowering::elementTypeOf(Value value) const {
  return narrow(getStoredType(getKnownElementType(value.getType())));
}

std::optional<TensorData> Lowering::getConstant(Parameter parameter) const {
  if (Attribute attribute = parameter.getAttribute())
    return llvm::expectedToOptional(TensorData::get(attribute));
  return parameter ? analysis.lookup(parameter.getOperand()).constant
                   : std::nullopt;
}

Tensor Lowering::get(Parameter parameter) {
  Value operand = parameter.getOperand();
  std::optional<TensorData> data = getConstant(parameter);
  if (!data)
    return tensors.lookup(operand);
  if (data->size() == 0)
    return {};
  // Each use has its own op, and equal ones are merged in the end.
  return constant(*data, operand ? getValueName(operand) : "");
}

Tensors Lowering::getAll(ValueRange operands) {
  Tensors lowered;
  for (Value operand : operands)
    lowered.push_back(get(operand));
  return lowered;
}

FailureOr<Sizes> Lowering::getInts(Parameter parameter) {
  if (!parameter)
    return Sizes();
  std::optional<TensorData> data = getConstant(parameter);
  if (!data || !data->getElementType().isInteger() ||
      data->size() > kMaxListLength)
    return refuseVariable(parameter.getName());
  return data->getInts();
}

FailureOr<Sizes> Lowering::getInts(ArrayRef<Dim> formulas, StringRef name) {
  Sizes numbers;
  for (Dim formula : formulas) {
    if (!formula.isConstant())
      return refuseVariable(name);
    numbers.push_back(*formula.getConstant());
  }
  return numbers;
}

LogicalResult Lowering::set(Value result, Tensor tensor) {
  if (!result || isEmpty(result))
    return success();
  Type type = elementTypeOf(result);
  tensors[result] = tensor.to(type).reshape(shapeOf(result));
  if (type.isF16() && tensor.elementType().isF32())
    unrounded[result] = tensor.reshape(shapeOf(result));
  return success();
}

LogicalResult Lowering::refuse(const Twine &why) {
  reason = why.str();
  return failure();
}

LogicalResult Lowering::refuseVariable(StringRef parameterName) {
  return refuse("TOSA needs a constant for '" + parameterName + "'");
}

//===----------------------------------------------------------------------===//
// Obstacles
//===----------------------------------------------------------------------===//

static bool isTosaElement(Type type, bool isConstant) {
  if (auto integer = dyn_cast<IntegerType>(type))
    return isConstant || integer.getWidth() == 1 || integer.getWidth() >= 8;
  return type.isF32() || type.isF16() || type.isBF16();
}

static bool fits32Bits(const TensorData &data) {
  bool isUnsigned = data.getElementType().isUnsignedInteger();
  return llvm::all_of(
      (data.isSplat() ? data.reshape({}) : data).getInts(), [&](int64_t x) {
        return isUnsigned ? llvm::isUInt<32>(x) : llvm::isInt<32>(x);
      });
}

/// It reads on from the value's name.
std::optional<std::string> Lowering::findObstacle(Value value) const {
  auto type = dyn_cast<RankedTensorType>(value.getType());
  if (type)
    type = type.clone(getStoredType(type.getElementType()));
  if (std::optional<StringRef> obstacle =
          findTypeObstacle(type ? Type(type) : value.getType()))
    return obstacle->str();
  if (isEmpty(value))
    return std::nullopt;
  Type elementType = type.getElementType();
  std::optional<TensorData> data = getConstant(value);
  if (!isTosaElement(elementType, data.has_value()))
    return llvm::formatv("holds {0}, which {1}", elementType,
                         isa<Float8E4M3FNType, Float8E5M2Type>(elementType)
                             ? "is not lowered to TOSA"
                             : "TOSA cannot compute with")
        .str();
  if (!type.hasStaticShape())
    return isa<BlockArgument>(value) &&
                   isa<func::FuncOp>(value.getParentBlock()->getParentOp())
               ? "has a dynamic size, which --input-shape fixes"
               : "has a size that is known only at run time";
  std::optional<int64_t> count = TensorData::getByteSize(RankedTensorType::get(
      type.getShape(), IntegerType::get(getContext(), 8)));
  if (!count || !llvm::isInt<32>(*count))
    return "has too many elements for TOSA's 32-bit indices";
  if (data && narrow(elementType) != elementType && !fits32Bits(*data))
    return "holds a constant that does not fit 32 bits";
  return std::nullopt;
}

LogicalResult Lowering::checkTypes(Operation *op) {
  bool allowsEmpty =
      Rules::get().allowsEmptyOperands(op->getName().getStringRef());
  for (Value operand : op->getOperands()) {
    if (std::optional<std::string> obstacle = findObstacle(operand))
      return refuse("an input " + *obstacle);
    if (isEmpty(operand) && !allowsEmpty)
      return refuse("an input is empty, and TOSA has no empty tensors");
  }
  for (Value result : op->getResults())
    if (std::optional<std::string> obstacle = findObstacle(result))
      return refuse("an output " + *obstacle);
  return success();
}

/// Stands for a result of a refused op, so that its users are judged too.
Tensor Lowering::placeholder(Value value) {
  Type type = elementTypeOf(value);
  auto op = UnrealizedConversionCastOp::create(
      *this, getTensorType(shapeOf(value), type), ValueRange());
  return {*this, op.getResult(0), type};
}

//===----------------------------------------------------------------------===//
// The walk
//===----------------------------------------------------------------------===//

/// A failure without a reason follows from one that is reported already.
LogicalResult Lowering::lowerOp(Operation *op) {
  if (llvm::all_of(op->getResults(),
                   [&](Value result) {
                     return isEmpty(result) || getConstant(result);
                   }) &&
      isa<OnnxOpInterface>(op))
    return success();
  const Rules::Rule *rule = Rules::get().find(op->getName().getStringRef());
  if (llvm::any_of(op->getOperands(),
                   [&](Value operand) { return lost.contains(operand); }))
    return refuse(rule || hasDecomposition(op) ? "" : explainMissingRule(op));
  if ((rule || isa<OnnxOpInterface>(op)) && failed(checkTypes(op)))
    return failure();
  return rule ? (*rule)(op, *this) : refuse(explainMissingRule(op));
}

void Lowering::lowerOps(Block &block) {
  for (Operation &op : block.without_terminator()) {
    setLoc(op.getLoc());
    precision = exactOps.contains(&op) ? Precision::Exact : Precision::Close;
    if (succeeded(lowerOp(&op)))
      continue;
    if (!reason.empty())
      refusals.add(&op, std::exchange(reason, ""));
    for (Value result : op.getResults()) {
      if (findObstacle(result))
        lost.insert(result);
      else if (!isEmpty(result))
        tensors[result] = placeholder(result);
    }
  }
}

FailureOr<Tensors> Lowering::lowerRegion(Region &region,
                                         ArrayRef<Tensor> arguments) {
  Block &block = region.front();
  for (Operation &op : block)
    if (analysis.isContradictory(&op))
      return refuse(describeNode(&op) + " cannot run on its operands");
  for (auto [argument, tensor] :
       llvm::zip_equal(block.getArguments(), arguments)) {
    if (std::optional<std::string> obstacle = findObstacle(argument))
      return refuse("an input of its subgraph " + *obstacle);
    if (!tensor ||
        ShapedType::getNumElements(shapeOf(argument)) != tensor.size())
      return refuse("an input of its subgraph is empty or changes its size");
    (void)set(argument, tensor);
  }

  Location loc = getLoc();
  lowerOps(block);
  setLoc(loc);
  OperandRange yielded = block.getTerminator()->getOperands();
  for (Value value : yielded) {
    if (lost.contains(value))
      return refuse("");
    std::optional<std::string> obstacle = findObstacle(value);
    if (obstacle || isEmpty(value))
      return refuse("an output of its subgraph " +
                    obstacle.value_or("is empty"));
  }
  return getAll(yielded);
}

void Lowering::lowerArguments(func::FuncOp function) {
  for (Value input : graph.getArguments()) {
    if (std::optional<std::string> obstacle = findObstacle(input)) {
      refusals.add("the input " + quoteName(getValueName(input)),
                   "it " + *obstacle);
      lost.insert(input);
      continue;
    }
    Type type = elementTypeOf(input);
    Value argument = function.front().addArgument(
        getTensorType(shapeOf(input), type), input.getLoc());
    if (!isEmpty(input))
      tensors[input] = {*this, argument, type};
  }
}

/// Brings the element type and the default of an input or an output in line
/// with narrowed integers.
static Attribute narrowAttributes(Attribute given, Emitter &e,
                                  Refusals &refusals) {
  NamedAttrList attributes(cast<DictionaryAttr>(given));
  Type wide = cast<TypeAttr>(attributes.get(lowered::kElementType)).getValue();
  Type type = e.narrow(wide);
  if (type == wide)
    return given;
  attributes.set(lowered::kElementType, TypeAttr::get(type));
  if (Attribute value = attributes.get(lowered::kDefault)) {
    std::optional<TensorData> data =
        llvm::expectedToOptional(TensorData::get(value));
    if (data && fits32Bits(*data))
      attributes.set(lowered::kDefault,
                     convertIntegers(*data, type).toAttribute());
    else
      refusals.add("the default of an input", "it does not fit 32 bits");
  }
  return attributes.getDictionary(e.getContext());
}

OwningOpRef<func::FuncOp> Lowering::lowerFunction() {
  OwningOpRef<func::FuncOp> function = func::FuncOp::create(
      graph.getLoc(), graph.getName(), getFunctionType({}, {}));
  setInsertionPointToEnd(function->addEntryBlock());
  lowerArguments(*function);
  lowerOps(graph.front());

  Operation *yield = graph.front().getTerminator();
  setLoc(yield->getLoc());
  SmallVector<Value> results;
  for (Value value : yield->getOperands()) {
    if (lost.contains(value))
      continue;
    std::optional<std::string> obstacle = findObstacle(value);
    if (obstacle || isEmpty(value))
      refusals.add(
          "the output " + quoteName(getValueName(value)),
          "it " + obstacle.value_or("is empty, and TOSA has no empty tensors"));
    else
      results.push_back(get(value));
  }
  if (!refusals.empty())
    return nullptr;

  func::ReturnOp::create(*this, results);
  function->setType(getFunctionType(function->front().getArgumentTypes(),
                                    ValueRange(results).getTypes()));
  copyBoundary(graph, *function);
  auto narrowAll = [&](ArrayAttr all) {
    return llvm::map_to_vector(all, [&](Attribute one) {
      return narrowAttributes(one, *this, refusals);
    });
  };
  if (ArrayAttr all = function->getAllArgAttrs())
    function->setAllArgAttrs(narrowAll(all));
  if (ArrayAttr all = function->getAllResultAttrs())
    function->setAllResultAttrs(narrowAll(all));
  return function;
}
