//===- Reduce.td - Reductions, scans and rankings ----------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_OPS_REDUCE_TD
#define ONNX_IR_DIALECT_OPS_REDUCE_TD

include "onnx-ir/Dialect/OpBase.td"

//===----------------------------------------------------------------------===//
// Reductions
//===----------------------------------------------------------------------===//

// Once it is completed, `axes` lists exactly the reduced axes, in rising order.
class ReduceOp<string name, list<int> opsets, list<TypeSet> ints = [WideInts],
               int axesInputSince = 18> : OnnxOp<name, opsets> {
  defvar T = TypeVar<"T", !listconcat([FloatsWithBFloat16From<13>]<TypeSet>, ints)>;
  let inputs = (ins T:$data,
                    AttributeBefore<axesInputSince, Opt<IntsParam>>:$axes);
  let config = (ins Default<Flag, "true">:$keepdims,
    Since<axesInputSince, Default<Flag, "false">>:$noop_with_empty_axes);
  let outputs = (outs T:$reduced);
  let hasEvaluator = 1;
  let hasCompleter = 1;
}

class ReduceLogOp<string name>
    : ReduceOp<name, [1, 11, 13, 18, 28], [Before<28, [WideInts]>]>;

class ReduceExtremeOp<string name> : ReduceOp<name, [1, 11, 12, 13, 18, 20],
    [WideInts, From<12, [Int8, UInt8]>, From<20, [Bool]>]>;

def ReduceL1Op : ReduceOp<"ReduceL1", [1, 11, 13, 18]> {
  let summary = "The sum of magnitudes over `axes`";
}
def ReduceL2Op : ReduceOp<"ReduceL2", [1, 11, 13, 18]> {
  let summary = "The Euclidean norm over `axes`";
}
def ReduceLogSumOp : ReduceLogOp<"ReduceLogSum"> {
  let summary = "The logarithm of the sum over `axes`";
}
def ReduceLogSumExpOp : ReduceLogOp<"ReduceLogSumExp"> {
  let summary = "The logarithm of the sum of exponentials over `axes`";
}
def ReduceMaxOp : ReduceExtremeOp<"ReduceMax"> {
  let summary = "The largest element over `axes`";
}
def ReduceMeanOp : ReduceOp<"ReduceMean", [1, 11, 13, 18]> {
  let summary = "The mean over `axes`";
}
def ReduceMinOp : ReduceExtremeOp<"ReduceMin"> {
  let summary = "The smallest element over `axes`";
}
def ReduceProdOp : ReduceOp<"ReduceProd", [1, 11, 13, 18]> {
  let summary = "The product over `axes`";
}
def ReduceSumOp : ReduceOp<"ReduceSum", [1, 11, 13], [WideInts], 13> {
  let summary = "The sum over `axes`";
}
def ReduceSumSquareOp : ReduceOp<"ReduceSumSquare", [1, 11, 13, 18]> {
  let summary = "The sum of squares over `axes`";
}

//===----------------------------------------------------------------------===//
// Running totals
//===----------------------------------------------------------------------===//

class CumulativeOp<string name, list<int> opsets, list<TypeSet> types>
    : OnnxOp<name, opsets> {
  defvar T = TypeVar<"T", types>;
  let inputs = (ins T:$x, Param<Int, IndexValue>:$axis);
  let config = (ins Default<Flag, "false">:$exclusive,
                    Default<Flag, "false">:$reverse);
  let outputs = (outs T:$y);
  let hasEvaluator = 1;
  let hasCompleter = 1;
}

def CumSumOp : CumulativeOp<"CumSum", [11, 14],
    [Float32, Float64, WideInts, From<14, [Float16, BFloat16]>]> {
  let summary = "The running sum along `axis`";
}

def CumProdOp : CumulativeOp<"CumProd", [26], [IeeeFloats, BFloat16, WideInts]> {
  let summary = "The running product along `axis`";
}

def LogCumSumExpOp : OnnxOp<"LogCumSumExp", [29]> {
  let summary = "The logarithm of the running sum of exponentials along `axis`";
  defvar T = TypeVar<"T", [IeeeFloats, BFloat16]>;
  let inputs = (ins T:$X);
  let config = (ins Default<Int, "0">:$axis);
  let outputs = (outs T:$Y);
  let hasEvaluator = 1;
  let hasCompleter = 1;
}

//===----------------------------------------------------------------------===//
// Rankings
//===----------------------------------------------------------------------===//

class ArgExtremeOp<string name> : OnnxOp<name, [1, 11, 12, 13]> {
  let inputs = (ins OneOf<[Numbers, From<13, [BFloat16]>]>:$data);
  let config = (ins Default<Int, "0">:$axis, Default<Flag, "true">:$keepdims,
                    Since<12, Default<Flag, "false">>:$select_last_index);
  let outputs = (outs Int64Value:$reduced);
  let hasEvaluator = 1;
  let hasCompleter = 1;
}

def ArgMaxOp : ArgExtremeOp<"ArgMax"> {
  let summary = "The index of the largest element along `axis`";
}
def ArgMinOp : ArgExtremeOp<"ArgMin"> {
  let summary = "The index of the smallest element along `axis`";
}

def TopKOp : OnnxOp<"TopK", [1, 10, 11, 24]> {
  let summary = "The `k` largest or smallest elements along `axis`, and where they are";
  defvar T = TypeVar<"T", [FloatsWithBFloat16From<24>, From<11, [Integers]>]>;
  let inputs = (ins T:$X, AttributeBefore<10, IntParam>:$k);
  let config = (ins Default<Int, "-1">:$axis,
                    Since<11, Default<Flag, "true">>:$largest,
                    Since<11, Default<Flag, "true">>:$sorted);
  let outputs = (outs T:$Values, Int64Value:$Indices);
  let hasEvaluator = 1;
  let hasCompleter = 1;
}

def UniqueOp : OnnxOp<"Unique", [11, 28]> {
  let summary = "The distinct elements, or the distinct slices along `axis`";
  defvar T = TypeVar<"T", [FirstTypes, From<28, [BFloat16]>]>;
  let inputs = (ins T:$X);
  let config = (ins Opt<Int>:$axis, Default<Flag, "true">:$sorted);
  let outputs = (outs T:$Y, Opt<Int64Value>:$indices,
                      Opt<Int64Value>:$inverse_indices, Opt<Int64Value>:$counts);
  let folds = 1;
  let hasCompleter = 1;
}

#endif // ONNX_IR_DIALECT_OPS_REDUCE_TD
