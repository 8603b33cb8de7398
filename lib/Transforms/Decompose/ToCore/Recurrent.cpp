//===- Recurrent.cpp - Recurrent layers as Scans --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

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

template <typename OpT>
static SmallVector<Function> getActivations(OpT op) {
  ArrayRef<float> alphas = op.getActivationAlpha().value_or(ArrayRef<float>());
  ArrayRef<float> betas = op.getActivationBeta().value_or(ArrayRef<float>());
  SmallVector<Function> functions;
  if (ArrayAttr kinds = op.getActivationsAttr())
    for (Activation kind : kinds.getAsValueRange<ActivationAttr, Activation>())
      functions.push_back(takeActivation(kind, alphas, betas));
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

/// What the steps of one direction share.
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
  ArrayRef<Function> activations;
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
// One direction
//===----------------------------------------------------------------------===//

/// Gives an argument of a Scan's body the type of `model`, without the first
/// `skipped` axes, so that what is built on it is inferred at once.
static Expr typeLike(Value argument, Expr model, size_t skipped) {
  if (std::optional<Shape> shape = model.getReplacement().in.shape(model))
    argument.setType(getTensorType(ArrayRef(*shape).drop_front(skipped),
                                   model.elementType()));
  return model.wrap(argument);
}

namespace {
/// When the samples end, if they differ in that. The members are then not null.
struct Schedule {
  /// Gives `x`, but zeros for a sample that has ended by `time`.
  Expr mask(Expr x, Expr time) const {
    Expr isRunning = time < lengths;
    return where(isRunning, x, x.scalar(0));
  }

  /// The number of each step, and a column with each sample's length.
  Expr times, lengths;
};
} // namespace

/// Gives the last states, and then, if it is wanted, the first state of each
/// step. A sample that has ended keeps its states.
static Exprs sweep(const Step &step, Expr inputs, ArrayRef<Expr> initial,
                   const Schedule &schedule, bool isReversed, bool stacks) {
  SmallVector<Value> operands(initial.begin(), initial.end());
  operands.push_back(inputs);
  if (schedule.times)
    operands.push_back(schedule.times);
  size_t numStates = initial.size(), numScanned = operands.size() - numStates;

  auto body = [&](GraphBuilder &, ValueRange arguments) {
    Exprs given;
    for (auto [i, argument, operand] : llvm::enumerate(arguments, operands))
      given.push_back(typeLike(argument, inputs.wrap(operand), i >= numStates));
    Exprs next = step(given[numStates], given);
    if (schedule.times) {
      Expr isRunning = given.back() < schedule.lengths;
      for (auto [state, old] : llvm::zip(next, given))
        state = where(isRunning, state, old);
    }
    Outputs yielded(next.begin(), next.end());
    if (stacks)
      yielded.push_back(next.front());
    return yielded;
  };
  SmallVector<Setting> config = {
      {"num_scan_inputs", numScanned},
      {"scan_input_directions", SmallVector<int64_t>(numScanned, isReversed)}};
  if (stacks)
    config.emplace_back("scan_output_directions", isReversed);
  return llvm::map_to_vector<3>(
      buildWithBody(inputs.getReplacement(), ScanOp::getOperationName(),
                    operands, config, numStates + stacks, body),
      [&](Value result) { return inputs.wrap(result); });
}

/// The part of an operand that belongs to one direction; null for none.
static Expr takeSide(Expr operand, int64_t axis, int64_t side) {
  if (!operand)
    return operand;
  Replacement &r = operand.getReplacement();
  if (!(operand.dim(axis) == 1)) {
    Value start = r.integers(side);
    operand = operand.slice(axis, start, r.integers(side + 1));
  }
  return operand.squeeze(axis).widened();
}

//===----------------------------------------------------------------------===//
// The layer
//===----------------------------------------------------------------------===//

static Schedule getSchedule(Expr lengths, Expr steps) {
  if (!lengths)
    return {};
  Expr wide = lengths.to(steps.elementType());
  Expr isPositive = wide > -1;
  lengths = lengths.requiring(isPositive.apply<AndOp>(wide < steps + 1),
                              "an entry of sequence_lens is out of range");
  return {steps.iota().to(lengths.elementType()), lengths.unsqueeze(1)};
}

/// Gives Y, and the last value of each state.
template <typename OpT>
static Outputs recur(OpT op, Expr x, int gates, size_t numFunctions,
                     ArrayRef<Value> initial, Value peepholes = {}) {
  Replacement &r = x.getReplacement();
  int64_t sides = op.getDirection() == Direction::Bidirectional ? 2 : 1;
  SmallVector<Function> activations = getActivations(op);
  if (activations.size() < sides * numFunctions)
    return r.refuse("its activations are not spelled out");
  // The axis of the steps in X, and of the directions in a state.
  int64_t outer = op.getLayout();
  x = x.widened().swapAxes(0, outer);
  Expr hidden = x.wrap(op.getR()).size(2);
  Schedule schedule = getSchedule(x.wrap(op.getSequenceLens()), x.size(0));

  bool stacks = op.getY() && !op.getY().use_empty();
  Outputs histories;
  SmallVector<Outputs, 2> lastStates(initial.size());
  for (int64_t side : llvm::seq(sides)) {
    auto take = [&](Value operand, int64_t axis = 0) {
      return takeSide(x.wrap(operand), axis, side);
    };
    Cell cell = {hidden,
                 {take(op.getR()).transpose({1, 0}), {}},
                 take(peepholes),
                 ArrayRef(activations).slice(side * numFunctions, numFunctions),
                 op.getClip()};
    Linear projection = {take(op.getW()).transpose({1, 0}), {}};
    if (Expr biases = take(op.getB())) {
      projection.bias = cell.getGate(biases, 0, gates);
      cell.recurrence.bias = cell.getGate(biases, gates, gates);
    }
    Exprs states;
    for (Value state : initial)
      states.push_back(
          state ? take(state, outer)
                : x.size(1).concat(hidden, 0).filled(0, x.elementType()));

    // One product serves the inputs of all steps.
    Expr inputs = projection(x);
    states =
        sweep(getStep(op, cell), inputs, states, schedule,
              side == 1 || op.getDirection() == Direction::Reverse, stacks);
    for (auto [all, state] : llvm::zip(lastStates, states))
      all.push_back(state.unsqueeze(0));
    if (stacks)
      histories.push_back(states.back().unsqueeze(1));
  }

  auto join = [&](ArrayRef<Value> all, int64_t axis) {
    return x.wrap(all.front()).concat(all.drop_front(), axis);
  };
  // A scalar stands for a Y that has no use.
  Outputs outputs = {x.scalar(0)};
  if (stacks) {
    Expr y = join(histories, 1);
    if (schedule.times)
      y = schedule.mask(y, schedule.times.unsqueeze({1, 2, 3}));
    outputs[0] = outer ? y.transpose({2, 0, 1, 3}) : y;
  }
  for (const Outputs &all : lastStates) {
    Expr last = join(all, 0);
    // As in ONNX Runtime, a sequence of length 0 ends in zeros.
    if (schedule.times)
      last = schedule.mask(last, schedule.times.scalar(0));
    outputs.push_back(last.swapAxes(0, outer));
  }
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
