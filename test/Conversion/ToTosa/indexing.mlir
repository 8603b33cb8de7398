// RUN: onnx-ir-opt %s --onnx-to-tosa | mlir-opt --tosa-validate | FileCheck %s

// Negative indices are turned round first.
// CHECK-LABEL: @gather
// CHECK:       tosa.select
// CHECK:       tosa.gather {{.*}} : (tensor<1x9x4xf32>, tensor<1x6xi32>)
func.func @gather(%a: tensor<9x4xf32>, %b: tensor<2x3xi64>) -> tensor<2x3x4xf32> {
  %0 = onnx_ir.Gather %a, %b : (tensor<9x4xf32>, tensor<2x3xi64>) -> tensor<2x3x4xf32>
  onnx_ir.yield %0 : tensor<2x3x4xf32>
}

// CHECK-LABEL: @scatter
// CHECK-NOT:   tosa.while_loop
// CHECK:       tosa.scatter {{.*}} -> tensor<1x9x4xf32>
func.func @scatter(%a: tensor<9x4xf32>, %b: tensor<2x1xi64>, %c: tensor<2x4xf32>) -> tensor<9x4xf32> {
  %0 = onnx_ir.ScatterND %a, %b, %c : (tensor<9x4xf32>, tensor<2x1xi64>, tensor<2x4xf32>) -> tensor<9x4xf32>
  onnx_ir.yield %0 : tensor<9x4xf32>
}

// An index may repeat here, which tosa.scatter does not allow.
// CHECK-LABEL: @scatter_sum
// CHECK:       tosa.while_loop
// CHECK:       tosa.add {{.*}} -> tensor<4xf32>
// CHECK:       tosa.scatter
func.func @scatter_sum(%a: tensor<9x4xf32>, %b: tensor<2x1xi64>, %c: tensor<2x4xf32>) -> tensor<9x4xf32> {
  %0 = onnx_ir.ScatterND %a, %b, %c reduction = add : (tensor<9x4xf32>, tensor<2x1xi64>, tensor<2x4xf32>) -> tensor<9x4xf32>
  onnx_ir.yield %0 : tensor<9x4xf32>
}

// CHECK-LABEL: @one_row(
// CHECK:       %[[START:.+]] = tosa.const_shape {values = dense<[7, 0]>
// CHECK:       %[[SIZE:.+]] = tosa.const_shape {values = dense<[1, 4]>
// CHECK:       tosa.slice %arg0, %[[START]], %[[SIZE]]
// CHECK-NOT:   tosa.gather
func.func @one_row(%x: tensor<9x4xf32>) -> tensor<4xf32> {
  %i = onnx_ir.Constant dense<-2> : tensor<i64>
  %0 = onnx_ir.Gather %x, %i : (tensor<9x4xf32>, tensor<i64>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}

// The indices are clamped, counted from the front, and added to their rows' offsets.
// CHECK-LABEL: @elements(
// CHECK:       %[[LEAST:.+]] = "tosa.const"() <{values = dense<-5>
// CHECK:       %[[RAISED:.+]] = tosa.maximum %arg1, %[[LEAST]]
// CHECK:       %[[LAST:.+]] = "tosa.const"() <{values = dense<4>
// CHECK:       %[[INSIDE:.+]] = tosa.minimum %[[RAISED]], %[[LAST]]
// CHECK:       %[[COLUMNS:.+]] = tosa.add %[[INSIDE]],
// CHECK:       %[[ROWS:.+]] = tosa.mul {{.*}} -> tensor<3x1xi32>
// CHECK:       %[[PLACES:.+]] = tosa.add %[[COLUMNS]], %[[ROWS]]
// CHECK:       %[[DATA:.+]] = tosa.reshape %arg0, {{.*}} -> tensor<1x15x1xi32>
// CHECK:       %[[LIST:.+]] = tosa.reshape %[[PLACES]], {{.*}} -> tensor<1x6xi32>
// CHECK:       tosa.gather %[[DATA]], %[[LIST]]
func.func @elements(%x: tensor<3x5xi32>, %i: tensor<3x2xi32>) -> tensor<3x2xi32> {
  %0 = onnx_ir.GatherElements %x, %i axis = 1 : (tensor<3x5xi32>, tensor<3x2xi32>) -> tensor<3x2xi32>
  onnx_ir.yield %0 : tensor<3x2xi32>
}

// CHECK-LABEL: @scatter_elements(
// CHECK-NOT:   tosa.while_loop
// CHECK:       %[[DATA:.+]] = tosa.reshape %arg0, {{.*}} -> tensor<1x15x1xf32>
// CHECK:       %[[LIST:.+]] = tosa.reshape {{.*}} -> tensor<1x6xi32>
// CHECK:       %[[UPDATES:.+]] = tosa.reshape %arg2, {{.*}} -> tensor<1x6x1xf32>
// CHECK:       tosa.scatter %[[DATA]], %[[LIST]], %[[UPDATES]]
func.func @scatter_elements(%x: tensor<3x5xf32>, %i: tensor<3x2xi32>, %u: tensor<3x2xf32>) -> tensor<3x5xf32> {
  %0 = onnx_ir.ScatterElements %x, %i, %u axis = 1
      : (tensor<3x5xf32>, tensor<3x2xi32>, tensor<3x2xf32>) -> tensor<3x5xf32>
  onnx_ir.yield %0 : tensor<3x5xf32>
}
