// RUN: onnx-ir-opt %s --onnx-to-linalg | mlir-opt --cse --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @shared_weights
// CHECK:       linalg.matmul ins(%{{.*}}, %arg1 : tensor<?x8xf16>, tensor<8x4xf16>) outs(%{{.*}} : tensor<?x4xf32>)
// CHECK:       tensor.expand_shape
// CHECK:       arith.truncf
func.func @shared_weights(%a: tensor<?x3x8xf16>, %b: tensor<8x4xf16>) -> tensor<?x3x4xf16> {
  %0 = onnx_ir.MatMul %a, %b : (tensor<?x3x8xf16>, tensor<8x4xf16>) -> tensor<?x3x4xf16>
  onnx_ir.yield %0 : tensor<?x3x4xf16>
}

// CHECK-LABEL: @two_dynamic_axes_stay_apart
// CHECK:       linalg.contract {{.*}} ins(%arg0, %arg1 : tensor<?x?x8xf16>, tensor<8x4xf16>) outs(%{{.*}} : tensor<?x?x4xf32>)
// CHECK-NOT:   tensor.reshape
// CHECK:       arith.truncf
func.func @two_dynamic_axes_stay_apart(%a: tensor<?x?x8xf16>, %b: tensor<8x4xf16>) -> tensor<?x?x4xf16> {
  %0 = onnx_ir.MatMul %a, %b : (tensor<?x?x8xf16>, tensor<8x4xf16>) -> tensor<?x?x4xf16>
  onnx_ir.yield %0 : tensor<?x?x4xf16>
}

// Three heads of queries are the rows for each head of the keys, whose transpose is a map.
// CHECK-LABEL: @grouped_heads
// CHECK-NOT:   {{linalg.transpose|tensor.extract}}
// CHECK:       linalg.batch_matmul indexing_maps = {{.*}} : tensor<2x15x8xf32>, tensor<2x300x8xf32>)
// CHECK:       arith.maximumf
// CHECK:       math.exp
// CHECK:       "reduction"]} ins(%{{.*}} : tensor<1x6x5x300xf32>) outs(%{{.*}} : tensor<1x6x5xf32>)
// CHECK:       arith.divf
// CHECK-NOT:   {{linalg.transpose|tensor.extract}}
// CHECK:       linalg.batch_matmul ins({{.*}} : tensor<2x15x300xf32>, tensor<2x300x8xf32>)
func.func @grouped_heads(%q: tensor<1x6x5x8xf32>, %k: tensor<1x2x300x8xf32>) -> tensor<1x6x5x8xf32> {
  %0 = onnx_ir.Attention %q, %k, %k : (tensor<1x6x5x8xf32>, tensor<1x2x300x8xf32>, tensor<1x2x300x8xf32>) -> tensor<1x6x5x8xf32>
  onnx_ir.yield %0 : tensor<1x6x5x8xf32>
}

// CHECK-LABEL: @equal_batches
// CHECK:       linalg.batch_matmul ins({{.*}} : tensor<6x4x4xf32>, tensor<6x4x4xf32>)
func.func @equal_batches(%a: tensor<2x3x4x4xf32>) -> tensor<2x3x4x4xf32> {
  %0 = onnx_ir.MatMul %a, %a : (tensor<2x3x4x4xf32>, tensor<2x3x4x4xf32>) -> tensor<2x3x4x4xf32>
  onnx_ir.yield %0 : tensor<2x3x4x4xf32>
}

// CHECK-LABEL: @broadcast_is_a_map
// CHECK-NOT:   linalg.generic
// CHECK:       linalg.contract {{.*}} : tensor<2x4x5xf32>, tensor<3x5x6xf32>) outs(%{{.*}} : tensor<2x3x4x6xf32>)
func.func @broadcast_is_a_map(%a: tensor<2x1x4x5xf32>, %b: tensor<3x5x6xf32>) -> tensor<2x3x4x6xf32> {
  %0 = onnx_ir.MatMul %a, %b : (tensor<2x1x4x5xf32>, tensor<3x5x6xf32>) -> tensor<2x3x4x6xf32>
  onnx_ir.yield %0 : tensor<2x3x4x6xf32>
}

// CHECK-LABEL: @transpose_is_a_map
// CHECK-NOT:   linalg.transpose
// CHECK:       linalg.matmul indexing_maps = [{{.*}} -> (d0, d2)>, {{.*}} -> (d1, d2)>, {{.*}}] ins(%arg0, %arg1
func.func @transpose_is_a_map(%a: tensor<?x8xf32>, %b: tensor<4x8xf32>) -> tensor<?x4xf32> {
  %0 = onnx_ir.Gemm %a, %b transB = true : (tensor<?x8xf32>, tensor<4x8xf32>) -> tensor<?x4xf32>
  onnx_ir.yield %0 : tensor<?x4xf32>
}

// CHECK-LABEL: @bytes
// CHECK:       arith.extui
// CHECK:       linalg.matmul ins(%{{.*}}, %arg1 : tensor<2x8xi16>, tensor<8x4xi8>) outs(%{{.*}} : tensor<2x4xi32>)
func.func @bytes(%a: tensor<2x8xui8>, %b: tensor<8x4xi8>) -> tensor<2x4xi32> {
  %0 = onnx_ir.MatMulInteger %a, %b : (tensor<2x8xui8>, tensor<8x4xi8>) -> tensor<2x4xi32>
  onnx_ir.yield %0 : tensor<2x4xi32>
}

// CHECK-LABEL: @plain(
// CHECK:       %[[ZERO:.+]] = arith.constant 0.0
// CHECK:       %[[START:.+]] = linalg.fill ins(%[[ZERO]] : f32)
// CHECK-NEXT:  %[[Y:.+]] = linalg.matmul ins(%arg0, %arg1 : {{.*}}) outs(%[[START]] : tensor<2x4xf32>)
// CHECK-NEXT:  return %[[Y]]
func.func @plain(%a: tensor<2x3xf32>, %b: tensor<3x4xf32>) -> tensor<2x4xf32> {
  %0 = onnx_ir.MatMul %a, %b : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  onnx_ir.yield %0 : tensor<2x4xf32>
}

// CHECK-LABEL: @vectors(
// CHECK:       %[[ROW:.+]] = tensor.expand_shape %arg0 {{.*}} into tensor<1x3xf32>
// CHECK:       %[[COLUMN:.+]] = tensor.expand_shape %arg1 {{.*}} into tensor<3x1xf32>
// CHECK:       %[[Y:.+]] = linalg.matmul ins(%[[ROW]], %[[COLUMN]] :
// CHECK-NEXT:  tensor.collapse_shape %[[Y]] [] : tensor<1x1xf32> into tensor<f32>
func.func @vectors(%a: tensor<3xf32>, %b: tensor<3xf32>) -> tensor<f32> {
  %0 = onnx_ir.MatMul %a, %b : (tensor<3xf32>, tensor<3xf32>) -> tensor<f32>
  onnx_ir.yield %0 : tensor<f32>
}

// The second factor has one for each column.
// CHECK-LABEL: @zero_points(
// CHECK:       %[[LHS:.+]] = linalg.generic {{.*}} -> ()>, {{.*}} ins(%arg0, %arg2 :
// CHECK-NEXT:  ^bb0(%[[X:.+]]: i8, %[[ZERO:.+]]: i8, %{{.+}}: i16)
// CHECK-NEXT:  %[[WIDE_X:.+]] = arith.extsi %[[X]] : i8 to i16
// CHECK-NEXT:  %[[WIDE_ZERO:.+]] = arith.extsi %[[ZERO]] : i8 to i16
// CHECK-NEXT:  arith.subi %[[WIDE_X]], %[[WIDE_ZERO]]
// CHECK:       %[[RHS:.+]] = linalg.generic {{.*}} -> (d1)>, {{.*}} ins(%arg1, %arg3 :
// CHECK:       linalg.matmul ins(%[[LHS]], %[[RHS]] : {{.*}}) outs(%{{.+}} : tensor<2x4xi32>)
func.func @zero_points(%a: tensor<2x3xi8>, %b: tensor<3x4xi8>, %za: tensor<i8>, %zb: tensor<4xi8>)
    -> tensor<2x4xi32> {
  %0 = onnx_ir.MatMulInteger %a, %b, %za, %zb
      : (tensor<2x3xi8>, tensor<3x4xi8>, tensor<i8>, tensor<4xi8>) -> tensor<2x4xi32>
  onnx_ir.yield %0 : tensor<2x4xi32>
}
