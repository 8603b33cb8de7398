//===- Recurrent.cpp - Rules of recurrent layers --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Recurrent.h"

#include "Dialect/Ops/ExpectedShape.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// The default activations of one direction.
static constexpr Activation kRnnActivations[] = {Activation::Tanh};
static constexpr Activation kGruActivations[] = {Activation::Sigmoid,
                                                 Activation::Tanh};
static constexpr Activation kLstmActivations[] = {
    Activation::Sigmoid, Activation::Tanh, Activation::Tanh};

static int64_t countDirections(Direction direction) {
  return direction == Direction::Bidirectional ? 2 : 1;
}

template <typename Op>
static LogicalResult verifyLayer(Op op, ArrayRef<Activation> defaults) {
  if (op.getHiddenSize().value_or(1) < 1)
    return emitNodeError(op)
           << "hidden_size must be at least 1, but is " << *op.getHiddenSize();
  ArrayAttr activations = op.getActivationsAttr();
  if (!activations || activations.empty())
    return success();
  // RNN's own default lists both directions, even for a layer that has one.
  size_t expected = defaults.size() * countDirections(op.getDirection());
  if (activations.size() != expected &&
      activations.size() != 2 * defaults.size())
    return emitNodeError(op) << "needs " << expected << " activations, but has "
                             << activations.size();
  for (Activation activation :
       activations.getAsValueRange<ActivationAttr, Activation>())
    if (activation == Activation::Clip || activation == Activation::HardSwish)
      return emitNodeError(op) << stringifyActivation(activation)
                               << " is no activation of a recurrent layer";
  return success();
}

namespace {
/// The sizes that the operands and results of a recurrent layer share.
struct LayerSizes {
  LogicalResult matchState(Inference &in, Value state, StringRef role) {
    return batchFirst
               ? matchShape(in, state, role, {&batch, &directions, &hidden})
               : matchShape(in, state, role, {&directions, &batch, &hidden});
  }
  /// Matches an operand that holds `count` vectors for each direction.
  LogicalResult matchVectors(Inference &in, Value operand, StringRef role,
                             int64_t count) {
    Dim length = hidden * count;
    return matchShape(in, operand, role, {&directions, &length});
  }
  Shape getStateShape() const {
    return batchFirst ? Shape{batch, directions, hidden}
                      : Shape{directions, batch, hidden};
  }
  Shape getOutputShape() const {
    return batchFirst ? Shape{batch, steps, directions, hidden}
                      : Shape{steps, directions, batch, hidden};
  }

  bool batchFirst = false;
  Dim directions, steps, batch, hidden;
};
} // namespace

/// Checks the operands that all layers have, and sets `Y` and `Y_h`.
template <typename Op>
static FailureOr<LayerSizes> inferLayer(Inference &in, Op op, int64_t gates) {
  LayerSizes sizes;
  sizes.batchFirst = op.getLayout();
  sizes.directions = countDirections(op.getDirection());
  if (std::optional<int64_t> hidden = op.getHiddenSize())
    sizes.hidden = *hidden;
  else if (std::optional<Shape> r = in.shape(op.getR()); r && !r->empty())
    sizes.hidden = r->back();

  Dim features, rows = sizes.hidden * gates;
  Dim *outer = sizes.batchFirst ? &sizes.batch : &sizes.steps;
  Dim *inner = sizes.batchFirst ? &sizes.steps : &sizes.batch;
  if (failed(matchShape(in, op.getX(), "X", {outer, inner, &features})) ||
      failed(matchShape(in, op.getW(), "W",
                        {&sizes.directions, &rows, &features})) ||
      failed(matchShape(in, op.getR(), "R",
                        {&sizes.directions, &rows, &sizes.hidden})) ||
      failed(sizes.matchVectors(in, op.getB(), "B", 2 * gates)) ||
      failed(matchShape(in, op.getSequenceLens(), "sequence_lens",
                        {&sizes.batch})) ||
      failed(sizes.matchState(in, op.getInitialH(), "initial_h")) ||
      failed(in.setShape(op.getY(), sizes.getOutputShape())) ||
      failed(in.setShape(op.getYH(), sizes.getStateShape())))
    return failure();
  return sizes;
}

template <typename Op>
static void completeLayer(Inference &in, Op op, ArrayRef<Activation> defaults) {
  std::optional<Shape> r = in.shape(op.getR());
  if (!op.getHiddenSize() && r && r->back().getConstant() > 0)
    op.setHiddenSize(r->back().getConstant());

  SmallVector<Attribute> activations;
  if (ArrayAttr stated = op.getActivationsAttr())
    llvm::append_range(activations, stated);
  size_t count = defaults.size() * countDirections(op.getDirection());
  for (size_t i = activations.size(); i < count; ++i)
    activations.push_back(
        ActivationAttr::get(op.getContext(), defaults[i % defaults.size()]));
  activations.truncate(count);
  op.setActivationsAttr(ArrayAttr::get(op.getContext(), activations));
}

LogicalResult RNNOp::verify() { return verifyLayer(*this, kRnnActivations); }
LogicalResult GRUOp::verify() { return verifyLayer(*this, kGruActivations); }
LogicalResult LSTMOp::verify() { return verifyLayer(*this, kLstmActivations); }

LogicalResult RNNOp::infer(Inference &in) { return inferLayer(in, *this, 1); }
LogicalResult GRUOp::infer(Inference &in) { return inferLayer(in, *this, 3); }

LogicalResult LSTMOp::infer(Inference &in) {
  FailureOr<LayerSizes> sizes = inferLayer(in, *this, 4);
  if (failed(sizes) ||
      failed(sizes->matchState(in, getInitialC(), "initial_c")) ||
      failed(sizes->matchVectors(in, getP(), "P", 3)))
    return failure();
  return in.setShape(getYC(), sizes->getStateShape());
}

void RNNOp::complete(Inference &in) {
  completeLayer(in, *this, kRnnActivations);
}
void GRUOp::complete(Inference &in) {
  completeLayer(in, *this, kGruActivations);
}
void LSTMOp::complete(Inference &in) {
  completeLayer(in, *this, kLstmActivations);
}
