//===- ChannelsLast.td - Windows with channels last --------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_OPS_CHANNELSLAST_TD
#define ONNX_IR_DIALECT_OPS_CHANNELSLAST_TD

include "onnx-ir/Dialect/WindowOp.td"

// ONNX's operator `name`, on an input and a result whose channels follow the
// spatial axes. Weights keep their layout. Only `--onnx-channels-last` makes
// these, and export writes each as that operator between two Transposes.
class ChannelsLastOp<string name> : WindowOp<"nhwc." # name, [1]> {
  let summary = name # " on images whose channels come last";
  let domain = "onnx_ir";
  let onnxName = "Nhwc" # name;
}

defvar ImageFloats = TypeVar<"T", [IeeeFloats, BFloat16]>;

class NhwcConvolutionOp<string name> : ChannelsLastOp<name> {
  dag groupedWindow = !con((ins Opt<Ints>:$kernel_shape), stridesAndPads,
    (ins Opt<Ints>:$dilations, Default<Int, "1">:$group), autoPad);
  let inputs = (ins ImageFloats:$X, ImageFloats:$W, Opt<ImageFloats>:$B);
  let outputs = (outs ImageFloats:$Y);
}

def NhwcConvOp : NhwcConvolutionOp<"Conv"> {
  let config = groupedWindow;
}

def NhwcConvTransposeOp : NhwcConvolutionOp<"ConvTranspose"> {
  let config = !con(groupedWindow,
    (ins Opt<Ints>:$output_padding, Opt<Ints>:$output_shape));
}

class NhwcPoolOp<string name, TypeVar T> : ChannelsLastOp<name> {
  dag window = !con((ins Ints:$kernel_shape), stridesAndPads,
    (ins Opt<Ints>:$dilations), autoPad, (ins Default<Flag, "false">:$ceil_mode));
  let inputs = (ins T:$X);
  let outputs = (outs T:$Y);
}

def NhwcAveragePoolOp : NhwcPoolOp<"AveragePool", ImageFloats> {
  let config = !con(window, (ins Default<Flag, "false">:$count_include_pad));
}

def NhwcMaxPoolOp : NhwcPoolOp<"MaxPool",
    TypeVar<"T", [IeeeFloats, BFloat16, Int8, UInt8]>> {
  let config = window;
}

#endif // ONNX_IR_DIALECT_OPS_CHANNELSLAST_TD
