// RUN: onnx-ir-opt %s --verify-roundtrip --onnx-infer-shapes | FileCheck %s

!any = !onnx_ir.unknown

// CHECK-LABEL: @losses(
func.func @losses(
    %x: tensor<?x5x?xf32, #onnx_ir.dims<n, d>>,
    %labels: tensor<?x7xi64, #onnx_ir.dims<n>>,
    %weights: tensor<5xf32>,
    %any: tensor<*xf32>) -> (!any, !any, !any, !any) {
  // CHECK: onnx_ir.NegativeLogLikelihoodLoss {{.*}} -> tensor<f32>
  %0 = onnx_ir.NegativeLogLikelihoodLoss %x, %labels, %weights ignore_index = -1 : (tensor<?x5x?xf32, #onnx_ir.dims<n, d>>, tensor<?x7xi64, #onnx_ir.dims<n>>, tensor<5xf32>) -> !any
  // CHECK: onnx_ir.NegativeLogLikelihoodLoss {{.*}} -> tensor<?x7xf32, #onnx_ir.dims<n>>
  %1 = onnx_ir.NegativeLogLikelihoodLoss %x, %labels reduction = none : (tensor<?x5x?xf32, #onnx_ir.dims<n, d>>, tensor<?x7xi64, #onnx_ir.dims<n>>) -> !any
  // CHECK: onnx_ir.NegativeLogLikelihoodLoss {{.*}} -> tensor<?x7xf32, #onnx_ir.dims<n>>
  %2 = onnx_ir.NegativeLogLikelihoodLoss %any, %labels reduction = none : (tensor<*xf32>, tensor<?x7xi64, #onnx_ir.dims<n>>) -> !any
  // CHECK: onnx_ir.SoftmaxCrossEntropyLoss {{.*}} -> (tensor<f32>, tensor<?x5x7xf32, #onnx_ir.dims<n>>)
  %3:2 = onnx_ir.SoftmaxCrossEntropyLoss %x, %labels reduction = sum : (tensor<?x5x?xf32, #onnx_ir.dims<n, d>>, tensor<?x7xi64, #onnx_ir.dims<n>>) -> (!any, !any)
  onnx_ir.yield %0, %1, %2, %3#0 : !any, !any, !any, !any
}
