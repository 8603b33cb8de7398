//===- ControlFlow.cpp - Branches and loops -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/ControlFlow.h"

#include "Conversion/ToLinalg/Movement.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

/// The static sizes of `value`, with a null for each other.
static Scalars getKnownSizes(Value value) {
  Scalars sizes;
  for (int64_t size : cast<ShapedType>(value.getType()).getShape())
    sizes.push_back(ShapedType::isStatic(size) ? Scalar(size) : Scalar());
  return sizes;
}

namespace {
/// What is known of a tensor before the subgraph that gives it has run.
struct Expectation {
  explicit Expectation(Value value)
      : sizes(getKnownSizes(value)),
        elementType(Lowering::elementTypeOf(value)) {}

  RankedTensorType getType(Emitter &e) const {
    return e.getTensorType(sizes, elementType);
  }
  /// A tensor that is never read. Each unknown size is 0.
  Tensor makeBlank(Emitter &e) const;
  /// Checks `tensor`, which is null after a certain failure. The result has the
  /// expected type.
  Tensor check(Emitter &e, const Tensor &tensor) const;

  /// A null is unknown.
  Scalars sizes;
  Type elementType;
};
} // namespace

Tensor Expectation::makeBlank(Emitter &e) const {
  Scalars blank = sizes;
  for (Scalar &size : blank)
    size = size.isNull() ? 0 : size;
  return e.wrap(e.castTo(e.empty(blank, elementType).value, getType(e)),
                elementType);
}

Tensor Expectation::check(Emitter &e, const Tensor &tensor) const {
  constexpr StringLiteral kMessage = "a value does not have its declared type";
  if (!tensor)
    return makeBlank(e);
  if (tensor.sizes.size() != sizes.size() ||
      tensor.elementType != elementType) {
    e.require(false, kMessage);
    return makeBlank(e);
  }
  for (auto [found, expected] : llvm::zip_equal(tensor.sizes, sizes))
    if (!expected.isNull())
      e.require(found == expected, kMessage);
  return e.wrap(e.castTo(tensor.value, getType(e)), elementType);
}

//===----------------------------------------------------------------------===//
// If
//===----------------------------------------------------------------------===//

static LogicalResult lowerIf(IfOp op, Lowering &l) {
  SmallVector<Type> types;
  for (Value output : op.getOutputs())
    types.push_back(Expectation(output).getType(l));
  Scalar condition = l.element(op.getCond(), l.getI1Type());
  auto branch = scf::IfOp::create(l, types, condition.getValue(),
                                  /*addThenBlock=*/true, /*addElseBlock=*/true);
  for (auto [from, to] :
       llvm::zip_equal(op->getRegions(), branch->getRegions())) {
    OpBuilder::InsertionGuard guard(l);
    l.setInsertionPointToEnd(&to.front());
    FailureOr<Tensors> yielded = l.lowerRegion(from, {});
    if (failed(yielded))
      return failure();
    SmallVector<Value> values;
    for (auto [output, tensor] : llvm::zip_equal(op.getOutputs(), *yielded))
      values.push_back(Expectation(output).check(l, tensor).value);
    scf::YieldOp::create(l, values);
  }
  for (auto [output, value] :
       llvm::zip_equal(op.getOutputs(), branch.getResults()))
    (void)l.set(output, l.wrap(value, l.elementTypeOf(output)));
  return success();
}

//===----------------------------------------------------------------------===//
// What Loop and Scan share
//===----------------------------------------------------------------------===//

namespace {
/// What a trip gives.
struct Trip {
  Scalar goesOn;
  /// The values to carry, and then the items to stack.
  Tensors values;
  /// The carried values as the body took them, with the sizes of its formulas.
  Tensors taken;
};

/// Builds a loop that carries tensors and stacks others along a new first axis.
///
/// The tensors of its `State` are the carried ones and then the stacks. Their
/// sizes may change from trip to trip, so they are read anew for each use.
class Repetition {
public:
  /// Takes the trip's number, the condition and the carried values.
  using Body = function_ref<Trip(Scalar, Scalar, ArrayRef<Tensor>)>;

  Repetition(Emitter &e, Body body) : e(e), body(body) {}

  void carry(const Expectation &expected, const Tensor &first);
  void stack(const Expectation &item) { items.push_back(item); }

  /// Each gives the carried values and then the stacks. A null `limit` is none.
  Tensors runFor(Scalar trips);
  Tensors runWhile(Scalar condition, Scalar limit);

private:
  Tensors reread(ArrayRef<Tensor> tensors);
  Trip runTrip(Scalar number, Scalar condition, const State &state);
  Tensor store(const Tensor &item, const Tensor &stack, Scalar position);
  Scalar goesOn(const State &state, Scalar limit);
  State fillStacks(State state, Scalar limit);
  State growStacks(State state, Scalar limit);

  Emitter &e;
  Body body;
  SmallVector<Expectation> carried, items;
  Tensors initial;
};
} // namespace

void Repetition::carry(const Expectation &expected, const Tensor &first) {
  carried.push_back(expected);
  initial.push_back(expected.check(e, first));
}

Tensors Repetition::reread(ArrayRef<Tensor> tensors) {
  Tensors fresh;
  for (const Tensor &tensor : tensors)
    fresh.push_back(e.wrap(tensor.value, tensor.elementType));
  return fresh;
}

static bool haveSameSizes(const Tensor &first, const Tensor &second) {
  return llvm::equal(first.sizes, second.sizes, std::mem_fn(&Scalar::isSameAs));
}

Trip Repetition::runTrip(Scalar number, Scalar condition, const State &state) {
  Trip trip = body(number, condition,
                   reread(ArrayRef(state.tensors).take_front(carried.size())));
  for (auto [i, value] : llvm::enumerate(trip.values)) {
    bool isCarried = i < carried.size();
    bool keepsSizes = isCarried && value && haveSameSizes(value, trip.taken[i]);
    value =
        (isCarried ? carried[i] : items[i - carried.size()]).check(e, value);
    if (keepsSizes)
      value.sizes = state.tensors[i].sizes;
  }
  return trip;
}

Tensor Repetition::store(const Tensor &item, const Tensor &stack,
                         Scalar position) {
  Scalars sizes = item.sizes, offsets(stack.rank(), 0);
  sizes.insert(sizes.begin(), 1);
  offsets.front() = position;
  return e.insertSlice(e.reshape(item, sizes), stack, offsets);
}

/// What is known of a stack of `count` such items.
static Expectation getStack(Expectation item, Scalar count) {
  item.sizes.insert(item.sizes.begin(), count);
  return item;
}

Tensors Repetition::runFor(Scalar trips) {
  State state = {{}, initial};
  for (const Expectation &item : items) {
    if (llvm::any_of(item.sizes, std::mem_fn(&Scalar::isNull)))
      return runWhile(true, trips);
    Expectation stack = getStack(item, trips);
    requireValidSizes(e, stack.sizes);
    state.tensors.push_back(stack.makeBlank(e));
  }
  state = e.forLoop(0, trips, state, [&](Scalar number, const State &before) {
    Tensors after = runTrip(number, true, before).values;
    for (size_t i : llvm::seq(carried.size(), after.size()))
      after[i] = store(after[i], before.tensors[i], number);
    return State{{}, after};
  });
  return reread(state.tensors);
}

/// The scalars of a `while` loop are the number of trips and the condition.
Scalar Repetition::goesOn(const State &state, Scalar limit) {
  Scalar condition = state.scalars[1];
  return limit.isNull() ? condition : condition & (state.scalars[0] < limit);
}

/// Runs trips until one's items find the stacks full, or the loop ends. Appends
/// the last trip's items to the state.
State Repetition::fillStacks(State state, Scalar limit) {
  size_t first = carried.size();
  Tensors stacks = reread(ArrayRef(state.tensors).drop_front(first));
  for (const Expectation &item : items)
    state.tensors.push_back(item.makeBlank(e));
  Scalar capacity = stacks.empty() ? INT64_MAX : stacks[0].sizes.front();

  auto condition = [&](const State &now) {
    Scalar hasRoom = now.scalars[0] <= capacity;
    return hasRoom & goesOn(now, limit);
  };
  return e.whileLoop(state, condition, [&](const State &before) {
    Scalar number = before.scalars[0], isFirst = number == 0;
    Trip trip = runTrip(number, before.scalars[1], before);
    State after = {{number + 1, trip.goesOn}, before.tensors};
    std::copy_n(trip.values.begin(), first, after.tensors.begin());
    for (auto [i, stack] : llvm::enumerate(stacks)) {
      const Tensor &item = trip.values[first + i];
      for (auto [size, earlier] :
           llvm::zip_equal(item.sizes, llvm::drop_begin(stack.sizes)))
        e.require(isFirst | (size == earlier),
                  "the values to stack must all have one shape");
      Tensor &into = after.tensors[first + i];
      into.sizes = stack.sizes;
      auto put = [&] { return State{{}, {store(item, into, number)}}; };
      into = e.ifThen(number < capacity, put, {{}, {into}}).tensors.front();
      after.tensors[first + stacks.size() + i] = item;
    }
    return after;
  });
}

/// Moves each stack, and the last trip's item, into one of twice the length, or
/// of the exact length where the loop has ended.
State Repetition::growStacks(State state, Scalar limit) {
  Scalar count = state.scalars[0];
  Scalar capacity = select(goesOn(state, limit), 2 * count, count);
  Tensors all = reread(state.tensors);
  state.tensors = Tensors(ArrayRef(all).drop_back(items.size()));
  for (size_t i : llvm::seq(carried.size(), state.tensors.size())) {
    const Tensor &item = all[i + items.size()];
    Scalars sizes = item.sizes;
    sizes.insert(sizes.begin(), capacity);
    Tensor earlier = sliceAxis(e, all[i], 0, 0, count - 1);
    Tensor grown = e.insertSlice(earlier, e.empty(sizes, item.elementType),
                                 Scalars(sizes.size(), 0));
    state.tensors[i] = store(item, grown, count - 1);
  }
  return state;
}

/// Bufferization copies, in each trip, a tensor that a loop may replace. So an
/// inner loop fills the stacks in place, and only an outer one grows them.
Tensors Repetition::runWhile(Scalar condition, Scalar limit) {
  State state = {{0, e.convert(condition, e.getI1Type())}, initial};
  if (items.empty())
    return reread(fillStacks(state, limit).tensors);
  for (const Expectation &item : items)
    state.tensors.push_back(getStack(item, {}).makeBlank(e));
  state = e.whileLoop(
      state, [&](const State &now) { return goesOn(now, limit); },
      [&](const State &now) {
        return growStacks(fillStacks(now, limit), limit);
      });
  return reread(state.tensors);
}

/// The loop that is built round a body needs the types of its arguments.
static LogicalResult checkArguments(Lowering &l, Region &body) {
  for (Type type : body.getArgumentTypes())
    if (std::optional<StringRef> obstacle = findTypeObstacle(type))
      return l.refuse("a value of its subgraph " + *obstacle);
  return success();
}

static LogicalResult setResults(Lowering &l, Operation *op,
                                ArrayRef<Tensor> tensors) {
  for (auto [result, tensor] : llvm::zip_equal(op->getResults(), tensors))
    (void)l.set(result, Expectation(result).check(l, tensor));
  return success();
}

/// The items that are stacked along `axis` of `result`.
static FailureOr<Expectation> getItem(Lowering &l, Value result, int64_t axis) {
  if (axis < 0 || axis >= rankOf(result))
    return l.refuse("an output is declared with too few axes");
  Expectation item(result);
  item.sizes = l.sizesOf(result);
  item.sizes.erase(item.sizes.begin() + axis);
  return item;
}

//===----------------------------------------------------------------------===//
// Loop
//===----------------------------------------------------------------------===//

/// Whether a trip that runs never ends the loop.
static bool keepsGoing(LoopOp op, Lowering &l) {
  Block &body = op.getBody().front();
  Value next = body.back().getOperand(0);
  std::optional<SmallVector<int64_t>> constant = l.getInts(next);
  return next == body.getArgument(1) ||
         (constant && constant->size() == 1 && constant->front() != 0);
}

static Scalar readCondition(Emitter &e, const Tensor &tensor) {
  bool isBoolean = tensor && tensor.elementType.isInteger(1);
  e.require(isBoolean ? product(tensor.sizes) == 1 : false,
            "the condition must be one boolean");
  return isBoolean ? e.extract(tensor, Scalars(tensor.rank(), 0)) : false;
}

static LogicalResult lowerLoop(LoopOp op, Lowering &l) {
  Region &region = op.getBody();
  bool isLowered = true;
  auto body = [&](Scalar number, Scalar condition, ArrayRef<Tensor> carried) {
    Tensors arguments;
    for (auto [argument, scalar] :
         llvm::zip(region.getArguments(), Scalars{number, condition}))
      arguments.push_back(l.fromElements(Scalars(rankOf(argument), 1),
                                         l.elementTypeOf(argument), scalar));
    llvm::append_range(arguments, carried);
    FailureOr<Tensors> yielded = l.lowerRegion(region, arguments, number);
    isLowered = succeeded(yielded);
    Tensors values = yielded.value_or(Tensors(1 + op->getNumResults()));
    Tensor next = values.front();
    values.erase(values.begin());
    return Trip{readCondition(l, next), values,
                l.get(region.getArguments().drop_front(2))};
  };

  if (failed(checkArguments(l, region)))
    return failure();
  Repetition loop(l, body);
  for (auto [argument, first] :
       llvm::zip_equal(region.getArguments().drop_front(2), op.getVInitial()))
    loop.carry(Expectation(argument), l.get(first));
  for (Value result : op->getResults().drop_front(op.getVInitial().size())) {
    FailureOr<Expectation> item = getItem(l, result, 0);
    if (failed(item))
      return failure();
    loop.stack(*item);
  }

  Scalar limit = l.index(op.getM());
  Scalar starts = op.getCond() ? l.element(op.getCond(), l.getI1Type()) : true;
  Tensors results = op.getM() && keepsGoing(op, l)
                        ? loop.runFor(select(starts, max(limit, 0), 0))
                        : loop.runWhile(starts, limit);
  return isLowered ? setResults(l, op, results) : failure();
}

//===----------------------------------------------------------------------===//
// Scan
//===----------------------------------------------------------------------===//

static int64_t getEntry(std::optional<ArrayRef<int64_t>> list, size_t index) {
  return list ? (*list)[index] : 0;
}

/// Gives a stack the direction and the axis that a Scan asks for.
static Tensor arrange(Emitter &e, Tensor stack, bool isReversed, int64_t axis) {
  if (isReversed)
    stack = e.generate(stack.sizes, [&](ArrayRef<Scalar> at) {
      Scalars source(at);
      source.front() = stack.sizes.front() - 1 - at.front();
      return e.extract(stack, source);
    });
  auto order = llvm::to_vector(llvm::seq<int64_t>(1, stack.rank()));
  order.insert(order.begin() + axis, 0);
  return e.transpose(stack, order);
}

static LogicalResult lowerScan(ScanOp op, Lowering &l) {
  size_t numStates = op.getNumStates();
  Tensors inputs = l.get(op.getOperands().drop_front(numStates));
  Scalar length = inputs[0].sizes[getEntry(op.getScanInputAxes(), 0)];
  for (auto [i, input] : llvm::enumerate(inputs))
    l.require(input.sizes[getEntry(op.getScanInputAxes(), i)] == length,
              "the scanned inputs must have one length");

  bool isLowered = true;
  auto body = [&](Scalar number, Scalar, ArrayRef<Tensor> states) {
    Tensors arguments(states);
    for (auto [i, input] : llvm::enumerate(inputs)) {
      bool isReversed = getEntry(op.getScanInputDirections(), i) == 1;
      arguments.push_back(takeSlice(l, input,
                                    getEntry(op.getScanInputAxes(), i),
                                    isReversed ? length - 1 - number : number));
    }
    FailureOr<Tensors> yielded = l.lowerRegion(op.getBody(), arguments, number);
    isLowered = succeeded(yielded);
    return Trip{true, yielded.value_or(Tensors(op->getNumResults())),
                l.get(op.getBody().getArguments())};
  };

  if (failed(checkArguments(l, op.getBody())))
    return failure();
  Repetition loop(l, body);
  for (size_t i : llvm::seq(numStates))
    loop.carry(Expectation(op.getBody().getArgument(i)),
               l.get(op.getOperand(i)));
  for (auto [i, result] :
       llvm::enumerate(op->getResults().drop_front(numStates))) {
    FailureOr<Expectation> item =
        getItem(l, result, getEntry(op.getScanOutputAxes(), i));
    if (failed(item))
      return failure();
    loop.stack(*item);
  }

  Tensors results = loop.runFor(length);
  for (auto [i, stack] : llvm::enumerate(llvm::drop_begin(results, numStates)))
    stack = arrange(l, stack, getEntry(op.getScanOutputDirections(), i) == 1,
                    getEntry(op.getScanOutputAxes(), i));
  return isLowered ? setResults(l, op, results) : failure();
}

namespace mlir::onnx_ir::to_linalg {
void populateControlFlowRules(Rules &rules) {
  rules.add(lowerIf);
  rules.add(lowerLoop);
  rules.add(lowerScan);
}
} // namespace mlir::onnx_ir::to_linalg
