//===- Shape.td - Reading and changing shapes --------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_OPS_SHAPE_TD
#define ONNX_IR_DIALECT_OPS_SHAPE_TD

include "onnx-ir/Dialect/OpBase.td"

def ShapeOp : OnnxOp<"Shape", [1, 13, 15, 19, 21, 23, 24, 25]> {
  let summary = "The sizes of the axes from `start` up to `end`";
  let inputs = (ins OneOf<[CommonTypes, SmallTypes]>:$data);
  let config = (ins Since<15, Default<Int, "0">>:$start,
                    Since<15, Opt<Int>>:$end);
  let outputs = (outs Int64Value:$shape);
  let folds = 1;
  let hasCompleter = 1;
  let declarations = [{
    /// The first axis that is read of a tensor of `rank`, and the one after the
    /// last.
    std::pair<int64_t, int64_t> resolveAxes(int64_t rank);
  }];
}

def SizeOp : OnnxOp<"Size", [1, 13, 19, 21, 23, 24, 25]> {
  let summary = "The number of elements";
  let inputs = (ins OneOf<[CommonTypes, SmallTypes]>:$data);
  let outputs = (outs Int64Value:$size);
  let folds = 1;
}

// An op that keeps the elements in their order, and gives them another shape.
class ReshapingOp<string name, list<int> opsets> : OnnxOp<name, opsets> {
  let hasEvaluator = 1;
  let movesData = 1;
}

def ReshapeOp : ReshapingOp<"Reshape", [1, 5, 13, 14, 19, 21, 23, 24, 25]> {
  let summary = "The same elements in another shape";
  defvar T = TypeVar<"T", [IeeeFloats,
    From<5, [Integers, Complexes, Bool, String]>, From<13, [BFloat16]>,
    SmallTypes]>;
  let inputs = (ins T:$data, AttributeBefore<5, IntsParam>:$shape);
  let config = (ins Since<14, Default<Flag, "false">>:$allowzero);
  let outputs = (outs T:$reshaped);
}

def FlattenOp : ReshapingOp<"Flatten", [1, 9, 11, 13, 21, 23, 24, 25]> {
  let summary = "A matrix whose rows are the axes before `axis`";
  defvar T = TypeVar<"T", [IeeeFloats,
    From<9, [Integers, Complexes, Bool, String]>, From<13, [BFloat16]>,
    From<21, [SmallTypes]>]>;
  let inputs = (ins T:$input);
  let config = (ins Default<Int, "1">:$axis);
  let outputs = (outs T:$output);
  let hasCompleter = 1;
}

def SqueezeOp : ReshapingOp<"Squeeze", [1, 11, 13, 21, 23, 24, 25]> {
  let summary = "Removes axes of size 1: those listed, or else all";
  defvar T = TypeVar<"T", [CommonTypes, From<21, [SmallTypes]>]>;
  let inputs = (ins T:$data, AttributeBefore<13, Opt<IntsParam>>:$axes);
  let outputs = (outs T:$squeezed);
  let hasCompleter = 1;
}

def UnsqueezeOp : ReshapingOp<"Unsqueeze", [1, 11, 13, 21, 23, 24, 25]> {
  let summary = "Inserts axes of size 1";
  defvar T = TypeVar<"T", [CommonTypes, From<21, [SmallTypes]>]>;
  let inputs = (ins T:$data, AttributeBefore<13, IntsParam>:$axes);
  let outputs = (outs T:$expanded);
  let hasCompleter = 1;
}

def ConstantOfShapeOp : OnnxOp<"ConstantOfShape", [9, 20, 21, 23, 24, 25]> {
  let summary = "A tensor of the given shape, filled with one value";
  let inputs = (ins IntsParam:$input);
  let config = (ins Opt<Tensor>:$value);
  let outputs = (outs OneOf<[Numbers, Bool,
                             From<20, [BFloat16, SmallTypes]>]>:$output);
  let folds = 1;
  let hasCompleter = 1;
  let hasVerifier = 1;
  let declarations = [{
    /// `value`, or its default.
    ::llvm::Expected<TensorData> getFill();
  }];
}

def RangeOp : OnnxOp<"Range", [11, 27]> {
  let summary = "The numbers from `start` up to `limit`, in steps of `delta`";
  defvar T = TypeVar<"T", [Float32, Float64, Int16, Int32, Int64,
                           From<27, [Float16, BFloat16]>]>;
  let inputs = (ins Param<Scalar, T>:$start, Param<Scalar, T>:$limit,
                    Param<Scalar, T>:$delta);
  let config = (ins
    Since<27, Default<DType, "$_builder.getF32Type()">>:$stash_type);
  let outputs = (outs T:$output);
  let hasEvaluator = 1;
}

#endif // ONNX_IR_DIALECT_OPS_SHAPE_TD
