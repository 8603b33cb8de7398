// RUN: not onnx-ir-opt %s --onnx-to-linalg 2>&1 | FileCheck %s

// The 2^64 axes must not count as none.
// CHECK:     error: cannot lower to linalg:
// CHECK-DAG:   Expand 'many': an output has sizes whose product overflows
// CHECK-DAG:   ReduceSum 'sum': an input has sizes whose product overflows
func.func @main(%x: tensor<3x4xf32>, %axis: tensor<i64>) -> tensor<?xf32> {
  %0 = onnx_ir.Expand %axis shape = [4294967296, 4294967296] : (tensor<i64>) -> tensor<4294967296x4294967296xi64> loc("many")
  %1 = onnx_ir.ReduceSum %x axes = %0 keepdims = false : (tensor<3x4xf32>, tensor<4294967296x4294967296xi64>) -> tensor<?xf32> loc("sum")
  %2 = onnx_ir.Log %1 : (tensor<?xf32>) -> tensor<?xf32>
  onnx_ir.yield %2 : tensor<?xf32>
}
