// Constants reach the code by address, from text and from bytecode.
// RUN: onnx-ir-run %s | FileCheck %s
// RUN: mlir-opt %s --emit-bytecode | onnx-ir-run | FileCheck %s
// CHECK: tensor<2xf32> = [1, -2]
// CHECK: tensor<3xi1> = [true, false, true]
// CHECK: tensor<3xi4> = [-8, 7, -1]
// CHECK: tensor<3xf8E4M3FN> = [1.5, 1.5, 1.5]
// CHECK: tensor<complex<f64>> = [(1, -2)]
// CHECK: tensor<3xui4> = [1, 15, 3]

// RUN: sed "s/dense_resource<w>/dense_resource<__elided__>/" %s | not onnx-ir-run 2>&1 | FileCheck %s --check-prefix=ELIDED
// ELIDED: error: the resource '__elided__' has no data

func.func @main(%packed: tensor<3xi4> {onnx.element_type = ui4, onnx.default = dense_resource<packed> : tensor<3xui4>})
    -> (tensor<2xf32>, tensor<3xi1>, tensor<3xi4>, tensor<3xf8E4M3FN>, tensor<complex<f64>>,
        tensor<3xi4> {onnx.element_type = ui4}) {
  %weights = arith.constant dense_resource<w> : tensor<2xf32>
  %flags = arith.constant dense<[true, false, true]> : tensor<3xi1>
  %narrow = arith.constant dense<[-8, 7, -1]> : tensor<3xi4>
  %splat = arith.constant dense<1.5> : tensor<3xf8E4M3FN>
  %complex = arith.constant dense<(1.0, -2.0)> : tensor<complex<f64>>
  return %weights, %flags, %narrow, %splat, %complex, %packed
      : tensor<2xf32>, tensor<3xi1>, tensor<3xi4>, tensor<3xf8E4M3FN>, tensor<complex<f64>>, tensor<3xi4>
}

{-# dialect_resources: {builtin: {w: "0x010000000000803F000000C0", packed: "0x01000000F103"}} #-}
