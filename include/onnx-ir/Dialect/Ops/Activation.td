//===- Activation.td - Activation functions ----------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_OPS_ACTIVATION_TD
#define ONNX_IR_DIALECT_OPS_ACTIVATION_TD

include "onnx-ir/Dialect/ElementwiseBase.td"

//===----------------------------------------------------------------------===//
// Rectifiers
//===----------------------------------------------------------------------===//

def ReluOp : UnaryXYOp<"Relu", [1, 6, 13, 14],
    [FloatsOfOpset13, From<14, [SignedInts]>], "`max(x, 0)`">;

def PReluOp : ElementwiseOp<"PRelu", [1, 6, 7, 9, 16],
    "Scales the negative elements by a tensor of slopes"> {
  defvar T = TypeVar<"T", [FloatsWithBFloat16From<16>, From<9, [WideInts]>]>;
  let inputs = (ins T:$X, T:$slope);
  let outputs = (outs T:$Y);
}

let definitions = keepsShape in {
  def LeakyReluOp : UnaryXYOp<"LeakyRelu", [1, 6, 16],
      [FloatsWithBFloat16From<16>], "Scales the negative elements by `alpha`"> {
    let config = (ins Default<Float, "0.01f">:$alpha);
  }
  def ThresholdedReluOp : UnaryXYOp<"ThresholdedRelu", [10, 22],
      [FloatsOfOpset22], "Zeroes the elements that do not exceed `alpha`"> {
    let config = (ins Default<Float, "1.0f">:$alpha);
  }
  def ShrinkOp : UnaryOp<"Shrink", [9], [Numbers],
      "Zeroes what is within `lambd` of 0, and moves the rest in by `bias`"> {
    let config = (ins Default<Float, "0.0f">:$bias,
                      Default<Float, "0.5f">:$lambd);
  }
  def EluOp : UnaryXYOp<"Elu", [1, 6, 22], [FloatsOfOpset22],
      "`alpha * (exp(x) - 1)` below zero, and `x` elsewhere"> {
    let config = (ins Default<Float, "1.0f">:$alpha);
  }
  def CeluOp : UnaryXYOp<"Celu", [12, 28],
      [Float32, From<28, [Float16, Float64, BFloat16]>],
      "`alpha * (exp(x / alpha) - 1)` below zero, and `x` elsewhere"> {
    let config = (ins Default<Float, "1.0f">:$alpha);
  }
  def SeluOp : UnaryXYOp<"Selu", [1, 6, 22], [FloatsOfOpset22],
      "An Elu that is scaled by `gamma`"> {
    let config = (ins Default<Float, "1.6732632f">:$alpha,
                      Default<Float, "1.050701f">:$gamma);
  }
  def SoftplusOp : UnaryXYOp<"Softplus", [1, 22], [FloatsOfOpset22],
      "`log(1 + exp(x))`">;
}

//===----------------------------------------------------------------------===//
// Sigmoids, and their products with the input
//===----------------------------------------------------------------------===//

def GeluForm : Default<Mode<GeluApproximation>, "GeluApproximation::None">;

let definitions = keepsShape in {
  def SigmoidOp : UnaryXYOp<"Sigmoid", [1, 6, 13], [FloatsOfOpset13],
      "`1 / (1 + exp(-x))`">;
  def HardSigmoidOp : UnaryXYOp<"HardSigmoid", [1, 6, 22], [FloatsOfOpset22],
      "`alpha * x + beta`, kept between 0 and 1"> {
    let config = (ins Default<Float, "0.2f">:$alpha,
                      Default<Float, "0.5f">:$beta);
  }
  def SoftsignOp : UnaryOp<"Softsign", [1, 22], [FloatsOfOpset22],
      "`x / (1 + abs(x))`">;
  def SwishOp : UnaryXYOp<"Swish", [24], [IeeeFloats, BFloat16],
      "`x * sigmoid(alpha * x)`"> {
    let config = (ins Default<Float, "1.0f">:$alpha);
  }
  def HardSwishOp : UnaryXYOp<"HardSwish", [14, 22], [FloatsOfOpset22],
      "`x * clip(x / 6 + 0.5, 0, 1)`">;
  def MishOp : UnaryXYOp<"Mish", [18, 22], [FloatsOfOpset22],
      "`x * tanh(softplus(x))`">;
  def GeluOp : UnaryXYOp<"Gelu", [20], [IeeeFloats, BFloat16],
      "`x` times the chance that a standard normal variable is below `x`"> {
    let config = (ins GeluForm:$approximate);
  }
}

//===----------------------------------------------------------------------===//
// Gated units, whose operands have one shape
//===----------------------------------------------------------------------===//

class GatedUnitOp<string name, int opset, string what>
    : BinaryOp<name, [opset], [IeeeFloats, BFloat16], what> {
  let outputs = (outs TypeVar<"T", [IeeeFloats, BFloat16]>:$Y);
}

def GeGLUOp : GatedUnitOp<"GeGLU", 29, "`gelu(A) * B`"> {
  let config = (ins GeluForm:$approximate);
}
def SwiGLUOp : GatedUnitOp<"SwiGLU", 28, "`swish(A) * B`"> {
  let config = (ins Default<Float, "1.0f">:$alpha);
}

#endif // ONNX_IR_DIALECT_OPS_ACTIVATION_TD
