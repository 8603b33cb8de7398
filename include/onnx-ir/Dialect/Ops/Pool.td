//===- Pool.td - Pooling -----------------------------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_OPS_POOL_TD
#define ONNX_IR_DIALECT_OPS_POOL_TD

include "onnx-ir/Dialect/WindowOp.td"

defvar PooledFloats = TypeVar<"T", [FloatsWithBFloat16From<22>]>;

class PoolOp<string name, list<int> opsets, int dilationsSince,
             int ceilModeSince> : WindowOp<name, opsets> {
  dag window = !con((ins Ints:$kernel_shape), stridesAndPads,
    (ins Since<dilationsSince, Opt<Ints>>:$dilations), autoPad,
    (ins Since<ceilModeSince, Default<Flag, "false">>:$ceil_mode));
  let inputs = (ins PooledFloats:$X);
  let outputs = (outs PooledFloats:$Y);
}

def AveragePoolOp : PoolOp<"AveragePool", [1, 7, 10, 11, 19, 22], 19, 10> {
  let summary = "The mean of each window";
  let config = !con(window,
    (ins Since<7, Default<Flag, "false">>:$count_include_pad));
}

def MaxPoolOp : PoolOp<"MaxPool", [1, 8, 10, 11, 12, 22], 10, 10> {
  let summary = "The largest element of each window, and where it is";
  defvar T = TypeVar<"T", [FloatsWithBFloat16From<22>, From<12, [Int8, UInt8]>]>;
  let inputs = (ins T:$X);
  let config = !con(window,
    (ins Since<8, Default<Flag, "false">>:$storage_order));
  let outputs = (outs T:$Y, Since<8, Opt<Int64Value>>:$Indices);
}

def LpPoolOp : PoolOp<"LpPool", [1, 2, 11, 18, 22], 18, 18> {
  let summary = "The `p`-norm of each window";
  let config = !con(window, (ins Default<Int, "2">:$p));
}

def MaxUnpoolOp : WindowOp<"MaxUnpool", [9, 11, 22]> {
  let summary = "Puts pooled elements back at their indices, among zeros";
  let inputs = (ins PooledFloats:$X, Int64Value:$I,
                    Opt<IntsParam>:$output_shape);
  let config = !con((ins Ints:$kernel_shape), stridesAndPads);
  let outputs = (outs PooledFloats:$output);
}

class GlobalPoolOp<string name, list<int> opsets> : OnnxOp<name, opsets> {
  let inputs = (ins PooledFloats:$X);
  let outputs = (outs PooledFloats:$Y);
}

def GlobalAveragePoolOp : GlobalPoolOp<"GlobalAveragePool", [1, 22]> {
  let summary = "The mean of each channel";
}

def GlobalMaxPoolOp : GlobalPoolOp<"GlobalMaxPool", [1, 22]> {
  let summary = "The largest element of each channel";
}

def GlobalLpPoolOp : GlobalPoolOp<"GlobalLpPool", [1, 2, 22]> {
  let summary = "The `p`-norm of each channel";
  let config = (ins Default<Int, "2">:$p);
}

#endif // ONNX_IR_DIALECT_OPS_POOL_TD
