//===- Normalization.td - Rescaling along axes -------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_OPS_NORMALIZATION_TD
#define ONNX_IR_DIALECT_OPS_NORMALIZATION_TD

include "onnx-ir/Dialect/OpBase.td"

def NormEpsilon : Default<Float, "1e-5f">;
// The type in which the statistics are computed.
def StashType : Default<DType, "$_builder.getF32Type()">;

//===----------------------------------------------------------------------===//
// By channel
//===----------------------------------------------------------------------===//

def BatchNormalizationOp : OnnxOp<"BatchNormalization", [1, 6, 7, 9, 14, 15]> {
  let summary = "Standardises each channel, by given statistics unless training";
  defvar types = [FloatsWithBFloat16From<14>];
  defvar T = TypeVar<"T", types>;
  defvar T1 = TypeVar<"T1", types>;
  defvar T2 = TypeVar<"T2", types>;
  let inputs = (ins T:$X, T1:$scale, T1:$B, T2:$input_mean, T2:$input_var);
  let config = (ins NormEpsilon:$epsilon, Default<Float, "0.9f">:$momentum,
                    Since<14, Default<Flag, "false">>:$training_mode);
  let outputs = (outs T:$Y, Opt<T2>:$running_mean, Opt<T2>:$running_var);
}

def InstanceNormalizationOp : OnnxOp<"InstanceNormalization", [1, 6, 22]> {
  let summary = "Standardises each channel of each sample";
  defvar T = TypeVar<"T", [FloatsWithBFloat16From<22>]>;
  let inputs = (ins T:$input, T:$scale, T:$B);
  let config = (ins NormEpsilon:$epsilon);
  let outputs = (outs T:$output);
}

def GroupNormalizationOp : OnnxOp<"GroupNormalization", [18, 21]> {
  let summary = "Standardises each group of channels of each sample";
  defvar T = TypeVar<"T", [IeeeFloats, BFloat16]>;
  let inputs = (ins T:$X, T:$scale, T:$bias);
  let config = (ins Int:$num_groups, NormEpsilon:$epsilon,
                    Since<21, StashType>:$stash_type);
  let outputs = (outs T:$Y);
  let hasVerifier = 1;
}

def LRNOp : OnnxOp<"LRN", [1, 13]> {
  let summary = "Damps each element by the squares in `size` nearby channels";
  defvar T = TypeVar<"T", [FloatsWithBFloat16From<13>]>;
  let inputs = (ins T:$X);
  let config = (ins Int:$size, Default<Float, "1e-4f">:$alpha,
                    Default<Float, "0.75f">:$beta, Default<Float, "1.0f">:$bias);
  let outputs = (outs T:$Y);
  let hasVerifier = 1;
}

//===----------------------------------------------------------------------===//
// Over several axes
//===----------------------------------------------------------------------===//

def LayerNormalizationOp : OnnxOp<"LayerNormalization", [17]> {
  let summary = "Standardises over the axes from `axis` on";
  defvar T = TypeVar<"T", [IeeeFloats, BFloat16]>;
  defvar U = TypeVar<"U", [Float32, BFloat16]>;
  let inputs = (ins T:$X, T:$Scale, Opt<T>:$B);
  let config = (ins Default<Int, "-1">:$axis, NormEpsilon:$epsilon,
                    StashType:$stash_type);
  let outputs = (outs T:$Y, Opt<U>:$Mean, Opt<U>:$InvStdDev);
  let hasCompleter = 1;
  let hasVerifier = 1;
}

def RMSNormalizationOp : OnnxOp<"RMSNormalization", [23]> {
  let summary = "Divides by the root mean square of the axes from `axis` on";
  defvar V = TypeVar<"V", [IeeeFloats, BFloat16]>;
  let inputs = (ins OneOf<[IeeeFloats, BFloat16]>:$X, V:$scale);
  let config = (ins Default<Int, "-1">:$axis, NormEpsilon:$epsilon,
                    StashType:$stash_type);
  let outputs = (outs V:$Y);
  let hasCompleter = 1;
  let hasVerifier = 1;
}

def MeanVarianceNormalizationOp
    : OnnxOp<"MeanVarianceNormalization", [9, 13, 29]> {
  let summary = "Standardises over `axes`, with no scale or bias";
  defvar T = TypeVar<"T", [FloatsWithBFloat16From<13>]>;
  let inputs = (ins T:$X);
  let config = (ins Default<Ints, "{0, 2, 3}">:$axes,
                    Since<29, Default<Float, "1e-9f">>:$epsilon);
  let outputs = (outs T:$Y);
  let hasCompleter = 1;
}

//===----------------------------------------------------------------------===//
// Along one axis
//===----------------------------------------------------------------------===//

class NormalizeAlongAxisOp<string name, list<int> opsets, int bfloat16From,
                           dag extraConfig = (ins)>
    : OnnxOp<name, opsets> {
  defvar T = TypeVar<"T", [FloatsWithBFloat16From<bfloat16From>]>;
  let inputs = (ins T:$input);
  let config = !con((ins Default<Int, "-1">:$axis), extraConfig);
  let outputs = (outs T:$output);
  let hasCompleter = 1;
}

def LpNormalizationOp
    : NormalizeAlongAxisOp<"LpNormalization", [1, 22], 22,
                           (ins Default<Int, "2">:$p)> {
  let summary = "Divides by the L1 or L2 norm along `axis`";
  let hasVerifier = 1;
}

def SoftmaxOp : NormalizeAlongAxisOp<"Softmax", [1, 11, 13], 13> {
  let summary = "Exponentials, scaled to sum to 1 along `axis`";
}

def LogSoftmaxOp : NormalizeAlongAxisOp<"LogSoftmax", [1, 11, 13], 13> {
  let summary = "The logarithm of the softmax along `axis`";
}

def HardmaxOp : NormalizeAlongAxisOp<"Hardmax", [1, 11, 13], 13> {
  let summary = "1 at the first maximum along `axis`, and 0 elsewhere";
}

#endif // ONNX_IR_DIALECT_OPS_NORMALIZATION_TD
