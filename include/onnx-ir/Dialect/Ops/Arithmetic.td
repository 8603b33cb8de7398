//===- Arithmetic.td - Arithmetic with broadcasting --------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_OPS_ARITHMETIC_TD
#define ONNX_IR_DIALECT_OPS_ARITHMETIC_TD

include "onnx-ir/Dialect/ElementwiseBase.td"

class BasicArithmeticOp<string name, string what>
    : BinaryOp<name, [1, 6, 7, 13, 14],
        [FloatsOfOpset13, From<6, [WideInts]>, From<14, [NarrowInts]>], what>;

def AddOp : BasicArithmeticOp<"Add", "`A + B`">;
def SubOp : BasicArithmeticOp<"Sub", "`A - B`">;
def MulOp : BasicArithmeticOp<"Mul", "`A * B`">;
def DivOp : BasicArithmeticOp<"Div", "`A / B`, which truncates for integers">;

def ModOp : BinaryOp<"Mod", [10, 13, 28], [FloatsOfOpset13, Integers],
    "The remainder of `A / B`, with the sign of `B`, or of `A` under `fmod`"> {
  let config = (ins Default<Flag, "false">:$fmod);
}

def PowOp : ElementwiseOp<"Pow", [1, 7, 12, 13, 15], "`X` to the power `Y`"> {
  defvar T = TypeVar<"T", [FloatsOfOpset13, From<12, [Int32, Int64]>]>;
  let inputs = (ins T:$X,
    OneOf<[FloatsWithBFloat16From<15>, From<12, [Integers]>]>:$Y);
  let outputs = (outs T:$Z);
}

// Combines any number of operands. The output is named after the operator.
class CombiningOp<string name, list<int> opsets, list<TypeSet> types,
                  string what> : ElementwiseOp<name, opsets, what> {
  let inputs = (ins Many<TypeVar<"T", types>>:$data_0);
  let outputs = !dag(outs, [TypeVar<"T", types>], [!tolower(name)]);
}

def OrderedNumbers : TypeSet<[FloatsOfOpset13, From<12, [Integers]>]>;

def MaxOp : CombiningOp<"Max", [1, 6, 8, 12, 13], [OrderedNumbers],
    "The greatest of the operands at each place">;
def MinOp : CombiningOp<"Min", [1, 6, 8, 12, 13], [OrderedNumbers],
    "The least of the operands at each place">;
def SumOp : CombiningOp<"Sum", [1, 6, 8, 13], [FloatsOfOpset13],
    "Adds all operands">;
def MeanOp : CombiningOp<"Mean", [1, 6, 8, 13], [FloatsOfOpset13],
    "The average of the operands at each place">;

def ClipOp : ElementwiseOp<"Clip", [1, 6, 11, 12, 13],
    "Raises each element to `min`, then lowers it to `max`"> {
  defvar T = TypeVar<"T", [OrderedNumbers]>;
  defvar Limit = AttributeBefore<11, Opt<Param<Scalar, T>>>;
  let inputs = (ins T:$input, Limit:$min, Limit:$max);
  let outputs = (outs T:$output);
  let hasCompleter = 1;
}

#endif // ONNX_IR_DIALECT_OPS_ARITHMETIC_TD
