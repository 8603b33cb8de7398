// RUN: onnx-ir-opt %s --onnx-to-linalg | mlir-opt | FileCheck %s

// The input's product is outside the loop.
// CHECK-LABEL: @layer
// CHECK:       linalg.matmul {{.*}} : tensor<?x5xf32>, tensor<{{4x5|5x4}}xf32>)
// CHECK:       scf.while {{.*}}tensor<1x2x4xf32>
// CHECK:       linalg.matmul {{.*}} : tensor<2x4xf32>, tensor<4x4xf32>)
// CHECK:       math.tanh
// CHECK:       tensor.insert_slice
// CHECK:       scf.yield
func.func @layer(%x: tensor<?x2x5xf32>, %w: tensor<1x4x5xf32>, %r: tensor<1x4x4xf32>) -> tensor<?x1x2x4xf32> {
  %0 = onnx_ir.RNN %x, %w, %r : (tensor<?x2x5xf32>, tensor<1x4x5xf32>, tensor<1x4x4xf32>) -> tensor<?x1x2x4xf32>
  onnx_ir.yield %0 : tensor<?x1x2x4xf32>
}
