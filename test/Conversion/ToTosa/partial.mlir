// RUN: onnx-ir-opt %s --onnx-to-tosa="keep-unsupported keep=Softmax(axis=1)" | onnx-ir-opt | FileCheck %s
// RUN: onnx-ir-opt %s --onnx-to-tosa="keep-unsupported keep=Softmax(axis=1) narrow-integers" | onnx-ir-opt \
// RUN:   | FileCheck %s --check-prefix=NARROW

// CHECK-LABEL: @kept
// CHECK: %[[X:.*]] = tosa.abs
// CHECK: %[[Y:.*]] = onnx_ir.Softmax %[[X]] axis = 1
// CHECK: tosa.reduce_max %[[Y]]
// CHECK-NOT: onnx_ir.
func.func @kept(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = onnx_ir.Abs %x : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = onnx_ir.Softmax %0 axis = 1 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %2 = onnx_ir.Softmax %1 axis = 0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  onnx_ir.yield %2 : tensor<2x3xf32>
}

// What has a dynamic size stays, with its formulas. What follows from it at a static size is lowered.
// CHECK-LABEL: @dynamic
// CHECK: onnx_ir.Concat {{.*}} -> tensor<?xf32, #onnx_ir.dims<2*n>>
// CHECK: %[[SUM:.*]] = onnx_ir.ReduceSum
// CHECK: tosa.exp %[[SUM]]
func.func @dynamic(%x: tensor<?xf32, #onnx_ir.dims<n>>) -> tensor<1xf32> {
  %0 = onnx_ir.Concat %x, %x axis = 0 : (tensor<?xf32, #onnx_ir.dims<n>>, tensor<?xf32, #onnx_ir.dims<n>>) -> tensor<?xf32>
  %1 = onnx_ir.ReduceSum %0 : (tensor<?xf32>) -> tensor<1xf32>
  %2 = onnx_ir.Exp %1 : (tensor<1xf32>) -> tensor<1xf32>
  onnx_ir.yield %2 : tensor<1xf32>
}

// An op that stays gets its own types back.
// NARROW-LABEL: @types
// NARROW-SAME: tensor<2xi32>
// NARROW: %[[WIDE:.*]] = tosa.cast {{.*}} -> tensor<2xi64>
// NARROW: %[[UNSIGNED:.*]] = builtin.unrealized_conversion_cast {{.*}} to tensor<2xui8>
// NARROW: %[[Y:.*]] = onnx_ir.custom "com.example" "Foo"(%[[WIDE]], %[[UNSIGNED]])
// NARROW: tosa.cast %[[Y]] : (tensor<2xi64>) -> tensor<2xi32>
func.func @types(%a: tensor<2xi64>, %b: tensor<2xui8>) -> tensor<2xi64> {
  %0 = onnx_ir.custom "com.example" "Foo"(%a, %b) : (tensor<2xi64>, tensor<2xui8>) -> tensor<2xi64>
  onnx_ir.yield %0 : tensor<2xi64>
}
