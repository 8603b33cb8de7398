// RUN: onnx-ir-opt %s --onnx-to-linalg | mlir-opt --cse --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @one_flag(
// CHECK:       %[[OK:.+]] = tensor.extract %arg1[]
// CHECK-NEXT:  cf.assert %[[OK]], "check: it must hold"
// CHECK-NEXT:  return %arg0
func.func @one_flag(%x: tensor<?xf32>, %ok: tensor<i1>) -> tensor<?xf32> {
  %0 = onnx_ir.check(%x, %ok) "it must hold" : (tensor<?xf32>, tensor<i1>) -> tensor<?xf32>
  onnx_ir.yield %0 : tensor<?xf32>
}

// CHECK-LABEL: @few_flags(
// CHECK-NOT:   linalg.generic
// CHECK:       %[[FIRST:.+]] = tensor.extract %arg1[%c0]
// CHECK:       %[[SECOND:.+]] = tensor.extract %arg1[%c1]
// CHECK-NEXT:  %[[BOTH:.+]] = arith.andi %[[FIRST]], %[[SECOND]]
// CHECK-NEXT:  cf.assert %[[BOTH]], "check: both must hold"
// CHECK-NEXT:  return %arg0
func.func @few_flags(%x: tensor<?xf32>, %ok: tensor<2xi1>) -> tensor<?xf32> {
  %0 = onnx_ir.check(%x, %ok) "both must hold" : (tensor<?xf32>, tensor<2xi1>) -> tensor<?xf32>
  onnx_ir.yield %0 : tensor<?xf32>
}

// A kernel looks for a breach, and the assertion is outside of it.
// CHECK-LABEL: @many_flags(
// CHECK:       %[[NONE:.+]] = linalg.fill ins(%c0_i32 : i32)
// CHECK:       %[[ANY:.+]] = linalg.generic {{.*}} ["reduction", "reduction"]} ins(%arg1 : tensor<?x3xi1>) outs(%[[NONE]] :
// CHECK-NEXT:  ^bb0(%[[FLAG:.+]]: i1, %[[SEEN:.+]]: i32)
// CHECK:       %[[FALSE:.+]] = arith.xori %[[FLAG]], %true
// CHECK-NEXT:  %[[WORD:.+]] = arith.extui %[[FALSE]]
// CHECK-NEXT:  arith.ori %[[SEEN]], %[[WORD]]
// CHECK-NOT:   cf.assert
// CHECK:       %[[FOUND:.+]] = tensor.extract %[[ANY]][]
// CHECK-NEXT:  %[[OK:.+]] = arith.cmpi eq, %[[FOUND]], %c0_i32
// CHECK-NEXT:  cf.assert %[[OK]], "check: all must hold"
// CHECK-NEXT:  return %arg0
func.func @many_flags(%x: tensor<?xf32>, %ok: tensor<?x3xi1>) -> tensor<?xf32> {
  %0 = onnx_ir.check(%x, %ok) "all must hold" : (tensor<?xf32>, tensor<?x3xi1>) -> tensor<?xf32>
  onnx_ir.yield %0 : tensor<?xf32>
}
