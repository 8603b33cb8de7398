//===- Lowering.cpp - What a rule works with ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToStablehlo/Lowering.h"
#include "onnx-ir/Conversion/Boundary.h"
#include "onnx-ir/Conversion/Interface.h"
#include "onnx-ir/Dialect/Names.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_stablehlo;

Lowering::Lowering(LoweringJob &job, bool padsToBounds)
    : Emitter(job.graph.getLoc(), job.graph.getContext()),
      LoweringBase(job, *this), padsToBounds(padsToBounds) {}

static Type dropFormulas(Type type) {
  return mapDims(type, [](Dim) { return Dim(); });
}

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

/// The integers of a value that is computed from sizes.
std::optional<Tensors> Lowering::computeContents(Value value) {
  const std::optional<Elements> &known = analysis.lookup(value).elements;
  if (!known || !typeOf(value).isInteger())
    return std::nullopt;
  Tensors contents;
  for (const Element &element : *known) {
    Dim formula = simplify(element.getInteger());
    if (!table.canCompute(formula) || isPadded(formula))
      return std::nullopt;
    contents.push_back(table.compute(formula));
  }
  return contents;
}

Tensors Lowering::getIntegers(Parameter list) {
  if (!list)
    return {};
  std::optional<TensorData> data = getConstant(list);
  if (data && data->getElementType().isInteger() &&
      data->size() <= 2 * kMaxRank)
    return llvm::to_vector_of<Tensor, 2>(data->getInts());
  if (Value operand = list.getOperand())
    if (std::optional<Tensors> contents = computeContents(operand))
      return *contents;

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

/// The facts may solve for a symbol that gets its value only later.
Dim Lowering::simplify(Dim formula) const {
  Dim simpler = facts->simplify(formula);
  return table.canCompute(simpler) ? simpler : formula;
}

std::optional<Shape> Lowering::findSizes(Value result) {
  // What the op did not say itself, later ops have taught and nothing checks.
  if (analysis.getLoss(result) != KnowledgeLoss::None)
    return std::nullopt;
  Shape sizes = *getShape(result.getType());
  for (Dim &size : sizes)
    if (size = simplify(size); !table.canCompute(size))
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

/// Checks each relation as soon as its symbols have values.
void Lowering::checkRelations() {
  llvm::erase_if(unchecked, [&](const DimRelation &relation) {
    if (!table.canCompute(relation.lhs) || !table.canCompute(relation.rhs))
      return false;
    table.check(relation, explainRelation(relation));
    return true;
  });
}

/// Holds a tensor's sizes to what the type of `value` claims of them, and lets
/// them give new symbols their values. A size of an input is read from it.
void Lowering::define(Value value, Tensor tensor, bool isInput) {
  Shape claims = *getShape(value.getType());
  if (claims.size() != tensor.sizes.size())
    return object("a value does not have its declared rank");
  bool hasBound = false;
  for (auto [axis, size, claim] : llvm::enumerate(tensor.sizes, claims)) {
    // The facts about an input hold only once they are checked.
    Dim formula = isInput ? claim : simplify(claim);
    bool isKnown = table.canCompute(formula);
    if (!isKnown || !table.canCompute(claim)) {
      table.bind(claim, valueOf(size));
      hasBound = true;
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
  if (hasBound && !isInput)
    checkRelations();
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
  if (!trips.empty() || !size.isSymbol() || table.canCompute(size) ||
      !(facts->simplify(size) == size))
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
void Lowering::returnLengths(func::FuncOp function,
                             SmallVectorImpl<Value> &results) {
  for (auto [index, type] : llvm::enumerate(graph.getResultTypes())) {
    Shape sizes = getShape(type).value_or(Shape());
    SmallVector<int64_t> places(sizes.size(), -1);
    for (auto [place, size] : llvm::zip_equal(places, sizes)) {
      if (!lengths.contains(size))
        continue;
      Value length = lengths[size].value;
      auto *known = llvm::find(results, length);
      place = known - results.begin();
      if (known != results.end())
        continue;
      results.push_back(length);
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

LogicalResult Lowering::set(Value result, const Tensor &tensor) {
  if (result)
    pending.emplace_back(result, convert(tensor, typeOf(result)));
  return success();
}

void Lowering::enter(Operation *op) { subject = describeNode(op) + ": "; }

bool Lowering::lowerKnownContents(Operation *op) {
  if (op->getNumResults() != 1 || op->getNumRegions() != 0 ||
      findTypeObstacle(op->getResult(0).getType()) ||
      hasSixBits(op->getResult(0).getType()))
    return false;
  Value result = op->getResult(0);
  if (std::optional<TensorData> data = getConstant(result))
    tensors[result] = constant(*data, getValueName(result));
  else if (std::optional<Tensors> contents = computeContents(result))
    tensors[result] =
        convert(reshape(vector(*contents), sizesOf(result)), typeOf(result));
  else
    return false;
  return true;
}

LogicalResult Lowering::checkValues(Operation *op) {
  if (std::optional<std::string> obstacle = findTypeObstacle(op))
    return refuse(*obstacle);
  if (llvm::any_of(op->getOperandTypes(), hasSixBits) ||
      llvm::any_of(op->getResultTypes(), hasSixBits))
    return refuse("XLA has no floats of 6 bits");
  return success();
}

LogicalResult Lowering::runRule(Operation *op,
                                function_ref<LogicalResult()> rule) {
  llvm::SaveAndRestore ownObjection(objection, {});
  llvm::SaveAndRestore ownResults(pending, {});
  llvm::SaveAndRestore ownPermission(isPaddingAllowed, false);
  size_t mark = table.mark();
  LogicalResult outcome = rule();
  checkPadding(op);
  for (auto &[result, tensor] : pending)
    if (succeeded(outcome) && objection.empty())
      define(result, tensor);
  if (succeeded(outcome) && objection.empty())
    return success();
  table.rewind(mark);
  return objection.empty() ? failure() : refuse(objection);
}

/// Checks the relations of `region`, which then simplify its arguments' sizes.
void Lowering::enterRegion(Region &region) {
  unchecked = getRelationsToCheck(region);
  checkRelations();
  for (Value argument : region.getArguments())
    if (isLowered(argument))
      define(argument, get(argument));
}

Tensors Lowering::lowerRegion(Region &region, ArrayRef<Tensor> arguments,
                              const Tensor &trip) {
  Block &block = region.front();
  OperandRange yielded = block.getTerminator()->getOperands();
  for (Operation &op : block)
    if (analysis.isContradictory(&op))
      object(describeNode(&op) + " in its subgraph cannot run");
  for (Value value : llvm::concat<Value>(ValueRange(block.getArguments()),
                                         ValueRange(yielded)))
    if (std::optional<StringRef> obstacle = findTypeObstacle(value.getType()))
      object("a value of its subgraph " + *obstacle);

  llvm::SaveAndRestore ownFacts(facts, &analysis.getFacts(&region));
  llvm::SaveAndRestore ownRelations(unchecked, {});
  llvm::SaveAndRestore keepSubject(subject);
  for (auto [argument, tensor] : llvm::zip(block.getArguments(), arguments))
    if (objection.empty())
      define(argument, convert(tensor, typeOf(argument)), /*isInput=*/true);
  if (!objection.empty())
    return Tensors(yielded.size(), materialize(0));
  Location loc = getLoc();
  enterRegion(region);
  trips.push_back(trip);
  lowerOps(block);
  trips.pop_back();
  setLoc(loc);
  if (llvm::any_of(yielded, [&](Value x) { return isPadded(x); }))
    object("its subgraph gives a padded value");
  return getAll(yielded);
}

OwningOpRef<func::FuncOp> Lowering::lowerFunction() {
  refuseBoundary(graph, job.refusals);
  auto function = func::FuncOp::create(
      graph.getLoc(), graph.getName(),
      getFunctionType(
          llvm::map_to_vector(graph.getArgumentTypes(), dropFormulas),
          llvm::map_to_vector(graph.getResultTypes(), dropFormulas)));
  copyBoundary(graph, function);
  setInsertionPointToEnd(function.addEntryBlock());

  DimFacts none;
  facts = &none;
  for (auto [input, argument] :
       llvm::zip(graph.getArguments(), function.getArguments())) {
    argument.setLoc(input.getLoc());
    setLoc(input.getLoc());
    subject = "the input " + quoteName(getValueName(input)) + ": ";
    adopt(input, argument);
  }
  subject.clear();
  facts = &analysis.getFacts(&graph.getBody());
  enterRegion(graph.getBody());
  lowerOps(graph.front());
  if (!objection.empty() && job.refusals.empty())
    job.refusals.add("the graph", objection);

  Operation *yield = graph.front().getTerminator();
  setLoc(yield->getLoc());
  SmallVector<Value> results;
  for (auto [value, type] :
       llvm::zip(yield->getOperands(), function.getResultTypes())) {
    Tensor x = get(value);
    if (x.value && x.value.getType() != type) {
      x = emit("convert", x, x.type(), x.sizes);
      x.value.setType(type);
    }
    results.push_back(x.value ? x.value : copies.lookup(value));
  }
  returnLengths(function, results);
  func::ReturnOp::create(*this, results);
  return function;
}
