//===- Training.cpp - Gradients and optimizers ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Training.h"

using namespace mlir;
using namespace mlir::onnx_ir;

//===----------------------------------------------------------------------===//
// Optimizers
//===----------------------------------------------------------------------===//

/// Each weight comes with a gradient and `numStates` tensors of state.
static LogicalResult verifyOptimizer(Operation *op, ValueRange inputs,
                                     size_t numStates) {
  size_t numWeights = inputs.size() / (2 + numStates);
  if (numWeights == 0 || inputs.size() % (2 + numStates) != 0 ||
      op->getNumResults() != numWeights * (1 + numStates))
    return emitNodeError(op)
           << "each weight needs " << 2 + numStates << " inputs and "
           << 1 + numStates << " outputs, but there are " << inputs.size()
           << " and " << op->getNumResults();
  return success();
}

/// Types `result` as an update of the first of `sources`, to which all of them
/// broadcast.
static LogicalResult setUpdated(Inference &in, Value result,
                                ArrayRef<Value> sources) {
  in.setElementType(result, in.elementType(sources.front()));
  FailureOr<Shape> shape = Shape();
  for (Value source : sources) {
    std::optional<Shape> sizes = in.shape(source);
    if (!sizes)
      return success();
    shape = in.broadcast(*shape, *sizes);
    if (failed(shape))
      return failure();
  }
  return in.setShape(result, *shape);
}

static LogicalResult inferOptimizer(Inference &in, ValueRange inputs,
                                    ValueRange outputs) {
  // Only the gradients have no output.
  size_t numWeights = inputs.size() - outputs.size();
  for (size_t weight : llvm::seq(numWeights)) {
    SmallVector<Value> sources = {inputs[weight], inputs[numWeights + weight]};
    for (size_t i = numWeights + weight; i < outputs.size(); i += numWeights) {
      Value state = inputs[numWeights + i];
      if (failed(setUpdated(in, outputs[i], {state, sources[0], sources[1]})))
        return failure();
      sources.push_back(state);
    }
    if (failed(setUpdated(in, outputs[weight], sources)))
      return failure();
  }
  return success();
}

LogicalResult AdagradOp::verify() {
  return verifyOptimizer(*this, getInputs(), /*numStates=*/1);
}

LogicalResult AdagradOp::infer(Inference &in) {
  return inferOptimizer(in, getInputs(), getOutputs());
}

LogicalResult AdamOp::verify() {
  return verifyOptimizer(*this, getInputs(), /*numStates=*/2);
}

LogicalResult AdamOp::infer(Inference &in) {
  return inferOptimizer(in, getInputs(), getOutputs());
}

LogicalResult MomentumOp::verify() {
  return verifyOptimizer(*this, getInputs(), /*numStates=*/1);
}

LogicalResult MomentumOp::infer(Inference &in) {
  return inferOptimizer(in, getInputs(), getOutputs());
}

//===----------------------------------------------------------------------===//
// Gradient
//===----------------------------------------------------------------------===//

LogicalResult GradientOp::verify() {
  size_t numNames = getXs().size() + (getZs() ? getZs()->size() : 0);
  if (getNumOperands() != numNames || getNumResults() > getXs().size())
    return emitNodeError(*this)
           << "xs and zs call for " << numNames << " inputs and up to "
           << getXs().size() << " outputs, but there are " << getNumOperands()
           << " and " << getNumResults();
  return success();
}

LogicalResult GradientOp::infer(Inference &in) {
  for (auto [result, input] : llvm::zip(getOutputs(), getInputs()))
    if (failed(setUpdated(in, result, input)))
      return failure();
  return success();
}
