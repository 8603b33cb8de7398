//===- Modes.td - The enums in configs ---------------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_MODES_TD
#define ONNX_IR_DIALECT_MODES_TD

include "mlir/IR/EnumAttr.td"
include "onnx-ir/Dialect/Names.td"

// An enum whose cases are spelled as in ONNX. Bytecode stores a case's
// position, so a new case goes at the end.
class Modes<list<string> spellings> : I32EnumAttr<NAME,
    "one of " # !interleave(spellings, ", "),
    !foreach(i, !range(spellings),
      I32EnumAttrCase<CamelCase<spellings[i]>.result, i, spellings[i]>)> {
  let cppNamespace = "::mlir::onnx_ir";
}

// Arithmetic.
def GeluApproximation : Modes<["none", "tanh"]>;
def RoundMode : Modes<["up", "down", "nearest"]>;
def ShiftDirection : Modes<["LEFT", "RIGHT"]>;

// Data movement.
def CacheMode : Modes<["linear", "circular"]>;
def DepthOrder : Modes<["DCR", "CRD"]>;
def PadMode : Modes<["constant", "reflect", "edge", "wrap"]>;
def ScatterReduction : Modes<["none", "add", "mul", "max", "min", "mean"]>;

// Windows and images.
def AspectRatioPolicy : Modes<["stretch", "not_larger", "not_smaller"]>;
def AutoPad : Modes<["NOTSET", "SAME_UPPER", "SAME_LOWER", "VALID"]>;
def CoordinateMode : Modes<["half_pixel", "half_pixel_symmetric",
  "pytorch_half_pixel", "align_corners", "asymmetric", "tf_crop_and_resize",
  "tf_half_pixel_for_nn"]>;
def GridPadding : Modes<["zeros", "border", "reflection"]>;
def Interpolation : Modes<["nearest", "linear", "cubic"]>;
def NearestMode : Modes<["round_prefer_floor", "round_prefer_ceil", "floor",
  "ceil"]>;
def PixelFormat : Modes<["RGB", "BGR", "Grayscale"]>;
def RoiCoordinateMode : Modes<["half_pixel", "output_half_pixel"]>;
def RoiPooling : Modes<["avg", "max"]>;

// Layers.
def Activation : Modes<["Relu", "Tanh", "Sigmoid", "Affine", "LeakyRelu",
  "ThresholdedRelu", "ScaledTanh", "HardSigmoid", "Elu", "Softsign", "Softplus",
  "Clip", "HardSwish"]>;
def AttentionStage : Modes<["product", "softcap", "bias", "softmax"]>;
def CacheQuantization : Modes<["NONE", "PER_TENSOR", "PER_CHANNEL"]>;
def CausalConvActivation : Modes<["none", "silu", "swish"]>;
def Direction : Modes<["forward", "reverse", "bidirectional"]>;
def FourBitCodebook : Modes<["FP4", "NF4"]>;
def UpdateRule : Modes<["linear", "gated", "delta", "gated_delta"]>;

// Training.
def LossReduction : Modes<["none", "sum", "mean"]>;
def MomentumMode : Modes<["standard", "nesterov"]>;

// Text.
def CaseChange : Modes<["NONE", "LOWER", "UPPER"]>;
def TermWeighting : Modes<["TF", "IDF", "TFIDF"]>;

// Classical machine learning.
def Aggregate : Modes<["AVERAGE", "SUM", "MIN", "MAX"]>;
def CastTarget : Modes<["TO_FLOAT", "TO_STRING", "TO_INT64"]>;
def MapForm : Modes<["DENSE", "SPARSE"]>;
def NodeMode : Modes<["BRANCH_LEQ", "BRANCH_LT", "BRANCH_GTE", "BRANCH_GT",
  "BRANCH_EQ", "BRANCH_NEQ", "BRANCH_MEMBER", "LEAF"]>;
def Norm : Modes<["MAX", "L1", "L2"]>;
def PostTransform : Modes<["NONE", "SOFTMAX", "LOGISTIC", "SOFTMAX_ZERO",
  "PROBIT"]>;
def SvmKernel : Modes<["LINEAR", "POLY", "RBF", "SIGMOID"]>;

#endif // ONNX_IR_DIALECT_MODES_TD
