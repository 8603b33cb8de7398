// RUN: onnx-ir-opt %s --onnx-to-tosa | mlir-opt --tosa-validate=strict-op-spec-alignment | FileCheck %s

// The strict validation holds regions to using no outer value.
// CHECK-LABEL: @branch
// CHECK:       tosa.cond_if %arg0 (%{{.*}} = %arg1)
func.func @branch(%c: tensor<i1>, %x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = onnx_ir.If %c : (tensor<i1>) -> tensor<2xf32> then_branch {
    %1 = onnx_ir.Neg %x : (tensor<2xf32>) -> tensor<2xf32>
    onnx_ir.yield %1 : tensor<2xf32>
  } else_branch {
    %1 = onnx_ir.Mul %x, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    onnx_ir.yield %1 : tensor<2xf32>
  }
  onnx_ir.yield %0 : tensor<2xf32>
}

// CHECK-LABEL: @loop
// CHECK:       tosa.while_loop
// CHECK:       tosa.greater
// CHECK:       } do {
// CHECK:       tosa.mul
func.func @loop(%n: tensor<i64>, %x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = onnx_ir.Loop %n, none, %x : (tensor<i64>, tensor<2xf32>) -> tensor<2xf32>
      body(%i: tensor<i64>, %go: tensor<i1>, %v: tensor<2xf32>) {
    %1 = onnx_ir.Mul %v, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    onnx_ir.yield %go, %1 : tensor<i1>, tensor<2xf32>
  }
  onnx_ir.yield %0 : tensor<2xf32>
}

// Each trip gathers a row, and scatters its result into the stack.
// CHECK-LABEL: @scan(
// CHECK:       tosa.while_loop
// CHECK:       } do {
// CHECK:       tosa.gather {{.*}} -> tensor<1x1x2xf32>
// CHECK:       tosa.exp
// CHECK:       tosa.scatter {{.*}} -> tensor<1x3x2xf32>
func.func @scan(%x: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %0 = onnx_ir.Scan %x num_scan_inputs = 1 : (tensor<3x2xf32>) -> tensor<3x2xf32> body(%row: tensor<2xf32>) {
    %1 = onnx_ir.Exp %row : (tensor<2xf32>) -> tensor<2xf32>
    onnx_ir.yield %1 : tensor<2xf32>
  }
  onnx_ir.yield %0 : tensor<3x2xf32>
}
