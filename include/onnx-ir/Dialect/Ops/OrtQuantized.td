//===- OrtQuantized.td - ONNX Runtime's quantised ops ------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_OPS_ORTQUANTIZED_TD
#define ONNX_IR_DIALECT_OPS_ORTQUANTIZED_TD

include "onnx-ir/Dialect/WindowOp.td"

class OrtQuantizedOp<string name> : OnnxOp<"ort." # name, [1]> {
  let domain = "com.microsoft";
  let onnxName = name;
}

class OrtQuantizedWindowOp<string name> : WindowOp<"ort." # name, [1]> {
  let domain = "com.microsoft";
  let onnxName = name;
}

class OrtBytes<string name> : TypeVar<name, [Int8, UInt8]>;
defvar Bytes = OrtBytes<"T">;
defvar Scale = Float32Value;
defvar ChannelsLast = (ins Default<Flag, "false">:$channels_last);

//===----------------------------------------------------------------------===//
// Scales and zero points
//===----------------------------------------------------------------------===//

def OrtQuantizeLinearOp : OrtQuantizedOp<"QuantizeLinear"> {
  let summary = "QuantizeLinear, with 4 and 16 bits at any opset";
  defvar T1 = TypeVar<"T1", [Float16, Float32]>;
  defvar T2 = TypeVar<"T2", [NarrowInts, Int4s]>;
  let inputs = (ins T1:$x, T1:$y_scale, Opt<T2>:$y_zero_point);
  let config = (ins Opt<Int>:$axis);
  let outputs = (outs T2:$y);
  let hasCompleter = 1;
}

def OrtDequantizeLinearOp : OrtQuantizedOp<"DequantizeLinear"> {
  let summary = "DequantizeLinear, with 4 and 16 bits at any opset";
  defvar T1 = TypeVar<"T1", [NarrowInts, Int32, Int4s]>;
  defvar T2 = TypeVar<"T2", [Float16, Float32]>;
  let inputs = (ins T1:$x, T2:$x_scale, Opt<T1>:$x_zero_point);
  let config = (ins Opt<Int>:$axis);
  let outputs = (outs T2:$y);
  let hasCompleter = 1;
}

//===----------------------------------------------------------------------===//
// Products of bytes
//===----------------------------------------------------------------------===//

def OrtMatMulIntegerToFloatOp : OrtQuantizedOp<"MatMulIntegerToFloat"> {
  let summary = "A MatMulInteger, times both scales, plus a bias";
  defvar T1 = OrtBytes<"T1">;
  defvar T2 = OrtBytes<"T2">;
  defvar T3 = TypeVar<"T3", [Float16, Float32]>;
  let inputs = (ins T1:$A, T2:$B, T3:$a_scale, T3:$b_scale,
    Opt<T1>:$a_zero_point, Opt<T2>:$b_zero_point, Opt<T3>:$bias);
  let outputs = (outs T3:$Y);
}

def OrtDynamicQuantizeMatMulOp : OrtQuantizedOp<"DynamicQuantizeMatMul"> {
  let summary = "Quantises `A` by its range, and multiplies it by quantised `B`";
  defvar T1 = TypeVar<"T1", [Float32]>;
  defvar T2 = OrtBytes<"T2">;
  let inputs = (ins T1:$A, T2:$B, T1:$b_scale, Opt<T2>:$b_zero_point,
                    Opt<T1>:$bias);
  let outputs = (outs T1:$Y);
}

def OrtQGemmOp : OrtQuantizedOp<"QGemm"> {
  let summary = "`alpha * (A * B + C)` in integers, as floats or quantised again";
  defvar T = TypeVar<"T", [Float32]>;
  defvar TA = OrtBytes<"TA">;
  defvar TB = OrtBytes<"TB">;
  let inputs = (ins TA:$A, T:$a_scale, TA:$a_zero_point,
    TB:$B, T:$b_scale, TB:$b_zero_point, Opt<OneOf<[Int32]>>:$C,
    Opt<T>:$y_scale, Opt<OrtBytes<"TYZ">>:$y_zero_point);
  let config = (ins Default<Float, "1.0f">:$alpha,
    Default<Flag, "false">:$transA, Default<Flag, "false">:$transB);
  let outputs = (outs OneOf<[Float32, Int8, UInt8]>:$Y);
}

//===----------------------------------------------------------------------===//
// Packed weights
//===----------------------------------------------------------------------===//

def OrtMatMulNBitsOp : OrtQuantizedOp<"MatMulNBits"> {
  let summary = "Multiplies by a matrix of packed codes, with a scale per block";
  let description = [{
    `B` holds `N` rows of `K` codes, low bits first, each padded to whole
    blocks. Zero points of type `ui8` are packed likewise, each row in whole
    bytes; the default is the middle code. `g_idx` gives each of the `K`
    positions its block.
  }];
  defvar T1 = TypeVar<"T1", [Float16, BFloat16, Float32]>;
  let inputs = (ins T1:$A, OneOf<[UInt8]>:$B, T1:$scales,
    Opt<OneOf<[UInt8, Float16, BFloat16, Float32]>>:$zero_points,
    Opt<OneOf<[Int32]>>:$g_idx, Opt<T1>:$bias);
  let config = (ins Int:$K, Int:$N, Default<Int, "4">:$bits, Int:$block_size,
                    Default<Int, "0">:$accuracy_level);
  let outputs = (outs T1:$Y);
  let hasVerifier = 1;
}

def OrtMatMulBnb4Op : OrtQuantizedOp<"MatMulBnb4"> {
  let summary = "Multiplies by a matrix in one of bitsandbytes' 4-bit formats";
  let description = [{
    `B` holds `N * K` codes, high bits first. Each picks one of the 16 numbers
    of `quant_type`.
  }];
  defvar T1 = TypeVar<"T1", [Float16, BFloat16, Float32]>;
  let inputs = (ins T1:$A, OneOf<[UInt8]>:$B, T1:$absmax);
  let config = (ins Int:$K, Int:$N, Int:$block_size,
    NumberedMode<FourBitCodebook>:$quant_type,
    Default<Flag, "false">:$training_mode, Default<Flag, "true">:$transB);
  let outputs = (outs T1:$Y);
  let hasVerifier = 1;
}

def OrtGatherBlockQuantizedOp : OrtQuantizedOp<"GatherBlockQuantized"> {
  let summary = "A Gather from a table of codes, with a scale per block";
  let description = [{
    In `ui8` data and zero points, the last axis packs codes of `bits` bits, low
    bits first.
  }];
  defvar T1 = TypeVar<"T1", [Int4s, UInt8]>;
  defvar T2 = TypeVar<"T2", [Float16, BFloat16, Float32]>;
  let inputs = (ins T1:$data, IndexValue:$indices, T2:$scales,
                    Opt<T1>:$zero_points);
  let config = (ins Default<Int, "0">:$gather_axis,
    Default<Int, "1">:$quantize_axis, Default<Int, "4">:$bits,
    Default<Int, "128">:$block_size);
  let outputs = (outs T2:$output);
  let hasVerifier = 1;
  let hasCompleter = 1;
}

//===----------------------------------------------------------------------===//
// Operators between a dequantisation and a quantisation
//===----------------------------------------------------------------------===//

class OrtQLinearBinaryOp<string name> : OrtQuantizedOp<"QLinear" # name> {
  let summary = name # " on quantised tensors";
  let inputs = (ins Bytes:$A, Scale:$A_scale, Opt<Bytes>:$A_zero_point,
                    Bytes:$B, Scale:$B_scale, Opt<Bytes>:$B_zero_point,
                    Scale:$C_scale, Opt<Bytes>:$C_zero_point);
  let outputs = (outs Bytes:$C);
}
def OrtQLinearAddOp : OrtQLinearBinaryOp<"Add">;
def OrtQLinearMulOp : OrtQLinearBinaryOp<"Mul">;

class OrtQLinearUnaryOp<string name> : OrtQuantizedOp<"QLinear" # name> {
  let summary = name # " on a quantised tensor";
  let inputs = (ins Bytes:$X, Scale:$X_scale, Opt<Bytes>:$X_zero_point,
                    Scale:$Y_scale, Opt<Bytes>:$Y_zero_point);
  let outputs = (outs Bytes:$Y);
}
def OrtQLinearSigmoidOp : OrtQLinearUnaryOp<"Sigmoid">;
def OrtQLinearLeakyReluOp : OrtQLinearUnaryOp<"LeakyRelu"> {
  let config = (ins Default<Float, "0.01f">:$alpha);
}

def OrtQLinearSoftmaxOp : OrtQLinearUnaryOp<"Softmax"> {
  let description = [{
    If `opset` is below 13, it spans all axes from `axis` on.
  }];
  let inputs = (ins Bytes:$X, Scale:$X_scale, Opt<Bytes>:$x_zero_point,
                    Scale:$y_scale, Bytes:$y_zero_point);
  let config = (ins Default<Int, "-1">:$axis, Int:$opset);
  let hasCompleter = 1;
}

def OrtQLinearGlobalAveragePoolOp : OrtQLinearUnaryOp<"GlobalAveragePool"> {
  let inputs = (ins Bytes:$X, Scale:$x_scale, Bytes:$x_zero_point,
                    Scale:$y_scale, Bytes:$y_zero_point);
  let config = ChannelsLast;
}

def OrtQLinearWhereOp : OrtQuantizedOp<"QLinearWhere"> {
  let summary = "Where on quantised tensors";
  let inputs = (ins BoolValue:$condition,
                    Bytes:$X, Scale:$x_scale, Bytes:$x_zero_point,
                    Bytes:$Y, Scale:$y_scale, Bytes:$y_zero_point,
                    Scale:$z_scale, Bytes:$z_zero_point);
  let outputs = (outs Bytes:$Z);
}

def OrtQLinearConcatOp : OrtQuantizedOp<"QLinearConcat"> {
  let summary = "Concat on tensors that are each followed by scale and zero point";
  defvar T8 = OrtBytes<"T8">;
  let inputs = (ins Scale:$Y_scale, T8:$Y_zero_point,
                    Mixed<TypeVar<"TV", [Int8, UInt8, Float32]>>:$inputs);
  let config = (ins Int:$axis);
  let outputs = (outs T8:$Y);
  let hasVerifier = 1;
  let hasCompleter = 1;
}

def OrtQLinearAveragePoolOp : OrtQuantizedWindowOp<"QLinearAveragePool"> {
  let summary = "AveragePool on a quantised tensor";
  let inputs = (ins Bytes:$X, Scale:$x_scale, Opt<Bytes>:$x_zero_point,
                    Scale:$y_scale, Opt<Bytes>:$y_zero_point);
  let config = !con((ins Ints:$kernel_shape), stridesAndPads, autoPad,
    (ins Default<Flag, "false">:$ceil_mode,
         Default<Flag, "false">:$count_include_pad), ChannelsLast);
  let outputs = (outs Bytes:$Y);
}

//===----------------------------------------------------------------------===//
// Standard operators with the channels last
//===----------------------------------------------------------------------===//

def OrtQLinearConvOp : OrtQuantizedWindowOp<"QLinearConv"> {
  let summary = "QLinearConv, on images whose channels may come last";
  defvar T1 = OrtBytes<"T1">;
  defvar T2 = OrtBytes<"T2">;
  defvar T3 = OrtBytes<"T3">;
  let inputs = (ins T1:$x, Scale:$x_scale, T1:$x_zero_point,
                    T2:$w, Scale:$w_scale, T2:$w_zero_point,
                    Scale:$y_scale, T3:$y_zero_point, Opt<OneOf<[Int32]>>:$B);
  let config = !con((ins Opt<Ints>:$kernel_shape), stridesAndPads,
    (ins Opt<Ints>:$dilations, Default<Int, "1">:$group), autoPad, ChannelsLast);
  let outputs = (outs T3:$y);
}

def OrtNhwcMaxPoolOp : OrtQuantizedWindowOp<"NhwcMaxPool"> {
  let summary = "MaxPool on images of bytes whose channels come last";
  let inputs = (ins Bytes:$x);
  let config = !con((ins Ints:$kernel_shape), stridesAndPads,
    (ins Opt<Ints>:$dilations), autoPad, (ins Default<Flag, "false">:$ceil_mode));
  let outputs = (outs Bytes:$y);
}

#endif // ONNX_IR_DIALECT_OPS_ORTQUANTIZED_TD
