// RUN: onnx-ir-opt %s --onnx-to-linalg | mlir-opt --cse | FileCheck %s

// CHECK-LABEL:   @four_neighbours
// CHECK:         linalg.generic
// CHECK-COUNT-4: tensor.extract %arg0
// CHECK-NOT:     tensor.extract
// CHECK:         return
func.func @four_neighbours(%x: tensor<1x3x?x?xf32>, %grid: tensor<1x5x6x2xf32>) -> tensor<1x3x5x6xf32> {
  %0 = onnx_ir.GridSample %x, %grid : (tensor<1x3x?x?xf32>, tensor<1x5x6x2xf32>) -> tensor<1x3x5x6xf32>
  onnx_ir.yield %0 : tensor<1x3x5x6xf32>
}

// CHECK-LABEL:   @cells
// CHECK:         linalg.generic
// CHECK:         cf.assert {{.*}}a batch index is out of range
// CHECK-COUNT-2: scf.for
func.func @cells(%x: tensor<2x3x8x8xf32>, %rois: tensor<4x5xf32>) -> tensor<4x3x2x2xf32> {
  %0 = onnx_ir.MaxRoiPool %x, %rois pooled_shape = [2, 2] : (tensor<2x3x8x8xf32>, tensor<4x5xf32>) -> tensor<4x3x2x2xf32>
  onnx_ir.yield %0 : tensor<4x3x2x2xf32>
}
