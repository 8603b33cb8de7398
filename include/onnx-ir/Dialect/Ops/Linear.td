//===- Linear.td - Products of matrices --------------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_OPS_LINEAR_TD
#define ONNX_IR_DIALECT_OPS_LINEAR_TD

include "onnx-ir/Dialect/OpBase.td"

def MatrixOperand : TypeVar<"T", [FloatsWithBFloat16From<13>,
                                  From<9, [WideInts]>]>;

def MatMulOp : OnnxOp<"MatMul", [1, 9, 13]> {
  let summary = "Multiplies matrices or vectors, broadcasting the leading axes";
  let inputs = (ins MatrixOperand:$A, MatrixOperand:$B);
  let outputs = (outs MatrixOperand:$Y);
  let hasEvaluator = 1;
}

def GemmOp : OnnxOp<"Gemm", [1, 6, 7, 9, 11, 13, 29]> {
  let summary = "`alpha * A * B + beta * C`, where `A` and `B` may be transposed";
  let inputs = (ins MatrixOperand:$A, MatrixOperand:$B, Opt<MatrixOperand>:$C);
  let config = (ins Default<Float, "1.0f">:$alpha, Default<Float, "1.0f">:$beta,
                    Default<Flag, "false">:$transA,
                    Default<Flag, "false">:$transB);
  let outputs = (outs MatrixOperand:$Y);
  let hasEvaluator = 1;
}

def GroupedMatMulOp : OnnxOp<"GroupedMatMul", [29]> {
  let summary = "Multiplies each row by the matrices that its indices pick";
  defvar T = TypeVar<"T", [IeeeFloats, BFloat16]>;
  let inputs = (ins T:$input, T:$weights, IndexValue:$group_indices,
                    Opt<T>:$bias);
  let config = (ins Default<Flag, "false">:$transB);
  let outputs = (outs T:$output);
}

def EinsumOp : OnnxOp<"Einsum", [12, 28]> {
  let summary = "Sums products over the axes that an equation labels";
  let description = [{
    A completed equation has no spaces, and spells out its output after `->`.
  }];
  defvar T = TypeVar<"T", [Numbers, From<28, [BFloat16]>]>;
  let inputs = (ins Many<T>:$Inputs);
  let config = (ins Text:$equation);
  let outputs = (outs T:$Output);
  let hasCompleter = 1;
  let hasVerifier = 1;
}

def DetOp : OnnxOp<"Det", [11, 22]> {
  let summary = "The determinant of each square matrix";
  defvar T = TypeVar<"T", [FloatsWithBFloat16From<22>]>;
  let inputs = (ins T:$X);
  let outputs = (outs T:$Y);
}

#endif // ONNX_IR_DIALECT_OPS_LINEAR_TD
