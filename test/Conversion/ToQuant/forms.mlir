// RUN: onnx-ir-opt %s --onnx-to-quant --mlir-print-local-scope --verify-roundtrip | FileCheck %s

// The Relu and the saturation become one Clip.
// CHECK-LABEL: @pair
// CHECK-NOT:   onnx_ir.Relu
// CHECK:       onnx_ir.Clip {{.*}}min = 0.{{0.*}} max = {{126.0|1.260*e\+02}}
// CHECK-NEXT:  %[[Q:.*]] = quant.qcast {{.*}} to tensor<?x3x!quant.uniform<u8:f32, 5.000000e-01:3>
// CHECK-NEXT:  quant.scast %[[Q]]
// CHECK-NEXT:  onnx_ir.Cast {{.*}} to = ui8
// CHECK-NEXT:  onnx_ir.Cast {{.*}} to = i8
// CHECK-NEXT:  %[[S:.*]] = quant.scast
// CHECK-NEXT:  quant.dcast %[[S]]
// CHECK-NEXT:  onnx_ir.yield
func.func @pair(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %scale = onnx_ir.Constant dense<0.5> : tensor<f32>
  %zero = onnx_ir.Constant dense<3> : tensor<ui8>
  %0 = onnx_ir.Relu %x : (tensor<?x3xf32>) -> tensor<?x3xf32>
  %1 = onnx_ir.QuantizeLinear %0, %scale, %zero : (tensor<?x3xf32>, tensor<f32>, tensor<ui8>) -> tensor<?x3xui8>
  %2 = onnx_ir.DequantizeLinear %1, %scale, %zero : (tensor<?x3xui8>, tensor<f32>, tensor<ui8>) -> tensor<?x3xf32>
  onnx_ir.yield %2 : tensor<?x3xf32>
}

// CHECK-LABEL: @layer
// CHECK:       quant.dcast {{.*}} tensor<1x1x4x!quant.uniform<i8:f32, 5.000000e-01>>
// CHECK:       quant.dcast {{.*}} tensor<2x1x3x!quant.uniform<i8:f32:0, {2.000000e+00,4.000000e+00}>>
// CHECK:       quant.dcast {{.*}} tensor<2x!quant.uniform<i32:f32:0, {1.000000e+00,2.000000e+00}>>
// CHECK-NEXT:  onnx_ir.Conv
// CHECK-NEXT:  onnx_ir.Clip
// CHECK-NEXT:  quant.qcast
// CHECK-NEXT:  quant.scast {{.*}} to tensor<1x2x2xi8>
func.func @layer(%x: tensor<1x1x4xi8>, %w: tensor<2x1x3xi8>, %b: tensor<2xi32>) -> tensor<1x2x2xi8> {
  %scale = onnx_ir.Constant dense<0.5> : tensor<f32>
  %scales = onnx_ir.Constant dense<[2.0, 4.0]> : tensor<2xf32>
  %zero = onnx_ir.Constant dense<0> : tensor<i8>
  %0 = onnx_ir.QLinearConv %x, %scale, %zero, %w, %scales, %zero, %scale, %zero, %b
    : (tensor<1x1x4xi8>, tensor<f32>, tensor<i8>, tensor<2x1x3xi8>, tensor<2xf32>, tensor<i8>, tensor<f32>, tensor<i8>,
       tensor<2xi32>) -> tensor<1x2x2xi8>
  onnx_ir.yield %0 : tensor<1x2x2xi8>
}

// CHECK-LABEL: @no_type
// CHECK-NOT:   quant.
// CHECK:       onnx_ir.QuantizeLinear
// CHECK-NEXT:  onnx_ir.DequantizeLinear
func.func @no_type(%x: tensor<3xf32>, %variable: tensor<f32>) -> tensor<3xf32> {
  %negative = onnx_ir.Constant dense<-0.5> : tensor<f32>
  %0 = onnx_ir.QuantizeLinear %x, %variable : (tensor<3xf32>, tensor<f32>) -> tensor<3xui8>
  %1 = onnx_ir.DequantizeLinear %0, %negative : (tensor<3xui8>, tensor<f32>) -> tensor<3xf32>
  onnx_ir.yield %1 : tensor<3xf32>
}
