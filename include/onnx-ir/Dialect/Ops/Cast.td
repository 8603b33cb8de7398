//===- Cast.td - Changes of element type -------------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_OPS_CAST_TD
#define ONNX_IR_DIALECT_OPS_CAST_TD

include "onnx-ir/Dialect/ElementwiseBase.td"

def CastableTypes : TypeSet<[Numbers, Bool, From<9, [String]>,
                             From<13, [BFloat16]>, SmallTypes]>;

// How a value that the small floats cannot hold is converted.
defvar smallFloatConfig = (ins
  Since<19, Default<Flag, "true">>:$saturate,
  Since<24, Default<Mode<RoundMode>, "RoundMode::Up">>:$round_mode);

def CastOp : ElementwiseOp<"Cast", [1, 6, 9, 13, 19, 21, 23, 24, 25, 28],
    "Converts each element to the type `to`"> {
  defvar Castable = OneOf<[CastableTypes, From<28, [Float6s]>]>;
  let inputs = (ins Castable:$input);
  let config = !con((ins DType:$to), smallFloatConfig);
  let outputs = (outs Castable:$output);
}

def CastLikeOp : OnnxOp<"CastLike", [15, 19, 21, 23, 24, 25]> {
  let summary = "Converts each element to the element type of another tensor";
  defvar T2 = TypeVar<"T2", [CastableTypes]>;
  let inputs = (ins OneOf<[CastableTypes]>:$input, T2:$target_type);
  let config = smallFloatConfig;
  let outputs = (outs T2:$output);
  let hasEvaluator = 1;
}

def BitCastOp : ElementwiseOp<"BitCast", [26],
    "Reads the bits of each element as the type `to`, of the same width"> {
  defvar Sized = OneOf<[Numbers, Complexes, Bool, BFloat16, SmallTypes]>;
  let inputs = (ins Sized:$input);
  let config = (ins DType:$to);
  let outputs = (outs Sized:$output);
}

#endif // ONNX_IR_DIALECT_OPS_CAST_TD
