//===- Recurrent.cpp - Recurrent layers -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Recurrent.h"

#include "Conversion/ToTosa/Loops.h"
#include "onnx-ir/Conversion/ToTosa/Lowering.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

using Function = std::function<Tensor(Tensor)>;

/// Takes the parameters that `kind` has from the fronts of the lists.
static Function takeActivation(Activation kind, ArrayRef<float> &alphas,
                               ArrayRef<float> &betas) {
  auto take = [](ArrayRef<float> &list, float standard) -> double {
    return list.empty() ? standard : list.consume_front();
  };
  switch (kind) {
  case Activation::Relu:
    return [](Tensor x) { return maximum(x, 0); };
  case Activation::Tanh:
    return [](Tensor x) { return apply<tosa::TanhOp>(x); };
  case Activation::Sigmoid:
    return [](Tensor x) { return apply<tosa::SigmoidOp>(x); };
  case Activation::Affine:
    return [a = take(alphas, 1), b = take(betas, 0)](Tensor x) {
      return x * a + b;
    };
  case Activation::LeakyRelu:
    return
        [a = take(alphas, 0.01F)](Tensor x) { return where(x < 0, x * a, x); };
  case Activation::ThresholdedRelu:
    return [a = take(alphas, 1)](Tensor x) { return where(x < a, 0, x); };
  case Activation::ScaledTanh:
    return [a = take(alphas, 1), b = take(betas, 1)](Tensor x) {
      return apply<tosa::TanhOp>(x * b) * a;
    };
  case Activation::HardSigmoid:
    return [a = take(alphas, 0.2F), b = take(betas, 0.5F)](Tensor x) {
      return clamp(x * a + b, 0, 1);
    };
  case Activation::Elu:
    return [a = take(alphas, 1)](Tensor x) {
      return where(x < 0, (apply<tosa::ExpOp>(x) - 1) * a, x);
    };
  case Activation::Softsign:
    return [](Tensor x) { return x / (abs(x) + 1); };
  case Activation::Softplus:
    return [](Tensor x) {
      Tensor tail = apply<tosa::LogOp>(apply<tosa::ExpOp>(-abs(x)) + 1);
      return maximum(x, 0) + tail;
    };
  case Activation::Clip:
  case Activation::HardSwish:
    break;
  }
  llvm_unreachable("the verifier rejects any other activation");
}

namespace {
/// What the steps of one direction share. States are 1 x batch x hidden.
struct Cell {
  /// The part of the last axis that belongs to some gates.
  Tensor getGate(Tensor all, int64_t gate, int64_t count = 1) const {
    return all.slice(all.rank() - 1, gate * hidden, count * hidden);
  }
  /// What a state adds to `count` gates, with their bias.
  Tensor recur(Tensor state, int64_t gate, int64_t count) const {
    Tensor sums = matmul(state, getGate(recurrence, gate, count));
    return bias ? sums + getGate(bias, gate, count) : sums;
  }
  Tensor activate(size_t function, Tensor x) const {
    return activations[function](clip ? clamp(x, -*clip, *clip) : x);
  }

  int64_t hidden = 0;
  Tensor recurrence, bias, peepholes;
  SmallVector<Function, 3> activations;
  std::optional<float> clip;
};
} // namespace

/// Each takes what the input adds to the gates, and gives the next states.
static Tensors step(RNNOp, const Cell &cell, Tensor input,
                    ArrayRef<Tensor> states) {
  return {cell.activate(0, input + cell.recur(states[0], 0, 1))};
}

static Tensors step(GRUOp op, const Cell &cell, Tensor input,
                    ArrayRef<Tensor> states) {
  Tensor h = states[0];
  Tensor gates =
      cell.activate(0, cell.getGate(input, 0, 2) + cell.recur(h, 0, 2));
  Tensor update = cell.getGate(gates, 0), reset = cell.getGate(gates, 1);
  Tensor kept = op.getLinearBeforeReset() ? cell.recur(h, 2, 1) * reset
                                          : cell.recur(h * reset, 2, 1);
  Tensor fresh = cell.activate(1, cell.getGate(input, 2) + kept);
  return {(h.scalar(1) - update) * fresh + update * h};
}

static Tensors step(LSTMOp op, const Cell &cell, Tensor input,
                    ArrayRef<Tensor> states) {
  enum Gate : uint8_t { Input, Output, Forget, Content };
  Tensor sums = input + cell.recur(states[0], 0, 4), c = states[1];
  auto open = [&](Gate gate, Tensor memory) {
    Tensor sum = cell.getGate(sums, gate);
    if (cell.peepholes)
      sum = sum + cell.getGate(cell.peepholes, gate) * memory;
    return cell.activate(0, sum);
  };
  Tensor admitted = open(Input, c);
  Tensor kept = op.getInputForget() ? c.scalar(1) - admitted : open(Forget, c);
  Tensor content = cell.activate(1, cell.getGate(sums, Content));
  c = kept * c + admitted * content;
  // As in ONNX Runtime, `clip` bounds the gates and not the cell.
  return {open(Output, c) * cell.activations[2](c), c};
}

using Step = function_ref<Tensors(Tensor input, ArrayRef<Tensor> states)>;

/// Runs one direction. Gives the last states, and then the first of them at
/// all times. `lengths` may be null.
static Tensors sweep(Tensor inputs, Tensors states, Tensor lengths,
                     bool isReversed, Step next) {
  Emitter &e = inputs.getEmitter();
  int64_t steps = inputs.dim(0);
  Tensor zero = states[0].scalar(0);
  auto whileRunning = [&](Tensor time, Tensor running, Tensor ended) {
    return lengths ? where(time < lengths, running, ended) : running;
  };
  states.push_back(
      e.splat({steps, states[0].dim(1), states[0].dim(2)}, e.getF32Type(), 0));
  states = emitFor(steps, states, [&](Tensor trip, ArrayRef<Tensor> now) {
    Tensor time = isReversed ? trip.scalar(steps - 1) - trip : trip;
    Tensors fresh = next(inputs.take(0, time.reshape(1)), now.drop_back());
    Tensor all = scatter(now.back(), time, whileRunning(time, fresh[0], zero));
    for (auto [state, old] : llvm::zip(fresh, now))
      state = whileRunning(time, state, old);
    fresh.push_back(all);
    return fresh;
  });
  // As in ONNX Runtime, a sequence of length 0 ends in zeros.
  for (Tensor &state : MutableArrayRef(states).drop_back())
    state = whileRunning(e.splat({}, e.getI32Type(), 0), state, zero);
  return states;
}

template <typename OpT>
static LogicalResult lowerLayer(OpT op, Lowering &l, ArrayRef<Value> initial,
                                ArrayRef<Value> last, Value peepholes = {}) {
  int64_t time = op.getLayout() ? 1 : 0;
  Tensor x = l.get(op.getX()).widened().moveAxis(time, 0);
  int64_t steps = x.dim(0), batch = x.dim(1), sides = l.shapeOf(op.getR())[0];
  int64_t width = l.shapeOf(op.getR())[1], hidden = l.shapeOf(op.getR())[2];
  if (steps * batch > INT32_MAX / width)
    return l.refuse("its gates have too many elements for TOSA's indices");
  Tensor lengths = l.get(op.getSequenceLens());
  lengths = lengths ? lengths.reshape({1, batch, 1}) : lengths;
  ArrayRef<float> alphas = op.getActivationAlpha().value_or(ArrayRef<float>());
  ArrayRef<float> betas = op.getActivationBeta().value_or(ArrayRef<float>());
  ArrayRef<Attribute> kinds = op.getActivationsAttr().getValue();
  size_t functions = kinds.size() / sides;

  SmallVector<Tensors> results(last.size() + 1);
  for (int64_t side : llvm::seq(sides)) {
    auto take = [&](Value operand, int64_t axis = 0) {
      return operand ? l.get(operand).slice(axis, side, 1) : Tensor();
    };
    Cell cell;
    cell.hidden = hidden;
    cell.recurrence = take(op.getR()).moveAxis(2, 1).widened();
    cell.peepholes = peepholes ? take(peepholes).widened() : Tensor();
    cell.clip = op.getClip();
    for (Attribute kind : kinds.slice(side * functions, functions))
      cell.activations.push_back(
          takeActivation(cast<ActivationAttr>(kind).getValue(), alphas, betas));

    // One product serves all steps.
    Tensor weights = take(op.getW()).moveAxis(2, 1).widened();
    Tensor inputs = matmul(x.reshape({1, steps * batch, x.dim(2)}), weights);
    if (Tensor biases = take(op.getB())) {
      inputs = inputs + biases.slice(1, 0, width);
      cell.bias = biases.slice(1, width, width);
    }
    Sizes sizes = {1, batch, hidden};
    Tensors states;
    for (Value state : initial)
      states.push_back(state ? take(state, time).widened().reshape(sizes)
                             : l.splat(sizes, l.getF32Type(), 0));
    states = sweep(inputs.reshape({steps, batch, width}), states, lengths,
                   side == 1 || op.getDirection() == Direction::Reverse,
                   [&](Tensor input, ArrayRef<Tensor> now) {
                     return step(op, cell, input, now);
                   });
    states.back() = states.back().reshape({steps, 1, batch, hidden});
    for (auto [parts, state] : llvm::zip_equal(results, states))
      parts.push_back(state);
  }
  for (auto [result, parts] : llvm::zip(last, results))
    (void)l.set(result, concat(parts, 0).moveAxis(0, time));
  return l.set(op.getY(), concat(results.back(), 1).moveAxis(2, time ? 0 : 2));
}

template <typename OpT>
static LogicalResult lowerWithOneState(OpT op, Lowering &l) {
  return lowerLayer(op, l, {op.getInitialH()}, {op.getYH()});
}

static LogicalResult lowerLstm(LSTMOp op, Lowering &l) {
  return lowerLayer(op, l, {op.getInitialH(), op.getInitialC()},
                    {op.getYH(), op.getYC()}, op.getP());
}

namespace mlir::onnx_ir::to_tosa {
void populateRecurrentRules(Rules &rules) {
  rules.add(lowerWithOneState<GRUOp>);
  rules.add(lowerWithOneState<RNNOp>);
  rules.add(lowerLstm);
}
} // namespace mlir::onnx_ir::to_tosa
