//===- Logic.td - Comparisons, truth values and bits -------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_OPS_LOGIC_TD
#define ONNX_IR_DIALECT_OPS_LOGIC_TD

include "onnx-ir/Dialect/ElementwiseBase.td"

//===----------------------------------------------------------------------===//
// Comparisons and tests
//===----------------------------------------------------------------------===//

class PredicateOp<string name, list<int> opsets, list<TypeSet> types,
                  string what> : BinaryOp<name, opsets, types, what> {
  let outputs = (outs BoolValue:$C);
}

class StrictOrderOp<string name, string what> : PredicateOp<name, [1, 7, 9, 13],
    [FloatsOfOpset13, From<9, [Integers]>], what>;
class WeakOrderOp<string name, string what>
    : PredicateOp<name, [12, 16], [Numbers, From<16, [BFloat16]>], what>;

def EqualOp : PredicateOp<"Equal", [1, 7, 11, 13, 19],
    [Bool, Int32, Int64, From<11, [IeeeFloats, Int8, Int16, UnsignedInts]>,
     From<13, [BFloat16]>, From<19, [String]>], "`A == B`">;
def LessOp : StrictOrderOp<"Less", "`A < B`">;
def GreaterOp : StrictOrderOp<"Greater", "`A > B`">;
def LessOrEqualOp : WeakOrderOp<"LessOrEqual", "`A <= B`">;
def GreaterOrEqualOp : WeakOrderOp<"GreaterOrEqual", "`A >= B`">;

class FloatTestOp<string name, list<int> opsets, list<TypeSet> types,
                  string what> : UnaryXYOp<name, opsets, types, what> {
  let outputs = (outs BoolValue:$Y);
  let definitions = keepsShape;
}

def IsInfOp : FloatTestOp<"IsInf", [10, 20],
    [Float32, Float64, From<20, [Float16, BFloat16, Float8s]>],
    "Whether each element is an infinity of a chosen sign"> {
  let config = (ins Default<Flag, "true">:$detect_negative,
                    Default<Flag, "true">:$detect_positive);
}
def IsNaNOp : FloatTestOp<"IsNaN", [9, 13, 20],
    [FloatsOfOpset13, From<20, [Float8s]>], "Whether each element is a NaN">;

//===----------------------------------------------------------------------===//
// Truth values
//===----------------------------------------------------------------------===//

def AndOp : PredicateOp<"And", [1, 7], [Bool], "Whether both are true">;
def OrOp : PredicateOp<"Or", [1, 7], [Bool], "Whether either is true">;
def XorOp : PredicateOp<"Xor", [1, 7], [Bool], "Whether exactly one is true">;
def NotOp : UnaryXYOp<"Not", [1], [Bool], "Whether each element is false">;

def WhereOp : ElementwiseOp<"Where", [9, 16],
    "`X` where the condition holds, and `Y` elsewhere"> {
  defvar T = TypeVar<"T", [FirstTypes, From<16, [BFloat16]>]>;
  let inputs = (ins BoolValue:$condition, T:$X, T:$Y);
  let outputs = (outs T:$output);
}

//===----------------------------------------------------------------------===//
// Bits
//===----------------------------------------------------------------------===//

def BitwiseAndOp : BinaryOp<"BitwiseAnd", [18], [Integers],
    "The bits that are set in both">;
def BitwiseOrOp : BinaryOp<"BitwiseOr", [18], [Integers],
    "The bits that are set in either">;
def BitwiseXorOp : BinaryOp<"BitwiseXor", [18], [Integers],
    "The bits that are set in exactly one">;
def BitwiseNotOp : UnaryXYOp<"BitwiseNot", [18], [Integers], "Flips every bit"> {
  let definitions = keepsShape;
}

def BitShiftOp : ElementwiseOp<"BitShift", [11, 28],
    "Shifts `X` by `Y` bits; a right shift keeps the sign"> {
  defvar T = TypeVar<"T", [UnsignedInts, From<28, [SignedInts]>]>;
  let inputs = (ins T:$X, T:$Y);
  let config = (ins Mode<ShiftDirection>:$direction);
  let outputs = (outs T:$Z);
}

#endif // ONNX_IR_DIALECT_OPS_LOGIC_TD
