//===- Recurrent.cpp - Recurrent layers as Scans --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// One Scan runs both directions of a layer. So a state keeps ONNX's shape,
// directions x batch x hidden, and a product has a matrix for each direction.

#include "onnx-ir/Dialect/Ops/Recurrent.h"
#include "Transforms/Decompose/Decompose.h"
#include "onnx-ir/Dialect/Ops/Activation.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/ControlFlow.h"
#include "onnx-ir/Dialect/Ops/Logic.h"
#include "onnx-ir/Dialect/Ops/Math.h"

using namespace mlir;
using namespace mlir::onnx_ir;

using Exprs = SmallVector<Expr, 3>;

static Expr clamp(Expr x, double low, double high) {
  return x.apply<ClipOp>({x.scalar(low), x.scalar(high)});
}

//===----------------------------------------------------------------------===//
// Activations
//===----------------------------------------------------------------------===//

using Function = std::function<Expr(Expr)>;

template <typename OpT>
static Function asFunction(SmallVector<Setting, 2> config = {}) {
  return [config](Expr x) { return x.apply<OpT>({}, config); };
}

/// Takes the parameters that `kind` has from the fronts of the lists.
static Function takeActivation(Activation kind, ArrayRef<float> &alphas,
                               ArrayRef<float> &betas) {
  auto take = [](ArrayRef<float> &list, float standard) {
    return list.empty() ? standard : list.consume_front();
  };
  switch (kind) {
  case Activation::Relu:
    return asFunction<ReluOp>();
  case Activation::Tanh:
    return asFunction<TanhOp>();
  case Activation::Sigmoid:
    return asFunction<SigmoidOp>();
  case Activation::Softsign:
    return asFunction<SoftsignOp>();
  case Activation::Softplus:
    return asFunction<SoftplusOp>();
  case Activation::LeakyRelu:
    return asFunction<LeakyReluOp>({{"alpha", take(alphas, 0.01F)}});
  case Activation::Elu:
    return asFunction<EluOp>({{"alpha", take(alphas, 1)}});
  case Activation::HardSigmoid:
    return asFunction<HardSigmoidOp>(
        {{"alpha", take(alphas, 0.2F)}, {"beta", take(betas, 0.5F)}});
  case Activation::Affine:
    return [alpha = take(alphas, 1), beta = take(betas, 0)](Expr x) {
      return x * alpha + beta;
    };
  case Activation::ScaledTanh:
    return [alpha = take(alphas, 1), beta = take(betas, 1)](Expr x) {
      return tanh(x * beta) * alpha;
    };
  case Activation::ThresholdedRelu:
    // Unlike the operator of that name, it keeps `alpha` itself.
    return [alpha = take(alphas, 1)](Expr x) { return where(x < alpha, 0, x); };
  case Activation::Clip:
  case Activation::HardSwish:
    break;
  }
  llvm_unreachable("the verifier rejects any other activation");
}

/// Applies one function to each of two directions.
static Function bySide(const Function &forward, const Function &backward) {
  return [=](Expr x) {
    Value middle = x.getReplacement().integers(1);
    Expr first = forward(x.slice(0, {}, middle));
    return first.concat(backward(x.slice(0, middle, {})), 0);
  };
}

/// The functions of a cell, or none unless the config lists them all.
template <typename OpT>
static SmallVector<Function> getActivations(OpT op, size_t count,
                                            size_t sides) {
  ArrayAttr kinds = op.getActivationsAttr();
  if (!kinds || kinds.size() < count * sides)
    return {};
  ArrayRef<float> alphas = op.getActivationAlpha().value_or(ArrayRef<float>());
  ArrayRef<float> betas = op.getActivationBeta().value_or(ArrayRef<float>());
  bool hasParameters = !alphas.empty() || !betas.empty();
  SmallVector<Function> functions;
  for (Activation kind : kinds.getAsValueRange<ActivationAttr, Activation>())
    functions.push_back(takeActivation(kind, alphas, betas));
  for (size_t i : llvm::seq(count))
    if (sides == 2 && (hasParameters || kinds[i] != kinds[count + i]))
      functions[i] = bySide(functions[i], functions[count + i]);
  functions.truncate(count);
  return functions;
}

//===----------------------------------------------------------------------===//
// One step
//===----------------------------------------------------------------------===//

namespace {
/// The weights and the bias of some gates, as a function of rows.
struct Linear {
  Expr operator()(Expr rows) const {
    Expr sums = matmul(rows, weights);
    return bias ? sums + bias : sums;
  }

  Expr weights, bias;
};

/// What all steps share.
struct Cell {
  /// The part of the last axis that belongs to `count` gates.
  Expr getGate(Expr all, int gate, int count = 1) const {
    Expr start = hidden * gate;
    return all.slice(-1, start, hidden * (gate + count));
  }
  Linear getRecurrence(int gate, int count) const {
    Expr weights = getGate(recurrence.weights, gate, count);
    return {weights,
            recurrence.bias ? getGate(recurrence.bias, gate, count) : Expr()};
  }
  Expr activate(size_t function, Expr x) const {
    return activations[function](clip ? clamp(x, -*clip, *clip) : x);
  }

  Expr hidden;
  Linear recurrence;
  Expr peepholes;
  SmallVector<Function> activations;
  std::optional<float> clip;
};
} // namespace

/// Takes what the input adds to the gates, and gives the next states. What a
/// layer builds before it gives its step stays outside the loop.
using Step = std::function<Exprs(Expr input, ArrayRef<Expr> states)>;

static Step getStep(RNNOp, const Cell &cell) {
  return [&](Expr input, ArrayRef<Expr> states) {
    return Exprs{cell.activate(0, input + cell.recurrence(states[0]))};
  };
}

static Step getStep(GRUOp op, const Cell &cell) {
  enum Gate : uint8_t { Update, Reset, Hidden };
  // Unless the reset comes first, one product serves all gates.
  bool resetsFirst = !op.getLinearBeforeReset();
  Linear early = resetsFirst ? cell.getRecurrence(Update, 2) : cell.recurrence;
  Linear late = resetsFirst ? cell.getRecurrence(Hidden, 1) : Linear();
  return [=, &cell](Expr input, ArrayRef<Expr> states) {
    Expr h = states[0], sums = early(h);
    auto open = [&](Gate gate) {
      Expr own = cell.getGate(input, gate);
      return cell.activate(0, own + cell.getGate(sums, gate));
    };
    Expr update = open(Update), reset = open(Reset);
    Expr kept =
        resetsFirst ? late(reset * h) : cell.getGate(sums, Hidden) * reset;
    Expr fresh = cell.activate(1, cell.getGate(input, Hidden) + kept);
    Expr renewed = (h.scalar(1) - update) * fresh;
    return Exprs{renewed + update * h};
  };
}

static Step getStep(LSTMOp op, const Cell &cell) {
  enum Gate : uint8_t { Input, Output, Forget, Content };
  bool couplesGates = op.getInputForget();
  return [=, &cell](Expr input, ArrayRef<Expr> states) {
    Expr sums = input + cell.recurrence(states[0]), c = states[1];
    auto open = [&](Gate gate) {
      Expr sum = cell.getGate(sums, gate);
      if (cell.peepholes)
        sum = sum + cell.getGate(cell.peepholes, gate) * c;
      return cell.activate(0, sum);
    };
    Expr admitted = open(Input);
    Expr kept = (couplesGates ? c.scalar(1) - admitted : open(Forget)) * c;
    c = kept + admitted * cell.activate(1, cell.getGate(sums, Content));
    // As in ONNX Runtime, `clip` bounds the gates and not the cell.
    Expr shown = open(Output);
    return Exprs{shown * cell.activations[2](c), c};
  };
}

//===----------------------------------------------------------------------===//
// The layer
//===----------------------------------------------------------------------===//

/// Takes a tensor of steps x directions x batch x units, or one that serves all
/// directions, and reverses the steps of those that run backwards.
static Expr orient(Expr x, Direction direction) {
  if (direction == Direction::Forward)
    return x;
  Replacement &r = x.getReplacement();
  Value last = r.integers(-1);
  Expr reversed = x.slice(0, last, r.integers(INT64_MIN), -1);
  if (direction == Direction::Reverse)
    return reversed;
  Expr sides = x.wrap(r.integers({0, 1})).unsqueeze({1, 2});
  return where(equal(sides, 0), x, reversed);
}

/// Gives an argument of a Scan's body the type of `model`, without its first
/// axis if it is a slice, so that what is built on it is inferred at once.
static Expr typeLike(Value argument, Expr model, bool isSlice) {
  if (std::optional<Shape> shape = model.getReplacement().in.shape(model))
    argument.setType(getTensorType(ArrayRef(*shape).drop_front(isSlice),
                                   model.elementType()));
  return model.wrap(argument);
}

/// Gives the last states, and then, if it `stacks`, the first state of each
/// step. A sample keeps its states at the `times` beyond its length. Both are
/// null where all samples are whole.
static Exprs sweep(const Step &step, ArrayRef<Expr> initial, Expr inputs,
                   Expr times, Expr lengths, bool stacks) {
  size_t numStates = initial.size();
  SmallVector<Value> operands(initial.begin(), initial.end());
  operands.push_back(inputs);
  if (times)
    operands.push_back(times);

  auto body = [&](GraphBuilder &, ValueRange arguments) {
    Exprs given;
    for (auto [i, argument, operand] : llvm::enumerate(arguments, operands))
      given.push_back(typeLike(argument, inputs.wrap(operand), i >= numStates));
    Exprs next = step(given[numStates], given);
    if (times) {
      Expr isRunning = given.back() < lengths;
      for (auto [state, old] : llvm::zip(next, given))
        state = where(isRunning, state, old);
    }
    Outputs yielded(next.begin(), next.end());
    if (stacks)
      yielded.push_back(next.front());
    return yielded;
  };
  ValueRange results = buildWithBody(
      inputs.getReplacement(), ScanOp::getOperationName(), operands,
      {{"num_scan_inputs", operands.size() - numStates}}, numStates + stacks,
      body);
  return llvm::map_to_vector<3>(
      results, [&](Value result) { return inputs.wrap(result); });
}

/// What the input adds to the gates of each step. One product serves all steps.
static Expr project(Expr x, const Linear &projection, Direction direction) {
  Expr steps = orient(x.unsqueeze(1), direction).swapAxes(0, 1);
  Expr sums = projection(steps.joinAxes(1));
  Expr outer = steps.sizes({0, 1, 2});
  return sums.reshape({outer, sums.size(2)}).swapAxes(0, 1);
}

/// The lengths of the samples as a column, checked; null for none.
static Expr getLengths(Expr lengths, Expr steps) {
  if (!lengths)
    return lengths;
  Expr wide = lengths.to(steps.elementType());
  Expr isNotNegative = wide > -1;
  return lengths
      .requiring(isNotNegative.apply<AndOp>(wide < steps + 1),
                 "an entry of sequence_lens is out of range")
      .unsqueeze(1);
}

/// Gives Y, and the last value of each state.
template <typename OpT>
static Outputs recur(OpT op, Expr x, int gates, size_t numFunctions,
                     ArrayRef<Value> initial, Value peepholes = {}) {
  Replacement &r = x.getReplacement();
  Direction direction = op.getDirection();
  int64_t sides = direction == Direction::Bidirectional ? 2 : 1;
  // The axis of the steps in X, and of the directions in a state.
  int64_t outer = op.getLayout();
  x = x.widened().swapAxes(0, outer);

  auto getMatrices = [&](Value weights) {
    return x.wrap(weights).widened().swapAxes(1, 2);
  };
  auto getRows = [&](Value lists) {
    return lists ? x.wrap(lists).widened().unsqueeze(1) : Expr();
  };
  Cell cell = {x.wrap(op.getR()).size(2),
               {getMatrices(op.getR()), {}},
               getRows(peepholes),
               getActivations(op, numFunctions, sides),
               op.getClip()};
  if (cell.activations.empty())
    return r.refuse("its activations are not spelled out");
  Linear projection = {getMatrices(op.getW()), {}};
  if (Expr biases = getRows(op.getB())) {
    projection.bias = cell.getGate(biases, 0, gates);
    cell.recurrence.bias = cell.getGate(biases, gates, gates);
  }

  Expr batch = x.size(1);
  Expr sizes = x.wrap(r.integers(sides)).concat({batch, cell.hidden}, 0);
  Exprs states;
  for (Value state : initial)
    states.push_back(state ? x.wrap(state).widened().swapAxes(0, outer)
                           : sizes.filled(0, x.elementType()));

  Expr steps = x.size(0);
  Expr lengths = getLengths(x.wrap(op.getSequenceLens()), steps), times;
  if (lengths)
    times = steps.iota().to(lengths.elementType()).unsqueeze({1, 2, 3});
  Expr inputs = project(x, projection, direction);
  Step step = getStep(op, cell);
  bool stacks = op.getY() && !op.getY().use_empty();
  states = sweep(step, states, inputs, times ? orient(times, direction) : times,
                 lengths, stacks);

  // Y is zeros after a sample's end. As in ONNX Runtime, so are the last states
  // of a sample of length 0.
  auto mask = [&](Expr state, Expr time) {
    Expr isRunning = time < lengths;
    return where(isRunning, state, state.scalar(0));
  };
  // A scalar stands for a Y that has no use.
  Outputs outputs = {x.scalar(0)};
  if (stacks) {
    Expr y = orient(states.pop_back_val(), direction);
    y = lengths ? mask(y, times) : y;
    outputs[0] = outer ? y.transpose({2, 0, 1, 3}) : y;
  }
  for (Expr last : states)
    outputs.push_back(
        (lengths ? mask(last, times.scalar(0)) : last).swapAxes(0, outer));
  return outputs;
}

static Outputs rnn(RNNOp op, Expr x) {
  return recur(op, x, /*gates=*/1, /*numFunctions=*/1, {op.getInitialH()});
}

static Outputs gru(GRUOp op, Expr x) {
  return recur(op, x, /*gates=*/3, /*numFunctions=*/2, {op.getInitialH()});
}

static Outputs lstm(LSTMOp op, Expr x) {
  return recur(op, x, /*gates=*/4, /*numFunctions=*/3,
               {op.getInitialH(), op.getInitialC()}, op.getP());
}

void to_core::populateRecurrentPatterns(RewritePatternSet &patterns) {
  addDecomposition<gru, Needs::TypesAndRanks>(patterns);
  addDecomposition<lstm, Needs::TypesAndRanks>(patterns);
  addDecomposition<rnn, Needs::TypesAndRanks>(patterns);
}
