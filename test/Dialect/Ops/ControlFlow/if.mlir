// RUN: onnx-ir-opt %s --verify-roundtrip --onnx-infer-shapes --onnx-infer-shapes --mlir-print-debuginfo=false | FileCheck %s

!u = !onnx_ir.unknown
!bool = tensor<i1>
!n = tensor<?xf32, #onnx_ir.dims<n>>

// CHECK-LABEL: @join
// CHECK-NEXT: onnx_ir.If %{{.*}} : (tensor<i1>) -> (tensor<?xf32, #onnx_ir.dims<n>>, tensor<?xf32, #onnx_ir.dims<u0>>, tensor<*xf32>, tensor<*xf32>) then_branch {
// CHECK: } else_branch {
func.func @join(%c: !bool, %x: !n, %y: tensor<2xf32>, %z: tensor<f32>, %any: !u) {
  %0:4 = onnx_ir.If %c : (!bool) -> (!u, !u, !u, !u) then_branch {
    onnx_ir.yield %x, %x, %x, %x : !n, !n, !n, !n
  } else_branch {
    onnx_ir.yield %x, %y, %z, %any : !n, tensor<2xf32>, tensor<f32>, !u
  }
  onnx_ir.yield
}

// CHECK-LABEL: @known_condition
// CHECK: onnx_ir.If {{.*}} -> tensor<2xf32> then_branch
func.func @known_condition(%x: !n, %y: tensor<2xf32>) {
  %c = onnx_ir.Constant dense<false> : tensor<1xi1>
  %0 = onnx_ir.If %c : (tensor<1xi1>) -> !u then_branch {
    onnx_ir.yield %x : !n
  } else_branch {
    onnx_ir.yield %y : tensor<2xf32>
  }
  onnx_ir.yield
}

// A branch may never run: what it teaches stays in it, and so does a contradiction.
// CHECK-LABEL: @branches_keep_to_themselves
// CHECK: onnx_ir.If {{.*}} -> tensor<*xf32> then_branch
// CHECK: onnx_ir.yield {{.*}} where #onnx_ir.relations<{{n == 2|2 == n}}>
// CHECK: onnx_ir.Add {{.*}} -> tensor<*xf32>
// CHECK: onnx_ir.Relu {{.*}} -> tensor<?xf32, #onnx_ir.dims<n>>
// CHECK-NEXT: onnx_ir.yield{{$}}
func.func @branches_keep_to_themselves(%c: !bool, %x: !n, %y: tensor<2xf32>, %z: tensor<3xf32>) {
  %0 = onnx_ir.If %c : (!bool) -> !u then_branch {
    %pair = onnx_ir.SequenceConstruct %x, %y : (!n, tensor<2xf32>) -> !u
    %a = onnx_ir.ConcatFromSequence %pair axis = 0 new_axis = true : (!u) -> !u
    onnx_ir.yield %a : !u
  } else_branch {
    %b = onnx_ir.Add %y, %z : (tensor<2xf32>, tensor<3xf32>) -> !u
    onnx_ir.yield %b : !u
  }
  %1 = onnx_ir.Relu %x : (!n) -> !u
  onnx_ir.yield
}

// CHECK-LABEL: @containers
// CHECK: onnx_ir.If {{.*}} -> (!onnx_ir.sequence<tensor<?xf32>>, !onnx_ir.sequence<tensor<2xf32>>, !onnx_ir.optional<tensor<2xf32>>)
// CHECK: onnx_ir.SequenceAt {{.*}} -> tensor<2xf32>
func.func @containers(%c: !bool, %x: !n, %y: tensor<2xf32>, %z: tensor<3xf32>) {
  %0:3 = onnx_ir.If %c : (!bool) -> (!u, !u, !u) then_branch {
    %a = onnx_ir.SequenceConstruct %y, %x : (tensor<2xf32>, !n) -> !u
    %b = onnx_ir.SequenceEmpty : () -> !u
    %o = onnx_ir.Optional %y : (tensor<2xf32>) -> !u
    onnx_ir.yield %a, %b, %o : !u, !u, !u
  } else_branch {
    %a = onnx_ir.SequenceConstruct %y, %z : (tensor<2xf32>, tensor<3xf32>) -> !u
    %b = onnx_ir.SequenceConstruct %y : (tensor<2xf32>) -> !u
    %o = onnx_ir.Optional type = tensor<*xf32> : () -> !u
    onnx_ir.yield %a, %b, %o : !u, !u, !u
  }
  %1 = onnx_ir.SequenceAt %0#0 position = 0 : (!u) -> !u
  onnx_ir.yield
}
