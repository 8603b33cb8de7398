// RUN: onnx-ir-opt %s --onnx-to-core --onnx-verify-core | FileCheck %s

// CHECK-LABEL: @nearest_is_a_gather_for_each_axis
// CHECK:       %[[WIDE:.*]] = onnx_ir.Gather %arg0, {{.*}} axis = 3
// CHECK:       %[[Y:.*]] = onnx_ir.Gather %[[WIDE]], {{.*}} axis = 2
// CHECK-NEXT:  yield %[[Y]] : {{.*}}dims<n, 2*h, 2*w>
func.func @nearest_is_a_gather_for_each_axis(%x: tensor<?x3x?x?xf32, #onnx_ir.dims<n, h, w>>) -> tensor<*xf32> {
  %0 = onnx_ir.Resize %x scales = [1.0, 1.0, 2.0, 2.0] : (tensor<?x3x?x?xf32, #onnx_ir.dims<n, h, w>>) -> tensor<*xf32>
  onnx_ir.yield %0 : tensor<*xf32>
}

// CHECK-LABEL:   @a_pass_for_each_axis_that_changes
// CHECK-NOT:     onnx_ir.Range
// CHECK-COUNT-2: onnx_ir.Gather %arg0, {{.*}} -> tensor<1x3x4x9xf32>
// CHECK:         %[[WIDE:.*]] = onnx_ir.Add
// CHECK-COUNT-2: onnx_ir.Gather %[[WIDE]], {{.*}} -> tensor<1x3x7x9xf32>
// CHECK:         %[[Y:.*]] = onnx_ir.Add
// CHECK-NEXT:    yield %[[Y]]
func.func @a_pass_for_each_axis_that_changes(%x: tensor<1x3x4x4xf32>) -> tensor<1x3x7x9xf32> {
  %0 = onnx_ir.Resize %x sizes = [1, 3, 7, 9] mode = linear : (tensor<1x3x4x4xf32>) -> tensor<1x3x7x9xf32>
  onnx_ir.yield %0 : tensor<1x3x7x9xf32>
}

// CHECK-LABEL: @antialias_has_an_axis_of_taps
// CHECK:       onnx_ir.Gather %arg0, {{.*}} -> tensor<2x6x4xf32>
// CHECK:       onnx_ir.ReduceSum {{.*}} axes = [1]
func.func @antialias_has_an_axis_of_taps(%x: tensor<2x12xf32>) -> tensor<2x4xf32> {
  %0 = onnx_ir.Resize %x sizes = [2, 4] mode = linear antialias = true : (tensor<2x12xf32>) -> tensor<2x4xf32>
  onnx_ir.yield %0 : tensor<2x4xf32>
}

// CHECK-LABEL: @stated_size_is_kept_and_checked
// CHECK:       onnx_ir.check{{.*}}"'scales' must be positive and finite"
// CHECK:       onnx_ir.check{{.*}}"the result must have the sizes that its type states"
// CHECK:       onnx_ir.Gather {{.*}} -> tensor<8xf32>
func.func @stated_size_is_kept_and_checked(%x: tensor<4xf32>, %scales: tensor<1xf32>) -> tensor<8xf32> {
  %0 = onnx_ir.Resize %x scales = %scales : (tensor<4xf32>, tensor<1xf32>) -> tensor<8xf32>
  onnx_ir.yield %0 : tensor<8xf32>
}
