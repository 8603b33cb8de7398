//===- Conv.td - Convolutions ------------------------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_OPS_CONV_TD
#define ONNX_IR_DIALECT_OPS_CONV_TD

include "onnx-ir/Dialect/WindowOp.td"

class ConvolutionOp<string name, list<int> opsets> : WindowOp<name, opsets> {
  dag groupedWindow = !con((ins Opt<Ints>:$kernel_shape), stridesAndPads,
    (ins Opt<Ints>:$dilations, Default<Int, "1">:$group));
  let config = !con(groupedWindow, autoPad);
}

def ConvOp : ConvolutionOp<"Conv", [1, 11, 22]> {
  let summary = "Correlates the input with a bank of filters";
  defvar T = TypeVar<"T", [FloatsWithBFloat16From<22>]>;
  let inputs = (ins T:$X, T:$W, Opt<T>:$B);
  let outputs = (outs T:$Y);
}

def ConvTransposeOp : ConvolutionOp<"ConvTranspose", [1, 11, 22]> {
  let summary = "Spreads each input element over a window of the output";
  defvar T = TypeVar<"T", [FloatsWithBFloat16From<22>]>;
  let inputs = (ins T:$X, T:$W, Opt<T>:$B);
  let config = !con(groupedWindow, autoPad,
    (ins Opt<Ints>:$output_padding, Opt<Ints>:$output_shape));
  let outputs = (outs T:$Y);
}

def ConvIntegerOp : ConvolutionOp<"ConvInteger", [10]> {
  let summary = "A convolution of bytes, less their zero points, in 32 bits";
  defvar T1 = TypeVar<"T1", [Int8, UInt8]>;
  defvar T2 = TypeVar<"T2", [Int8, UInt8]>;
  let inputs = (ins T1:$x, T2:$w, Opt<T1>:$x_zero_point, Opt<T2>:$w_zero_point);
  let outputs = (outs OneOf<[Int32]>:$y);
}

def QLinearConvOp : ConvolutionOp<"QLinearConv", [10]> {
  let summary = "A convolution whose operands and result are quantised";
  defvar T1 = TypeVar<"T1", [Int8, UInt8]>;
  defvar T2 = TypeVar<"T2", [Int8, UInt8]>;
  defvar T3 = TypeVar<"T3", [Int8, UInt8]>;
  let inputs = (ins T1:$x, Float32Value:$x_scale, T1:$x_zero_point,
                    T2:$w, Float32Value:$w_scale, T2:$w_zero_point,
                    Float32Value:$y_scale, T3:$y_zero_point,
                    Opt<OneOf<[Int32]>>:$B);
  let outputs = (outs T3:$y);
}

def DeformConvOp : ConvolutionOp<"DeformConv", [19, 22]> {
  let summary = "A convolution whose taps are shifted by computed offsets";
  defvar T = TypeVar<"T", [FloatsWithBFloat16From<22>]>;
  let inputs = (ins T:$X, T:$W, T:$offset, Opt<T>:$B, Opt<T>:$mask);
  let config = !con(groupedWindow, (ins Default<Int, "1">:$offset_group));
  let outputs = (outs T:$Y);
}

def CausalConvWithStateOp : OnnxOp<"CausalConvWithState", [27, 29]> {
  let summary = "A depthwise convolution over time that carries its history";
  defvar T = TypeVar<"T", [Float16, BFloat16, Float32]>;
  let inputs = (ins T:$input, T:$weight, Opt<T>:$bias, Opt<T>:$past_state);
  let config = (ins
    Default<Mode<CausalConvActivation>, "CausalConvActivation::None">:$activation,
    Since<29, Default<Int, "1">>:$dilation);
  let outputs = (outs T:$output, T:$present_state);
  let hasVerifier = 1;
}

def Col2ImOp : OnnxOp<"Col2Im", [18]> {
  let summary = "Adds up flattened blocks at their places in an image";
  defvar T = TypeVar<"T", [FirstTypes, BFloat16]>;
  let inputs = (ins T:$input, IntsParam:$image_shape, IntsParam:$block_shape);
  let config = (ins Opt<Ints>:$strides, Opt<Ints>:$pads, Opt<Ints>:$dilations);
  let outputs = (outs T:$output);
  let hasVerifier = 1;
  let hasCompleter = 1;
}

#endif // ONNX_IR_DIALECT_OPS_CONV_TD
