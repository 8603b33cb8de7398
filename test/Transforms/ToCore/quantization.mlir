// RUN: onnx-ir-opt %s --onnx-to-core --onnx-verify-core | FileCheck %s

// CHECK-LABEL: @quantize
// CHECK-SAME:  -> tensor<?x3xui8, #onnx_ir.dims<n>>
// CHECK:       onnx_ir.Div
// CHECK:       onnx_ir.Round
// CHECK:       onnx_ir.Add
// CHECK:       onnx_ir.Clip {{.*}}min = 0.0{{.*}}max = 2.55
// CHECK:       onnx_ir.Cast {{.*}}to = ui8
func.func @quantize(%x: tensor<?x3xf32, #onnx_ir.dims<n>>, %scale: tensor<3xf32>, %zero: tensor<3xui8>) -> tensor<*xui8> {
  %0 = onnx_ir.QuantizeLinear %x, %scale, %zero : (tensor<?x3xf32, #onnx_ir.dims<n>>, tensor<3xf32>, tensor<3xui8>) -> tensor<*xui8>
  onnx_ir.yield %0 : tensor<*xui8>
}

// CHECK-LABEL: @a_weight_stays_quantised
// CHECK:       %[[CODES:.*]] = onnx_ir.Constant dense<[1, -2, 3]> : tensor<3xi8>
// CHECK:       %[[REAL:.*]] = onnx_ir.Cast %[[CODES]] {{.*}}onnx_ir.pinned
// CHECK-NOT:   onnx_ir.Sub
// CHECK:       onnx_ir.Mul %[[REAL]]
func.func @a_weight_stays_quantised() -> tensor<3xf32> {
  %codes = onnx_ir.Constant dense<[1, -2, 3]> : tensor<3xi8>
  %scale = onnx_ir.Constant dense<0.5> : tensor<f32>
  %zero = onnx_ir.Constant dense<0> : tensor<i8>
  %0 = onnx_ir.DequantizeLinear %codes, %scale, %zero : (tensor<3xi8>, tensor<f32>, tensor<i8>) -> tensor<3xf32>
  onnx_ir.yield %0 : tensor<3xf32>
}

// CHECK-LABEL: @blocks_of_a_dynamic_axis
// CHECK-SAME:  -> tensor<?xf32, #onnx_ir.dims<n>>
// CHECK:       onnx_ir.check{{.*}}"the size of a scale or a zero point does not fit the data"
// CHECK:       onnx_ir.Gather
// CHECK:       onnx_ir.Mul
func.func @blocks_of_a_dynamic_axis(%x: tensor<?xi8, #onnx_ir.dims<n>>, %scale: tensor<?xf32, #onnx_ir.dims<k>>) -> tensor<*xf32> {
  %0 = onnx_ir.DequantizeLinear %x, %scale axis = 0 block_size = 4
      : (tensor<?xi8, #onnx_ir.dims<n>>, tensor<?xf32, #onnx_ir.dims<k>>) -> tensor<*xf32>
  onnx_ir.yield %0 : tensor<*xf32>
}

// A bias that is not known is added in halves, so that no sum wraps.
// CHECK-LABEL: @convolution
// CHECK:       onnx_ir.ConvInteger
// CHECK:       onnx_ir.BitwiseAnd
// CHECK:       onnx_ir.Round
// CHECK:       onnx_ir.Cast {{.*}}to = i8
func.func @convolution(%x: tensor<1x2x4xi8>, %w: tensor<3x2x2xi8>, %s: tensor<f32>, %z: tensor<i8>, %b: tensor<3xi32>) -> tensor<1x3x3xi8> {
  %0 = onnx_ir.QLinearConv %x, %s, %z, %w, %s, %z, %s, %z, %b
      : (tensor<1x2x4xi8>, tensor<f32>, tensor<i8>, tensor<3x2x2xi8>, tensor<f32>, tensor<i8>, tensor<f32>, tensor<i8>, tensor<3xi32>)
      -> tensor<1x3x3xi8>
  onnx_ir.yield %0 : tensor<1x3x3xi8>
}

// CHECK-LABEL: @product_of_small_floats
// CHECK:       onnx_ir.MatMul {{.*}} -> tensor<2x2xf32>
// CHECK-NOT:   onnx_ir.Round
// CHECK:       onnx_ir.Cast {{.*}}to = f8E4M3FN
func.func @product_of_small_floats(%a: tensor<2x2xf8E4M3FN>, %s: tensor<f32>, %z: tensor<f8E4M3FN>) -> tensor<2x2xf8E4M3FN> {
  %0 = onnx_ir.QLinearMatMul %a, %s, %z, %a, %s, %z, %s, %z
      : (tensor<2x2xf8E4M3FN>, tensor<f32>, tensor<f8E4M3FN>, tensor<2x2xf8E4M3FN>, tensor<f32>, tensor<f8E4M3FN>, tensor<f32>,
         tensor<f8E4M3FN>) -> tensor<2x2xf8E4M3FN>
  onnx_ir.yield %0 : tensor<2x2xf8E4M3FN>
}
