//===- Layout.td - Moving, cutting and joining -------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_OPS_LAYOUT_TD
#define ONNX_IR_DIALECT_OPS_LAYOUT_TD

include "onnx-ir/Dialect/OpBase.td"

// An op that places its operands' elements by their sizes alone.
class LayoutOp<string name, list<int> opsets> : OnnxOp<name, opsets> {
  let hasEvaluator = 1;
  let movesData = 1;
}

// The types of an operator whose first version took only floats.
class FloatsOnlyBefore<int version> : TypeVar<"T", [IeeeFloats,
  From<version, [Integers, Complexes, Bool, String]>, From<13, [BFloat16]>]>;

def TransposeOp : LayoutOp<"Transpose", [1, 13, 21, 23, 24, 25]> {
  let summary = "Reorders the axes: as `perm` says, or else in reverse";
  defvar T = TypeVar<"T", [CommonTypes, From<21, [SmallTypes]>]>;
  let inputs = (ins T:$data);
  let config = (ins Opt<Ints>:$perm);
  let outputs = (outs T:$transposed);
  let hasCompleter = 1;
  let hasVerifier = 1;
  let declarations = [{
    /// `perm`, or its default for a tensor of `rank`.
    ::llvm::SmallVector<int64_t> resolvePerm(int64_t rank);
  }];
}

def ExpandOp : LayoutOp<"Expand", [8, 13]> {
  let summary = "Broadcasts the input with a shape";
  defvar T = TypeVar<"T", [CommonTypes]>;
  let inputs = (ins T:$input, IntsParam:$shape);
  let outputs = (outs T:$output);
}

def TileOp : LayoutOp<"Tile", [1, 6, 13]> {
  let summary = "Repeats the whole input along each axis";
  defvar T = FloatsOnlyBefore<6>;
  let inputs = (ins T:$input, IntsParam:$repeats);
  let outputs = (outs T:$output);
}

def ConcatOp : LayoutOp<"Concat", [1, 4, 11, 13]> {
  let summary = "Joins tensors along an axis";
  defvar T = FloatsOnlyBefore<4>;
  let inputs = (ins Many<T>:$inputs);
  let config = (ins Int:$axis);
  let outputs = (outs T:$concat_result);
  let hasCompleter = 1;
}

def SplitOp : LayoutOp<"Split", [1, 2, 11, 13, 18]> {
  let summary = "Cuts a tensor into parts along an axis";
  defvar T = FloatsOnlyBefore<2>;
  let inputs = (ins T:$input, AttributeBefore<13, Opt<IntsParam>>:$split);
  let config = (ins Default<Int, "0">:$axis, Since<18, Opt<Int>>:$num_outputs);
  let outputs = (outs Many<T>:$outputs);
  let hasCompleter = 1;
  let hasVerifier = 1;
}

def SliceOp : LayoutOp<"Slice", [1, 10, 11, 13]> {
  let summary = "Takes a range of positions from some of the axes";
  defvar T = TypeVar<"T", [CommonTypes]>;
  defvar Bounds = Param<Ints, TypeVar<"Tind", [Int32, Int64]>>;
  let inputs = (ins T:$data, AttributeBefore<10, Bounds>:$starts,
                    AttributeBefore<10, Bounds>:$ends,
                    AttributeBefore<10, Opt<Bounds>>:$axes,
                    Since<10, Opt<Bounds>>:$steps);
  let outputs = (outs T:$output);
  let hasCompleter = 1;
  let declarations = [{
    /// The positions `start + i * step`, for each `i` below `size`. `start`
    /// means nothing where `size` is 0.
    struct AxisRange {
      Dim start, step, size;
    };
    /// What is taken from each axis of the data. Fails if the rank is unknown.
    ::llvm::FailureOr<::llvm::SmallVector<AxisRange>>
    resolveRanges(Inference &in);
  }];
}

// An op that adds elements at the ends of axes, or removes them.
class PaddingOp<string name, list<int> opsets> : OnnxOp<name, opsets> {
  let hasEvaluator = 1;
  let hasCompleter = 1;
  let declarations = [{
    /// What is added before each axis of the data, and then after each. A
    /// negative amount crops. Fails if the rank is unknown.
    ::llvm::FailureOr<::llvm::SmallVector<Dim>> resolvePads(Inference &in);
  }];
}

def PadOp : PaddingOp<"Pad", [1, 2, 11, 13, 18, 19, 21, 23, 24, 25]> {
  let summary = "Adds elements at both ends of each axis, or removes them";
  defvar T = TypeVar<"T", [IeeeFloats, From<11, [Integers]>,
    From<13, [BFloat16, Complexes, Bool, String]>, From<21, [SmallTypes]>]>;
  let inputs = (ins T:$data, AttributeBefore<11, IntsParam>:$pads,
    AttributeBefore<11, Opt<Param<Scalar, T>>, "value">:$constant_value,
    Since<18, Opt<Param<Ints, IndexValue>>>:$axes);
  let config = (ins Default<Mode<PadMode>, "PadMode::Constant">:$mode);
  let outputs = (outs T:$output);
}

def CenterCropPadOp : PaddingOp<"CenterCropPad", [18]> {
  let summary = "Crops, or pads with zeros, to a shape about the centre";
  defvar T = TypeVar<"T", [CommonTypes]>;
  let inputs = (ins T:$input_data, Param<Ints, IndexValue>:$shape);
  let config = (ins Opt<Ints>:$axes);
  let outputs = (outs T:$output_data);
}

// An op that trades an image's channels against square blocks of its pixels.
class BlockOp<string name, list<int> opsets, int modeSince>
    : LayoutOp<name, opsets> {
  defvar T = TypeVar<"T", [CommonTypes]>;
  let inputs = (ins T:$input);
  let config = (ins Int:$blocksize,
    Since<modeSince, Default<Mode<DepthOrder>, "DepthOrder::Dcr">>:$mode);
  let outputs = (outs T:$output);
  let hasVerifier = 1;
}

def DepthToSpaceOp : BlockOp<"DepthToSpace", [1, 11, 13, 28], 11> {
  let summary = "Spreads channels out into square blocks of pixels";
}

def SpaceToDepthOp : BlockOp<"SpaceToDepth", [1, 13, 28], 28> {
  let summary = "Stacks square blocks of pixels as channels";
}

def ReverseSequenceOp : LayoutOp<"ReverseSequence", [10, 28]> {
  let summary = "Reverses each sequence of a batch up to its own length";
  defvar T = TypeVar<"T", [FirstTypes, From<28, [BFloat16]>]>;
  let inputs = (ins T:$input, Int64Value:$sequence_lens);
  let config = (ins Default<Int, "1">:$batch_axis, Default<Int, "0">:$time_axis);
  let outputs = (outs T:$Y);
  let hasVerifier = 1;
}

#endif // ONNX_IR_DIALECT_OPS_LAYOUT_TD
