//===- Indexing.td - Reading and writing by index ----------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_OPS_INDEXING_TD
#define ONNX_IR_DIALECT_OPS_INDEXING_TD

include "onnx-ir/Dialect/OpBase.td"

def IndexedValue : TypeVar<"T", [CommonTypes]>;
def IndexTuples : OneOf<[Int64, From<29, [Int32]>]>;
def ScatterMode
    : Since<16, Default<Mode<ScatterReduction>, "ScatterReduction::None">>;

// An op whose indices say which element of an operand goes where.
class IndexingOp<string name, list<int> opsets> : OnnxOp<name, opsets> {
  let hasEvaluator = 1;
  let movesData = 1;
}

class GatherAlongAxisOp<string name, list<int> opsets>
    : IndexingOp<name, opsets> {
  let inputs = (ins IndexedValue:$data, IndexValue:$indices);
  let config = (ins Default<Int, "0">:$axis);
  let outputs = (outs IndexedValue:$output);
  let hasCompleter = 1;
}

def GatherOp : GatherAlongAxisOp<"Gather", [1, 11, 13]> {
  let summary = "Picks a whole slice along `axis` for each index";
}

def GatherElementsOp : GatherAlongAxisOp<"GatherElements", [11, 13]> {
  let summary = "Picks one element along `axis` for each index";
}

def GatherNDOp : IndexingOp<"GatherND", [11, 12, 13, 29]> {
  let summary = "Picks a slice for each tuple of indices";
  let inputs = (ins IndexedValue:$data, IndexTuples:$indices);
  let config = (ins Since<12, Default<Int, "0">>:$batch_dims);
  let outputs = (outs IndexedValue:$output);
  let hasVerifier = 1;
}

def ScatterElementsOp : OnnxOp<"ScatterElements", [11, 13, 16, 18, 29]> {
  let summary = "Updates one element along `axis` for each index";
  let inputs = (ins IndexedValue:$data, IndexValue:$indices,
                    IndexedValue:$updates);
  let config = (ins Default<Int, "0">:$axis, ScatterMode:$reduction);
  let outputs = (outs IndexedValue:$output);
  let hasEvaluator = 1;
  let hasCompleter = 1;
}

def ScatterNDOp : OnnxOp<"ScatterND", [11, 13, 16, 18, 29]> {
  let summary = "Updates a slice for each tuple of indices";
  let inputs = (ins IndexedValue:$data, IndexTuples:$indices,
                    IndexedValue:$updates);
  let config = (ins ScatterMode:$reduction);
  let outputs = (outs IndexedValue:$output);
  let hasEvaluator = 1;
}

def TensorScatterOp : IndexingOp<"TensorScatter", [24]> {
  let summary = "Writes new steps into a cache, at an offset for each sample";
  defvar T = TypeVar<"T", [CommonTypes, Float8s, Int4s, Float4E2M1, Float8E8M0]>;
  let inputs = (ins T:$past_cache, T:$update, Opt<Int64Value>:$write_indices);
  let config = (ins Default<Int, "-2">:$axis,
                    Default<Mode<CacheMode>, "CacheMode::Linear">:$mode);
  let outputs = (outs T:$present_cache);
  let hasCompleter = 1;
}

def OneHotOp : IndexingOp<"OneHot", [9, 11, 28]> {
  let summary = "A new axis that is on at each index, and off elsewhere";
  defvar T = TypeVar<"T", [FirstTypes, From<28, [BFloat16]>]>;
  let inputs = (ins OneOf<[Numbers]>:$indices,
                    Param<Int, OneOf<[Numbers]>>:$depth, T:$values);
  let config = (ins Default<Int, "-1">:$axis);
  let outputs = (outs T:$output);
  let hasCompleter = 1;
}

def CompressOp : IndexingOp<"Compress", [9, 11, 28]> {
  let summary = "Keeps the slices, or the elements, whose condition is true";
  defvar T = TypeVar<"T", [FirstTypes, From<28, [BFloat16]>]>;
  let inputs = (ins T:$input, BoolValue:$condition);
  let config = (ins Opt<Int>:$axis);
  let outputs = (outs T:$output);
  let hasCompleter = 1;
}

def NonZeroOp : OnnxOp<"NonZero", [9, 13]> {
  let summary = "The indices of the elements that are not zero, as columns";
  let inputs = (ins OneOf<[CommonTypes]>:$X);
  let outputs = (outs Int64Value:$Y);
  let hasEvaluator = 1;
}

#endif // ONNX_IR_DIALECT_OPS_INDEXING_TD
