//===- Training.td - Gradients and optimizers --------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_OPS_TRAINING_TD
#define ONNX_IR_DIALECT_OPS_TRAINING_TD

include "onnx-ir/Dialect/OpBase.td"

class TrainingOp<string name> : OnnxOp<name, [1]> {
  let domain = "ai.onnx.preview.training";
}

class OptimizerOp<string name> : TrainingOp<name> {
  let description = [{
    `R` is the learning rate, and `T` counts the steps so far. `inputs` lists
    all weights, then their gradients, then each kind of state. `outputs` lists
    the new weights and the new state.
  }];
  defvar Values = Mixed<TypeVar<"T3", [Float32, Float64]>>;
  let inputs = (ins OneOf<[Float32, Float64]>:$R, Int64Value:$T, Values:$inputs);
  let outputs = (outs Values:$outputs);
  let hasVerifier = 1;
}

def AdagradOp : OptimizerOp<"Adagrad"> {
  let summary = "A step of descent, scaled by the sum of squared gradients";
  let config = (ins Default<Float, "0.0f">:$decay_factor,
                    Default<Float, "1e-6f">:$epsilon,
                    Default<Float, "0.0f">:$norm_coefficient);
}

def AdamOp : OptimizerOp<"Adam"> {
  let summary = "A step of descent, by running means of gradients and squares";
  let config = (ins Default<Float, "0.9f">:$alpha,
                    Default<Float, "0.999f">:$beta,
                    Default<Float, "1e-6f">:$epsilon,
                    Default<Float, "0.0f">:$norm_coefficient,
                    Default<Float, "0.0f">:$norm_coefficient_post);
}

def MomentumOp : OptimizerOp<"Momentum"> {
  let summary = "A step of descent, with standard or Nesterov momentum";
  let config = (ins Float:$alpha, Float:$beta, Mode<MomentumMode>:$mode,
                    Float:$norm_coefficient);
}

def GradientOp : TrainingOp<"Gradient"> {
  let summary = "The derivatives of the value `y` by the values `xs`";
  let description = [{
    The inputs stand in for `xs` and then `zs`. All three refer to values by
    name, so the passes infer a function that holds this op, but do not rewrite
    it.
  }];
  let inputs = (ins Mixed<TypeVar<"T1", [FirstTypes]>>:$Inputs);
  let config = (ins Texts:$xs, Opt<Texts>:$zs, Text:$y);
  let outputs = (outs Mixed<TypeVar<"T2", [IeeeFloats]>>:$Outputs);
  let hasVerifier = 1;
}

#endif // ONNX_IR_DIALECT_OPS_TRAINING_TD
