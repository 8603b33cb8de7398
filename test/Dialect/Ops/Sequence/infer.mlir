// RUN: onnx-ir-opt %s --verify-roundtrip --onnx-infer-shapes | FileCheck %s

!u = !onnx_ir.unknown
!rows = tensor<?x3xf32, #onnx_ir.dims<n>>

// Each tensor keeps its own shape, and the sequence's type holds for all.
// CHECK-LABEL: @lists
// CHECK: SequenceEmpty : () -> !onnx_ir.sequence<tensor<*xf32>>
// CHECK: SequenceInsert {{.*}} -> !onnx_ir.sequence<tensor<2x3xf32>>
// CHECK: SequenceInsert {{.*}} position = 0 : {{.*}} -> !onnx_ir.sequence<tensor<?x3xf32>>
// CHECK: SequenceAt {{.*}} position = -2 : {{.*}} -> tensor<?x3xf32, #onnx_ir.dims<n>>
// CHECK: SequenceAt {{.*}} position = %{{.*}} -> tensor<?x3xf32, #onnx_ir.dims<u0>>
// CHECK: ConcatFromSequence {{.*}} -> tensor<?x3xf32, #onnx_ir.dims<n + 2>>
// CHECK: SequenceErase {{.*}} -> !onnx_ir.sequence<tensor<?x3xf32, #onnx_ir.dims<n>>>
// CHECK: SequenceErase {{.*}} -> !onnx_ir.sequence<tensor<?x3xf32>>
func.func @lists(%x: tensor<2x3xf32>, %y: !rows, %i: tensor<i32>) {
  %0 = onnx_ir.SequenceEmpty : () -> !u
  %1 = onnx_ir.SequenceInsert %0, %x position = %i : (!u, tensor<2x3xf32>, tensor<i32>) -> !u
  %2 = onnx_ir.SequenceInsert %1, %y position = 0 : (!u, !rows) -> !u
  %3 = onnx_ir.SequenceAt %2 position = -2 : (!u) -> !u
  %4 = onnx_ir.SequenceAt %2 position = %i : (!u, tensor<i32>) -> !u
  %5 = onnx_ir.ConcatFromSequence %2 axis = 0 : (!u) -> !u
  %6 = onnx_ir.SequenceErase %2 : (!u) -> !u
  %7 = onnx_ir.SequenceErase %2 position = %i : (!u, tensor<i32>) -> !u
  onnx_ir.yield
}

// CHECK-LABEL: @stacking_teaches
// CHECK: ConcatFromSequence {{.*}} -> tensor<2x3x2xf32>
// CHECK: where #onnx_ir.relations<{{n == 2|2 == n}}>
func.func @stacking_teaches(%x: tensor<2x3xf32>, %y: !rows) {
  %0 = onnx_ir.SequenceConstruct %x, %y : (tensor<2x3xf32>, !rows) -> !u
  %1 = onnx_ir.ConcatFromSequence %0 axis = -1 new_axis = true : (!u) -> !u
  onnx_ir.yield
}

// CHECK-LABEL: @unknown_parts
// CHECK: SequenceConstruct {{.*}} -> !onnx_ir.sequence<tensor<*xf32>>
// CHECK: ConcatFromSequence {{.*}} -> tensor<?x3xf32, #onnx_ir.dims<u0>>
// CHECK: SequenceInsert {{.*}} -> !onnx_ir.sequence<tensor<*xf32>>
// CHECK: ConcatFromSequence {{.*}} -> tensor<?x3xf32, #onnx_ir.dims<u1>>
func.func @unknown_parts(%x: !u, %y: !rows, %s: !onnx_ir.sequence<tensor<2x3xf32>>) {
  %0 = onnx_ir.SequenceConstruct %x, %y : (!u, !rows) -> !u
  %1 = onnx_ir.ConcatFromSequence %0 axis = 0 : (!u) -> !u
  %2 = onnx_ir.SequenceInsert %x, %y : (!u, !rows) -> !u
  %3 = onnx_ir.ConcatFromSequence %s axis = 0 : (!onnx_ir.sequence<tensor<2x3xf32>>) -> !u
  onnx_ir.yield
}

// CHECK-LABEL: @unbind
// CHECK: SplitToSequence {{.*}} -> !onnx_ir.sequence<tensor<3xf32>>
// CHECK: ConcatFromSequence {{.*}} -> tensor<3x?xf32, #onnx_ir.dims<n>>
// CHECK: ConcatFromSequence {{.*}} -> tensor<?xf32, #onnx_ir.dims<3*n>>
// CHECK: SplitToSequence {{.*}} -> !onnx_ir.sequence<tensor<3xf32>>
// CHECK: SplitToSequence {{.*}} -> !onnx_ir.sequence<tensor<*xf32>>
func.func @unbind(%x: !rows, %size: tensor<i64>) {
  %0 = onnx_ir.SplitToSequence %x keepdims = false : (!rows) -> !u
  %1 = onnx_ir.ConcatFromSequence %0 axis = 1 new_axis = true : (!u) -> !u
  %2 = onnx_ir.ConcatFromSequence %0 axis = 0 : (!u) -> !u
  %3 = onnx_ir.SplitToSequence %x split = dense<1> : tensor<i64> keepdims = false : (!rows) -> !u
  %4 = onnx_ir.SplitToSequence %x split = %size keepdims = false : (!rows, tensor<i64>) -> !u
  onnx_ir.yield
}

// CHECK-LABEL: @chunks
// CHECK: SplitToSequence {{.*}} -> !onnx_ir.sequence<tensor<?x?xf32, #onnx_ir.dims<n, ?>>>
// CHECK: SequenceAt {{.*}} -> tensor<?x1xf32, #onnx_ir.dims<n>>
// CHECK: SplitToSequence {{.*}} -> !onnx_ir.sequence<tensor<?x3xf32>>
// CHECK: SequenceAt {{.*}} -> tensor<?x3xf32, #onnx_ir.dims<min(n, 8) - 4>>
// CHECK: SplitToSequence {{.*}} -> !onnx_ir.sequence<tensor<2xf32>>
// CHECK: ConcatFromSequence {{.*}} -> tensor<500000000000x2xf32>
func.func @chunks(%x: !rows, %long: tensor<1000000000000xf32>) {
  %0 = onnx_ir.SplitToSequence %x split = dense<2> : tensor<i64> axis = 1 : (!rows) -> !u
  %1 = onnx_ir.SequenceAt %0 position = -1 : (!u) -> !u
  %2 = onnx_ir.SplitToSequence %x split = dense<4> : tensor<i64> : (!rows) -> !u
  %3 = onnx_ir.SequenceAt %2 position = 1 : (!u) -> !u
  %4 = onnx_ir.SplitToSequence %long split = dense<2> : tensor<i64> : (tensor<1000000000000xf32>) -> !u
  %5 = onnx_ir.ConcatFromSequence %4 axis = 0 new_axis = true : (!u) -> !u
  onnx_ir.yield
}

// CHECK-LABEL: @listed_sizes
// CHECK: SequenceAt {{.*}} -> tensor<?x0xf32, #onnx_ir.dims<n>>
// CHECK: SequenceAt {{.*}} -> tensor<?x3xf32, #onnx_ir.dims<u0>>
func.func @listed_sizes(%x: !rows, %sizes: tensor<2xi64>) {
  %0 = onnx_ir.SplitToSequence %x split = dense<[1, 0, 2]> : tensor<3xi64> axis = -1 keepdims = false : (!rows) -> !u
  %1 = onnx_ir.SequenceAt %0 position = 1 : (!u) -> !u
  %2 = onnx_ir.SplitToSequence %x split = %sizes : (!rows, tensor<2xi64>) -> !u
  %3 = onnx_ir.SequenceAt %2 position = 1 : (!u) -> !u
  onnx_ir.yield
}

// CHECK-LABEL: @optionals
// CHECK: Optional %{{.*}} -> !onnx_ir.optional<tensor<?x3xf32, #onnx_ir.dims<n>>>
// CHECK: OptionalGetElement {{.*}} -> tensor<?x3xf32, #onnx_ir.dims<n>>
// CHECK: OptionalGetElement {{.*}} -> tensor<?x3xf32, #onnx_ir.dims<n>>
// CHECK: Optional type = tensor<2xi32> : () -> !onnx_ir.optional<tensor<2xi32>>
func.func @optionals(%x: !rows) {
  %0 = onnx_ir.Optional %x : (!rows) -> !u
  %1 = onnx_ir.OptionalGetElement %0 : (!u) -> !u
  %2 = onnx_ir.OptionalGetElement %x : (!rows) -> !u
  %3 = onnx_ir.Optional type = tensor<2xi32> : () -> !u
  onnx_ir.yield
}
