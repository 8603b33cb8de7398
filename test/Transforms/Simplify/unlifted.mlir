// RUN: onnx-ir-opt %s --onnx-simplify | FileCheck %s

// No config is completed here, and not every op can run.

!u = !onnx_ir.unknown
!m = tensor<2x2xf32>

// CHECK-LABEL: @empty_list_of_pads
// CHECK-NEXT: onnx_ir.Conv %arg0, %arg1 pads = [1, 2] :
func.func @empty_list_of_pads(%x: tensor<1x1x4xf32>, %w: tensor<1x1x3xf32>) -> !u {
  %padded = onnx_ir.Pad %x pads = [0, 0, 1, 0, 0, 2] : (tensor<1x1x4xf32>) -> !u
  %y = onnx_ir.Conv %padded, %w pads = [] : (!u, tensor<1x1x3xf32>) -> !u
  onnx_ir.yield %y : !u
}

// `transA` swaps two axes, where a Transpose without `perm` reverses all.
// CHECK-LABEL: @reversed_axes
// CHECK-NEXT: %[[T:.*]] = onnx_ir.Transpose %arg0
// CHECK-NEXT: onnx_ir.Gemm %[[T]], %arg1 transB = true :
func.func @reversed_axes(%x: tensor<2x2x2xf32>, %w: !m) -> !u {
  %a = onnx_ir.Transpose %x : (tensor<2x2x2xf32>) -> !u
  %b = onnx_ir.Transpose %w : (!m) -> !u
  %y = onnx_ir.Gemm %a, %b : (!u, !u) -> !u
  onnx_ir.yield %y : !u
}

// CHECK-LABEL: @failing_part
// CHECK-COUNT-2: onnx_ir.Concat
func.func @failing_part(%c: tensor<i1>, %x: tensor<2xf32>, %y: !m) -> !u {
  %r = onnx_ir.If %c : (tensor<i1>) -> !u then_branch {
    %a = onnx_ir.Concat %x, %x axis = 1 : (tensor<2xf32>, tensor<2xf32>) -> !u
    %b = onnx_ir.Concat %a, %y axis = 1 : (!u, !m) -> !u
    onnx_ir.yield %b : !u
  } else_branch {
    onnx_ir.yield %y : !m
  }
  onnx_ir.yield %r : !u
}

// A Gemm would multiply in every trip.
// CHECK-LABEL: @work_stays_out_of_loops
// CHECK-NEXT: onnx_ir.MatMul
// CHECK-NEXT: onnx_ir.Loop
// CHECK-NEXT: onnx_ir.Add
func.func @work_stays_out_of_loops(%n: tensor<i64>, %x: !m) -> !u {
  %square = onnx_ir.MatMul %x, %x : (!m, !m) -> !m
  %r = onnx_ir.Loop %n, none, %x : (tensor<i64>, !m) -> !u body(%i: tensor<i64>, %go: tensor<i1>, %v: !m) {
    %next = onnx_ir.Add %square, %v : (!m, !m) -> !m
    onnx_ir.yield %go, %next : tensor<i1>, !m
  }
  onnx_ir.yield %r : !u
}
