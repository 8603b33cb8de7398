//===- Lowering.cpp - Lowers a function, op by op -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Conversion/ToLinalg/Lowering.h"

#include "Conversion/ToLinalg/ChannelsLast.h"
#include "Conversion/ToLinalg/LoopChecks.h"
#include "Conversion/ToLinalg/Safeguards.h"
#include "onnx-ir/Conversion/Backend.h"
#include "onnx-ir/Conversion/Boundary.h"
#include "onnx-ir/Dialect/OpSupport.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

Lowering::Lowering(LoweringJob &job, const DenseSet<Location> &statedCasts)
    : Emitter(job.graph.getLoc(), job.graph.getContext()),
      LoweringBase(job, *this), statedCasts(statedCasts), table(*this) {}

Type Lowering::elementTypeOf(Value value) {
  return getKnownElementType(value.getType());
}

LogicalResult Lowering::set(Value result, const Tensor &tensor) {
  if (result)
    pending.emplace_back(result, tensor);
  return success();
}

//===----------------------------------------------------------------------===//
// Ops that stay
//===----------------------------------------------------------------------===//

static Type dropFormulas(Type type) {
  return mapDims(type, [](Dim) { return Dim(); });
}

static Type getBoundaryType(Type type) {
  return findTypeObstacle(type) ? type : getLoweredType(type);
}

Value Lowering::raise(Value value) {
  Type type = value.getType();
  Value plain = castTo(get(value).value, getLoweredType(type));
  return castTo(castUnrealized(*this, plain, dropFormulas(type)), type);
}

void Lowering::adopt(Value value, Value copy) {
  Type type = value.getType();
  if (findTypeObstacle(type))
    return copies.map(value, copy);
  bool isInput = isa<BlockArgument>(value);
  if (!isInput)
    copy = castUnrealized(*this, castTo(copy, dropFormulas(type)),
                          getLoweredType(type));
  define(value, wrap(copy, elementTypeOf(value)), isInput);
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
  if (std::optional<TensorData> data = getConstant(result)) {
    defineResult(result, constant(*data, getValueName(result)));
    return true;
  }
  std::optional<Scalars> contents = computeContents(result);
  if (!contents)
    return false;
  ArrayRef<int64_t> shape = cast<ShapedType>(result.getType()).getShape();
  defineResult(result, fromElements(Scalars(shape.begin(), shape.end()),
                                    elementTypeOf(result), *contents));
  return true;
}

void Lowering::enter(Operation *op) { subject = describeNode(op) + ": "; }

LogicalResult Lowering::checkValues(Operation *op) {
  std::optional<std::string> obstacle = findTypeObstacle(op);
  return obstacle ? refuse(*obstacle) : success();
}

void Lowering::defineResult(Value result, const Tensor &tensor) {
  Type type = elementTypeOf(result);
  define(result, convert(tensor, type));
  if (type.isF16() && tensor.elementType.isF32())
    unrounded[result] =
        wrap(tensor.value, tensor.elementType, get(result).sizes);
}

LogicalResult Lowering::runRule(Operation *,
                                function_ref<LogicalResult()> rule) {
  size_t mark = table.mark();
  LogicalResult outcome = rule();
  auto results = std::exchange(pending, {});
  if (failed(outcome)) {
    table.rewind(mark);
    return failure();
  }
  for (auto &[result, tensor] : results)
    defineResult(result, tensor);
  return success();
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
  refuseBoundary(graph, job.refusals);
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
  keepChannelsLast(function);
  hoistLoopChecks(function);
  removeUnused(function);
  requireDoubles(function);
  truncateBeforeCasts(function);
  isolateCarriedTensors(function);
  separateTransposedImages(function);
  fuseWidenedWeights(function);
  materializeWidenedTables(function);
  removeUnused(function);
  return function;
}
