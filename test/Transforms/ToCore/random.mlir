// RUN: onnx-ir-opt %s --onnx-to-core --onnx-verify-core | FileCheck %s

// CHECK-LABEL: @uniform
// CHECK:       onnx_ir.RandomUniformLike {{.*}} high = 5.0{{.*}} seed = 1.0{{.*}} -> tensor<2x3xf16>
func.func @uniform() -> tensor<2x3xf16> {
  %0 = onnx_ir.RandomUniform shape = [2, 3] dtype = f16 high = 5.0 seed = 1.0 : () -> tensor<2x3xf16>
  onnx_ir.yield %0 : tensor<2x3xf16>
}

// One draw gives both numbers of the Box-Muller transform.
// CHECK-LABEL: @normal
// CHECK:       onnx_ir.RandomUniformLike {{.*}} seed = 1.0{{.*}} -> tensor<?x2xf32
// CHECK-NOT:   onnx_ir.RandomUniformLike
// CHECK:       onnx_ir.Cos
func.func @normal(%x: tensor<?xf16>) -> tensor<?xf16> {
  %0 = onnx_ir.RandomNormalLike %x seed = 1.0 : (tensor<?xf16>) -> tensor<?xf16>
  onnx_ir.yield %0 : tensor<?xf16>
}

// Many samples are drawn in blocks.
// CHECK-LABEL: @classes
// CHECK:       onnx_ir.Loop
// CHECK:         onnx_ir.RandomUniformLike {{.*}} -> tensor<2x64x5xf32>
// CHECK:         onnx_ir.ArgMax
// CHECK:       onnx_ir.yield {{.*}} : tensor<2x1000xi32>
func.func @classes(%x: tensor<2x5xf32>) -> tensor<2x1000xi32> {
  %0 = onnx_ir.Multinomial %x sample_size = 1000 : (tensor<2x5xf32>) -> tensor<2x1000xi32>
  onnx_ir.yield %0 : tensor<2x1000xi32>
}

// CHECK-LABEL: @training
// CHECK:       onnx_ir.check{{.*}}the ratio must be in [0, 1)
// CHECK:       onnx_ir.RandomUniformLike {{.*}} seed = 7.0
func.func @training(%x: tensor<4xf32>, %ratio: tensor<f32>) -> tensor<4xf32> {
  %0 = onnx_ir.Dropout %x ratio = %ratio training_mode = true seed = 7 : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}

// CHECK-LABEL: @nothing_dropped
// CHECK-NOT:   onnx_ir.RandomUniformLike
// CHECK:       onnx_ir.yield %arg0
func.func @nothing_dropped(%x: tensor<4xf32>, %training: tensor<i1>) -> tensor<4xf32> {
  %0 = onnx_ir.Dropout %x ratio = 0.0 training_mode = %training : (tensor<4xf32>, tensor<i1>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}

// CHECK-LABEL: @normal_of_a_shape
// CHECK: onnx_ir.RandomUniformLike
// CHECK: onnx_ir.Cos {{.*}} -> tensor<2x3xf32>
func.func @normal_of_a_shape() -> tensor<2x3xf32> {
  %0 = onnx_ir.RandomNormal shape = [2, 3] : () -> tensor<2x3xf32>
  onnx_ir.yield %0 : tensor<2x3xf32>
}
