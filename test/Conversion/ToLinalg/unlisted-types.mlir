// RUN: not onnx-ir-opt %s --onnx-to-linalg 2>&1 | FileCheck %s

// CHECK:     error: cannot lower to linalg:
// CHECK-DAG:   DFT 'integers': 'input' cannot hold i32
// CHECK-DAG:   Where 'floats': 'condition' cannot hold f32
// CHECK-DAG:   Gemm 'booleans': 'A' cannot hold i1
// CHECK-NOT:   Sin
func.func @main(%n: tensor<1x4x2xi32>, %x: tensor<2xf32>, %small: tensor<2xf8E5M2>)
    -> (tensor<1x4x2xi32>, tensor<2xf32>, tensor<2xf8E5M2>) {
  %0 = onnx_ir.DFT %n : (tensor<1x4x2xi32>) -> tensor<1x4x2xi32> loc("integers")
  %1 = onnx_ir.Where %x, %x, %x : (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32> loc("floats")
  %2 = onnx_ir.Sin %small : (tensor<2xf8E5M2>) -> tensor<2xf8E5M2>
  onnx_ir.yield %0, %1, %2 : tensor<1x4x2xi32>, tensor<2xf32>, tensor<2xf8E5M2>
}

func.func @booleans(%b: tensor<2x2xi1>) -> tensor<2x2xi1> {
  %0 = onnx_ir.Gemm %b, %b, %b : (tensor<2x2xi1>, tensor<2x2xi1>, tensor<2x2xi1>) -> tensor<2x2xi1> loc("booleans")
  onnx_ir.yield %0 : tensor<2x2xi1>
}
