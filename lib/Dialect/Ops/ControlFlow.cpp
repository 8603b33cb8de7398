//===- ControlFlow.cpp - Operators with regions ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/ControlFlow.h"

#include "Dialect/Ops/Joins.h"
#include "Dialect/Ops/Operands.h"
#include "Dialect/SsaNames.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Dialect/Ops/Sequence.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::onnx_ir;

//===----------------------------------------------------------------------===//
// Shared rules
//===----------------------------------------------------------------------===//

static LogicalResult verifyGraph(Region &region, StringRef name,
                                 size_t numArguments, size_t numYielded) {
  Operation *op = region.getParentOp();
  if (region.getNumArguments() != numArguments)
    return emitNodeError(op)
           << "the " << name << " must take " << numArguments
           << " values, but takes " << region.getNumArguments();
  auto yield = dyn_cast_if_present<YieldOp>(
      region.front().empty() ? nullptr : &region.front().back());
  if (!yield)
    return emitNodeError(op) << "the " << name << " must end in onnx_ir.yield";
  if (yield.getNumOperands() != numYielded)
    return emitNodeError(op)
           << "the " << name << " must yield " << numYielded
           << " values, but yields " << yield.getNumOperands();
  return success();
}

static void nameArguments(Region &body, OpAsmSetValueNameFn setName) {
  for (Value argument : body.getArguments())
    if (std::string name = getSsaName(argument); !name.empty())
      setName(argument, name);
}

static LogicalResult requireOneElement(Inference &in, Value value) {
  std::optional<Shape> shape = in.shape(value);
  if (shape && in.facts().isEqual(product(*shape), 1) == false)
    return in.error() << value << " must have one element";
  return success();
}

/// Types `result` as `count` values like `slice`, stacked along a new axis.
static LogicalResult setStacked(Inference &in, Value result, Type slice,
                                Dim count, int64_t axis) {
  in.setElementType(result, getKnownElementType(slice));
  std::optional<Shape> shape = getShape(slice);
  if (!shape)
    return success();
  FailureOr<int64_t> position = in.axis(axis, shape->size() + 1);
  if (failed(position))
    return failure();
  shape->insert(shape->begin() + *position, count);
  return in.setShape(result, *shape);
}

//===----------------------------------------------------------------------===//
// If
//===----------------------------------------------------------------------===//

LogicalResult IfOp::verify() {
  return failure(
      failed(verifyGraph(getThenBranch(), "then branch", 0, getNumResults())) ||
      failed(verifyGraph(getElseBranch(), "else branch", 0, getNumResults())));
}

LogicalResult IfOp::infer(Inference &in) {
  if (failed(requireOneElement(in, getCond())))
    return failure();
  Dim condition = in.dim(getCond());
  ValueInfos thens = in.inferRegion(getThenBranch(), {});
  ValueInfos elses = in.inferRegion(getElseBranch(), {});
  for (auto [result, ifTrue, ifFalse] :
       llvm::zip_equal(getOutputs(), thens, elses))
    (void)in.setInfo(result, condition == 1   ? ifTrue
                             : condition == 0 ? ifFalse
                                              : join(ifTrue, ifFalse));
  return success();
}

//===----------------------------------------------------------------------===//
// Loop
//===----------------------------------------------------------------------===//

void LoopOp::getAsmBlockArgumentNames(Region &body,
                                      OpAsmSetValueNameFn setName) {
  nameArguments(body, setName);
}

LogicalResult LoopOp::verify() {
  size_t numCarried = getVInitial().size();
  if (getNumResults() < numCarried)
    return emitNodeError(*this)
           << numCarried << " values are carried, but there are "
           << getNumResults() << " outputs";
  return verifyGraph(getBody(), "body", 2 + numCarried, 1 + getNumResults());
}

/// Whether the condition lets the first trip run.
static bool startsTrue(Inference &in, LoopOp loop) {
  return !loop.getCond() || in.dim(loop.getCond()) == 1;
}

/// The number of trips, where only the trip count ends the loop.
static Dim getNumTrips(Inference &in, LoopOp loop) {
  Block &body = loop.getBody().front();
  Value next = body.back().getOperand(0);
  while (auto identity = next.getDefiningOp<IdentityOp>())
    next = identity.getInput();
  bool staysTrue = next == body.getArgument(1) || in.dim(next) == 1;
  return startsTrue(in, loop) && staysTrue ? max(in.dim(loop.getM()), 0)
                                           : Dim();
}

/// How many tensors a trip adds to the sequence that is carried at `index`.
static Dim getGrowthPerTrip(LoopOp loop, size_t index) {
  Block &body = loop.getBody().front();
  int64_t growth = 0;
  Value sequence = body.back().getOperand(1 + index);
  while (sequence != body.getArgument(2 + index)) {
    Operation *op = sequence.getDefiningOp();
    if (!isa_and_present<IdentityOp, SequenceInsertOp, SequenceEraseOp>(op))
      return {};
    if (!isa<IdentityOp>(op))
      growth += isa<SequenceInsertOp>(op) ? 1 : -1;
    sequence = op->getOperand(0);
  }
  return growth;
}

/// Fills in those sizes of `type`, the tensor that is carried at `index`, to
/// which each trip adds a constant.
static Type addGrownSizes(Inference &in, LoopOp loop, size_t index, Type type) {
  Block &body = loop.getBody().front();
  std::optional<Shape> last = getShape(type),
                       first = in.shape(loop.getVInitial()[index]),
                       before = in.shape(body.getArgument(2 + index)),
                       after = in.shape(body.back().getOperand(1 + index));
  if (!last || !first || !before || !after ||
      !llvm::all_equal(
          {last->size(), first->size(), before->size(), after->size()}))
    return type;
  Dim trips = getNumTrips(in, loop);
  for (auto [axis, size] : llvm::enumerate(*last)) {
    Dim growth = (*after)[axis] - (*before)[axis];
    if (size.isUnknown() && growth.getConstant() >= 0)
      size = (*first)[axis] + growth * trips;
  }
  return getTensorType(*last, getElementTypeOrSelf(type));
}

/// The value that is carried at `index` when the loop ends. It has the type
/// `carried` before any trip, and `yielded` after one.
static ValueInfo getFinalValue(Inference &in, LoopOp loop, size_t index,
                               Type carried, Type yielded) {
  bool runs =
      startsTrue(in, loop) &&
      (!loop.getM() || in.facts().isLess(0, in.dim(loop.getM())) == true);
  ValueInfo result(carried);
  if (runs && !isa<UnknownType>(yielded))
    result.type = yielded;
  else if (isa<OptionalType>(carried) &&
           !isa<OptionalType, UnknownType>(yielded))
    result.type = cast<OptionalType>(carried).getElementType();
  result.type = addGrownSizes(in, loop, index, result.type);

  const ValueInfo &initial = in.info(loop.getVInitial()[index]);
  if (isa<SequenceType>(initial.type))
    result.length =
        initial.length + getGrowthPerTrip(loop, index) * getNumTrips(in, loop);
  return result;
}

/// The type of the trip's number or of the condition, which may be a scalar or
/// a vector. ONNX Runtime goes by the body's argument, and then by `given`.
static Type getCounterType(Inference &in, BlockArgument argument, Value given,
                           unsigned width) {
  Type element = IntegerType::get(argument.getContext(), width);
  std::optional<Shape> shape = getShape(argument.getType());
  if (!shape)
    shape = given ? in.shape(given) : Shape();
  if (!shape || shape->size() > 1)
    return UnrankedTensorType::get(element);
  return getTensorType(Shape(shape->size(), 1), element);
}

LogicalResult LoopOp::infer(Inference &in) {
  if (failed(requireOneElement(in, getM())) ||
      failed(requireOneElement(in, getCond())))
    return failure();

  ValueInfos arguments = {
      getCounterType(in, getBody().getArgument(0), {}, 64),
      getCounterType(in, getBody().getArgument(1), getCond(), 1)};
  for (Value initial : getVInitial())
    arguments.push_back(in.info(initial));
  size_t numCarried = getVInitial().size();
  ValueInfos yielded =
      inferToFixedPoint(in, getBody(), arguments, 1, 0, 1 + numCarried);
  for (size_t index : llvm::seq(numCarried))
    (void)in.setInfo(getResult(index),
                     getFinalValue(in, *this, index, arguments[2 + index].type,
                                   yielded[1 + index].type));
  if (getNumResults() == numCarried)
    return success();

  Dim trips = getNumTrips(in, *this);
  if (trips.isUnknown())
    trips = in.dataDependentSize(getResult(numCarried), 0);
  // With no trip, ONNX Runtime makes each dynamic size of a stacked value 0.
  bool runs = in.facts().isLess(0, trips) == true;
  for (size_t index : llvm::seq<size_t>(numCarried, getNumResults())) {
    Type slice = mapDims(yielded[1 + index].type,
                         [&](Dim size) { return runs ? size : Dim(); });
    if (failed(setStacked(in, getResult(index), slice, trips, 0)))
      return failure();
  }
  return success();
}

//===----------------------------------------------------------------------===//
// Scan
//===----------------------------------------------------------------------===//

void ScanOp::getAsmBlockArgumentNames(Region &body,
                                      OpAsmSetValueNameFn setName) {
  nameArguments(body, setName);
}

LogicalResult ScanOp::verify() {
  int64_t numInputs = getNumScanInputs();
  if (numInputs < 1 || numInputs > getNumOperands() ||
      getNumStates() > getNumResults())
    return emitNodeError(*this)
           << "num_scan_inputs is " << numInputs << ", with "
           << getNumOperands() << " inputs and " << getNumResults()
           << " outputs";

  int64_t numOutputs = getNumResults() - getNumStates();
  for (auto [name, list, count] :
       {std::tuple("scan_input_axes", getScanInputAxes(), numInputs),
        std::tuple("scan_input_directions", getScanInputDirections(),
                   numInputs),
        std::tuple("scan_output_axes", getScanOutputAxes(), numOutputs),
        std::tuple("scan_output_directions", getScanOutputDirections(),
                   numOutputs)})
    if (list && static_cast<int64_t>(list->size()) != count)
      return emitNodeError(*this) << name << " must have " << count
                                  << " entries, but has " << list->size();
  for (auto list : {getScanInputDirections(), getScanOutputDirections()})
    for (int64_t direction : list.value_or(ArrayRef<int64_t>()))
      if (direction != 0 && direction != 1)
        return emitNodeError(*this)
               << "a direction must be 0 or 1, but is " << direction;
  return verifyGraph(getBody(), "body", getNumOperands(), getNumResults());
}

LogicalResult ScanOp::infer(Inference &in) {
  size_t numStates = getNumStates();
  ValueInfos arguments;
  for (Value state : getOperands().take_front(numStates))
    arguments.push_back(in.info(state));

  Dim length;
  for (auto [index, input] :
       llvm::enumerate(getOperands().drop_front(numStates))) {
    ValueInfo &slice = arguments.emplace_back(in.type(input));
    std::optional<Shape> shape = in.shape(input);
    if (!shape)
      continue;
    FailureOr<int64_t> axis = in.axis(
        getScanInputAxes() ? (*getScanInputAxes())[index] : 0, shape->size());
    if (failed(axis))
      return failure();
    if (!in.unify(length, (*shape)[*axis]))
      return in.error() << "the scanned inputs must all have " << length
                        << " slices, but " << input << " has "
                        << (*shape)[*axis];
    shape->erase(shape->begin() + *axis);
    slice.type = getTensorType(*shape, getElementTypeOrSelf(slice.type));
  }

  ValueInfos yielded =
      inferToFixedPoint(in, getBody(), arguments, 0, 0, numStates);
  for (auto [result, state] :
       llvm::zip(getResults().take_front(numStates), arguments))
    (void)in.setInfo(result, state);
  for (auto [index, result] :
       llvm::enumerate(getResults().drop_front(numStates)))
    if (failed(setStacked(in, result, yielded[numStates + index].type, length,
                          getScanOutputAxes() ? (*getScanOutputAxes())[index]
                                              : 0)))
      return failure();
  return success();
}

void ScanOp::complete(Inference &in) {
  auto spellOut = [&](std::optional<ArrayRef<int64_t>> given,
                      ValueRange values) {
    SmallVector<int64_t> list(given.value_or(ArrayRef<int64_t>()));
    list.resize(values.size());
    for (auto [entry, value] : llvm::zip_equal(list, values))
      entry = countFromFront(in, value, entry);
    return DenseI64ArrayAttr::get(getContext(), list);
  };
  ValueRange inputs = getOperands().drop_front(getNumStates());
  setScanInputAxesAttr(spellOut(getScanInputAxes(), inputs));
  setScanInputDirectionsAttr(spellOut(getScanInputDirections(), inputs));
  ValueRange outputs = getResults().drop_front(getNumStates());
  if (outputs.empty())
    return;
  setScanOutputAxesAttr(spellOut(getScanOutputAxes(), outputs));
  setScanOutputDirectionsAttr(spellOut(getScanOutputDirections(), outputs));
}

//===----------------------------------------------------------------------===//
// SequenceMap
//===----------------------------------------------------------------------===//

void SequenceMapOp::getAsmBlockArgumentNames(Region &body,
                                             OpAsmSetValueNameFn setName) {
  nameArguments(body, setName);
}

LogicalResult SequenceMapOp::verify() {
  return verifyGraph(getBody(), "body", getNumOperands(), getNumResults());
}

LogicalResult SequenceMapOp::infer(Inference &in) {
  ValueInfos arguments;
  Dim length;
  for (Value input : getOperands()) {
    auto sequence = dyn_cast<SequenceType>(in.type(input));
    arguments.push_back(sequence ? sequence.getElementType() : in.info(input));
    if (sequence && !in.unify(length, in.info(input).length))
      return in.error() << "the sequences must all hold " << length
                        << " values, but " << input << " holds "
                        << in.info(input).length;
  }
  ValueInfos yielded = in.inferRegion(getBody(), arguments);
  for (auto [result, item] : llvm::zip_equal(getResults(), yielded)) {
    if (!isa<TensorType, UnknownType>(item.type))
      return in.error() << "the body must yield tensors, but yields "
                        << item.type;
    ValueInfo sequence(SequenceType::get(item.type));
    sequence.length = length;
    (void)in.setInfo(result, sequence);
  }
  return success();
}
