// RUN: onnx-ir-opt %s --onnx-to-linalg | mlir-opt \
// RUN:   | FileCheck %s --implicit-check-not=arith.extf --implicit-check-not=arith.truncf

// CHECK-LABEL: @small_floats_are_only_bitcast
// CHECK:       arith.bitcast %{{.*}} : f8E4M3FN to i8
// CHECK:       arith.bitcast %{{.*}} : i4 to f4E2M1FN
func.func @small_floats_are_only_bitcast(%x: tensor<?xf8E4M3FN>) -> tensor<?xf4E2M1FN> {
  %0 = onnx_ir.Cast %x to = f4E2M1FN : (tensor<?xf8E4M3FN>) -> tensor<?xf4E2M1FN>
  onnx_ir.yield %0 : tensor<?xf4E2M1FN>
}

// CHECK-LABEL: @no_poison
// CHECK:       %[[IN_RANGE:.*]] = arith.select
// CHECK:       arith.fptosi %[[IN_RANGE]] : f32 to i32
// CHECK:       arith.trunci %{{.*}} : i32 to i4
func.func @no_poison(%x: tensor<3xf32>) -> tensor<3xui4> {
  %0 = onnx_ir.Cast %x to = ui4 : (tensor<3xf32>) -> tensor<3xui4>
  onnx_ir.yield %0 : tensor<3xui4>
}

// CHECK-LABEL: @a_change_of_sign_is_free
// CHECK-NEXT:  return %arg0
func.func @a_change_of_sign_is_free(%x: tensor<3xi8>) -> tensor<3xui8> {
  %0 = onnx_ir.Cast %x to = ui8 : (tensor<3xi8>) -> tensor<3xui8>
  onnx_ir.yield %0 : tensor<3xui8>
}
