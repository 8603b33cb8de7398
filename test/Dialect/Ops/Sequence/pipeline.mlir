// RUN: onnx-ir-opt %s --onnx-pipeline | FileCheck %s

!u = !onnx_ir.unknown
!matrix = tensor<5x3xf32>
!list = !onnx_ir.sequence<tensor<2xf32>>
!maybe = !onnx_ir.optional<tensor<2xf32>>

// CHECK-LABEL: @positions
// CHECK-NEXT: SplitToSequence %{{[^ ]*}} split = dense<2> : tensor<i32> :
// CHECK-NEXT: SequenceAt %{{[^ ]*}} position = 2 :
// CHECK-NEXT: SequenceInsert %{{.*}} position = 2 :
// CHECK-NEXT: SequenceErase %{{[^ ]*}} position = 3 :
// CHECK-NEXT: ConcatFromSequence %{{[^ ]*}} axis = 0 : {{.*}} -> tensor<5x3xf32>
// CHECK-NEXT: SequenceErase %{{[^ ]*}} position = -1 :
// CHECK-NEXT: SequenceEmpty dtype = f32 :
func.func @positions(%x: !matrix, %list: !list) -> (!u, !u, !u) {
  %two = onnx_ir.Constant dense<2> : tensor<i32>
  %last = onnx_ir.Constant dense<-1> : tensor<1xi64>
  %0 = onnx_ir.SplitToSequence %x split = %two axis = -2 keepdims = false : (!matrix, tensor<i32>) -> !u
  %1 = onnx_ir.SequenceAt %0 position = %last : (!u, tensor<1xi64>) -> !u
  %2 = onnx_ir.SequenceInsert %0, %1 position = -1 : (!u, !u) -> !u
  %3 = onnx_ir.SequenceErase %2 : (!u) -> !u
  %4 = onnx_ir.ConcatFromSequence %3 axis = -2 : (!u) -> !u
  %5 = onnx_ir.SequenceErase %list : (!list) -> !u
  %6 = onnx_ir.SequenceEmpty : () -> !u
  onnx_ir.yield %4, %5, %6 : !u, !u, !u
}

// CHECK-LABEL: @unbind
// CHECK-NEXT: SplitToSequence %{{[^ ]*}} keepdims = false :
func.func @unbind(%x: !matrix) -> !u {
  %one = onnx_ir.Constant dense<1> : tensor<i64>
  %0 = onnx_ir.SplitToSequence %x split = %one keepdims = false : (!matrix, tensor<i64>) -> !u
  onnx_ir.yield %0 : !u
}

// CHECK-LABEL: @length
// CHECK-NEXT: Constant dense<4> : tensor<i64>
// CHECK-NEXT: SequenceLength
func.func @length(%x: !matrix, %list: !list, %i: tensor<i64>) -> (!u, !u) {
  %0 = onnx_ir.SplitToSequence %x : (!matrix) -> !u
  %1 = onnx_ir.SequenceErase %0 position = %i : (!u, tensor<i64>) -> !u
  %2 = onnx_ir.SequenceLength %1 : (!u) -> !u
  %3 = onnx_ir.SequenceLength %list : (!list) -> !u
  onnx_ir.yield %2, %3 : !u, !u
}

// CHECK-LABEL: @has_element
// CHECK-NEXT: %[[NO:.*]] = onnx_ir.Constant dense<false>
// CHECK-NEXT: %[[YES:.*]] = onnx_ir.Constant dense<true>
// CHECK-NEXT: OptionalHasElement
// CHECK-NEXT: OptionalHasElement
// CHECK-NEXT: onnx_ir.yield %[[NO]], %[[NO]], %[[YES]], %[[YES]],
func.func @has_element(%maybe: !maybe, %any: !u) -> (!u, !u, !u, !u, !u, !u) {
  %none = onnx_ir.Optional type = tensor<2xf32> : () -> !u
  %empty = onnx_ir.SequenceEmpty : () -> !u
  %some = onnx_ir.Optional %empty : (!u) -> !u
  %0 = onnx_ir.OptionalHasElement : () -> !u
  %1 = onnx_ir.OptionalHasElement %none : (!u) -> !u
  %2 = onnx_ir.OptionalHasElement %some : (!u) -> !u
  %3 = onnx_ir.OptionalHasElement %empty : (!u) -> !u
  %4 = onnx_ir.OptionalHasElement %maybe : (!maybe) -> !u
  %5 = onnx_ir.OptionalHasElement %any : (!u) -> !u
  onnx_ir.yield %0, %1, %2, %3, %4, %5 : !u, !u, !u, !u, !u, !u
}
