//===- Math.td - Functions of one number -------------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_OPS_MATH_TD
#define ONNX_IR_DIALECT_OPS_MATH_TD

include "onnx-ir/Dialect/ElementwiseBase.td"

// Signs and rounding.
def AbsOp : UnaryXYOp<"Abs", [1, 6, 13],
    [FloatsOfOpset13, From<6, [Integers]>], "The magnitude of each element">;
def NegOp : UnaryXYOp<"Neg", [1, 6, 13],
    [FloatsOfOpset13, From<6, [SignedInts]>], "Flips the sign of each element">;
def SignOp : UnaryOp<"Sign", [9, 13], [FloatsOfOpset13, Integers],
    "-1, 0 or 1, by the sign of each element">;
def CeilOp : UnaryXYOp<"Ceil", [1, 6, 13], [FloatsOfOpset13],
    "Rounds up to an integer">;
def FloorOp : UnaryXYOp<"Floor", [1, 6, 13], [FloatsOfOpset13],
    "Rounds down to an integer">;
def RoundOp : UnaryXYOp<"Round", [11, 22], [FloatsOfOpset22],
    "Rounds to the nearest integer, and a half to the even one">;

let definitions = keepsShape in {
  // Powers and logarithms.
  def ReciprocalOp : UnaryXYOp<"Reciprocal", [1, 6, 13], [FloatsOfOpset13],
      "`1 / x`">;
  def SqrtOp : UnaryXYOp<"Sqrt", [1, 6, 13], [FloatsOfOpset13],
      "The square root">;
  def ExpOp : UnaryOp<"Exp", [1, 6, 13], [FloatsOfOpset13],
      "`e` to the power of each element">;
  def Expm1Op : UnaryOp<"Expm1", [29], [IeeeFloats, BFloat16],
      "`exp(x) - 1`, precise near zero">;
  def LogOp : UnaryOp<"Log", [1, 6, 13], [FloatsOfOpset13],
      "The logarithm to base `e`">;
  def Log1pOp : UnaryOp<"Log1p", [29], [IeeeFloats, BFloat16],
      "`log(1 + x)`, precise near zero">;
  def ErfOp : UnaryOp<"Erf", [9, 13], [FloatsOfOpset13, Before<13, [Integers]>],
      "Gauss's error function">;

  // Circular functions, in radians.
  def SinOp : UnaryOp<"Sin", [7, 22], [FloatsOfOpset22], "The sine">;
  def CosOp : UnaryOp<"Cos", [7, 22], [FloatsOfOpset22], "The cosine">;
  def TanOp : UnaryOp<"Tan", [7, 22], [FloatsOfOpset22], "The tangent">;
  def AsinOp : UnaryOp<"Asin", [7, 22], [FloatsOfOpset22], "The inverse sine">;
  def AcosOp : UnaryOp<"Acos", [7, 22], [FloatsOfOpset22],
      "The inverse cosine">;
  def AtanOp : UnaryOp<"Atan", [7, 22], [FloatsOfOpset22],
      "The inverse tangent">;

  // Hyperbolic functions.
  def SinhOp : UnaryOp<"Sinh", [9, 22], [FloatsOfOpset22],
      "The hyperbolic sine">;
  def CoshOp : UnaryOp<"Cosh", [9, 22], [FloatsOfOpset22],
      "The hyperbolic cosine">;
  def TanhOp : UnaryOp<"Tanh", [1, 6, 13], [FloatsOfOpset13],
      "The hyperbolic tangent">;
  def AsinhOp : UnaryOp<"Asinh", [9, 22], [FloatsOfOpset22],
      "The inverse hyperbolic sine">;
  def AcoshOp : UnaryOp<"Acosh", [9, 22], [FloatsOfOpset22],
      "The inverse hyperbolic cosine">;
  def AtanhOp : UnaryOp<"Atanh", [9, 22], [FloatsOfOpset22],
      "The inverse hyperbolic tangent">;
}

#endif // ONNX_IR_DIALECT_OPS_MATH_TD
