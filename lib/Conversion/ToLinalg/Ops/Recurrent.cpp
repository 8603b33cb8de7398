//===- Recurrent.cpp - Recurrent layers -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Recurrent.h"

#include "Conversion/ToLinalg/Products.h"
#include "onnx-ir/Conversion/ToLinalg/Lowering.h"

#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

//===----------------------------------------------------------------------===//
// Activations
//===----------------------------------------------------------------------===//

using Function = std::function<Scalar(Scalar)>;

static Scalar softplus(Scalar x) {
  Scalar tail = (-x.apply<math::AbsFOp>()).apply<math::ExpOp>();
  return max(x, 0) + tail.apply<math::Log1pOp>();
}

/// Takes the parameters that `kind` has from the fronts of the lists.
static Function takeActivation(Activation kind, ArrayRef<float> &alphas,
                               ArrayRef<float> &betas) {
  auto take = [](ArrayRef<float> &list, float standard) {
    return list.empty() ? standard : list.consume_front();
  };
  switch (kind) {
  case Activation::Relu:
    return [](Scalar x) { return max(x, 0); };
  case Activation::Tanh:
    return [](Scalar x) { return x.apply<math::TanhOp>(); };
  case Activation::Sigmoid:
    return [](Scalar x) { return 1 / (1 + (-x).apply<math::ExpOp>()); };
  case Activation::Affine:
    return [alpha = take(alphas, 1), beta = take(betas, 0)](Scalar x) {
      return x * alpha + beta;
    };
  case Activation::LeakyRelu:
    return [alpha = take(alphas, 0.01F)](Scalar x) {
      return select(x >= 0, x, x * alpha);
    };
  case Activation::ThresholdedRelu:
    return [alpha = take(alphas, 1)](Scalar x) {
      return select(x >= alpha, x, 0);
    };
  case Activation::ScaledTanh:
    return [alpha = take(alphas, 1), beta = take(betas, 1)](Scalar x) {
      return (x * beta).apply<math::TanhOp>() * alpha;
    };
  case Activation::HardSigmoid:
    return [alpha = take(alphas, 0.2F), beta = take(betas, 0.5F)](Scalar x) {
      return clamp(x * alpha + beta, 0, 1);
    };
  case Activation::Elu:
    return [alpha = take(alphas, 1)](Scalar x) {
      return select(x >= 0, x, x.apply<math::ExpM1Op>() * alpha);
    };
  case Activation::Softsign:
    return [](Scalar x) { return x / (1 + x.apply<math::AbsFOp>()); };
  case Activation::Softplus:
    return softplus;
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
  for (Attribute kind : op.getActivationsAttr())
    functions.push_back(
        takeActivation(cast<ActivationAttr>(kind).getValue(), alphas, betas));
  return functions;
}

//===----------------------------------------------------------------------===//
// One step
//===----------------------------------------------------------------------===//

namespace {
/// What the steps of one direction share.
struct Cell {
  /// The part of the last axis that belongs to a gate.
  Tensor getGate(const Tensor &all, int64_t gate, int64_t count = 1) const {
    Scalars offsets(all.rank(), 0), sizes = all.sizes;
    offsets.back() = hidden * gate;
    sizes.back() = hidden * count;
    return e.slice(all, offsets, sizes);
  }

  /// What a state adds to `count` gates, with their bias.
  Tensor recur(const Tensor &state, int64_t gate, int64_t count) const {
    Tensor rows =
        e.slice(recurrence, {hidden * gate, 0}, {hidden * count, hidden});
    Tensor sums = multiply(e, {state}, {rows, /*isTransposed=*/true});
    return bias ? addBias(e, sums, getGate(bias, gate, count)) : sums;
  }

  Scalar activate(size_t function, Scalar x) const {
    return activations[function](clip ? clamp(x, -*clip, *clip) : x);
  }

  Emitter &e;
  Scalar hidden;
  Tensor recurrence, bias, peepholes;
  ArrayRef<Function> activations;
  std::optional<float> clip;
};

/// Takes what the input adds to the gates, and gives the next states.
using Step =
    function_ref<Tensors(const Cell &, const Tensor &, ArrayRef<Tensor>)>;
} // namespace

static Tensor stepRnn(const Cell &cell, const Tensor &input, const Tensor &h) {
  return cell.e.map(
      {input, cell.recur(h, 0, 1)}, h.sizes,
      [&](ArrayRef<Scalar> x) { return cell.activate(0, x[0] + x[1]); });
}

/// The gates are update, reset and hidden.
static Tensor stepGru(const Cell &cell, const Tensor &input, const Tensor &h,
                      bool isLinearBeforeReset) {
  Tensor recurrent = cell.recur(h, 0, isLinearBeforeReset ? 3 : 2);
  auto reset = [&](const Tensor &tensor) {
    return cell.e.map(
        {cell.getGate(input, 1), cell.getGate(recurrent, 1), tensor}, h.sizes,
        [&](ArrayRef<Scalar> x) {
          return cell.activate(0, x[0] + x[1]) * x[2];
        });
  };
  Tensor kept = isLinearBeforeReset ? reset(cell.getGate(recurrent, 2))
                                    : cell.recur(reset(h), 2, 1);
  return cell.e.map({cell.getGate(input, 0), cell.getGate(recurrent, 0),
                     cell.getGate(input, 2), kept, h},
                    h.sizes, [&](ArrayRef<Scalar> x) {
                      Scalar update = cell.activate(0, x[0] + x[1]);
                      Scalar fresh = cell.activate(1, x[2] + x[3]);
                      return (1 - update) * fresh + update * x[4];
                    });
}

static Tensors stepLstm(const Cell &cell, const Tensor &input, const Tensor &h,
                        const Tensor &c, bool couplesGates) {
  enum Gate : uint8_t { Input, Output, Forget, Content };
  Emitter &e = cell.e;
  Tensor sums = addBias(e, input, cell.recur(h, 0, 4));
  auto open = [&](Gate gate, Scalar sum, Scalar memory, Scalar unit) {
    if (cell.peepholes) {
      Scalar at = cell.hidden * static_cast<int64_t>(gate) + unit;
      sum = sum + e.widen(e.extract(cell.peepholes, at)) * memory;
    }
    return cell.activate(0, sum);
  };
  auto remember = [&](ArrayRef<Scalar> x, ArrayRef<Scalar> at) {
    Scalar admitted = open(Input, x[1], x[0], at[1]);
    Scalar kept = couplesGates ? 1 - admitted : open(Forget, x[2], x[0], at[1]);
    return kept * x[0] + admitted * cell.activate(1, x[3]);
  };
  Tensor memory =
      e.map({c, cell.getGate(sums, Input), cell.getGate(sums, Forget),
             cell.getGate(sums, Content)},
            h.sizes, remember);
  // As in ONNX Runtime, `clip` bounds the gates and not the cell.
  auto reveal = [&](ArrayRef<Scalar> x, ArrayRef<Scalar> at) {
    Scalar shown = open(Output, x[1], x[0], at[1]);
    return shown * cell.activations[2](x[0]);
  };
  return {e.map({memory, cell.getGate(sums, Output)}, h.sizes, reveal), memory};
}

//===----------------------------------------------------------------------===//
// The layer
//===----------------------------------------------------------------------===//

namespace {
/// The operands that all layers have, and the loop over the steps.
class Layer {
public:
  template <typename OpT>
  Layer(OpT op, Lowering &l, int64_t gates, Value peepholeOperand = {})
      : l(l), isBatchFirst(op.getLayout()), direction(op.getDirection()),
        count(direction == Direction::Bidirectional ? 2 : 1), gates(gates),
        activations(getActivations(op)), clip(op.getClip()),
        x(l.get(op.getX())), type(getComputeType(x.elementType)),
        steps(x.sizes[isBatchFirst]), batch(x.sizes[!isBatchFirst]),
        hidden(l.get(op.getR()).sizes[2]) {
    w = fit(op.getW(), {count, hidden * gates, x.sizes[2]}, "W");
    r = fit(op.getR(), {count, hidden * gates, hidden}, "R");
    b = fit(op.getB(), {count, hidden * (2 * gates)}, "B");
    peepholes = fit(peepholeOperand, {count, hidden * 3}, "P");
    lengths = fit(op.getSequenceLens(), batch, "sequence_lens");
  }

  /// Sets `y`, and the last value of each state. All may be omitted.
  LogicalResult lower(ArrayRef<Value> initial, Value y, ArrayRef<Value> last,
                      Step step);

private:
  Tensor fit(Value operand, ArrayRef<Scalar> sizes, StringRef role) const {
    return requireSizes(l, l.get(operand), sizes, role);
  }
  /// Sizes or offsets in the layer's layout, of a state or of the input.
  Scalars arrange(Scalar outer, Scalar sample, Scalar unit) const {
    return isBatchFirst ? Scalars{sample, outer, unit}
                        : Scalars{outer, sample, unit};
  }
  /// The same for the output.
  Scalars arrange(Scalar time, Scalar side, Scalar sample, Scalar unit) const {
    return isBatchFirst ? Scalars{sample, time, side, unit}
                        : Scalars{time, side, sample, unit};
  }

  Tensor takeWeights(const Tensor &weights, int64_t side) const;
  Tensor takeMatrix(const Tensor &tensor, Scalar outer) const;
  Tensor whileRunning(Scalar time, const Tensor &running,
                      const Tensor &ended) const;
  void checkLengths() const;
  Tensors sweep(int64_t side, const Tensors &states, Tensor &y, Step step);

  Lowering &l;
  bool isBatchFirst;
  Direction direction;
  /// The numbers of directions and of gates.
  int64_t count, gates;
  SmallVector<Function> activations;
  std::optional<float> clip;
  Tensor x, w, r, b, peepholes, lengths;
  Type type;
  Scalar steps, batch, hidden;
};
} // namespace

Tensor Layer::takeWeights(const Tensor &weights, int64_t side) const {
  if (!weights)
    return weights;
  ArrayRef<Scalar> sizes = ArrayRef(weights.sizes).drop_front();
  Scalars offsets(weights.rank(), 0);
  offsets.front() = side;
  return l.reshape(l.slice(weights, offsets, joinSizes(Scalar(1), sizes)),
                   sizes);
}

/// The rows of all samples, at one time or in one direction.
Tensor Layer::takeMatrix(const Tensor &tensor, Scalar outer) const {
  Scalar width = tensor.sizes.back();
  return l.reshape(
      l.slice(tensor, arrange(outer, 0, 0), arrange(1, batch, width)),
      {batch, width});
}

/// Takes the row of a sample that has ended by `time` from `ended`, or makes it
/// zeros if that is null.
Tensor Layer::whileRunning(Scalar time, const Tensor &running,
                           const Tensor &ended) const {
  if (!lengths)
    return running;
  Tensors inputs = {l.reshape(lengths, {batch, 1}), running};
  if (ended)
    inputs.push_back(ended);
  return l.map(inputs, running.sizes, [&](ArrayRef<Scalar> element) {
    return select(time < l.toIndex(element[0]), element[1],
                  ended ? element[2] : 0);
  });
}

void Layer::checkLengths() const {
  l.forLoop(0, batch, {}, [&](Scalar sample, const State &nothing) {
    Scalar length = l.toIndex(l.extract(lengths, sample));
    l.require((length >= 0) & (length <= steps),
              "an entry of sequence_lens is out of range");
    return nothing;
  });
}

/// Runs one direction, writes it into `y` unless that is null, and gives the
/// last states.
Tensors Layer::sweep(int64_t side, const Tensors &states, Tensor &y,
                     Step step) {
  size_t functions = activations.size() / count;
  Cell cell = {l,
               hidden,
               takeWeights(r, side),
               {},
               takeWeights(peepholes, side),
               ArrayRef(activations).slice(side * functions, functions),
               clip};
  // One product serves all steps.
  Tensor inputs = multiply(
      l, {x}, {takeWeights(w, side), /*isTransposed=*/true}, x.sizes[0]);
  if (Tensor biases = takeWeights(b, side)) {
    inputs = addBias(l, inputs, cell.getGate(biases, 0, gates));
    cell.bias = cell.getGate(biases, gates, gates);
  }

  bool isReversed = side == 1 || direction == Direction::Reverse;
  auto advance = [&](Scalar index, const State &current) {
    Scalar time = isReversed ? steps - 1 - index : index;
    Tensors fresh = step(cell, takeMatrix(inputs, time), current.tensors);
    State next;
    for (auto [state, old] : llvm::zip(fresh, current.tensors))
      next.tensors.push_back(whileRunning(time, state, old));
    if (!y)
      return next;
    Tensor shown = l.reshape(whileRunning(time, fresh.front(), {}),
                             arrange(1, 1, batch, hidden));
    next.tensors.push_back(l.insertSlice(shown, current.tensors.back(),
                                         arrange(time, side, 0, 0)));
    return next;
  };
  State carried = {{}, states};
  if (y)
    carried.tensors.push_back(y);
  Tensors last = l.forLoop(0, steps, carried, advance).tensors;
  if (y)
    y = last.pop_back_val();
  return last;
}

LogicalResult Layer::lower(ArrayRef<Value> initial, Value y,
                           ArrayRef<Value> last, Step step) {
  if (lengths)
    checkLengths();
  Scalars sizes = arrange(count, batch, hidden);
  Tensors states;
  for (Value operand : initial)
    states.push_back(
        operand ? l.convert(fit(operand, sizes, "an initial state"), type)
                : l.fill(sizes, type, 0));
  Tensor all =
      y ? l.empty(arrange(steps, count, batch, hidden), type) : Tensor();

  for (int64_t side = 0; side < count; ++side) {
    Tensors own;
    for (const Tensor &state : states)
      own.push_back(takeMatrix(state, side));
    own = sweep(side, own, all, step);
    // As in ONNX Runtime, a sequence of length 0 ends in zeros.
    for (auto [state, part] : llvm::zip_equal(states, own))
      state = l.insertSlice(
          l.reshape(whileRunning(0, part, {}), arrange(1, batch, hidden)),
          state, arrange(side, 0, 0));
  }
  for (auto [result, state] : llvm::zip_equal(last, states))
    if (failed(l.set(result, state)))
      return failure();
  return l.set(y, all);
}

static LogicalResult lowerRnn(RNNOp op, Lowering &l) {
  auto step = [](const Cell &cell, const Tensor &input,
                 ArrayRef<Tensor> states) {
    return Tensors{stepRnn(cell, input, states[0])};
  };
  return Layer(op, l, /*gates=*/1)
      .lower({op.getInitialH()}, op.getY(), {op.getYH()}, step);
}

static LogicalResult lowerGru(GRUOp op, Lowering &l) {
  auto step = [&](const Cell &cell, const Tensor &input,
                  ArrayRef<Tensor> states) {
    return Tensors{stepGru(cell, input, states[0], op.getLinearBeforeReset())};
  };
  return Layer(op, l, /*gates=*/3)
      .lower({op.getInitialH()}, op.getY(), {op.getYH()}, step);
}

static LogicalResult lowerLstm(LSTMOp op, Lowering &l) {
  auto step = [&](const Cell &cell, const Tensor &input,
                  ArrayRef<Tensor> states) {
    return stepLstm(cell, input, states[0], states[1], op.getInputForget());
  };
  return Layer(op, l, /*gates=*/4, op.getP())
      .lower({op.getInitialH(), op.getInitialC()}, op.getY(),
             {op.getYH(), op.getYC()}, step);
}

namespace mlir::onnx_ir::to_linalg {
void populateRecurrentRules(Rules &rules) {
  rules.add(lowerGru);
  rules.add(lowerLstm);
  rules.add(lowerRnn);
}
} // namespace mlir::onnx_ir::to_linalg
