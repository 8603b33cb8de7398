// RUN: onnx-ir-opt %s --onnx-to-tosa | mlir-opt --tosa-validate | FileCheck %s

// CHECK-LABEL: @less
// CHECK:       tosa.greater %arg1, %arg0
func.func @less(%a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<2xi1> {
  %0 = onnx_ir.Less %a, %b : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
  onnx_ir.yield %0 : tensor<2xi1>
}

// CHECK-LABEL: @less_unsigned
// CHECK:       tosa.bitwise_xor
// CHECK:       tosa.greater
func.func @less_unsigned(%a: tensor<2xui64>, %b: tensor<2xui64>) -> tensor<2xi1> {
  %0 = onnx_ir.Less %a, %b : (tensor<2xui64>, tensor<2xui64>) -> tensor<2xi1>
  onnx_ir.yield %0 : tensor<2xi1>
}

// CHECK-LABEL: @truncating_cast
// CHECK:       %[[T:.*]] = tosa.select
// CHECK:       tosa.cast %[[T]]
func.func @truncating_cast(%a: tensor<2xf32>) -> tensor<2xi32> {
  %0 = onnx_ir.Cast %a to = i32 : (tensor<2xf32>) -> tensor<2xi32>
  onnx_ir.yield %0 : tensor<2xi32>
}

// CHECK-LABEL: @mask
// CHECK:       tosa.const{{.*}}dense<[false, true, false]>
func.func @mask(%a: tensor<3xi1>) -> tensor<3xi1> {
  %0 = onnx_ir.Constant dense<[false, true, false]> : tensor<3xi1>
  %1 = onnx_ir.And %a, %0 : (tensor<3xi1>, tensor<3xi1>) -> tensor<3xi1>
  onnx_ir.yield %1 : tensor<3xi1>
}

// CHECK-LABEL: @equal(
// CHECK-NEXT:  %[[Y:.+]] = tosa.equal %arg0, %arg1
// CHECK-NEXT:  return %[[Y]]
func.func @equal(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xi1> {
  %0 = onnx_ir.Equal %a, %b : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  onnx_ir.yield %0 : tensor<4xi1>
}

// CHECK-LABEL: @greater(
// CHECK-NEXT:  %[[Y:.+]] = tosa.greater %arg0, %arg1
// CHECK-NEXT:  return %[[Y]]
func.func @greater(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xi1> {
  %0 = onnx_ir.Greater %a, %b : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  onnx_ir.yield %0 : tensor<4xi1>
}

// CHECK-LABEL: @at_most(
// CHECK-NEXT:  %[[Y:.+]] = tosa.greater_equal %arg1, %arg0
// CHECK-NEXT:  return %[[Y]]
func.func @at_most(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xi1> {
  %0 = onnx_ir.LessOrEqual %a, %b : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  onnx_ir.yield %0 : tensor<4xi1>
}

// CHECK-LABEL: @at_least(
// CHECK-NEXT:  %[[Y:.+]] = tosa.greater_equal %arg0, %arg1
// CHECK-NEXT:  return %[[Y]]
func.func @at_least(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xi1> {
  %0 = onnx_ir.GreaterOrEqual %a, %b : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  onnx_ir.yield %0 : tensor<4xi1>
}

// CHECK-LABEL: @either(
// CHECK-NEXT:  %[[Y:.+]] = tosa.logical_or %arg0, %arg1
// CHECK-NEXT:  return %[[Y]]
func.func @either(%a: tensor<4xi1>, %b: tensor<4xi1>) -> tensor<4xi1> {
  %0 = onnx_ir.Or %a, %b : (tensor<4xi1>, tensor<4xi1>) -> tensor<4xi1>
  onnx_ir.yield %0 : tensor<4xi1>
}

// CHECK-LABEL: @one_of(
// CHECK-NEXT:  %[[Y:.+]] = tosa.logical_xor %arg0, %arg1
// CHECK-NEXT:  return %[[Y]]
func.func @one_of(%a: tensor<4xi1>, %b: tensor<4xi1>) -> tensor<4xi1> {
  %0 = onnx_ir.Xor %a, %b : (tensor<4xi1>, tensor<4xi1>) -> tensor<4xi1>
  onnx_ir.yield %0 : tensor<4xi1>
}

// CHECK-LABEL: @negation(
// CHECK-NEXT:  %[[Y:.+]] = tosa.logical_not %arg0
// CHECK-NEXT:  return %[[Y]]
func.func @negation(%x: tensor<4xi1>) -> tensor<4xi1> {
  %0 = onnx_ir.Not %x : (tensor<4xi1>) -> tensor<4xi1>
  onnx_ir.yield %0 : tensor<4xi1>
}

// CHECK-LABEL: @common_bits(
// CHECK-NEXT:  %[[Y:.+]] = tosa.bitwise_and %arg0, %arg1
// CHECK-NEXT:  return %[[Y]]
func.func @common_bits(%a: tensor<4xi32>, %b: tensor<4xi32>) -> tensor<4xi32> {
  %0 = onnx_ir.BitwiseAnd %a, %b : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  onnx_ir.yield %0 : tensor<4xi32>
}

// CHECK-LABEL: @any_bits(
// CHECK-NEXT:  %[[Y:.+]] = tosa.bitwise_or %arg0, %arg1
// CHECK-NEXT:  return %[[Y]]
func.func @any_bits(%a: tensor<4xi32>, %b: tensor<4xi32>) -> tensor<4xi32> {
  %0 = onnx_ir.BitwiseOr %a, %b : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  onnx_ir.yield %0 : tensor<4xi32>
}

// CHECK-LABEL: @other_bits(
// CHECK-NEXT:  %[[Y:.+]] = tosa.bitwise_xor %arg0, %arg1
// CHECK-NEXT:  return %[[Y]]
func.func @other_bits(%a: tensor<4xi32>, %b: tensor<4xi32>) -> tensor<4xi32> {
  %0 = onnx_ir.BitwiseXor %a, %b : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  onnx_ir.yield %0 : tensor<4xi32>
}

// TOSA does not define a shift by the width, which gives 0.
// CHECK-LABEL: @shift_right(
// CHECK:       %[[TOO_FAR:.+]] = tosa.greater_equal
// CHECK:       %[[AMOUNT:.+]] = tosa.select %[[TOO_FAR]], %{{.+}}, %arg1
// CHECK:       %[[SHIFTED:.+]] = tosa.logical_right_shift %arg0, %[[AMOUNT]]
// CHECK:       %[[ZERO:.+]] = "tosa.const"() <{values = dense<0>
// CHECK:       tosa.select %[[TOO_FAR]], %[[ZERO]], %[[SHIFTED]]
func.func @shift_right(%a: tensor<4xui32>, %b: tensor<4xui32>) -> tensor<4xui32> {
  %0 = onnx_ir.BitShift %a, %b direction = RIGHT : (tensor<4xui32>, tensor<4xui32>) -> tensor<4xui32>
  onnx_ir.yield %0 : tensor<4xui32>
}

// CHECK-LABEL: @choice(
// CHECK-NEXT:  %[[Y:.+]] = tosa.select %arg0, %arg1, %arg2
// CHECK-NEXT:  return %[[Y]]
func.func @choice(%c: tensor<4xi1>, %a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %0 = onnx_ir.Where %c, %a, %b : (tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}

// CHECK-LABEL: @bits(
// CHECK-NEXT:  %[[Y:.+]] = tosa.identity %arg0
// CHECK-NEXT:  return %[[Y]]
func.func @bits(%x: tensor<4xi32>) -> tensor<4xui32> {
  %0 = onnx_ir.BitCast %x to = ui32 : (tensor<4xi32>) -> tensor<4xui32>
  onnx_ir.yield %0 : tensor<4xui32>
}
