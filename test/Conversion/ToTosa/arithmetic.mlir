// RUN: onnx-ir-opt %s --onnx-to-tosa | mlir-opt --tosa-validate | FileCheck %s

// CHECK-LABEL: @broadcast
// CHECK:       %[[B:.*]] = tosa.reshape %arg1, {{.*}} -> tensor<1x3xf16>
// CHECK:       tosa.add %arg0, %[[B]]
func.func @broadcast(%a: tensor<2x3xf16>, %b: tensor<3xf16>) -> tensor<2x3xf16> {
  %0 = onnx_ir.Add %a, %b : (tensor<2x3xf16>, tensor<3xf16>) -> tensor<2x3xf16>
  onnx_ir.yield %0 : tensor<2x3xf16>
}

// TOSA has no arithmetic below 32 bits, and its cast extends a sign.
// CHECK-LABEL: @bytes
// CHECK:       tosa.bitwise_and
// CHECK:       tosa.intdiv {{.*}} -> tensor<2xi32>
// CHECK:       tosa.cast {{.*}} -> tensor<2xi8>
func.func @bytes(%a: tensor<2xui8>, %b: tensor<2xui8>) -> tensor<2xui8> {
  %0 = onnx_ir.Div %a, %b : (tensor<2xui8>, tensor<2xui8>) -> tensor<2xui8>
  onnx_ir.yield %0 : tensor<2xui8>
}

// CHECK-LABEL: @relu
// CHECK:       tosa.clamp %arg0 {max_val = 0x7F800000 : f32, min_val = 0.000000e+00 : f32}
func.func @relu(%a: tensor<2xf32>) -> tensor<2xf32> {
  %0 = onnx_ir.Relu %a : (tensor<2xf32>) -> tensor<2xf32>
  onnx_ir.yield %0 : tensor<2xf32>
}

// CHECK-LABEL: @difference(
// CHECK-NEXT:  %[[Y:.+]] = tosa.sub %arg0, %arg1
// CHECK-NEXT:  return %[[Y]]
func.func @difference(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %0 = onnx_ir.Sub %a, %b : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}

// CHECK-LABEL: @product(
// CHECK:       %[[SHIFT:.+]] = "tosa.const"() <{values = dense<0> : tensor<1xi8>}>
// CHECK-NEXT:  %[[Y:.+]] = tosa.mul %arg0, %arg1, %[[SHIFT]]
// CHECK-NEXT:  return %[[Y]]
func.func @product(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %0 = onnx_ir.Mul %a, %b : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}

// CHECK-LABEL: @greatest(
// CHECK-NEXT:  %[[Y:.+]] = tosa.maximum %arg0, %arg1
// CHECK-NEXT:  return %[[Y]]
func.func @greatest(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %0 = onnx_ir.Max %a, %b : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}

// CHECK-LABEL: @least(
// CHECK-NEXT:  %[[Y:.+]] = tosa.minimum %arg0, %arg1
// CHECK-NEXT:  return %[[Y]]
func.func @least(%a: tensor<4xi32>, %b: tensor<4xi32>) -> tensor<4xi32> {
  %0 = onnx_ir.Min %a, %b : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  onnx_ir.yield %0 : tensor<4xi32>
}

// CHECK-LABEL: @relu6(
// CHECK-NEXT:  %[[Y:.+]] = tosa.clamp %arg0 {max_val = 6.000000e+00 : f32, min_val = 0.000000e+00 : f32}
// CHECK-NEXT:  return %[[Y]]
func.func @relu6(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = onnx_ir.Clip %x min = 0.0 : f32 max = 6.0 : f32 : (tensor<4xf32>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}

// CHECK-LABEL: @run_time_limits(
// CHECK:       %[[LOW:.+]] = tosa.reshape %arg1
// CHECK:       %[[RAISED:.+]] = tosa.maximum %arg0, %[[LOW]]
// CHECK:       %[[HIGH:.+]] = tosa.reshape %arg2
// CHECK:       tosa.minimum %[[RAISED]], %[[HIGH]]
func.func @run_time_limits(%x: tensor<4xf32>, %low: tensor<f32>, %high: tensor<f32>) -> tensor<4xf32> {
  %0 = onnx_ir.Clip %x min = %low max = %high : (tensor<4xf32>, tensor<f32>, tensor<f32>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}

// It takes the divisor's sign. A divisor of -1 could overflow, and counts as 1.
// CHECK-LABEL: @remainder(
// CHECK:       %[[DIVISOR:.+]] = tosa.select %{{.+}}, %{{.+}}, %arg1
// CHECK:       %[[QUOTIENT:.+]] = tosa.intdiv %arg0, %[[DIVISOR]]
// CHECK:       %[[MULTIPLE:.+]] = tosa.mul %[[QUOTIENT]], %[[DIVISOR]]
// CHECK:       %[[REST:.+]] = tosa.sub %arg0, %[[MULTIPLE]]
// CHECK:       %[[DIFFER:.+]] = tosa.logical_or
// CHECK:       %[[MOVED:.+]] = tosa.add %[[REST]], %arg1
// CHECK:       tosa.select %[[DIFFER]], %[[MOVED]], %[[REST]]
func.func @remainder(%a: tensor<4xi32>, %b: tensor<4xi32>) -> tensor<4xi32> {
  %0 = onnx_ir.Mod %a, %b : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  onnx_ir.yield %0 : tensor<4xi32>
}

// A long division: one loop doubles the divisor, and one subtracts and halves it.
// CHECK-LABEL: @fmod(
// CHECK-NOT:   tosa.reciprocal
// CHECK:       tosa.while_loop
// CHECK:       tosa.while_loop
// CHECK:       } do {
// CHECK-NEXT:  ^bb0(%[[REST:.+]]: tensor<4xf32>, %[[MULTIPLE:.+]]: tensor<4xf32>, %{{.+}}: tensor<4xf32>)
// CHECK-NEXT:  %[[FITS:.+]] = tosa.greater_equal %[[REST]], %[[MULTIPLE]]
// CHECK-NEXT:  %[[LESS:.+]] = tosa.sub %[[REST]], %[[MULTIPLE]]
// CHECK-NEXT:  tosa.select %[[FITS]], %[[LESS]], %[[REST]]
func.func @fmod(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %0 = onnx_ir.Mod %a, %b fmod = true : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}

// CHECK-LABEL: @cube(
// CHECK:       %[[SQUARE:.+]] = tosa.mul %arg0, %arg0
// CHECK-NEXT:  %[[Y:.+]] = tosa.mul %[[SQUARE]], %arg0
// CHECK-NEXT:  return %[[Y]]
func.func @cube(%a: tensor<4xf32>) -> tensor<4xf32> {
  %b = onnx_ir.Constant dense<3.0> : tensor<f32>
  %0 = onnx_ir.Pow %a, %b : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}

// `tosa.pow` sees only positive bases.
// CHECK-LABEL: @real_power(
// CHECK:       %[[SIZE:.+]] = tosa.abs %arg0
// CHECK:       %[[IS_ZERO:.+]] = tosa.equal %arg0
// CHECK:       %[[BASE:.+]] = tosa.select %[[IS_ZERO]], %{{.+}}, %[[SIZE]]
// CHECK:       %[[POWER:.+]] = tosa.pow %[[BASE]], %arg1
// CHECK:       %[[MAGNITUDE:.+]] = tosa.select %[[IS_ZERO]], %{{.+}}, %[[POWER]]
// CHECK:       tosa.negate %[[MAGNITUDE]]
func.func @real_power(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %0 = onnx_ir.Pow %a, %b : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}
