// RUN: onnx-ir-opt %s --onnx-to-tosa | mlir-opt --tosa-validate | FileCheck %s

// An extreme divisor is scaled. Nothing rounds the quotient, so it is not refined.
// CHECK-LABEL: @quotient
// CHECK:       tosa.select
// CHECK:       %[[S:.*]] = tosa.select
// CHECK:       %[[A:.*]] = tosa.mul %arg0, %[[S]]
// CHECK:       %[[B:.*]] = tosa.mul %arg1, %[[S]]
// CHECK:       %[[R:.*]] = tosa.reciprocal %[[B]]
// CHECK:       tosa.mul %[[A]], %[[R]]
// CHECK-NOT:   tosa.select
func.func @quotient(%a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<2xf32> {
  %0 = onnx_ir.Div %a, %b : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  onnx_ir.yield %0 : tensor<2xf32>
}

// The division by the root is one op.
// CHECK-LABEL: @layer_norm
// CHECK:       tosa.reduce_sum
// CHECK:       tosa.rsqrt
// CHECK-NOT:   tosa.reciprocal
func.func @layer_norm(%a: tensor<2x4xf32>, %b: tensor<4xf32>) -> tensor<2x4xf32> {
  %0 = onnx_ir.LayerNormalization %a, %b : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
  onnx_ir.yield %0 : tensor<2x4xf32>
}

// CHECK-LABEL: @magnitude(
// CHECK-NEXT:  %[[Y:.+]] = tosa.abs %arg0
// CHECK-NEXT:  return %[[Y]]
func.func @magnitude(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = onnx_ir.Abs %x : (tensor<4xf32>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}

// CHECK-LABEL: @negation(
// CHECK:       %[[ZERO:.+]] = "tosa.const"() <{values = dense<0.0
// CHECK-NEXT:  %[[Y:.+]] = tosa.negate %arg0, %[[ZERO]], %[[ZERO]]
// CHECK-NEXT:  return %[[Y]]
func.func @negation(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = onnx_ir.Neg %x : (tensor<4xf32>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}

// CHECK-LABEL: @exponential(
// CHECK-NEXT:  %[[Y:.+]] = tosa.exp %arg0
// CHECK-NEXT:  return %[[Y]]
func.func @exponential(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = onnx_ir.Exp %x : (tensor<4xf32>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}

// CHECK-LABEL: @logarithm(
// CHECK-NEXT:  %[[Y:.+]] = tosa.log %arg0
// CHECK-NEXT:  return %[[Y]]
func.func @logarithm(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = onnx_ir.Log %x : (tensor<4xf32>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}

// CHECK-LABEL: @floor(
// CHECK-NEXT:  %[[Y:.+]] = tosa.floor %arg0
// CHECK-NEXT:  return %[[Y]]
func.func @floor(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = onnx_ir.Floor %x : (tensor<4xf32>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}

// CHECK-LABEL: @ceiling(
// CHECK-NEXT:  %[[Y:.+]] = tosa.ceil %arg0
// CHECK-NEXT:  return %[[Y]]
func.func @ceiling(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = onnx_ir.Ceil %x : (tensor<4xf32>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}

// CHECK-LABEL: @reciprocal(
// CHECK-NEXT:  %[[Y:.+]] = tosa.reciprocal %arg0
// CHECK-NEXT:  return %[[Y]]
func.func @reciprocal(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = onnx_ir.Reciprocal %x : (tensor<4xf32>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}

// CHECK-LABEL: @error_function(
// CHECK-NEXT:  %[[Y:.+]] = tosa.erf %arg0
// CHECK-NEXT:  return %[[Y]]
func.func @error_function(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = onnx_ir.Erf %x : (tensor<4xf32>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}

// CHECK-LABEL: @sine(
// CHECK-NEXT:  %[[Y:.+]] = tosa.sin %arg0
// CHECK-NEXT:  return %[[Y]]
func.func @sine(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = onnx_ir.Sin %x : (tensor<4xf32>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}

// CHECK-LABEL: @cosine(
// CHECK-NEXT:  %[[Y:.+]] = tosa.cos %arg0
// CHECK-NEXT:  return %[[Y]]
func.func @cosine(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = onnx_ir.Cos %x : (tensor<4xf32>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}

// CHECK-LABEL: @hyperbolic_tangent(
// CHECK-NEXT:  %[[Y:.+]] = tosa.tanh %arg0
// CHECK-NEXT:  return %[[Y]]
func.func @hyperbolic_tangent(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = onnx_ir.Tanh %x : (tensor<4xf32>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}

// CHECK-LABEL: @sigmoid(
// CHECK-NEXT:  %[[Y:.+]] = tosa.sigmoid %arg0
// CHECK-NEXT:  return %[[Y]]
func.func @sigmoid(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = onnx_ir.Sigmoid %x : (tensor<4xf32>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}

// CHECK-LABEL: @root(
// CHECK-NEXT:  %[[INVERSE:.+]] = tosa.rsqrt %arg0
// CHECK-NEXT:  %[[Y:.+]] = tosa.reciprocal %[[INVERSE]]
// CHECK-NEXT:  return %[[Y]]
func.func @root(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = onnx_ir.Sqrt %x : (tensor<4xf32>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}

// A half goes up only from an odd number.
// CHECK-LABEL: @round(
// CHECK:       %[[SIZE:.+]] = tosa.abs %arg0
// CHECK:       %[[BELOW:.+]] = tosa.floor %[[SIZE]]
// CHECK:       %[[FRACTION:.+]] = tosa.sub %[[SIZE]], %[[BELOW]]
// CHECK:       %[[HALF:.+]] = "tosa.const"() <{values = dense<5.000000e-01>
// CHECK:       %[[IS_OVER:.+]] = tosa.greater %[[FRACTION]], %[[HALF]]
// CHECK:       %[[REACHES:.+]] = tosa.greater_equal %[[FRACTION]], %[[HALF]]
// CHECK:       %[[IS_ODD_TIE:.+]] = tosa.logical_and %[[REACHES]],
// CHECK:       %[[GOES_UP:.+]] = tosa.logical_or %[[IS_OVER]], %[[IS_ODD_TIE]]
// CHECK:       %[[ABOVE:.+]] = tosa.add %[[BELOW]],
// CHECK:       tosa.select %[[GOES_UP]], %[[ABOVE]], %[[BELOW]]
func.func @round(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = onnx_ir.Round %x : (tensor<4xf32>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}

// Taylor's series, of an argument that is brought below tan(pi / 8).
// CHECK-LABEL: @arc_tangent(
// CHECK:       %[[SIZE:.+]] = tosa.abs %arg0
// CHECK:       %[[IS_STEEP:.+]] = tosa.greater %[[SIZE]],
// CHECK:       %[[INVERSE:.+]] = tosa.reciprocal %[[SIZE]]
// CHECK:       tosa.select %[[IS_STEEP]], %[[INVERSE]], %[[SIZE]]
// CHECK:       dense<0.414213568>
// CHECK:       dense<2.000000e-01>
// CHECK:       dense<0.333333343>
// CHECK:       %[[HALF_PI:.+]] = "tosa.const"() <{values = dense<1.57079637>
// CHECK:       %[[COMPLEMENT:.+]] = tosa.sub %[[HALF_PI]], %[[ANGLE:.+]] :
// CHECK:       tosa.select %[[IS_STEEP]], %[[COMPLEMENT]], %[[ANGLE]]
func.func @arc_tangent(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = onnx_ir.Atan %x : (tensor<4xf32>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}
