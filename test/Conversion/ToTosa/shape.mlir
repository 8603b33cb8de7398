// RUN: onnx-ir-opt %s --onnx-to-tosa | mlir-opt --tosa-validate | FileCheck %s

// CHECK-LABEL: @flatten
// CHECK:       tosa.reshape %arg0, {{.*}} -> tensor<2x12xf16>
func.func @flatten(%a: tensor<2x3x4xf16>) -> tensor<2x12xf16> {
  %0 = onnx_ir.Flatten %a : (tensor<2x3x4xf16>) -> tensor<2x12xf16>
  onnx_ir.yield %0 : tensor<2x12xf16>
}

// CHECK-LABEL: @shape
// CHECK:       tosa.const{{.*}}dense<[2, 3]> : tensor<2xi64>
func.func @shape(%a: tensor<2x3xf32>) -> tensor<2xi64> {
  %0 = onnx_ir.Shape %a : (tensor<2x3xf32>) -> tensor<2xi64>
  onnx_ir.yield %0 : tensor<2xi64>
}

// CHECK-LABEL: @reshape(
// CHECK-NEXT:  %[[SHAPE:.+]] = tosa.const_shape {values = dense<[3, 4, 2]>
// CHECK-NEXT:  %[[Y:.+]] = tosa.reshape %arg0, %[[SHAPE]]
// CHECK-NEXT:  return %[[Y]]
func.func @reshape(%x: tensor<3x8xf32>) -> tensor<3x4x2xf32> {
  %0 = onnx_ir.Reshape %x shape = [0, -1, 2] : (tensor<3x8xf32>) -> tensor<3x4x2xf32>
  onnx_ir.yield %0 : tensor<3x4x2xf32>
}

// CHECK-LABEL: @range(
// CHECK:       %[[STEPS:.+]] = "tosa.const"() <{values = dense<[0, 1, 2]>
// CHECK:       %[[DELTA:.+]] = tosa.reshape %arg2
// CHECK:       %[[OFFSETS:.+]] = tosa.mul %[[STEPS]], %[[DELTA]]
// CHECK:       %[[START:.+]] = tosa.reshape %arg0
// CHECK:       tosa.add %[[OFFSETS]], %[[START]]
func.func @range(%s: tensor<i32>, %n: tensor<i32>, %d: tensor<i32>) -> tensor<3xi32> {
  %0 = onnx_ir.Range start = %s limit = %n delta = %d : (tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<3xi32>
  onnx_ir.yield %0 : tensor<3xi32>
}
