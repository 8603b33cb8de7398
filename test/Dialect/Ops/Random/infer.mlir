// RUN: onnx-ir-opt %s --verify-roundtrip --onnx-infer-shapes | FileCheck %s
// RUN: onnx-ir-opt %s --onnx-lift-constants | FileCheck %s --check-prefix=LIFT

!any = !onnx_ir.unknown

// CHECK-LABEL: @draws(
// LIFT-LABEL: @draws(
func.func @draws(%x: tensor<?x3xf16, #onnx_ir.dims<n>>, %ints: tensor<?xi32, #onnx_ir.dims<n>>) -> (!any, !any, !any, !any, !any, !any) {
  // CHECK: onnx_ir.RandomNormal {{.*}} -> tensor<2x0xf32>
  %0 = onnx_ir.RandomNormal shape = [2, 0] mean = 1.0 seed = 3.0 : () -> !any
  // CHECK: onnx_ir.RandomUniform {{.*}} -> tensor<f64>
  %1 = onnx_ir.RandomUniform shape = [] dtype = f64 : () -> !any
  // CHECK: onnx_ir.RandomNormalLike {{.*}} -> tensor<?x3xf16, #onnx_ir.dims<n>>
  // LIFT: onnx_ir.RandomNormalLike {{.*}}dtype = f16 :
  %2 = onnx_ir.RandomNormalLike %x : (tensor<?x3xf16, #onnx_ir.dims<n>>) -> !any
  // CHECK: onnx_ir.RandomUniformLike {{.*}} -> tensor<?xf32, #onnx_ir.dims<n>>
  %3 = onnx_ir.RandomUniformLike %ints dtype = f32 : (tensor<?xi32, #onnx_ir.dims<n>>) -> !any
  // CHECK: onnx_ir.Bernoulli {{.*}} -> tensor<?x3xi1, #onnx_ir.dims<n>>
  %4 = onnx_ir.Bernoulli %x dtype = i1 : (tensor<?x3xf16, #onnx_ir.dims<n>>) -> !any
  // CHECK: onnx_ir.Multinomial {{.*}} -> tensor<?x5xi32, #onnx_ir.dims<n>>
  %5 = onnx_ir.Multinomial %x sample_size = 5 : (tensor<?x3xf16, #onnx_ir.dims<n>>) -> !any
  onnx_ir.yield %0, %1, %2, %3, %4, %5 : !any, !any, !any, !any, !any, !any
}

// CHECK-LABEL: @dropout(
// LIFT-LABEL: @dropout(
func.func @dropout(%x: tensor<?x3xf16, #onnx_ir.dims<n>>, %training: tensor<i1>) -> (!any, !any) {
  %ratio = onnx_ir.Constant dense<0.25> : tensor<f64>
  // CHECK: onnx_ir.Dropout {{.*}} -> (tensor<?x3xf16, #onnx_ir.dims<n>>, tensor<?x3xi1, #onnx_ir.dims<n>>)
  // LIFT: onnx_ir.Dropout {{.*}}ratio = 5.000000e-01 : f32 training_mode = false :
  %0:2 = onnx_ir.Dropout %x : (tensor<?x3xf16, #onnx_ir.dims<n>>) -> (!any, !any)
  // CHECK: onnx_ir.Dropout {{.*}} -> tensor<?x3xf16, #onnx_ir.dims<n>>
  // LIFT: onnx_ir.Dropout {{.*}}ratio = 2.500000e-01 : f64 training_mode = %arg1 :
  %1 = onnx_ir.Dropout %x ratio = %ratio training_mode = %training : (tensor<?x3xf16, #onnx_ir.dims<n>>, tensor<f64>, tensor<i1>) -> !any
  onnx_ir.yield %0#0, %1 : !any, !any
}
