//===- Matrix.td - Diagonals and triangles -----------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_OPS_MATRIX_TD
#define ONNX_IR_DIALECT_OPS_MATRIX_TD

include "onnx-ir/Dialect/OpBase.td"

def EyeLikeOp : OnnxOp<"EyeLike", [9, 22]> {
  let summary = "A matrix shaped like the input, with ones on diagonal `k`";
  defvar types = [Numbers, Bool, From<22, [BFloat16]>];
  let inputs = (ins OneOf<types>:$input);
  let config = (ins Default<Int, "0">:$k, Opt<DType>:$dtype);
  let outputs = (outs OneOf<types>:$output);
  let hasEvaluator = 1;
  let hasCompleter = 1;
}

def TriluOp : OnnxOp<"Trilu", [14]> {
  let summary = "Zeroes each matrix below, or above, diagonal `k`";
  defvar T = TypeVar<"T", [CommonTypes]>;
  let inputs = (ins T:$input, Opt<IntParam>:$k);
  let config = (ins Default<Flag, "true">:$upper);
  let outputs = (outs T:$output);
  let hasEvaluator = 1;
  let hasCompleter = 1;
}

#endif // ONNX_IR_DIALECT_OPS_MATRIX_TD
