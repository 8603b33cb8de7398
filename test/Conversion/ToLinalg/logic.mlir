// RUN: onnx-ir-opt %s --onnx-to-linalg | mlir-opt --cse --mlir-print-local-scope | FileCheck %s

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

// No comparison holds of a NaN.
// CHECK-LABEL: @equal(
// CHECK:       ^bb0(%[[A:.+]]: f32, %[[B:.+]]: f32, %{{.+}}: i1)
// CHECK-NEXT:  %[[Y:.+]] = arith.cmpf oeq, %[[A]], %[[B]]
// CHECK-NEXT:  linalg.yield %[[Y]]
func.func @equal(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xi1> {
  %0 = onnx_ir.Equal %a, %b : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  onnx_ir.yield %0 : tensor<4xi1>
}

// CHECK-LABEL: @less(
// CHECK:       ^bb0(%[[A:.+]]: f32, %[[B:.+]]: f32, %{{.+}}: i1)
// CHECK-NEXT:  %[[Y:.+]] = arith.cmpf olt, %[[A]], %[[B]]
// CHECK-NEXT:  linalg.yield %[[Y]]
func.func @less(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xi1> {
  %0 = onnx_ir.Less %a, %b : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  onnx_ir.yield %0 : tensor<4xi1>
}

// CHECK-LABEL: @at_most(
// CHECK:       ^bb0(%[[A:.+]]: i32, %[[B:.+]]: i32, %{{.+}}: i1)
// CHECK-NEXT:  %[[Y:.+]] = arith.cmpi sle, %[[A]], %[[B]]
// CHECK-NEXT:  linalg.yield %[[Y]]
func.func @at_most(%a: tensor<4xi32>, %b: tensor<4xi32>) -> tensor<4xi1> {
  %0 = onnx_ir.LessOrEqual %a, %b : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi1>
  onnx_ir.yield %0 : tensor<4xi1>
}

// CHECK-LABEL: @both(
// CHECK:       ^bb0(%[[A:.+]]: i1, %[[B:.+]]: i1, %{{.+}}: i1)
// CHECK-NEXT:  %[[Y:.+]] = arith.andi %[[A]], %[[B]]
// CHECK-NEXT:  linalg.yield %[[Y]]
func.func @both(%a: tensor<4xi1>, %b: tensor<4xi1>) -> tensor<4xi1> {
  %0 = onnx_ir.And %a, %b : (tensor<4xi1>, tensor<4xi1>) -> tensor<4xi1>
  onnx_ir.yield %0 : tensor<4xi1>
}

// CHECK-LABEL: @either(
// CHECK:       ^bb0(%[[A:.+]]: i1, %[[B:.+]]: i1, %{{.+}}: i1)
// CHECK-NEXT:  %[[Y:.+]] = arith.ori %[[A]], %[[B]]
// CHECK-NEXT:  linalg.yield %[[Y]]
func.func @either(%a: tensor<4xi1>, %b: tensor<4xi1>) -> tensor<4xi1> {
  %0 = onnx_ir.Or %a, %b : (tensor<4xi1>, tensor<4xi1>) -> tensor<4xi1>
  onnx_ir.yield %0 : tensor<4xi1>
}

// CHECK-LABEL: @negation(
// CHECK:       ^bb0(%[[X:.+]]: i1, %{{.+}}: i1)
// CHECK:       arith.xori %[[X]], %true
func.func @negation(%x: tensor<4xi1>) -> tensor<4xi1> {
  %0 = onnx_ir.Not %x : (tensor<4xi1>) -> tensor<4xi1>
  onnx_ir.yield %0 : tensor<4xi1>
}

// CHECK-LABEL: @common_bits(
// CHECK:       ^bb0(%[[A:.+]]: i16, %[[B:.+]]: i16, %{{.+}}: i16)
// CHECK-NEXT:  %[[Y:.+]] = arith.andi %[[A]], %[[B]]
// CHECK-NEXT:  linalg.yield %[[Y]]
func.func @common_bits(%a: tensor<4xi16>, %b: tensor<4xi16>) -> tensor<4xi16> {
  %0 = onnx_ir.BitwiseAnd %a, %b : (tensor<4xi16>, tensor<4xi16>) -> tensor<4xi16>
  onnx_ir.yield %0 : tensor<4xi16>
}

// CHECK-LABEL: @other_bits(
// CHECK:       ^bb0(%[[A:.+]]: i16, %[[B:.+]]: i16, %{{.+}}: i16)
// CHECK-NEXT:  %[[Y:.+]] = arith.xori %[[A]], %[[B]]
// CHECK-NEXT:  linalg.yield %[[Y]]
func.func @other_bits(%a: tensor<4xi16>, %b: tensor<4xi16>) -> tensor<4xi16> {
  %0 = onnx_ir.BitwiseXor %a, %b : (tensor<4xi16>, tensor<4xi16>) -> tensor<4xi16>
  onnx_ir.yield %0 : tensor<4xi16>
}

// A shift by the width would be poison. It gives 0.
// CHECK-LABEL: @shift_left(
// CHECK:       ^bb0(%[[X:.+]]: i8, %[[AMOUNT:.+]]: i8, %{{.+}}: i8)
// CHECK:       arith.cmpi ule, %[[AMOUNT]], %c7_i8
// CHECK-NEXT:  %[[FITS:.+]] = arith.andi
// CHECK-NEXT:  %[[SAFE:.+]] = arith.select %[[FITS]], %[[AMOUNT]], %c7_i8
// CHECK-NEXT:  %[[SHIFTED:.+]] = arith.shli %[[X]], %[[SAFE]]
// CHECK-NEXT:  arith.select %[[FITS]], %[[SHIFTED]], %c0_i8
func.func @shift_left(%a: tensor<4xui8>, %b: tensor<4xui8>) -> tensor<4xui8> {
  %0 = onnx_ir.BitShift %a, %b direction = LEFT : (tensor<4xui8>, tensor<4xui8>) -> tensor<4xui8>
  onnx_ir.yield %0 : tensor<4xui8>
}

// CHECK-LABEL: @choice(
// CHECK:       linalg.generic {{.*}} -> (d0, 0)>, {{.*}} -> (d1)>, {{.*}} -> ()>, {{.*}} -> (d0, d1)>]
// CHECK-NEXT:  ^bb0(%[[C:.+]]: i1, %[[A:.+]]: f32, %[[B:.+]]: f32, %{{.+}}: f32)
// CHECK-NEXT:  %[[Y:.+]] = arith.select %[[C]], %[[A]], %[[B]]
// CHECK-NEXT:  linalg.yield %[[Y]]
func.func @choice(%c: tensor<2x1xi1>, %a: tensor<3xf32>, %b: tensor<f32>) -> tensor<2x3xf32> {
  %0 = onnx_ir.Where %c, %a, %b : (tensor<2x1xi1>, tensor<3xf32>, tensor<f32>) -> tensor<2x3xf32>
  onnx_ir.yield %0 : tensor<2x3xf32>
}
