// RUN: onnx-ir-opt %s --onnx-to-linalg | mlir-opt | FileCheck %s

// CHECK-LABEL: @unsigned_operands
// CHECK:       arith.cmpi ult
// CHECK:       arith.shrui
// CHECK:       ins(%{{.*}} : tensor<3xi1>, tensor<3xi8>, tensor<i8>)
// CHECK:       arith.select
func.func @unsigned_operands(%a: tensor<3xui8>, %b: tensor<ui8>) -> tensor<3xui8> {
  %0 = onnx_ir.Less %a, %b : (tensor<3xui8>, tensor<ui8>) -> tensor<3xi1>
  %1 = onnx_ir.BitShift %a, %b direction = RIGHT : (tensor<3xui8>, tensor<ui8>) -> tensor<3xui8>
  %2 = onnx_ir.Where %0, %1, %b : (tensor<3xi1>, tensor<3xui8>, tensor<ui8>) -> tensor<3xui8>
  onnx_ir.yield %2 : tensor<3xui8>
}
