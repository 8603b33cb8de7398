//===- Signal.td - Fourier transforms and windows ----------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_OPS_SIGNAL_TD
#define ONNX_IR_DIALECT_OPS_SIGNAL_TD

include "onnx-ir/Dialect/OpBase.td"

def SignalFloats : TypeSet<[IeeeFloats, BFloat16]>;
def SignalValue : TypeVar<"T1", [SignalFloats]>;
def SignalLength : Param<Int, TypeVar<"T2", [Int32, Int64]>>;
def SignalWeights : OneOf<[Numbers, BFloat16]>;
def SignalWeightType : Default<DType, "$_builder.getF32Type()">;

def DFTOp : OnnxOp<"DFT", [17, 20]> {
  let summary = "The discrete Fourier transform along an axis, or its inverse";
  let description = [{
    The last axis holds a real part, and perhaps an imaginary one.
  }];
  let inputs = (ins SignalValue:$input, Opt<SignalLength>:$dft_length,
                    AttributeBefore<20, Opt<IntParam>>:$axis);
  let config = (ins Default<Flag, "false">:$inverse,
                    Default<Flag, "false">:$onesided);
  let outputs = (outs SignalValue:$output);
  let hasCompleter = 1;
}

def STFTOp : OnnxOp<"STFT", [17]> {
  let summary = "The Fourier transform of each frame of a signal";
  let inputs = (ins SignalValue:$signal, SignalLength:$frame_step,
                    Opt<SignalValue>:$window, Opt<SignalLength>:$frame_length);
  let config = (ins Default<Flag, "true">:$onesided);
  let outputs = (outs SignalValue:$output);
  let hasCompleter = 1;
}

class CosineWindowOp<string name, list<int> opsets, dag coefficients = (ins)>
    : OnnxOp<name, opsets> {
  let inputs = (ins Param<Int, IndexValue>:$size);
  let config = !con((ins Default<Flag, "true">:$periodic,
                         SignalWeightType:$output_datatype), coefficients);
  let outputs = (outs SignalWeights:$output);
  let hasEvaluator = 1;
}

def BlackmanWindowOp : CosineWindowOp<"BlackmanWindow", [17]> {
  let summary = "The window 0.42 - 0.5 cos(t) + 0.08 cos(2t), over one turn";
}

def HammingWindowOp : CosineWindowOp<"HammingWindow", [17, 29],
    (ins Since<29, Default<Float, "0.54f">>:$alpha,
         Since<29, Default<Float, "0.46f">>:$beta)> {
  let summary = "The window `alpha` - `beta` cos(t), over one turn";
}

def HannWindowOp : CosineWindowOp<"HannWindow", [17]> {
  let summary = "The window 0.5 - 0.5 cos(t), over one turn";
}

def MelWeightMatrixOp : OnnxOp<"MelWeightMatrix", [17]> {
  let summary = "Triangular filters that take a spectrum to the mel scale";
  defvar Count = Param<Int, TypeVar<"T1", [Int32, Int64]>>;
  defvar Hertz = Param<Scalar, TypeVar<"T2", [SignalFloats]>>;
  let inputs = (ins Count:$num_mel_bins, Count:$dft_length, Count:$sample_rate,
                    Hertz:$lower_edge_hertz, Hertz:$upper_edge_hertz);
  let config = (ins SignalWeightType:$output_datatype);
  let outputs = (outs SignalWeights:$output);
  let hasEvaluator = 1;
}

#endif // ONNX_IR_DIALECT_OPS_SIGNAL_TD
