// RUN: onnx-ir-opt %s --onnx-to-linalg | mlir-opt --cse --mlir-print-local-scope \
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

// CHECK-LABEL: @zero_extension(
// CHECK:       arith.extui %{{.+}} : i8 to i32
func.func @zero_extension(%x: tensor<4xui8>) -> tensor<4xi32> {
  %0 = onnx_ir.Cast %x to = i32 : (tensor<4xui8>) -> tensor<4xi32>
  onnx_ir.yield %0 : tensor<4xi32>
}

// CHECK-LABEL: @sign_extension(
// CHECK:       arith.extsi %{{.+}} : i8 to i64
func.func @sign_extension(%x: tensor<4xi8>) -> tensor<4xi64> {
  %0 = onnx_ir.Cast %x to = i64 : (tensor<4xi8>) -> tensor<4xi64>
  onnx_ir.yield %0 : tensor<4xi64>
}

// CHECK-LABEL: @unsigned_to_float(
// CHECK:       arith.uitofp %{{.+}} : i32 to f32
func.func @unsigned_to_float(%x: tensor<4xui32>) -> tensor<4xf32> {
  %0 = onnx_ir.Cast %x to = f32 : (tensor<4xui32>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}

// A NaN is true.
// CHECK-LABEL: @to_boolean(
// CHECK:       %[[ZERO:.+]] = arith.constant 0.0
// CHECK-NEXT:  arith.cmpf une, %{{.+}}, %[[ZERO]]
func.func @to_boolean(%x: tensor<4xf32>) -> tensor<4xi1> {
  %0 = onnx_ir.Cast %x to = i1 : (tensor<4xf32>) -> tensor<4xi1>
  onnx_ir.yield %0 : tensor<4xi1>
}

// CHECK-LABEL: @bits(
// CHECK:       ^bb0(%[[X:.+]]: f32, %{{.+}}: i32)
// CHECK-NEXT:  %[[Y:.+]] = arith.bitcast %[[X]] : f32 to i32
// CHECK-NEXT:  linalg.yield %[[Y]]
func.func @bits(%x: tensor<4xf32>) -> tensor<4xi32> {
  %0 = onnx_ir.BitCast %x to = i32 : (tensor<4xf32>) -> tensor<4xi32>
  onnx_ir.yield %0 : tensor<4xi32>
}
