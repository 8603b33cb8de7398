// RUN: onnx-ir-opt %s --onnx-to-tosa | mlir-opt --tosa-validate | FileCheck %s

// One product before the loop serves all steps.
// CHECK-LABEL: @rnn
// CHECK:       tosa.matmul {{.*}} -> tensor<1x10x4xf32>
// CHECK:       tosa.while_loop
// CHECK:       tosa.matmul {{.*}} -> tensor<1x2x4xf32>
// CHECK:       tosa.tanh
func.func @rnn(%x: tensor<5x2x3xf32>, %w: tensor<1x4x3xf32>, %r: tensor<1x4x4xf32>) -> tensor<5x1x2x4xf32> {
  %0 = onnx_ir.RNN %x, %w, %r : (tensor<5x2x3xf32>, tensor<1x4x3xf32>, tensor<1x4x4xf32>) -> tensor<5x1x2x4xf32>
  onnx_ir.yield %0 : tensor<5x1x2x4xf32>
}
