// RUN: onnx-ir-opt %s --split-input-file --inline | FileCheck %s
// RUN: onnx-ir-opt %s --split-input-file --inline --onnx-infer-shapes -o /dev/null

!X = tensor<?xf32, #onnx_ir.dims<n>>
!Found = tensor<1x?xi64, #onnx_ir.dims<u0>>

func.func private @count(%x: !X) -> tensor<i64> {
  %found = onnx_ir.NonZero %x : (!X) -> !Found
  %count = onnx_ir.Size %found : (!Found) -> tensor<i64>
  onnx_ir.yield %count : tensor<i64> where #onnx_ir.relations<u0 le n>
}

// Each data-dependent size keeps a symbol of its own, and `n` stays.
// CHECK-LABEL: @symbols
// CHECK-NEXT:    onnx_ir.NonZero {{.*}}dims<n>>) -> tensor<1x?xi64, #onnx_ir.dims<u0>>
// CHECK-NEXT:    onnx_ir.NonZero {{.*}}dims<n>>) -> tensor<1x?xi64, #onnx_ir.dims<[[A:u[12]]]>>
// CHECK-NEXT:    onnx_ir.Size {{.*}}dims<[[A]]>
// CHECK-NEXT:    onnx_ir.NonZero {{.*}}dims<n>>) -> tensor<1x?xi64, #onnx_ir.dims<u2>>
// CHECK-NEXT:    onnx_ir.Size {{.*}}dims<u2>
// CHECK-NEXT:    onnx_ir.yield {{.*}} where #onnx_ir.relations<u1 le n, u2 le n>
func.func @symbols(%x: !X, %y: !X, %z: !X) -> (!Found, tensor<i64>, tensor<i64>) {
  %own = onnx_ir.NonZero %x : (!X) -> !Found
  %0 = call @count(%y) : (!X) -> tensor<i64>
  %1 = call @count(%z) : (!X) -> tensor<i64>
  onnx_ir.yield %own, %0, %1 : !Found, tensor<i64>, tensor<i64>
}

// -----

func.func private @loose(%x: tensor<2xf32>) -> tensor<*xf32> {
  %y = onnx_ir.Neg %x : (tensor<2xf32>) -> tensor<2xf32>
  onnx_ir.yield %y : tensor<2xf32>
}

// CHECK-LABEL: @compatible_result
// CHECK-NEXT:    %[[NEG:.*]] = onnx_ir.Neg
// CHECK-NEXT:    %[[CAST:.*]] = onnx_ir.Identity %[[NEG]] : (tensor<2xf32>) -> tensor<*xf32>
// CHECK-NEXT:    return %[[CAST]]
func.func @compatible_result(%x: tensor<2xf32>) -> tensor<*xf32> {
  %y = call @loose(%x) : (tensor<2xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// CHECK-LABEL: @into_a_branch
// CHECK-NEXT:    onnx_ir.If
// CHECK-NEXT:      %[[NEG:.*]] = onnx_ir.Neg
// CHECK-NEXT:      onnx_ir.yield %[[NEG]]
func.func @into_a_branch(%c: tensor<i1>, %x: tensor<2xf32>) -> tensor<*xf32> {
  %r = onnx_ir.If %c : (tensor<i1>) -> tensor<*xf32> then_branch {
    %y = func.call @loose(%x) : (tensor<2xf32>) -> tensor<*xf32>
    onnx_ir.yield %y : tensor<*xf32>
  } else_branch {
    onnx_ir.yield %x : tensor<2xf32>
  }
  onnx_ir.yield %r : tensor<*xf32>
}

// -----

!X = tensor<?xf32, #onnx_ir.dims<n>>

func.func @short(%x: !X) -> !X
    attributes {onnx_ir.assumptions = #onnx_ir.relations<n le 8>, onnx_ir.relies_on_sizes} {
  %y = onnx_ir.Neg %x : (!X) -> !X
  onnx_ir.yield %y : !X
}

// CHECK-LABEL: @always_calls
// CHECK-SAME:    attributes {onnx_ir.assumptions = #onnx_ir.relations<n le 8>, onnx_ir.relies_on_sizes}
// CHECK-NOT:     call @
func.func @always_calls(%x: !X) -> !X {
  %0 = call @short(%x) : (!X) -> !X
  %1 = call @short(%0) : (!X) -> !X
  onnx_ir.yield %1 : !X
}

// The assumption would also bind the runs that take the other branch.
// CHECK-LABEL: @sometimes_calls
// CHECK-NOT:     onnx_ir.assumptions
// CHECK:         call @short
func.func @sometimes_calls(%c: tensor<i1>, %x: !X) -> !X {
  %r = onnx_ir.If %c : (tensor<i1>) -> !X then_branch {
    %y = func.call @short(%x) : (!X) -> !X
    onnx_ir.yield %y : !X
  } else_branch {
    onnx_ir.yield %x : !X
  }
  onnx_ir.yield %r : !X
}

// -----

func.func @returns_with_symbols(%x: tensor<4xf32>) -> tensor<i64> {
  %found = onnx_ir.NonZero %x : (tensor<4xf32>) -> tensor<1x?xi64, #onnx_ir.dims<u0>>
  %count = onnx_ir.Size %found : (tensor<1x?xi64, #onnx_ir.dims<u0>>) -> tensor<i64>
  return %count : tensor<i64>
}
func.func @returns_without(%x: tensor<4xf32>) -> tensor<4xf32> {
  %y = onnx_ir.Neg %x : (tensor<4xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// CHECK-LABEL: @other_terminator
// CHECK-NEXT:    onnx_ir.Neg
// CHECK-NEXT:    call @returns_with_symbols
func.func @other_terminator(%x: tensor<4xf32>) -> tensor<i64> {
  %y = call @returns_without(%x) : (tensor<4xf32>) -> tensor<4xf32>
  %count = call @returns_with_symbols(%y) : (tensor<4xf32>) -> tensor<i64>
  onnx_ir.yield %count : tensor<i64>
}
