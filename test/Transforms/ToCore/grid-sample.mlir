// RUN: onnx-ir-opt %s --onnx-to-core --onnx-verify-core | FileCheck %s

// CHECK-LABEL:   @four_neighbours
// CHECK:         onnx_ir.check(%arg0, {{.*}}"the image is empty"
// CHECK:         onnx_ir.Pad {{.*}} pads = [0, 1, 1, 0, 0, 1, 1, 0]
// CHECK-COUNT-4: onnx_ir.Gather {{.*}} -> tensor<1x30x3xf32>
// CHECK-NOT:     onnx_ir.Gather
// CHECK:         yield {{.*}} : tensor<1x3x5x6xf32>
func.func @four_neighbours(%x: tensor<1x3x?x?xf32>, %grid: tensor<1x5x6x2xf32>) -> tensor<1x3x5x6xf32> {
  %0 = onnx_ir.GridSample %x, %grid : (tensor<1x3x?x?xf32>, tensor<1x5x6x2xf32>) -> tensor<1x3x5x6xf32>
  onnx_ir.yield %0 : tensor<1x3x5x6xf32>
}
