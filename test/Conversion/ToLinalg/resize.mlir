// RUN: onnx-ir-opt %s --onnx-to-linalg | mlir-opt --cse | FileCheck %s

// CHECK-LABEL: @nearest_is_one_gather
// CHECK:       linalg.generic
// CHECK:       tensor.extract %arg0
// CHECK-NOT:   {{linalg.generic|tensor.extract|scf\.}}
// CHECK:       return
func.func @nearest_is_one_gather(%x: tensor<?x3x?x?xf32>) -> tensor<?x3x?x?xf32> {
  %0 = onnx_ir.Resize %x scales = [1.0, 1.0, 2.0, 2.0] : (tensor<?x3x?x?xf32>) -> tensor<?x3x?x?xf32>
  onnx_ir.yield %0 : tensor<?x3x?x?xf32>
}

// CHECK-LABEL: @a_pass_for_each_axis_that_changes
// CHECK-NOT:   scf.
// CHECK:       } -> tensor<1x3x4x9xf32>
// CHECK-NOT:   scf.
// CHECK:       %[[Y:.*]] = linalg.generic
// CHECK:       } -> tensor<1x3x7x9xf32>
// CHECK-NEXT:  return %[[Y]]
func.func @a_pass_for_each_axis_that_changes(%x: tensor<1x3x4x4xf32>) -> tensor<1x3x7x9xf32> {
  %0 = onnx_ir.Resize %x sizes = [1, 3, 7, 9] mode = linear : (tensor<1x3x4x4xf32>) -> tensor<1x3x7x9xf32>
  onnx_ir.yield %0 : tensor<1x3x7x9xf32>
}
