// RUN: onnx-ir-opt %s --verify-roundtrip --onnx-infer-shapes --mlir-print-debuginfo=false | FileCheck %s
// RUN: onnx-ir-opt %s --onnx-lift-constants | FileCheck %s --check-prefix=LIFT

!u = !onnx_ir.unknown
!columns = tensor<3x?xf32, #onnx_ir.dims<n>>
!list = !onnx_ir.sequence<tensor<?x3xf32>>

// CHECK-LABEL: @scan
// CHECK: -> (tensor<3xf32>, tensor<3x?xf32, #onnx_ir.dims<n>>) body(%{{.*}}: tensor<3xf32>, %{{.*}}: tensor<3xf32>) {
// LIFT: scan_input_axes = [1] scan_input_directions = [0] scan_output_axes = [1] scan_output_directions = [0] :
func.func @scan(%first: tensor<3xf32>, %x: !columns) {
  %0:2 = onnx_ir.Scan %first, %x num_scan_inputs = 1 scan_input_axes = [-1] scan_output_axes = [-1]
      : (tensor<3xf32>, !columns) -> (!u, !u) body(%sum: !u, %slice: !u) {
    %next = onnx_ir.Add %sum, %slice : (!u, !u) -> !u
    onnx_ir.yield %next, %next : !u, !u
  }
  onnx_ir.yield
}

// The size that the body calls u0 differs from one tensor to the next.
// CHECK-LABEL: @sequence_map
// CHECK: -> (!onnx_ir.sequence<tensor<?x3xf32>>, !onnx_ir.sequence<tensor<3x?xf32, #onnx_ir.dims<n>>>)
// CHECK-SAME: body(%{{.*}}: tensor<?x3xf32, #onnx_ir.dims<u0>>, %{{.*}}: tensor<3x?xf32, #onnx_ir.dims<n>>) {
func.func @sequence_map(%list: !list, %x: !columns) {
  %0:2 = onnx_ir.SequenceMap %list, %x : (!list, !columns) -> (!u, !u) body(%item: !u, %whole: !u) {
    onnx_ir.yield %item, %whole : !u, !u
  }
  onnx_ir.yield
}

// CHECK-LABEL: @sequence_map_keeps_length
// CHECK: ConcatFromSequence {{.*}} -> tensor<?x3xf32, #onnx_ir.dims<n>>
func.func @sequence_map_keeps_length(%x: !columns) {
  %0 = onnx_ir.SplitToSequence %x axis = 1 keepdims = false : (!columns) -> !u
  %1 = onnx_ir.SequenceMap %0 : (!u) -> !u body(%item: !u) {
    onnx_ir.yield %item : !u
  }
  %2 = onnx_ir.ConcatFromSequence %1 axis = 0 new_axis = true : (!u) -> !u
  onnx_ir.yield
}
