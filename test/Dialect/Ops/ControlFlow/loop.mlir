// RUN: onnx-ir-opt %s --verify-roundtrip --onnx-infer-shapes --onnx-infer-shapes --mlir-print-debuginfo=false | FileCheck %s

!u = !onnx_ir.unknown
!int = tensor<i64>
!bool = tensor<i1>
!rows = tensor<?x3xf32, #onnx_ir.dims<n>>

// CHECK-LABEL: @steady
// CHECK: onnx_ir.Loop {{.*}} -> (tensor<?x3xf32, #onnx_ir.dims<n>>, tensor<5x?x3xf32, #onnx_ir.dims<n>>)
// CHECK-SAME: body(%{{.*}}: tensor<i64>, %{{.*}}: tensor<i1>, %{{.*}}: tensor<?x3xf32, #onnx_ir.dims<n>>) {
func.func @steady(%x: !rows) {
  %five = onnx_ir.Constant dense<5> : !int
  %0:2 = onnx_ir.Loop %five, none, %x : (!int, !rows) -> (!u, !u) body(%i: !u, %go: !u, %v: !u) {
    %next = onnx_ir.Add %v, %x : (!u, !rows) -> !u
    onnx_ir.yield %go, %next, %v : !u, !u, !u
  }
  onnx_ir.yield
}

// The first value grows, and the second takes its shape a trip later. The body's
// symbols stay inside, and the stacked outputs share one number of trips.
// CHECK-LABEL: @growing
// CHECK: onnx_ir.Loop {{.*}} -> (tensor<?x3xf32, #onnx_ir.dims<u3>>, tensor<?x3xf32, #onnx_ir.dims<u4>>, tensor<?xi64, #onnx_ir.dims<u2>>, tensor<?x?x3xf32, #onnx_ir.dims<u2, u5>>)
// CHECK-SAME: body({{.*}}: tensor<?x3xf32, #onnx_ir.dims<u0>>, %{{.*}}: tensor<?x3xf32, #onnx_ir.dims<u1>>) {
// CHECK: onnx_ir.Concat {{.*}} -> tensor<?x3xf32, #onnx_ir.dims<n + u0>>
func.func @growing(%x: !rows, %m: !int, %c: !bool) {
  %0:4 = onnx_ir.Loop %m, %c, %x, %x : (!int, !bool, !rows, !rows) -> (!u, !u, !u, !u)
      body(%i: !u, %go: !u, %a: !u, %b: !u) {
    %next = onnx_ir.Concat %a, %x axis = 0 : (!u, !rows) -> !u
    onnx_ir.yield %go, %next, %a, %i, %b : !u, !u, !u, !u, !u
  }
  onnx_ir.yield
}

// CHECK-LABEL: @grows_by_a_constant
// CHECK: onnx_ir.Loop {{.*}} -> tensor<?x3xf32, #onnx_ir.dims<3*n>> body
func.func @grows_by_a_constant(%x: !rows, %pair: tensor<2x3xf32>) {
  %n = onnx_ir.Shape %x end = 1 : (!rows) -> !u
  %0 = onnx_ir.Loop %n, none, %x : (!u, !rows) -> !u body(%i: !u, %go: !u, %v: !u) {
    %next = onnx_ir.Concat %v, %pair axis = 0 : (!u, tensor<2x3xf32>) -> !u
    onnx_ir.yield %go, %next : !u, !u
  }
  onnx_ir.yield
}

// A body that may stop early runs at least once, but not always five times.
// CHECK-LABEL: @stops_early
// CHECK: onnx_ir.Loop {{.*}} -> (tensor<?x3xf32, #onnx_ir.dims<n>>, tensor<?x1xi64, #onnx_ir.dims<u{{[0-9]+}}>>)
// CHECK-SAME: body(%{{.*}}: tensor<1xi64>, %{{.*}}: tensor<i1>, %{{.*}}: tensor<*xf32>) {
func.func @stops_early(%x: !rows, %first: tensor<f32>, %c: !bool) {
  %five = onnx_ir.Constant dense<5> : !int
  %0:2 = onnx_ir.Loop %five, none, %first : (!int, tensor<f32>) -> (!u, !u) body(%i: tensor<1xi64>, %go: !u, %v: !u) {
    onnx_ir.yield %c, %x, %i : !bool, !rows, tensor<1xi64>
  }
  onnx_ir.yield
}

// CHECK-LABEL: @appends
// CHECK: onnx_ir.Loop {{.*}} -> !onnx_ir.sequence<tensor<?x3xf32, #onnx_ir.dims<n>>> body
// CHECK: onnx_ir.ConcatFromSequence {{.*}} -> tensor<?x?x3xf32, #onnx_ir.dims<2*n, n>>
func.func @appends(%x: !rows) {
  %n = onnx_ir.Shape %x end = 1 : (!rows) -> !u
  %empty = onnx_ir.SequenceEmpty : () -> !u
  %0 = onnx_ir.Loop %n, none, %empty : (!u, !u) -> !u body(%i: !u, %go: !u, %list: !u) {
    %a = onnx_ir.SequenceInsert %list, %x : (!u, !rows) -> !u
    %b = onnx_ir.SequenceInsert %a, %x : (!u, !rows) -> !u
    onnx_ir.yield %go, %b : !u, !u
  }
  %1 = onnx_ir.ConcatFromSequence %0 axis = 0 new_axis = true : (!u) -> !u
  onnx_ir.yield
}

// The optional is empty in the first trip only, so both branches count.
// CHECK-LABEL: @optional_state
// CHECK: onnx_ir.Loop {{.*}} -> tensor<?xf32, #onnx_ir.dims<u{{[0-9]+}}>>
// CHECK-SAME: body({{.*}}: !onnx_ir.optional<tensor<?xf32>>) {
func.func @optional_state(%m: !int, %two: tensor<2xf32>, %three: tensor<3xf32>) {
  %none = onnx_ir.Optional type = tensor<*xf32> : () -> !u
  %0 = onnx_ir.Loop %m, none, %none : (!int, !u) -> !u body(%i: !u, %go: !u, %state: !u) {
    %has = onnx_ir.OptionalHasElement %state : (!u) -> !u
    %next = onnx_ir.If %has : (!u) -> !u then_branch {
      onnx_ir.yield %three : tensor<3xf32>
    } else_branch {
      onnx_ir.yield %two : tensor<2xf32>
    }
    onnx_ir.yield %go, %next : !u, !u
  }
  onnx_ir.yield
}

// CHECK-LABEL: @captures_at_depth
// CHECK: onnx_ir.Loop {{.*}} -> tensor<2x2x?x3xf32, #onnx_ir.dims<n>> body
func.func @captures_at_depth(%x: !rows, %c: !bool) {
  %two = onnx_ir.Constant dense<2> : !int
  %0 = onnx_ir.Loop %two : (!int) -> !u body(%i: !u, %go: !u) {
    %1 = onnx_ir.Loop %two : (!int) -> !u body(%j: !u, %on: !u) {
      %2 = onnx_ir.If %c : (!bool) -> !u then_branch {
        %3 = onnx_ir.Relu %x : (!rows) -> !u
        onnx_ir.yield %3 : !u
      } else_branch {
        onnx_ir.yield %x : !rows
      }
      onnx_ir.yield %on, %2 : !u, !u
    }
    onnx_ir.yield %go, %1 : !u, !u
  }
  onnx_ir.yield
}

// CHECK-LABEL: @contradiction
// CHECK: onnx_ir.Loop {{.*}} -> tensor<*xf32> body
func.func @contradiction(%m: !int, %x: !rows, %y: tensor<4xf32>) {
  %0 = onnx_ir.Loop %m, none, %x : (!int, !rows) -> !u body(%i: !u, %go: !u, %v: !u) {
    %next = onnx_ir.Add %x, %y : (!rows, tensor<4xf32>) -> !u
    onnx_ir.yield %go, %next : !u, !u
  }
  onnx_ir.yield
}
