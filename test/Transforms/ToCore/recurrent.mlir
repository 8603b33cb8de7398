// RUN: onnx-ir-opt %s --onnx-to-core --onnx-verify-core | FileCheck %s

// One product serves the inputs of all steps, and one Scan both directions.
// CHECK-LABEL: @both_directions
// CHECK-SAME:  -> tensor<?x2x?x4xf32, #onnx_ir.dims<steps, batch>>
// CHECK:       onnx_ir.check{{.*}}"an entry of sequence_lens is out of range"
// CHECK:       onnx_ir.MatMul {{.*}} -> tensor<2x?x16xf32
// CHECK:       onnx_ir.Scan
// CHECK:       onnx_ir.MatMul {{.*}} -> tensor<2x?x16xf32, #onnx_ir.dims<batch>>
// CHECK-COUNT-2: onnx_ir.Where
// CHECK:       onnx_ir.yield
// CHECK-NOT:   onnx_ir.Scan
func.func @both_directions(%x: tensor<?x?x5xf32, #onnx_ir.dims<steps, batch>>, %w: tensor<2x16x5xf32>, %r: tensor<2x16x4xf32>,
    %b: tensor<2x32xf32>, %lengths: tensor<?xi32, #onnx_ir.dims<batch>>) -> tensor<*xf32> {
  %0 = onnx_ir.LSTM %x, %w, %r, %b, %lengths direction = bidirectional
      : (tensor<?x?x5xf32, #onnx_ir.dims<steps, batch>>, tensor<2x16x5xf32>, tensor<2x16x4xf32>, tensor<2x32xf32>,
         tensor<?xi32, #onnx_ir.dims<batch>>) -> tensor<*xf32>
  onnx_ir.yield %0 : tensor<*xf32>
}

// Nothing is stacked for a Y that has no use.
// CHECK-LABEL: @only_the_last_state
// CHECK:       %{{[a-z_0-9]+}} = onnx_ir.Scan
// CHECK:       onnx_ir.Tanh
// CHECK-NEXT:  onnx_ir.yield %{{[a-z_0-9]+}} : tensor<1x2x4xf32>{{( loc|$)}}
func.func @only_the_last_state(%x: tensor<7x2x5xf32>, %w: tensor<1x4x5xf32>, %r: tensor<1x4x4xf32>) -> tensor<1x2x4xf32> {
  %0:2 = onnx_ir.RNN %x, %w, %r
      : (tensor<7x2x5xf32>, tensor<1x4x5xf32>, tensor<1x4x4xf32>) -> (tensor<7x1x2x4xf32>, tensor<1x2x4xf32>)
  onnx_ir.yield %0#1 : tensor<1x2x4xf32>
}
