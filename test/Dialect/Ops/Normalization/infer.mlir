// RUN: onnx-ir-opt %s --verify-roundtrip --onnx-infer-shapes | FileCheck %s
// RUN: onnx-ir-opt %s --onnx-lift-constants | FileCheck %s --check-prefix=LIFT

!any = !onnx_ir.unknown

// CHECK-LABEL: @by_channel(
func.func @by_channel(
    %x: tensor<?x?x?xf32, #onnx_ir.dims<b, c, h>>,
    %v: tensor<6xf32>,
    %flat: tensor<?xf32, #onnx_ir.dims<n>>,
    %one: tensor<1xf32>,
    %any: tensor<*xf32>) -> (!any, !any, !any, !any, !any, !any) {
  // CHECK: onnx_ir.BatchNormalization {{.*}} -> (tensor<?x6x?xf32, #onnx_ir.dims<b, h>>, tensor<6xf32>, tensor<6xf32>)
  %0:3 = onnx_ir.BatchNormalization %x, %v, %v, %v, %v training_mode = true : (tensor<?x?x?xf32, #onnx_ir.dims<b, c, h>>, tensor<6xf32>, tensor<6xf32>, tensor<6xf32>, tensor<6xf32>) -> (!any, !any, !any)
  // CHECK: onnx_ir.BatchNormalization {{.*}} -> (tensor<*xf32>, none, tensor<6xf32>)
  %1:2 = onnx_ir.BatchNormalization %any, %v, %v, %v, %v training_mode = true : (tensor<*xf32>, tensor<6xf32>, tensor<6xf32>, tensor<6xf32>, tensor<6xf32>) -> (!any, none, !any)
  // CHECK: onnx_ir.BatchNormalization {{.*}} -> tensor<?xf32, #onnx_ir.dims<n>>
  %2 = onnx_ir.BatchNormalization %flat, %one, %one, %one, %one : (tensor<?xf32, #onnx_ir.dims<n>>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> !any
  // CHECK: onnx_ir.InstanceNormalization {{.*}} -> tensor<?x6x?xf32, #onnx_ir.dims<b, h>>
  %3 = onnx_ir.InstanceNormalization %x, %v, %v epsilon = 0.1 : (tensor<?x?x?xf32, #onnx_ir.dims<b, c, h>>, tensor<6xf32>, tensor<6xf32>) -> !any
  // CHECK: onnx_ir.GroupNormalization {{.*}} -> tensor<?x6x?xf32, #onnx_ir.dims<b, h>>
  %4 = onnx_ir.GroupNormalization %x, %v, %v num_groups = 3 : (tensor<?x?x?xf32, #onnx_ir.dims<b, c, h>>, tensor<6xf32>, tensor<6xf32>) -> !any
  // CHECK: onnx_ir.LRN {{.*}} -> tensor<?x6x?xf32, #onnx_ir.dims<b, h>>
  %5 = onnx_ir.LRN %x size = 3 : (tensor<?x?x?xf32, #onnx_ir.dims<b, c, h>>) -> !any
  onnx_ir.yield %0#0, %1#0, %2, %3, %4, %5 : !any, !any, !any, !any, !any, !any
}

// CHECK-LABEL: @layer(
// LIFT-LABEL: @layer(
func.func @layer(
    %x: tensor<?x?x?xf16, #onnx_ir.dims<b, s, d>>,
    %scale: tensor<8xf16>,
    %wide: tensor<1x8xf32>,
    %any: tensor<*xf16>) -> (!any, !any, !any, !any) {
  // CHECK: onnx_ir.LayerNormalization {{.*}} -> (tensor<?x?x8xf16, #onnx_ir.dims<b, s>>, tensor<?x?x1xf32, #onnx_ir.dims<b, s>>, tensor<?x?x1xf32, #onnx_ir.dims<b, s>>)
  // LIFT: onnx_ir.LayerNormalization {{.*}}axis = 2 :
  %0:3 = onnx_ir.LayerNormalization %x, %scale, %scale : (tensor<?x?x?xf16, #onnx_ir.dims<b, s, d>>, tensor<8xf16>, tensor<8xf16>) -> (!any, !any, !any)
  // CHECK: onnx_ir.LayerNormalization {{.*}} -> (tensor<?x?x8xf16, #onnx_ir.dims<b, s>>, none, tensor<?x1x1xbf16, #onnx_ir.dims<b>>)
  // LIFT: onnx_ir.LayerNormalization {{.*}}axis = 1 stash_type = bf16 :
  %1:2 = onnx_ir.LayerNormalization %x, %scale axis = -2 stash_type = bf16 : (tensor<?x?x?xf16, #onnx_ir.dims<b, s, d>>, tensor<8xf16>) -> (!any, none, !any)
  // CHECK: onnx_ir.LayerNormalization {{.*}} -> (tensor<*xf16>, tensor<*xf32>)
  %2:2 = onnx_ir.LayerNormalization %any, %scale : (tensor<*xf16>, tensor<8xf16>) -> (!any, !any)
  // CHECK: onnx_ir.RMSNormalization {{.*}} -> tensor<?x?x8xf32, #onnx_ir.dims<b, s>>
  // LIFT: onnx_ir.RMSNormalization {{.*}}axis = 2 :
  %3 = onnx_ir.RMSNormalization %x, %wide : (tensor<?x?x?xf16, #onnx_ir.dims<b, s, d>>, tensor<1x8xf32>) -> !any
  onnx_ir.yield %0#0, %1#0, %2#0, %3 : !any, !any, !any, !any
}

// CHECK-LABEL: @along_axes(
// LIFT-LABEL: @along_axes(
func.func @along_axes(%x: tensor<?x3x?x?xf32, #onnx_ir.dims<b, h, w>>, %any: tensor<*xf32>) -> (!any, !any, !any, !any, !any, !any) {
  // CHECK: onnx_ir.Softmax {{.*}} -> tensor<?x3x?x?xf32, #onnx_ir.dims<b, h, w>>
  // LIFT: onnx_ir.Softmax {{.*}}axis = 3 :
  %0 = onnx_ir.Softmax %x : (tensor<?x3x?x?xf32, #onnx_ir.dims<b, h, w>>) -> !any
  // CHECK: onnx_ir.LogSoftmax {{.*}} -> tensor<?x3x?x?xf32, #onnx_ir.dims<b, h, w>>
  // LIFT: onnx_ir.LogSoftmax {{.*}}axis = 1 :
  %1 = onnx_ir.LogSoftmax %x axis = -3 : (tensor<?x3x?x?xf32, #onnx_ir.dims<b, h, w>>) -> !any
  // CHECK: onnx_ir.Hardmax {{.*}} -> tensor<?x3x?x?xf32, #onnx_ir.dims<b, h, w>>
  // LIFT: onnx_ir.Hardmax {{.*}}axis = 0 :
  %2 = onnx_ir.Hardmax %x axis = -4 : (tensor<?x3x?x?xf32, #onnx_ir.dims<b, h, w>>) -> !any
  // CHECK: onnx_ir.LpNormalization {{.*}} -> tensor<?x3x?x?xf32, #onnx_ir.dims<b, h, w>>
  // LIFT: onnx_ir.LpNormalization {{.*}}axis = 3 p = 1 :
  %3 = onnx_ir.LpNormalization %x p = 1 : (tensor<?x3x?x?xf32, #onnx_ir.dims<b, h, w>>) -> !any
  // CHECK: onnx_ir.MeanVarianceNormalization {{.*}} -> tensor<?x3x?x?xf32, #onnx_ir.dims<b, h, w>>
  // LIFT: onnx_ir.MeanVarianceNormalization {{.*}}axes = [3, 0] :
  %4 = onnx_ir.MeanVarianceNormalization %x axes = [-1, 0] : (tensor<?x3x?x?xf32, #onnx_ir.dims<b, h, w>>) -> !any
  // CHECK: onnx_ir.Softmax {{.*}} -> tensor<*xf32>
  // LIFT: onnx_ir.Softmax {{.*}}axis = -2 :
  %5 = onnx_ir.Softmax %any axis = -2 : (tensor<*xf32>) -> !any
  onnx_ir.yield %0, %1, %2, %3, %4, %5 : !any, !any, !any, !any, !any, !any
}
