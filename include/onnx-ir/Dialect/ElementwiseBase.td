//===- ElementwiseBase.td - Bases of elementwise ops -------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_ELEMENTWISEBASE_TD
#define ONNX_IR_DIALECT_ELEMENTWISEBASE_TD

include "onnx-ir/Dialect/OpBase.td"

// The types of most operators that date from ONNX 1.0, and of those that were
// left out when bfloat16 came.
def FloatsOfOpset13 : FloatsWithBFloat16From<13>;
def FloatsOfOpset22 : FloatsWithBFloat16From<22>;

class ElementwiseOp<string name, list<int> opsets, string what>
    : OnnxOp<name, opsets> {
  let summary = what;
  let hasEvaluator = 1;
  let isElementwise = 1;
}

// ONNX has two ways to name the input and the output of a unary operator.
class UnaryOp<string name, list<int> opsets, list<TypeSet> types, string what>
    : ElementwiseOp<name, opsets, what> {
  let inputs = (ins TypeVar<"T", types>:$input);
  let outputs = (outs TypeVar<"T", types>:$output);
}
class UnaryXYOp<string name, list<int> opsets, list<TypeSet> types, string what>
    : ElementwiseOp<name, opsets, what> {
  let inputs = (ins TypeVar<"T", types>:$X);
  let outputs = (outs TypeVar<"T", types>:$Y);
}

class BinaryOp<string name, list<int> opsets, list<TypeSet> types, string what>
    : ElementwiseOp<name, opsets, what> {
  let inputs = (ins TypeVar<"T", types>:$A, TypeVar<"T", types>:$B);
  let outputs = (outs TypeVar<"T", types>:$C);
}

// The `definitions` of a unary op whose elements have no formula.
defvar keepsShape = [{
  LogicalResult $cppClass::infer(Inference &in) {
    return in.setShapeLike(getResult(), getOperand());
  }
}];

#endif // ONNX_IR_DIALECT_ELEMENTWISEBASE_TD
