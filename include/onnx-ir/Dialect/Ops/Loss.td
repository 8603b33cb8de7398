//===- Loss.td - Losses of classifiers ---------------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_OPS_LOSS_TD
#define ONNX_IR_DIALECT_OPS_LOSS_TD

include "onnx-ir/Dialect/OpBase.td"

class LossOp<string name, list<int> opsets> : OnnxOp<name, opsets> {
  let config = (ins
    Default<Mode<LossReduction>, "LossReduction::Mean">:$reduction,
    Opt<Int>:$ignore_index);
}

def NegativeLogLikelihoodLossOp
    : LossOp<"NegativeLogLikelihoodLoss", [12, 13, 22]> {
  let summary = "Minus the input at each target class, weighted and reduced";
  defvar T = TypeVar<"T", [FloatsWithBFloat16From<22>]>;
  let inputs = (ins T:$input, IndexValue:$target, Opt<T>:$weight);
  let outputs = (outs T:$loss);
}

def SoftmaxCrossEntropyLossOp : LossOp<"SoftmaxCrossEntropyLoss", [12, 13]> {
  let summary = "The negative log likelihood of the scores' softmax along axis 1";
  defvar T = TypeVar<"T", [FloatsWithBFloat16From<13>]>;
  let inputs = (ins T:$scores, IndexValue:$labels, Opt<T>:$weights);
  let outputs = (outs T:$output, Opt<T>:$log_prob);
}

#endif // ONNX_IR_DIALECT_OPS_LOSS_TD
