// RUN: onnx-ir-opt %s --onnx-to-linalg | mlir-opt --cse | FileCheck %s

// CHECK: arith.constant {{.*}} : tensor<2x3xf32>
// CHECK: cf.assert {{.*}}a row must have 3 features
// CHECK: iterator_types = ["parallel", "parallel", "reduction"]
func.func @main(%x: tensor<?x?xf32>) -> tensor<?x2xf32> {
  %0 = onnx_ir.LinearRegressor %x coefficients = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0] targets = 2
      : (tensor<?x?xf32>) -> tensor<?x2xf32>
  onnx_ir.yield %0 : tensor<?x2xf32>
}
