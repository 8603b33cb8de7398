//===- Lowering.cpp - Lowering one function -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Conversion/ToTosa/Lowering.h"

#include "Conversion/ToTosa/StoredType.h"
#include "Dialect/Limits.h"
#include "Dialect/Parts.h"
#include "Dialect/Signature.h"
#include "onnx-ir/Conversion/Boundary.h"
#include "onnx-ir/Conversion/Interface.h"
#include "onnx-ir/Dialect/Ops/Cast.h"
#include "onnx-ir/Dialect/Ops/ControlFlow.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Dialect/Ops/Indexing.h"
#include "onnx-ir/Dialect/Ops/Layout.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

Lowering::Lowering(LoweringJob &job, bool narrowIntegers, bool integerOnly)
    : Emitter(job.graph.getLoc(), narrowIntegers), LoweringBase(job, *this),
      integerOnly(integerOnly), exactOps(findOpsThatMustBeExact(graph)) {}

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

/// Gives a byte that holds a narrower element of `value` that element's range.
static Tensor wrapTo(Tensor bytes, Value value) {
  Type type = getKnownElementType(value.getType());
  if (!isHeldInByte(type) || type.getIntOrFloatBitWidth() == 8)
    return bytes;
  int count = 1 << type.getIntOrFloatBitWidth();
  int offset = bytes.isUnsigned() ? 0 : count / 2;
  Tensor wide = bytes.widened();
  return (offset ? ((wide + offset) & (count - 1)) - offset
                 : wide & (count - 1))
      .to(bytes.elementType());
}

LogicalResult Lowering::set(Value result, Tensor tensor) {
  if (!result || isEmpty(result))
    return success();
  Type type = elementTypeOf(result);
  Tensor converted = tensor.to(type);
  if (isa_and_present<CastOp, BitCastOp>(result.getDefiningOp()))
    converted = wrapTo(converted, result);
  tensors[result] = converted.reshape(shapeOf(result));
  if (type.isF16() && tensor.elementType().isF32())
    unrounded[result] = tensor.reshape(shapeOf(result));
  return success();
}

LogicalResult Lowering::refuseVariable(StringRef parameterName) {
  return refuse("TOSA needs a constant for '" + parameterName + "'");
}

//===----------------------------------------------------------------------===//
// Obstacles
//===----------------------------------------------------------------------===//

static bool isTosaElement(Type type) {
  return type.isInteger() || type.isF32() || type.isF16() || type.isBF16() ||
         (isHeldInByte(type) && type.getIntOrFloatBitWidth() != 6);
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
  if (!isTosaElement(elementType))
    return llvm::formatv("holds {0}, which TOSA cannot compute with",
                         elementType)
        .str();
  if (!type.hasStaticShape()) {
    if (!isa<BlockArgument>(value) ||
        value.getParentBlock() != &graph->getRegion(0).front())
      return "has a size that is known only at run time";
    // The input of a part may come from any op of its host.
    return graph->hasAttr(attr::kDetached)
               ? "has a dynamic size, and TOSA needs static ones"
               : "has a dynamic size, which --input-shape fixes";
  }
  std::optional<int64_t> count = TensorData::getByteSize(RankedTensorType::get(
      type.getShape(), IntegerType::get(getContext(), 8)));
  if (!count || !llvm::isInt<32>(*count))
    return "has too many elements for TOSA's 32-bit indices";
  if (data && elementType.isInteger(64) && narrow(elementType) != elementType &&
      !fits32Bits(*data))
    return "holds a constant that does not fit 32 bits";
  return std::nullopt;
}

LogicalResult Lowering::checkValues(Operation *op) {
  if (llvm::any_of(op->getOperands(),
                   [&](Value operand) { return isLost(operand); }))
    return refuse("");
  bool allowsEmpty = static_cast<const Rules &>(job.rules).allowsEmptyOperands(
      op->getName().getStringRef());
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

//===----------------------------------------------------------------------===//
// Ops that stay
//===----------------------------------------------------------------------===//

/// Casts between an integer type and its narrowed form, or else only relabels.
static Value castBetweenForms(Emitter &e, Value value, Type type) {
  if (getElementTypeOrSelf(value).isInteger(64) !=
      getElementTypeOrSelf(type).isInteger(64))
    value = tosa::CastOp::create(
        e, getLoweredType(type),
        castUnrealized(e, value, getLoweredType(value.getType())));
  return castUnrealized(e, value, type);
}

Value Lowering::raise(Value value) {
  if (std::optional<TensorData> data = getConstant(value))
    return ConstantOp::create(*this, data->toAttribute());
  if (!isEmpty(value))
    return castBetweenForms(*this, get(value), value.getType());
  // The other sizes of an empty tensor may be dynamic, but nothing holds them.
  return UnrealizedConversionCastOp::create(*this, value.getType(),
                                            ValueRange())
      .getResult(0);
}

void Lowering::adopt(Value value, Value copy) {
  if (findObstacle(value) || isEmpty(value))
    return;
  Type type = elementTypeOf(value);
  tensors[value] = {
      *this, castBetweenForms(*this, copy, getTensorType(shapeOf(value), type)),
      type};
}

//===----------------------------------------------------------------------===//
// The walk
//===----------------------------------------------------------------------===//

void Lowering::enter(Operation *op) {
  precision = exactOps.contains(op) ? Precision::Exact : Precision::Close;
}

bool Lowering::isLowered(Value value) const {
  return tensors.contains(value) || isEmpty(value) || getConstant(value);
}

/// Each use of a constant makes an op of its own.
bool Lowering::lowerKnownContents(Operation *op) {
  return isa<OnnxOpInterface, CheckOp>(op) &&
         llvm::all_of(op->getResults(), [&](Value result) {
           return isEmpty(result) || getConstant(result);
         });
}

/// Whether the op's rule would take the codes of small floats for numbers, or
/// give a narrow integer the range of a byte.
static bool mistakesBytes(Operation *op) {
  const OpSignature *signature = OpSignature::get(op);
  // A Pad's default fill is a number, and a scatter may reduce.
  if (isa<BitCastOp, CheckOp, IfOp, LoopOp, ScanOp>(op) ||
      (signature && signature->movesData &&
       !isa<PadOp, ScatterElementsOp, ScatterNDOp>(op)))
    return false;
  auto isSmall = [](Type type) {
    return isHeldInByte(getKnownElementType(type));
  };
  auto isCode = [&](Type type) {
    return isSmall(type) && isa<FloatType>(getKnownElementType(type));
  };
  return llvm::any_of(op->getOperandTypes(), isCode) ||
         llvm::any_of(op->getResultTypes(), [&](Type type) {
           return isa<CastOp>(op) ? isCode(type) : isSmall(type);
         });
}

LogicalResult Lowering::runRule(Operation *op,
                                function_ref<LogicalResult()> rule) {
  if (mistakesBytes(op))
    return refuse("TOSA can only move and cast elements that small");
  if (succeeded(rule()))
    return success();
  for (Value result : op->getResults()) {
    tensors.erase(result);
    unrounded.erase(result);
  }
  return failure();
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
    if (isLost(value))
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
      job.refusals.add("the input " + quoteName(getValueName(input)),
                       "it " + *obstacle);
      copies.map(input,
                 function.front().addArgument(input.getType(), input.getLoc()));
      continue;
    }
    Type type = elementTypeOf(input);
    Value argument = function.front().addArgument(
        getTensorType(shapeOf(input), type), input.getLoc());
    if (!isEmpty(input))
      tensors[input] = wrapTo({*this, argument, type}, input);
  }
}

/// Brings the element type and the default of an input or an output in line
/// with narrowed integers.
static Attribute narrowAttributes(Attribute given, Type actual, Emitter &e,
                                  Refusals &refusals) {
  NamedAttrList attributes(cast<DictionaryAttr>(given));
  auto wide = cast_if_present<TypeAttr>(attributes.get(lowered::kElementType));
  if (!wide || !wide.getValue().isInteger(64) ||
      !getElementTypeOrSelf(actual).isInteger(32))
    return given;
  Type type = e.narrow(wide.getValue());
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
    std::optional<std::string> obstacle = findObstacle(value);
    if (!obstacle && !isEmpty(value)) {
      results.push_back(get(value));
      continue;
    }
    if (!isLost(value))
      job.refusals.add(
          "the output " + quoteName(getValueName(value)),
          "it " + obstacle.value_or("is empty, and TOSA has no empty tensors"));
    results.push_back(getOriginalForm(value));
  }

  func::ReturnOp::create(*this, results);
  function->setType(getFunctionType(function->front().getArgumentTypes(),
                                    ValueRange(results).getTypes()));
  copyBoundary(graph, *function);
  auto narrowAll = [&](ArrayAttr all, TypeRange types) {
    SmallVector<Attribute> narrowed;
    for (auto [one, type] : llvm::zip_equal(all, types))
      narrowed.push_back(narrowAttributes(one, type, *this, job.refusals));
    return narrowed;
  };
  if (ArrayAttr all = function->getAllArgAttrs())
    function->setAllArgAttrs(narrowAll(all, function->getArgumentTypes()));
  if (ArrayAttr all = function->getAllResultAttrs())
    function->setAllResultAttrs(narrowAll(all, function->getResultTypes()));
  return function;
}
