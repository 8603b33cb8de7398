//===- Quantization.td - Numbers in few bits ---------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_OPS_QUANTIZATION_TD
#define ONNX_IR_DIALECT_OPS_QUANTIZATION_TD

include "onnx-ir/Dialect/OpBase.td"

def QuantizedBytes : TypeSet<[Int8, UInt8]>;
def QuantizedTypes : TypeSet<[QuantizedBytes, From<19, [Float8s]>,
  From<21, [Int16, UInt16, Int4s]>, From<23, [Float4E2M1]>, From<25, [Int2s]>,
  From<28, [Float6s]>]>;
def DequantizedTypes : TypeSet<[Float32, From<19, [Float16, BFloat16]>]>;

//===----------------------------------------------------------------------===//
// Scales and zero points
//===----------------------------------------------------------------------===//

def QuantizeLinearOp : OnnxOp<"QuantizeLinear", [10, 13, 19, 21, 23, 24, 25, 28]> {
  let summary = "`x / y_scale`, rounded, moved by the zero point and clamped";
  let description = [{
    One scale serves the whole tensor, or each index along `axis`, or each run
    of `block_size` elements along it.
  }];
  defvar T3 = TypeVar<"T3", [QuantizedTypes]>;
  let inputs = (ins OneOf<[DequantizedTypes, Int32]>:$x,
    OneOf<[DequantizedTypes, From<19, [Int32]>, From<24, [Float8E8M0]>]>:$y_scale,
    Opt<T3>:$y_zero_point);
  let config = (ins Since<13, Default<Int, "1">>:$axis,
                    Since<21, Default<Int, "0">>:$block_size,
                    Since<19, Default<Flag, "true">>:$saturate,
                    Since<21, Opt<DType>>:$output_dtype,
                    Since<23, Opt<DType>>:$precision);
  let outputs = (outs T3:$y);
  let hasEvaluator = 1;
  let hasCompleter = 1;
  let hasVerifier = 1;
}

def DequantizeLinearOp
    : OnnxOp<"DequantizeLinear", [10, 13, 19, 21, 23, 24, 25, 28]> {
  let summary = "`(x - x_zero_point) * x_scale`";
  let description = [{
    It is never folded, so that quantised weights stay quantised.
  }];
  defvar T1 = TypeVar<"T1", [QuantizedTypes, Int32]>;
  let inputs = (ins T1:$x,
                    OneOf<[DequantizedTypes, From<24, [Float8E8M0]>]>:$x_scale,
                    Opt<T1>:$x_zero_point);
  let config = (ins Since<13, Default<Int, "1">>:$axis,
                    Since<21, Default<Int, "0">>:$block_size,
                    Since<23, Opt<DType>>:$output_dtype);
  let outputs = (outs OneOf<[DequantizedTypes]>:$y);
  let hasCompleter = 1;
  let hasVerifier = 1;
}

def DynamicQuantizeLinearOp : OnnxOp<"DynamicQuantizeLinear", [11]> {
  let summary = "Quantises to bytes, with a scale that spans the input's range";
  defvar T2 = TypeVar<"T2", [UInt8]>;
  let inputs = (ins Float32Value:$x);
  let outputs = (outs T2:$y, Float32Value:$y_scale, T2:$y_zero_point);
}

def MatMulIntegerOp : OnnxOp<"MatMulInteger", [10]> {
  let summary = "Multiplies matrices of bytes, less their zero points, in 32 bits";
  defvar T1 = TypeVar<"T1", [QuantizedBytes]>;
  defvar T2 = TypeVar<"T2", [QuantizedBytes]>;
  let inputs = (ins T1:$A, T2:$B, Opt<T1>:$a_zero_point, Opt<T2>:$b_zero_point);
  let outputs = (outs OneOf<[Int32]>:$Y);
}

def QLinearMatMulOp : OnnxOp<"QLinearMatMul", [10, 21]> {
  let summary = "Multiplies quantised matrices, and quantises the product";
  defvar types = [QuantizedBytes, From<21, [Float8s]>];
  defvar T1 = TypeVar<"T1", types>;
  defvar T2 = TypeVar<"T2", types>;
  defvar T3 = TypeVar<"T3", types>;
  defvar TS = TypeVar<"TS", [Float32, From<21, [Float16, BFloat16]>]>;
  let inputs = (ins T1:$a, TS:$a_scale, T1:$a_zero_point,
                    T2:$b, TS:$b_scale, T2:$b_zero_point,
                    TS:$y_scale, T3:$y_zero_point);
  let outputs = (outs T3:$y);
}

//===----------------------------------------------------------------------===//
// Packed codes
//===----------------------------------------------------------------------===//

def PackedWords : OneOf<[UInt8, UInt32]>;

// A code takes `bits` bits, or else `group_size` codes are the digits of one
// number in base `radix`.
class PackingOp<string name, dag extraConfig = (ins)> : OnnxOp<name, [29]> {
  let config = !con((ins Default<Int, "-1">:$axis, Opt<Int>:$bits,
                         Opt<Int>:$radix, Opt<Int>:$group_size), extraConfig);
  let hasCompleter = 1;
  let hasVerifier = 1;
}

def PackOp : PackingOp<"Pack",
    (ins Default<DType, "$_builder.getIntegerType(8, false)">:$output_type)> {
  let summary = "Packs small codes into words along `axis`, low bits first";
  let inputs = (ins OneOf<[UInt8]>:$X);
  let outputs = (outs PackedWords:$Y);
}

def UnpackOp : PackingOp<"Unpack"> {
  let summary = "Reads `count` small codes from the words along `axis`";
  let inputs = (ins PackedWords:$X, IntParam:$count);
  let outputs = (outs OneOf<[UInt8]>:$Y);
}

def DequantizePackedOp : OnnxOp<"DequantizePacked", [29]> {
  let summary = "Decodes bytes that hold the blocks of a GGUF tensor";
  let inputs = (ins OneOf<[UInt8]>:$x);
  let config = (ins Text:$format, Ints:$shape,
                    Default<DType, "$_builder.getF32Type()">:$output_dtype);
  let outputs = (outs OneOf<[IeeeFloats, BFloat16]>:$y);
  let hasVerifier = 1;
}

#endif // ONNX_IR_DIALECT_OPS_QUANTIZATION_TD
