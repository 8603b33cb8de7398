//===- Lowering.cpp - What a rule works with ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToStablehlo/Lowering.h"
#include "onnx-ir/Conversion/Interface.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_stablehlo;

static bool hasSixBits(Type type) {
  return isa_and_present<Float6E2M3FNType, Float6E3M2FNType>(
      getKnownElementType(type));
}

//===----------------------------------------------------------------------===//
// Operands
//===----------------------------------------------------------------------===//

Tensor Lowering::get(Parameter parameter) {
  if (parameter.getAttribute())
    if (std::optional<TensorData> data = getConstant(parameter))
      return constant(*data);
  return tensors.lookup(parameter.getOperand());
}

Tensors Lowering::getAll(ValueRange operands) {
  return llvm::map_to_vector<2>(operands, [&](Value x) { return get(x); });
}

Tensor Lowering::getScalar(Parameter parameter) {
  Tensor x = get(parameter);
  if (x.isNull())
    return x;
  require(valueOf(product(x.sizes)) == 1, "a scalar must have one element");
  return reshape(x, {});
}

Tensors Lowering::getIntegers(Parameter list) {
  if (!list)
    return {};
  std::optional<TensorData> data = getConstant(list);
  if (data && data->getElementType().isInteger() &&
      data->size() <= 2 * kMaxRank)
    return llvm::to_vector_of<Tensor, 2>(data->getInts());
  if (Value operand = list.getOperand())
    if (auto contents = computeContents(operand))
      return Tensors(ArrayRef(*contents));

  Tensor x = get(list);
  int64_t count = product(x.sizes).getConstant().value_or(INT64_MAX);
  if (x.isNull() || count > 2 * kMaxRank) {
    object("the length of '" + list.getName() + "' is not known");
    return {};
  }
  x = reshape(convert(x, getI64Type()), Dim(count));
  Tensors integers;
  for (int64_t position : llvm::seq(count))
    integers.push_back(reshape(slice(x, 0, position, 1), {}));
  return integers;
}

Tensor Lowering::getInteger(Parameter parameter) {
  if (!parameter)
    return {};
  Tensors integers = getIntegers(parameter);
  require(integers.size() == 1, "a scalar must have one element");
  return integers.empty() ? 0 : integers.front();
}

Tensor Lowering::resolveAxis(const Tensor &axis, int64_t rank) {
  require((axis >= -rank) & (axis < rank), "an axis is out of range");
  return select(axis < 0, axis + rank, axis);
}

//===----------------------------------------------------------------------===//
// Sizes
//===----------------------------------------------------------------------===//

std::optional<Shape> Lowering::findSizes(Value result) {
  Shape sizes = sizesOf(result);
  // What the op did not say itself, later ops have taught and nothing checks.
  if (analysis.getLoss(result) != KnowledgeLoss::None ||
      llvm::any_of(sizes, std::mem_fn(&Dim::isUnknown)))
    return std::nullopt;
  return sizes;
}

Shape Lowering::sizesOf(Value result) {
  Shape sizes = *getShape(result.getType());
  for (Dim &size : sizes)
    size = table.canCompute(simplify(size)) ? simplify(size) : Dim();
  return sizes;
}

bool Lowering::areSame(ArrayRef<Dim> lhs, ArrayRef<Dim> rhs) {
  return llvm::equal(lhs, rhs, [&](Dim x, Dim y) {
    return simplify(x) == simplify(y) ||
           (table.canCompute(x) && table.canCompute(y) &&
            valueOf(x).isSameAs(valueOf(y)));
  });
}

bool Lowering::hasDeclaredRank(Value value, const Tensor &tensor) {
  bool holds = cast<ShapedType>(value.getType()).getRank() == tensor.rank();
  if (!holds)
    object("a value does not have its declared rank");
  return holds;
}

void Lowering::define(Value value, Tensor tensor, bool isInput) {
  if (!hasDeclaredRank(value, tensor))
    return;
  Shape claims = *getShape(value.getType());
  SmallVector<Dim> bound;
  for (auto [axis, size, claim] : llvm::enumerate(tensor.sizes, claims)) {
    Dim formula = isInput ? claim : simplify(claim);
    bool isKnown = table.canCompute(formula);
    if (!isKnown || !table.canCompute(claim)) {
      table.bind(claim, valueOf(size));
      bound.push_back(claim);
    }
    if (isKnown && !areSame(size, formula))
      require(valueOf(size) == valueOf(formula),
              "axis " + Twine(axis) + " must have the size " + formula.str());
    if (!size.isConstant() && !claim.isUnknown())
      size = isKnown ? formula : claim;
  }
  if (tensor.value.getType() != getTensorType(tensor.sizes, tensor.type()))
    tensor = emit("convert", tensor, tensor.type(), tensor.sizes);
  tensors[value] = tensor;
  checkRelationsOn(bound);
}

//===----------------------------------------------------------------------===//
// Padding
//===----------------------------------------------------------------------===//

bool Lowering::isPadded(Dim size) const {
  bool found = false;
  if (!lengths.empty())
    size.walkSymbols([&](Dim symbol) { found |= lengths.contains(symbol); });
  return found;
}

bool Lowering::isPadded(Value value, std::optional<int64_t> axis) const {
  Shape sizes = getShape(value.getType()).value_or(Shape());
  return llvm::any_of(axis ? ArrayRef(sizes[*axis]) : ArrayRef(sizes),
                      [&](Dim size) { return isPadded(size); });
}

LogicalResult Lowering::notePadding(Value result, int64_t axis,
                                    const Tensor &length) {
  Dim size = (*getShape(result.getType()))[axis];
  if (!padsToBounds)
    return refuse("its size depends on data, and 'pad-to-bounds' is not set");
  if (!getTrips().empty() || !size.isSymbol() || table.canCompute(size) ||
      !(getFacts().simplify(size) == size))
    return refuse("its size depends on data, and cannot be padded here");
  lengths[size] = length;
  return success();
}

void Lowering::checkPadding(Operation *op) {
  if (llvm::none_of(op->getOperands(), [&](Value x) { return isPadded(x); }))
    return;
  for (Type type : op->getResultTypes())
    for (Dim size : getShape(type).value_or(Shape()))
      isPaddingAllowed &= !isPadded(size) || size.isSymbol();
  if (!isPaddingAllowed)
    object("the padding of an operand would change its result");
}

/// Appends the true sizes to the results. Each padded result lists, for each
/// axis, the number of the result that has its size, or -1.
void Lowering::returnLengths(func::FuncOp function) {
  auto results =
      cast<func::ReturnOp>(function.front().back()).getOperandsMutable();
  for (auto [index, type] : llvm::enumerate(graph.getResultTypes())) {
    Shape sizes = getShape(type).value_or(Shape());
    SmallVector<int64_t> places(sizes.size(), -1);
    for (auto [place, size] : llvm::zip_equal(places, sizes)) {
      if (!lengths.contains(size))
        continue;
      Value length = lengths[size].value;
      OperandRange known = results;
      place = llvm::find(known, length) - known.begin();
      if (place != llvm::size(known))
        continue;
      results.append(length);
      (void)function.insertResult(
          place, length.getType(),
          getDictionaryAttr(
              {{lowered::kName, getStringAttr(size.getSymbolName())},
               {lowered::kElementType, TypeAttr::get(getI64Type())}}));
    }
    if (llvm::any_of(places, [](int64_t place) { return place >= 0; }))
      function.setResultAttr(index, "onnx.lengths",
                             getDenseI64ArrayAttr(places));
  }
}

//===----------------------------------------------------------------------===//
// Ops
//===----------------------------------------------------------------------===//

Value Lowering::raise(Value value) {
  return castUnrealized(*this, get(value).value, value.getType());
}

void Lowering::adopt(Value value, Value copy) {
  Type type = value.getType();
  if (findTypeObstacle(type))
    return copies.map(value, copy);
  Tensor x(*this, castUnrealized(*this, copy, dropFormulas(type)),
           *getShape(type));
  if (product(x.sizes).getConstant().value_or(INT64_MAX) <= kMaxElements &&
      getConstants(x.sizes))
    x.stage = Stage::Host;
  for (auto [axis, size] : llvm::enumerate(x.sizes))
    if (!size.isConstant())
      size = formulaOf(readSize(x, static_cast<int64_t>(axis)));
  define(value, x, /*isInput=*/true);
}

bool Lowering::lowerKnownContents(Operation *op) {
  return llvm::none_of(op->getResultTypes(), hasSixBits) &&
         DynamicLowering::lowerKnownContents(op);
}

LogicalResult Lowering::checkValues(Operation *op) {
  if (llvm::any_of(op->getOperandTypes(), hasSixBits) ||
      llvm::any_of(op->getResultTypes(), hasSixBits))
    return refuse("XLA has no floats of 6 bits");
  return DynamicLowering::checkValues(op);
}

LogicalResult Lowering::runRule(Operation *op,
                                function_ref<LogicalResult()> rule) {
  llvm::SaveAndRestore ownObjection(objection, {});
  llvm::SaveAndRestore ownPermission(isPaddingAllowed, false);
  size_t mark = table.mark();
  LogicalResult outcome = DynamicLowering::runRule(op, [&] {
    bool hasSucceeded = succeeded(rule());
    checkPadding(op);
    return success(hasSucceeded && objection.empty());
  });
  if (objection.empty())
    return outcome;
  table.rewind(mark);
  return refuse(objection);
}

Tensors Lowering::lowerRegion(Region &region, ArrayRef<Tensor> arguments,
                              const Tensor &trip) {
  OperandRange yielded = region.front().back().getOperands();
  for (Operation &op : region.front())
    if (analysis.isContradictory(&op))
      object(describeNode(&op) + " in its subgraph cannot run");
  if (std::optional<std::string> obstacle = findRegionObstacle(region))
    object(*obstacle);
  Tensors converted;
  for (auto [argument, x] : llvm::zip(region.getArguments(), arguments))
    if (objection.empty() && hasDeclaredRank(argument, x))
      converted.push_back(convert(x, elementTypeOf(argument)));
  if (!objection.empty())
    return Tensors(yielded.size(), materialize(0));
  lowerSubgraph(region, converted, trip);
  if (llvm::any_of(yielded, [&](Value x) { return isPadded(x); }))
    object("its subgraph gives a padded value");
  return getAll(yielded);
}

OwningOpRef<func::FuncOp> Lowering::lowerFunction() {
  OwningOpRef<func::FuncOp> function =
      lowerGraph(dropFormulas, [&](const Tensor &x, Type type) {
        if (x.value.getType() == type)
          return x.value;
        Value converted = emit("convert", x, x.type(), x.sizes).value;
        converted.setType(type);
        return converted;
      });
  if (!objection.empty() && job.refusals.empty())
    job.refusals.add("the graph", objection);
  returnLengths(*function);
  return function;
}
