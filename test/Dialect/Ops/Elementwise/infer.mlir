// RUN: onnx-ir-opt %s --onnx-infer-shapes | FileCheck %s

!any = !onnx_ir.unknown
!rows = tensor<?x1xf32, #onnx_ir.dims<n>>
!other = tensor<?x1xf32, #onnx_ir.dims<m>>
!row = tensor<3xf32>

// CHECK-LABEL: @broadcasting
func.func @broadcasting(%x: !rows, %y: !other, %row: !row, %k: tensor<2x1x1xi8>, %unranked: tensor<*xf32>) {
  // CHECK-NEXT: Tanh {{.*}} -> tensor<?x1xf32, #onnx_ir.dims<n>>
  %0 = onnx_ir.Tanh %x : (!rows) -> !any
  // CHECK-NEXT: Add {{.*}} -> tensor<?x3xf32, #onnx_ir.dims<n>>
  %1 = onnx_ir.Add %x, %row : (!rows, !row) -> !any
  // CHECK-NEXT: Mean {{.*}} -> tensor<?x3xf32, #onnx_ir.dims<broadcast({{n, m|m, n}})>>
  %2 = onnx_ir.Mean %x, %row, %y : (!rows, !row, !other) -> !any
  // CHECK-NEXT: Pow {{.*}} -> tensor<2x1x3xf32>
  %3 = onnx_ir.Pow %row, %k : (!row, tensor<2x1x1xi8>) -> !any
  // CHECK-NEXT: Less {{.*}} -> tensor<?x1xi1, #onnx_ir.dims<n>>
  %4 = onnx_ir.Less %x, %0 : (!rows, !any) -> !any
  // CHECK-NEXT: Where {{.*}} -> tensor<2x?x1xi8, #onnx_ir.dims<n>>
  %5 = onnx_ir.Where %4, %k, %k : (!any, tensor<2x1x1xi8>, tensor<2x1x1xi8>) -> !any
  // CHECK-NEXT: PRelu {{.*}} -> tensor<?x3xf32, #onnx_ir.dims<n>>
  %6 = onnx_ir.PRelu %1, %row : (!any, !row) -> !any
  // CHECK-NEXT: Mul {{.*}} -> tensor<*xf32>
  %7 = onnx_ir.Mul %row, %unranked : (!row, tensor<*xf32>) -> !any
  // CHECK-NEXT: SwiGLU {{.*}} -> tensor<3xf32>
  %8 = onnx_ir.SwiGLU %unranked, %row : (tensor<*xf32>, !row) -> !any
  onnx_ir.yield
}

// CHECK-LABEL: @gate_and_value_are_equal
func.func @gate_and_value_are_equal(%x: !rows, %y: tensor<5x1xf32>) {
  // CHECK-NEXT: GeGLU {{.*}} -> tensor<5x1xf32>
  %0 = onnx_ir.GeGLU %x, %y : (!rows, tensor<5x1xf32>) -> !any
  onnx_ir.yield
}

// CHECK-LABEL: @limits_do_not_broadcast
func.func @limits_do_not_broadcast(%x: tensor<f32>, %low: tensor<1xf32>) {
  // CHECK-NEXT: Clip {{.*}} -> tensor<f32>
  %0 = onnx_ir.Clip %x min = %low : (tensor<f32>, tensor<1xf32>) -> !any
  onnx_ir.yield
}

// CHECK-LABEL: @casts
func.func @casts(%x: !rows, %like: tensor<7xf16>, %unknown: !any) {
  // CHECK-NEXT: Cast {{.*}} -> tensor<?x1xui4, #onnx_ir.dims<n>>
  %0 = onnx_ir.Cast %x to = ui4 : (!rows) -> !any
  // CHECK-NEXT: Cast {{.*}} -> tensor<*xi1>
  %1 = onnx_ir.Cast %unknown to = i1 : (!any) -> !any
  // CHECK-NEXT: CastLike {{.*}} -> tensor<?x1xf16, #onnx_ir.dims<n>>
  %2 = onnx_ir.CastLike %x, %like : (!rows, tensor<7xf16>) -> !any
  // CHECK-NEXT: CastLike {{.*}} -> tensor<7x!onnx_ir.unknown>
  %3 = onnx_ir.CastLike %like, %unknown : (tensor<7xf16>, !any) -> !any
  // CHECK-NEXT: BitCast {{.*}} -> tensor<?x1xi32, #onnx_ir.dims<n>>
  %4 = onnx_ir.BitCast %x to = i32 : (!rows) -> !any
  onnx_ir.yield
}
