// RUN: onnx-ir-opt %s --onnx-to-core --onnx-verify-core | FileCheck %s

// CHECK: onnx_ir.check{{.*}}a row must have 3 features
// CHECK: onnx_ir.MatMul {{.*}}, tensor<3x2xf32>) -> tensor<?x2xf32
func.func @main(%x: tensor<?x?xf32>) -> tensor<?x2xf32> {
  %0 = onnx_ir.LinearRegressor %x coefficients = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0] targets = 2
      : (tensor<?x?xf32>) -> tensor<?x2xf32>
  onnx_ir.yield %0 : tensor<?x2xf32>
}
