//===- OrtFused.td - ONNX Runtime's fused layers -----------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_OPS_ORTFUSED_TD
#define ONNX_IR_DIALECT_OPS_ORTFUSED_TD

include "onnx-ir/Dialect/WindowOp.td"

let domain = "com.microsoft" in {

def OrtFusedMatMulOp : OnnxOp<"ort.FusedMatMul", [1]> {
  let onnxName = "FusedMatMul";
  let summary = "`alpha * A * B`, where the axes of `A` and `B` may be permuted";
  let description = [{
    `transBatchA` moves the first axis of `A` behind its batch axes. `transA`
    then swaps the last two, unless `A` is a vector.
  }];
  defvar T = TypeVar<"T", [IeeeFloats, BFloat16]>;
  let inputs = (ins T:$A, T:$B);
  let config = (ins Default<Float, "1.0f">:$alpha,
    Default<Flag, "false">:$transA, Default<Flag, "false">:$transB,
    Default<Flag, "false">:$transBatchA, Default<Flag, "false">:$transBatchB);
  let outputs = (outs T:$Y);
  let declarations = [{
    /// The Transpose that the config applies to operand `index` at a rank.
    SmallVector<int64_t> getPerm(unsigned index, int64_t rank);
  }];
}

def OrtFusedGemmOp : OnnxOp<"ort.FusedGemm", [1]> {
  let onnxName = "FusedGemm";
  let summary = "A Gemm, and then an activation";
  defvar T = TypeVar<"T", [IeeeFloats, WideInts]>;
  let inputs = (ins T:$A, T:$B, Opt<T>:$C);
  let config = (ins Default<Float, "1.0f">:$alpha, Default<Float, "1.0f">:$beta,
    Default<Flag, "false">:$transA, Default<Flag, "false">:$transB,
    Opt<Mode<Activation>>:$activation, Opt<Float>:$activation_alpha,
    Opt<Float>:$activation_beta, Opt<Float>:$activation_gamma);
  let outputs = (outs T:$Y);
}

def OrtFusedConvOp : WindowOp<"ort.FusedConv", [1]> {
  let onnxName = "FusedConv";
  let summary = "A Conv, plus `Z`, and then an activation";
  defvar T = TypeVar<"T", [IeeeFloats]>;
  let inputs = (ins T:$X, T:$W, Opt<T>:$B, Opt<T>:$Z);
  let config = !con((ins Opt<Ints>:$kernel_shape), stridesAndPads,
    (ins Opt<Ints>:$dilations, Default<Int, "1">:$group), autoPad,
    (ins Opt<Mode<Activation>>:$activation, Opt<Floats>:$activation_params));
  let outputs = (outs T:$Y);
}

} // domain

#endif // ONNX_IR_DIALECT_OPS_ORTFUSED_TD
