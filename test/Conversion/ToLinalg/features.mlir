// RUN: onnx-ir-opt %s --onnx-to-linalg | mlir-opt --cse | FileCheck %s

// The keys are sorted for a bisection, with the last of equal ones in front.
// CHECK-DAG: arith.constant dense<[1, 5, 5]> : tensor<3xi64>
// CHECK-DAG: arith.constant dense<[20, 30, 10]> : tensor<3xi64>
// CHECK:     linalg.generic
// CHECK:     scf.while
func.func @main(%x: tensor<?xi64>) -> tensor<?xi64> {
  %0 = onnx_ir.LabelEncoder %x keys_int64s = [5, 1, 5] values_int64s = [10, 20, 30] : (tensor<?xi64>) -> tensor<?xi64>
  onnx_ir.yield %0 : tensor<?xi64>
}
