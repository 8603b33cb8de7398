//===- Sequence.td - Sequences and optionals ---------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_OPS_SEQUENCE_TD
#define ONNX_IR_DIALECT_OPS_SEQUENCE_TD

include "onnx-ir/Dialect/OpBase.td"

def SequenceValue : TypeVar<"S", [SequencesOf<[FirstTypes]>]>;
def SequenceItem : TypeVar<"T", [FirstTypes]>;
def SequencePosition : Param<Int, IndexValue>;

def SequenceEmptyOp : OnnxOp<"SequenceEmpty", [11]> {
  let summary = "A sequence that holds no tensor yet";
  let config = (ins Opt<DType>:$dtype);
  let outputs = (outs SequenceValue:$output);
  let hasCompleter = 1;
}

def SequenceConstructOp : OnnxOp<"SequenceConstruct", [11]> {
  let summary = "A sequence of its inputs";
  let inputs = (ins Many<SequenceItem>:$inputs);
  let outputs = (outs SequenceValue:$output_sequence);
}

def SequenceInsertOp : OnnxOp<"SequenceInsert", [11]> {
  let summary = "Adds a tensor before `position`, or else at the end";
  let inputs = (ins SequenceValue:$input_sequence, SequenceItem:$tensor,
                    Opt<SequencePosition>:$position);
  let outputs = (outs SequenceValue:$output_sequence);
  let hasCompleter = 1;
}

def SequenceEraseOp : OnnxOp<"SequenceErase", [11]> {
  let summary = "Drops the tensor at `position`, or else the last";
  let inputs = (ins SequenceValue:$input_sequence,
                    Opt<SequencePosition>:$position);
  let outputs = (outs SequenceValue:$output_sequence);
  let hasCompleter = 1;
}

def SequenceAtOp : OnnxOp<"SequenceAt", [11]> {
  let summary = "The tensor at `position`";
  let inputs = (ins SequenceValue:$input_sequence, SequencePosition:$position);
  let outputs = (outs SequenceItem:$tensor);
  let hasCompleter = 1;
}

def SequenceLengthOp : OnnxOp<"SequenceLength", [11]> {
  let summary = "How many tensors a sequence holds";
  let inputs = (ins SequenceValue:$input_sequence);
  let outputs = (outs Int64Value:$length);
  let folds = 1;
}

def SplitToSequenceOp : OnnxOp<"SplitToSequence", [11, 24]> {
  let summary = "Cuts a tensor along an axis into a sequence of parts";
  let description = [{
    A vector `split` lists the parts' sizes. A scalar gives the size of all but
    the last, and is 1 if omitted. Only a scalar of 1 heeds `keepdims`, as in
    ONNX Runtime, on which PyTorch's `unbind` relies.
  }];
  defvar types = [FirstTypes, From<24, [BFloat16]>];
  let inputs = (ins TypeVar<"T", types>:$input,
                    Opt<Param<Tensor, IndexValue>>:$split);
  let config = (ins Default<Int, "0">:$axis, Default<Flag, "true">:$keepdims);
  let outputs = (outs TypeVar<"S", [SequencesOf<types>]>:$output_sequence);
  let hasCompleter = 1;
}

def ConcatFromSequenceOp : OnnxOp<"ConcatFromSequence", [11]> {
  let summary = "Joins a sequence's tensors along an axis, or along a new one";
  let inputs = (ins SequenceValue:$input_sequence);
  let config = (ins Int:$axis, Default<Flag, "false">:$new_axis);
  let outputs = (outs SequenceItem:$concat_result);
  let hasCompleter = 1;
}

// What an optional may hold.
def OptionalElements : TypeSet<[FirstTypes,
                                From<28, [BFloat16, SmallTypes, Float6s]>]>;
def OptionalContents : TypeSet<[OptionalElements,
                                SequencesOf<[OptionalElements]>]>;
def OptionalOrContents : TypeVar<"O", [OptionalsOf<[OptionalContents]>,
                                       From<18, [OptionalContents]>]>;

def OptionalOp : OnnxOp<"Optional", [15, 28]> {
  let summary = "An optional that holds its input, or an empty one of `type`";
  let inputs = (ins Opt<TypeVar<"V", [OptionalContents]>>:$input);
  let config = (ins Opt<ValueType>:$type_);
  let outputs = (outs TypeVar<"O", [OptionalsOf<[OptionalContents]>]>:$output);
  let hasVerifier = 1;
}

def OptionalGetElementOp : OnnxOp<"OptionalGetElement", [15, 18, 28]> {
  let summary = "What an optional holds; any other input, unchanged";
  let inputs = (ins OptionalOrContents:$input);
  let outputs = (outs TypeVar<"V", [OptionalContents]>:$output);
}

def OptionalHasElementOp : OnnxOp<"OptionalHasElement", [15, 18, 28]> {
  let summary = "Whether the input is given, and is no empty optional";
  let inputs = (ins Opt<OptionalOrContents>:$input);
  let outputs = (outs BoolValue:$output);
  let folds = 1;
}

#endif // ONNX_IR_DIALECT_OPS_SEQUENCE_TD
