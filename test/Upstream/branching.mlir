// RUN: onnx-ir-opt %s --mlir-print-debuginfo=false --sccp | FileCheck %s --check-prefix=SCCP
// RUN: onnx-ir-opt %s --remove-dead-values | FileCheck %s --check-prefix=DEAD --implicit-check-not=ub.poison
// RUN: onnx-ir-opt %s --canonicalize --cse | FileCheck %s --check-prefix=CANON
// RUN: onnx-ir-opt %s --control-flow-sink | FileCheck %s --check-prefix=SINK

!b = tensor<i1>
!i = tensor<i64>
!t = tensor<2xf32>
!s = tensor<?x2xf32>
!u = !onnx_ir.unknown

// SCCP-LABEL: @same_in_both_branches
// SCCP:         %[[ONE:.*]] = onnx_ir.Constant dense<1.0
// SCCP:         onnx_ir.yield %[[ONE]], %2 :
func.func @same_in_both_branches(%c: !b, %x: !t) -> (!t, !t) {
  %one = onnx_ir.Constant dense<1.0> : !t
  %r:2 = onnx_ir.If %c : (!b) -> (!t, !t) then_branch {
    onnx_ir.yield %one, %one : !t, !t
  } else_branch {
    onnx_ir.yield %one, %x : !t, !t
  }
  onnx_ir.yield %r#0, %r#1 : !t, !t
}

// SCCP-LABEL: @known_condition
// SCCP:         %[[TWO:.*]] = onnx_ir.Constant dense<2.0
// SCCP:         onnx_ir.yield %[[TWO]], %3 :
// DEAD-LABEL: @known_condition
// DEAD-NOT:     onnx_ir.If
// CANON-LABEL: @known_condition
// CANON-NOT:     onnx_ir.Abs
// CANON:         %[[NEG:.*]] = onnx_ir.Neg
// CANON-NEXT:    onnx_ir.yield %{{.*}}, %[[NEG]] : {{.*}} where #onnx_ir.relations<n le 8>
func.func @known_condition(%x: tensor<?xf32, #onnx_ir.dims<n>>) -> (!t, !u) {
  %no = onnx_ir.Constant dense<false> : !b
  %two = onnx_ir.Constant dense<2.0> : !t
  %r:2 = onnx_ir.If %no : (!b) -> (!t, !u) then_branch {
    %a = onnx_ir.Abs %x : (tensor<?xf32, #onnx_ir.dims<n>>) -> !t
    onnx_ir.yield %a, %a : !t, !t
  } else_branch {
    %n = onnx_ir.Neg %x : (tensor<?xf32, #onnx_ir.dims<n>>) -> tensor<?xf32>
    onnx_ir.yield %two, %n : !t, tensor<?xf32> where #onnx_ir.relations<n le 8>
  }
  onnx_ir.yield %r#0, %r#1 : !t, !u
}

// A constant that is stacked is not the stack, and the condition changes.
// SCCP-LABEL: @constant_in_loop
// SCCP:         %[[ONE:.*]] = onnx_ir.Constant dense<1.0
// SCCP:         %{{.*}}, %[[SUM:.*]], %[[STACK:.*]] = onnx_ir.Loop
// SCCP-NEXT:      %[[SAME:.*]] = onnx_ir.Constant dense<1.0
// SCCP:           onnx_ir.Not %arg
// SCCP:           onnx_ir.Add %arg{{.}}, %[[SAME]]
// SCCP:         onnx_ir.yield %[[ONE]], %[[SUM]], %[[STACK]] :
func.func @constant_in_loop(%n: !i) -> (!t, !t, !s) {
  %yes = onnx_ir.Constant dense<true> : !b
  %one = onnx_ir.Constant dense<1.0> : !t
  %r:3 = onnx_ir.Loop %n, %yes, %one, %one : (!i, !b, !t, !t) -> (!t, !t, !s) body(%i: !i, %go: !b, %same: !t, %sum: !t) {
    %stop = onnx_ir.Not %go : (!b) -> !b
    %next = onnx_ir.Add %sum, %same : (!t, !t) -> !t
    onnx_ir.yield %stop, %same, %next, %one : !b, !t, !t, !t
  }
  onnx_ir.yield %r#0, %r#1, %r#2 : !t, !t, !s
}

// DEAD-LABEL: @dead_result
// DEAD-NOT:     onnx_ir.Exp
// DEAD:         %kept = onnx_ir.If {{.*}} -> tensor<2xf32> then_branch
// DEAD-NOT:     onnx_ir.Exp
// DEAD:         onnx_ir.yield %kept :
func.func @dead_result(%c: !b, %x: !t) -> !t {
  %e = onnx_ir.Exp %x : (!t) -> !t
  %r:2 = onnx_ir.If %c : (!b) -> (!t, !t) then_branch {
    onnx_ir.yield %e, %x : !t, !t
  } else_branch {
    %n = onnx_ir.Neg %x : (!t) -> !t
    onnx_ir.yield %x, %n : !t, !t
  } loc(fused<["dead", "kept"]>["choice"])
  onnx_ir.yield %r#1 : !t
}

// DEAD-LABEL: @dead_carried_value
// DEAD-NOT:     onnx_ir.Exp
// DEAD:         onnx_ir.Loop %arg0, none, %arg1 : {{.*}} -> (tensor<2xf32>, tensor<?x2xf32>)
// DEAD-NEXT:      onnx_ir.Neg
// DEAD-NEXT:      onnx_ir.Abs
// DEAD-NEXT:      onnx_ir.yield
func.func @dead_carried_value(%n: !i, %x: !t) -> (!t, !s) {
  %first = onnx_ir.Exp %x : (!t) -> !t
  %r:3 = onnx_ir.Loop %n, none, %first, %x : (!i, !t, !t) -> (!t, !t, !s) body(%i: !i, %go: !b, %dead: !t, %live: !t) {
    %0 = onnx_ir.Exp %dead : (!t) -> !t
    %1 = onnx_ir.Neg %live : (!t) -> !t
    %2 = onnx_ir.Abs %live : (!t) -> !t
    onnx_ir.yield %go, %0, %1, %2 : !b, !t, !t, !t
  }
  onnx_ir.yield %r#1, %r#2 : !t, !s
}

// The stacks become live only through the outer loop's second trip.
// DEAD-LABEL: @late_stacks
// DEAD:         onnx_ir.Not
// DEAD:         onnx_ir.Exp
// DEAD:         onnx_ir.Log
func.func @late_stacks(%n: !i, %x: !t, %rows: !s) -> !s {
  %r:2 = onnx_ir.Loop %n, none, %rows, %rows : (!i, !s, !s) -> (!s, !s) body(%i: !i, %go: !b, %a: !s, %b: !s) {
    %stack = onnx_ir.Loop %n, %go : (!i, !b) -> !s body(%j: !i, %on: !b) {
      %stop = onnx_ir.Not %go : (!b) -> !b
      %e = onnx_ir.Exp %x : (!t) -> !t
      onnx_ir.yield %stop, %e : !b, !t
    }
    %scanned = onnx_ir.Scan %stack num_scan_inputs = 1 : (!s) -> !s body(%row: !t) {
      %l = onnx_ir.Log %row : (!t) -> !t
      onnx_ir.yield %l : !t
    }
    %next = onnx_ir.Neg %b : (!s) -> !s
    onnx_ir.yield %go, %next, %scanned : !b, !s, !s
  }
  onnx_ir.yield %r#0 : !s
}

// DEAD-LABEL: @effects
// DEAD:         onnx_ir.Abs
// DEAD:         onnx_ir.custom "com.acme" "Log"
// DEAD-NOT:     onnx_ir.RandomUniformLike
// DEAD:         onnx_ir.yield %arg2 :
func.func @effects(%n: !i, %c: !b, %x: !t) -> !t {
  %trips = onnx_ir.Abs %n : (!i) -> !i
  %0 = onnx_ir.Loop %trips, none, %x : (!i, !t) -> !t body(%i: !i, %go: !b, %v: !t) {
    %logged = onnx_ir.custom "com.acme" "Log"(%v) : (!t) -> !t
    onnx_ir.yield %go, %logged : !b, !t
  }
  %not = onnx_ir.Not %c : (!b) -> !b
  %1 = onnx_ir.If %not : (!b) -> !t then_branch {
    %drawn = onnx_ir.RandomUniformLike %x : (!t) -> !t
    onnx_ir.yield %drawn : !t
  } else_branch {
    onnx_ir.yield %x : !t
  }
  onnx_ir.yield %x : !t
}

// DEAD-LABEL: @loop_in_dead_branch
// DEAD-NOT:     onnx_ir.Loop
// DEAD:         onnx_ir.yield %arg1 :
func.func @loop_in_dead_branch(%n: !i, %x: !t) -> !t {
  %yes = onnx_ir.Constant dense<true> : !b
  %r = onnx_ir.If %yes : (!b) -> !t then_branch {
    onnx_ir.yield %x : !t
  } else_branch {
    %trips = onnx_ir.Abs %n : (!i) -> !i
    %0 = onnx_ir.Loop %trips, none, %x : (!i, !t) -> !t body(%i: !i, %go: !b, %v: !t) {
      %logged = onnx_ir.custom "com.acme" "Log"(%v) : (!t) -> !t
      onnx_ir.yield %go, %logged : !b, !t
    }
    onnx_ir.yield %0 : !t
  }
  onnx_ir.yield %r : !t
}

// DEAD-LABEL: @callee
// DEAD-SAME:    -> tensor<2xf32>
// DEAD-NEXT:    onnx_ir.Neg
// DEAD-NEXT:    onnx_ir.yield %0 :
func.func private @callee(%x: !t) -> (!t, !t) {
  %0 = onnx_ir.Exp %x : (!t) -> !t
  %1 = onnx_ir.Neg %x : (!t) -> !t
  onnx_ir.yield %0, %1 : !t, !t
}
func.func @caller(%x: !t) -> !t {
  %r:2 = call @callee(%x) : (!t) -> (!t, !t)
  onnx_ir.yield %r#1 : !t
}

// SINK-LABEL: @used_in_one_branch
// SINK-NEXT:    onnx_ir.If
// SINK-NEXT:      onnx_ir.Exp
func.func @used_in_one_branch(%c: !b, %x: !t) -> !t {
  %e = onnx_ir.Exp %x : (!t) -> !t
  %r = onnx_ir.If %c : (!b) -> !t then_branch {
    onnx_ir.yield %e : !t
  } else_branch {
    onnx_ir.yield %x : !t
  }
  onnx_ir.yield %r : !t
}

// An op of another dialect keeps the type of its operand.
// CANON-LABEL: @foreign_user
// CANON-NEXT:    %[[CAST:.*]] = onnx_ir.Identity %arg0 : (tensor<2xf32>) -> tensor<?xf32>
// CANON-NEXT:    return %[[CAST]]
func.func @foreign_user(%x: !t) -> tensor<?xf32> {
  %yes = onnx_ir.Constant dense<true> : tensor<1xi1>
  %r = onnx_ir.If %yes : (tensor<1xi1>) -> tensor<?xf32> then_branch {
    onnx_ir.yield %x : !t
  } else_branch {
    %stale = onnx_ir.Neg %x : (!t) -> tensor<3x3xi64>
    onnx_ir.yield %stale : tensor<3x3xi64>
  }
  return %r : tensor<?xf32>
}
