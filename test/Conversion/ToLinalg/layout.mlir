// RUN: onnx-ir-opt %s --onnx-to-linalg | mlir-opt --cse --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @slice
// CHECK:       tensor.extract_slice %arg0[0, 1] [%{{.*}}, 3] [1, 2]
func.func @slice(%x: tensor<?x7xf32>) -> tensor<?x3xf32> {
  %0 = onnx_ir.Slice %x starts = [1] ends = [99] axes = [1] steps = [2] : (tensor<?x7xf32>) -> tensor<?x3xf32>
  onnx_ir.yield %0 : tensor<?x3xf32>
}

// CHECK-LABEL: @crop_and_pad
// CHECK:       %[[KEPT:.*]] = tensor.extract_slice %arg0[0, 2] [%{{.*}}, 5] [1, 1]
// CHECK:       tensor.pad %[[KEPT]] low[1, 0] high[0, 3]
func.func @crop_and_pad(%x: tensor<?x7xf32>) -> tensor<?x8xf32> {
  %0 = onnx_ir.Pad %x pads = [1, -2, 0, 3] : (tensor<?x7xf32>) -> tensor<?x8xf32>
  onnx_ir.yield %0 : tensor<?x8xf32>
}

// CHECK-LABEL: @join
// CHECK:       %[[JOINED:.*]] = tensor.concat dim(0) %arg0, %arg2
// CHECK:       linalg.transpose ins(%[[JOINED]]
func.func @join(%x: tensor<?x2xf32>, %none: tensor<0x2xf32>, %y: tensor<3x2xf32>) -> tensor<2x?xf32> {
  %0 = onnx_ir.Concat %x, %none, %y axis = 0 : (tensor<?x2xf32>, tensor<0x2xf32>, tensor<3x2xf32>) -> tensor<?x2xf32>
  %1 = onnx_ir.Transpose %0 : (tensor<?x2xf32>) -> tensor<2x?xf32>
  onnx_ir.yield %1 : tensor<2x?xf32>
}

// CHECK-LABEL: @transpose(
// CHECK:       linalg.transpose ins(%arg0 : tensor<2x3x4xf32>) outs(%{{.+}} : tensor<4x2x3xf32>) permutation = [2, 0, 1]
func.func @transpose(%x: tensor<2x3x4xf32>) -> tensor<4x2x3xf32> {
  %0 = onnx_ir.Transpose %x perm = [2, 0, 1] : (tensor<2x3x4xf32>) -> tensor<4x2x3xf32>
  onnx_ir.yield %0 : tensor<4x2x3xf32>
}

// CHECK-LABEL: @expand(
// CHECK:       linalg.generic {{.*}} -> (d1, 0)>, {{.*}} -> (d0, d1, d2)>]{{.*}} ins(%arg0 : tensor<3x1xf32>) outs(%{{.+}} : tensor<2x3x4xf32>)
// CHECK-NEXT:  ^bb0(%[[X:.+]]: f32, %{{.+}}: f32)
// CHECK-NEXT:  linalg.yield %[[X]]
func.func @expand(%x: tensor<3x1xf32>) -> tensor<2x3x4xf32> {
  %0 = onnx_ir.Expand %x shape = [2, 1, 4] : (tensor<3x1xf32>) -> tensor<2x3x4xf32>
  onnx_ir.yield %0 : tensor<2x3x4xf32>
}

// CHECK-LABEL: @fill(
// CHECK:       %[[ROWS:.+]] = arith.index_cast
// CHECK:       %[[COLUMNS:.+]] = arith.index_cast
// CHECK:       cf.assert {{.*}}a size is negative
// CHECK:       cf.assert {{.*}}the result is too large
// CHECK:       %[[VALUE:.+]] = arith.constant 1.5
// CHECK-NEXT:  %[[EMPTY:.+]] = tensor.empty(%[[ROWS]], %[[COLUMNS]])
// CHECK-NEXT:  linalg.fill ins(%[[VALUE]] : f32) outs(%[[EMPTY]] :
func.func @fill(%s: tensor<2xi64>) -> tensor<?x?xf32> {
  %v = onnx_ir.Constant dense<1.5> : tensor<f32>
  %0 = onnx_ir.Expand %v shape = %s : (tensor<f32>, tensor<2xi64>) -> tensor<?x?xf32>
  onnx_ir.yield %0 : tensor<?x?xf32>
}

// CHECK-LABEL: @concat(
// CHECK:       %[[N:.+]] = tensor.dim %arg0, %c0
// CHECK:       %[[M:.+]] = tensor.dim %arg1, %c0
// CHECK:       %[[SAME:.+]] = arith.cmpi eq, %[[N]], %[[M]]
// CHECK-NEXT:  cf.assert %[[SAME]]
// CHECK-NEXT:  tensor.concat dim(1) %arg0, %arg1 {{.*}} -> tensor<?x5xf32>
func.func @concat(%a: tensor<?x2xf32>, %b: tensor<?x3xf32>) -> tensor<?x5xf32> {
  %0 = onnx_ir.Concat %a, %b axis = 1 : (tensor<?x2xf32>, tensor<?x3xf32>) -> tensor<?x5xf32>
  onnx_ir.yield %0 : tensor<?x5xf32>
}

// Backends take no negative stride.
// CHECK-LABEL: @backwards(
// CHECK-NOT:   tensor.extract_slice
// CHECK:       %[[I:.+]] = linalg.index 0
// CHECK:       %[[STEPS:.+]] = arith.muli %[[I]], %c-2
// CHECK:       %[[AT:.+]] = arith.addi %[[STEPS]], %c5
// CHECK-NEXT:  tensor.extract %arg0[%[[AT]]]
func.func @backwards(%x: tensor<6xf32>) -> tensor<3xf32> {
  %0 = onnx_ir.Slice %x starts = [5] ends = [0] steps = [-2] : (tensor<6xf32>) -> tensor<3xf32>
  onnx_ir.yield %0 : tensor<3xf32>
}

// CHECK-LABEL: @pad_with_value(
// CHECK:       %[[VALUE:.+]] = tensor.extract %arg1[]
// CHECK:       tensor.pad %arg0 low[1] high[2]
// CHECK:       tensor.yield %[[VALUE]]
func.func @pad_with_value(%x: tensor<4xf32>, %v: tensor<f32>) -> tensor<7xf32> {
  %0 = onnx_ir.Pad %x pads = [1, 2] constant_value = %v : (tensor<4xf32>, tensor<f32>) -> tensor<7xf32>
  onnx_ir.yield %0 : tensor<7xf32>
}

// CHECK-LABEL: @pad_with_edges(
// CHECK:       %[[I:.+]] = linalg.index 0
// CHECK:       %[[PLACE:.+]] = arith.subi %[[I]], %c2
// CHECK:       %[[RAISED:.+]] = arith.maxsi %[[PLACE]], %c0
// CHECK:       %[[AT:.+]] = arith.minsi %[[RAISED]], %c3
// CHECK-NEXT:  tensor.extract %arg0[%[[AT]]]
func.func @pad_with_edges(%x: tensor<4xf32>) -> tensor<7xf32> {
  %0 = onnx_ir.Pad %x pads = [2, 1] mode = edge : (tensor<4xf32>) -> tensor<7xf32>
  onnx_ir.yield %0 : tensor<7xf32>
}

// Four elements repeat with a period of six.
// CHECK-LABEL: @pad_with_reflection(
// CHECK:       %[[I:.+]] = linalg.index 0
// CHECK:       %[[PLACE:.+]] = arith.subi %[[I]], %c2
// CHECK:       arith.floordivsi %[[PLACE]], %c6
// CHECK:       %[[PHASE:.+]] = arith.subi %[[PLACE]],
// CHECK-NEXT:  %[[BACK:.+]] = arith.subi %c6, %[[PHASE]]
// CHECK-NEXT:  %[[AT:.+]] = arith.minsi %[[PHASE]], %[[BACK]]
// CHECK-NEXT:  tensor.extract %arg0[%[[AT]]]
func.func @pad_with_reflection(%x: tensor<4xf32>) -> tensor<7xf32> {
  %0 = onnx_ir.Pad %x pads = [2, 1] mode = reflect : (tensor<4xf32>) -> tensor<7xf32>
  onnx_ir.yield %0 : tensor<7xf32>
}
