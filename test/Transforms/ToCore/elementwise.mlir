// RUN: onnx-ir-opt %s --onnx-to-core --onnx-verify-core --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @relu(
// CHECK-NEXT:  onnx_ir.Clip %arg0 min = 0.000000e+00 : f32 max = 0x7F800000 : f32
func.func @relu(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = onnx_ir.Relu %x : (tensor<4xf32>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}

// CHECK-LABEL: @integer_relu(
// CHECK:       %[[ZERO:.+]] = onnx_ir.Constant dense<0>
// CHECK:       onnx_ir.Max %arg0, %[[ZERO]]
func.func @integer_relu(%x: tensor<4xi32>) -> tensor<4xi32> {
  %0 = onnx_ir.Relu %x : (tensor<4xi32>) -> tensor<4xi32>
  onnx_ir.yield %0 : tensor<4xi32>
}

// CHECK-LABEL: @ceiling(
// CHECK:       %[[MINUS:.+]] = onnx_ir.Neg %arg0
// CHECK:       %[[FLOOR:.+]] = onnx_ir.Floor %[[MINUS]]
// CHECK:       onnx_ir.Neg %[[FLOOR]]
func.func @ceiling(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = onnx_ir.Ceil %x : (tensor<4xf32>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}

// CHECK-LABEL: @reciprocal(
// CHECK:       %[[ONE:.+]] = onnx_ir.Constant dense<1.0
// CHECK:       onnx_ir.Div %[[ONE]], %arg0
func.func @reciprocal(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = onnx_ir.Reciprocal %x : (tensor<4xf32>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}

// CHECK-LABEL: @greater(
// CHECK:       onnx_ir.Less %arg1, %arg0
func.func @greater(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xi1> {
  %0 = onnx_ir.Greater %a, %b : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  onnx_ir.yield %0 : tensor<4xi1>
}

// CHECK-LABEL: @one_of(
// CHECK:       %[[SAME:.+]] = onnx_ir.Equal %arg0, %arg1
// CHECK:       onnx_ir.Not %[[SAME]]
func.func @one_of(%a: tensor<4xi1>, %b: tensor<4xi1>) -> tensor<4xi1> {
  %0 = onnx_ir.Xor %a, %b : (tensor<4xi1>, tensor<4xi1>) -> tensor<4xi1>
  onnx_ir.yield %0 : tensor<4xi1>
}

// CHECK-LABEL: @any_bits(
// CHECK:       %[[BOTH:.+]] = onnx_ir.BitwiseAnd %arg0, %arg1
// CHECK:       %[[ONE:.+]] = onnx_ir.BitwiseXor %arg0, %arg1
// CHECK:       onnx_ir.BitwiseXor %[[ONE]], %[[BOTH]]
func.func @any_bits(%a: tensor<4xi32>, %b: tensor<4xi32>) -> tensor<4xi32> {
  %0 = onnx_ir.BitwiseOr %a, %b : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  onnx_ir.yield %0 : tensor<4xi32>
}

// CHECK-LABEL: @flipped_bits(
// CHECK:       %[[ALL:.+]] = onnx_ir.Constant dense<255>
// CHECK:       onnx_ir.BitwiseXor %arg0, %[[ALL]]
func.func @flipped_bits(%x: tensor<4xui8>) -> tensor<4xui8> {
  %0 = onnx_ir.BitwiseNot %x : (tensor<4xui8>) -> tensor<4xui8>
  onnx_ir.yield %0 : tensor<4xui8>
}
