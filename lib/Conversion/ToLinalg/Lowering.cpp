//===- Lowering.cpp - Lowers a function, op by op -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToLinalg/Lowering.h"

#include "Conversion/Common/Boundary.h"
#include "Conversion/Common/Functions.h"
#include "Conversion/ToLinalg/Safeguards.h"
#include "onnx-ir/Dialect/OpSupport.h"

#include "mlir/Transforms/RegionUtils.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

Lowering::Lowering(func::FuncOp graph, ShapeAnalysis &analysis,
                   const llvm::StringSet<> &kept,
                   const DenseSet<Location> &statedCasts, Refusals &refusals)
    : Emitter(graph.getLoc(), graph.getContext()), graph(graph),
      analysis(analysis), kept(kept), statedCasts(statedCasts),
      refusals(refusals), table(*this) {}

Type Lowering::elementTypeOf(Value value) {
  return getKnownElementType(value.getType());
}

LogicalResult Lowering::set(Value result, const Tensor &tensor) {
  if (result)
    pending.emplace_back(result, tensor);
  return success();
}

LogicalResult Lowering::refuse(const Twine &why) {
  reason = why.str();
  return failure();
}

//===----------------------------------------------------------------------===//
// Ops that stay
//===----------------------------------------------------------------------===//

/// Nothing defines the symbols once the function is lowered.
static Type dropFormulas(Type type) {
  return mapDims(type, [](Dim) { return Dim(); });
}

static Type getBoundaryType(Type type) {
  return findTypeObstacle(type) ? dropFormulas(type) : getLoweredType(type);
}

static Value changeSign(Emitter &e, Value value, Type type) {
  if (value.getType() == type)
    return value;
  return UnrealizedConversionCastOp::create(e, type, value).getResult(0);
}

Value Lowering::getOriginalForm(Value value) {
  Tensor tensor = get(value);
  if (!tensor)
    return copies.lookup(value);
  return changeSign(*this,
                    castTo(tensor.value, getLoweredType(value.getType())),
                    dropFormulas(value.getType()));
}

void Lowering::adopt(Value value, Value copy) {
  if (findTypeObstacle(value.getType()))
    return copies.map(value, copy);
  Value lowered = changeSign(*this, copy, getLoweredType(value.getType()));
  define(value, wrap(lowered, elementTypeOf(value)),
         /*isInput=*/isa<BlockArgument>(value));
}

void Lowering::copyOp(Operation *op) {
  SetVector<Value> used(llvm::from_range, op->getOperands());
  getUsedValuesDefinedAbove(op->getRegions(), used);
  IRMapping mapping;
  for (Value value : used)
    mapping.map(value, getOriginalForm(value));
  Operation *copy = clone(*op, mapping);
  for (auto [result, copied] :
       llvm::zip(op->getResults(), copy->getResults())) {
    copied.setType(dropFormulas(result.getType()));
    adopt(result, copied);
  }
}

//===----------------------------------------------------------------------===//
// Ops that are lowered
//===----------------------------------------------------------------------===//

/// Constants, and what is computed from sizes, need no kernel.
bool Lowering::lowerKnownContents(Operation *op) {
  if (op->getNumResults() != 1 || op->getNumRegions() != 0 ||
      findTypeObstacle(op->getResult(0).getType()))
    return false;
  Value result = op->getResult(0);
  if (std::optional<TensorData> data = getConstant(result))
    return succeeded(set(result, constant(*data, getValueName(result))));
  std::optional<Scalars> contents = computeContents(result);
  if (!contents)
    return false;
  ArrayRef<int64_t> shape = cast<ShapedType>(result.getType()).getShape();
  return succeeded(set(result, fromElements(Scalars(shape.begin(), shape.end()),
                                            elementTypeOf(result), *contents)));
}

LogicalResult Lowering::lowerOp(Operation *op) {
  if (lowerKnownContents(op))
    return success();
  const Rules::Rule *rule = Rules::get().find(op->getName().getStringRef());
  std::optional<std::string> obstacle = findTypeObstacle(op);
  if (obstacle && (rule || isa<OnnxOpInterface>(op)))
    return refuse(*obstacle);
  return rule ? (*rule)(op, *this) : refuse(explainMissingRule(op));
}

void Lowering::defineResult(Value result, const Tensor &tensor) {
  Type type = elementTypeOf(result);
  define(result, convert(tensor, type));
  if (type.isF16() && tensor.elementType.isF32())
    unrounded[result] =
        wrap(tensor.value, tensor.elementType, get(result).sizes);
}

void Lowering::lowerOps(Block &block) {
  Block *target = getInsertionBlock();
  for (Operation &op : block.without_terminator()) {
    setLoc(op.getLoc());
    subject = describeNode(&op) + ": ";
    if (kept.contains(op.getName().stripDialect())) {
      copyOp(&op);
      continue;
    }

    Operation *last = target->empty() ? nullptr : &target->back();
    size_t mark = table.mark();
    LogicalResult outcome = lowerOp(&op);
    auto results = std::exchange(pending, {});
    if (succeeded(outcome)) {
      for (auto &[result, tensor] : results)
        defineResult(result, tensor);
      continue;
    }

    refusals.add(&op, reason);
    table.rewind(mark);
    setInsertionPointToEnd(target);
    while (!target->empty() && &target->back() != last)
      target->back().erase();
    copyOp(&op);
  }
}

FailureOr<Tensors>
Lowering::lowerRegion(Region &region, ArrayRef<Tensor> arguments, Scalar trip) {
  Block &block = region.front();
  OperandRange yielded = block.getTerminator()->getOperands();
  for (Operation &op : block) {
    if (!analysis.isContradictory(&op))
      continue;
    require(false, describeNode(&op) + " cannot run on these operands");
    return Tensors(yielded.size());
  }
  for (Value value : llvm::concat<Value>(ValueRange(block.getArguments()),
                                         ValueRange(yielded)))
    if (std::optional<StringRef> obstacle = findTypeObstacle(value.getType()))
      return refuse("a value of its subgraph " + *obstacle);

  Scope inner(analysis.getFacts(&region));
  llvm::SaveAndRestore enterScope(scope, &inner);
  llvm::SaveAndRestore keepSubject(subject);
  llvm::SaveAndRestore keepPending(pending, {});
  Location loc = getLoc();
  size_t mark = table.mark();
  for (auto [argument, tensor] :
       llvm::zip_equal(block.getArguments(), arguments))
    define(argument, tensor, /*isInput=*/true);
  checkRelationsOf(region);
  trips.push_back(trip);
  lowerOps(block);
  trips.pop_back();
  table.rewind(mark);
  setLoc(loc);
  return get(yielded);
}

OwningOpRef<func::FuncOp> Lowering::lowerFunction() {
  refuseBoundary(graph, refusals);
  auto lowerTypes = [](TypeRange types) {
    return llvm::map_to_vector(types, getBoundaryType);
  };
  auto function =
      func::FuncOp::create(graph.getLoc(), graph.getName(),
                           getFunctionType(lowerTypes(graph.getArgumentTypes()),
                                           lowerTypes(graph.getResultTypes())));
  copyBoundary(graph, function);
  setInsertionPointToEnd(function.addEntryBlock());

  Scope outermost(analysis.getFacts(&graph.getBody()));
  llvm::SaveAndRestore enterScope(scope, &outermost);
  for (auto [input, argument] :
       llvm::zip(graph.getArguments(), function.getArguments())) {
    argument.setLoc(input.getLoc());
    setLoc(input.getLoc());
    subject = "the input " + quoteName(getValueName(input)) + ": ";
    adopt(input, argument);
  }
  subject.clear();
  checkRelationsOf(graph.getBody());
  lowerOps(graph.front());

  Operation *yield = graph.front().getTerminator();
  setLoc(yield->getLoc());
  SmallVector<Value> results;
  for (auto [value, type] :
       llvm::zip(yield->getOperands(), function.getResultTypes()))
    results.push_back(get(value) ? castTo(get(value).value, type)
                                 : copies.lookup(value));
  func::ReturnOp::create(*this, results);
  removeUnused(function);
  requireDoubles(function);
  truncateBeforeCasts(function);
  isolateCarriedTensors(function);
  materializeWidenedTables(function);
  removeUnused(function);
  return function;
}
