// RUN: onnx-ir-opt %s --onnx-to-linalg --mlir-print-debuginfo --mlir-print-local-scope \
// RUN:   | mlir-opt --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s --implicit-check-not=onnx_ir

// CHECK-LABEL: @names_types_and_defaults
// CHECK-SAME:    %arg0: tensor<?x2xi8> {onnx.element_type = ui8, onnx.name = "x"}
// CHECK-SAME:    %arg1: tensor<i64> {onnx.default = dense<1> : tensor<i64>, onnx.element_type = i64, onnx.name = "k"}
// CHECK-SAME:    -> (tensor<?x2xi8> {onnx.element_type = ui8, onnx.name = "y"})
// CHECK:       } -> tensor<?x2xi8> loc("/mask"("y"))
func.func @names_types_and_defaults(%x: tensor<?x2xui8, #onnx_ir.dims<n>> {onnx_ir.name = "x"},
    %k: tensor<i64> {onnx_ir.name = "k", onnx_ir.default = dense<1> : tensor<i64>})
    -> (tensor<?x2xui8> {onnx_ir.name = "y"}) {
  %0 = onnx_ir.Trilu %x k = %k : (tensor<?x2xui8, #onnx_ir.dims<n>>, tensor<i64>) -> tensor<?x2xui8> loc("/mask"("y"))
  onnx_ir.yield %0 : tensor<?x2xui8>
}

// CHECK-LABEL: @sizes_are_checked_at_the_entry
// CHECK:       cf.assert %{{.*}}, "the input 'b': axis 0 must have the size n"
// CHECK:       cf.assert %{{.*}}, "the sizes must satisfy 'm <= 512'"
// CHECK-NOT:   cf.assert
// CHECK:       return
func.func @sizes_are_checked_at_the_entry(%a: tensor<?xf32, #onnx_ir.dims<n>> {onnx_ir.name = "a"},
    %b: tensor<?x?xf32, #onnx_ir.dims<n, m>> {onnx_ir.name = "b"}) -> tensor<?xf32> {
  onnx_ir.yield %a : tensor<?xf32, #onnx_ir.dims<n>> where #onnx_ir.relations<m le 512>
}

// CHECK-LABEL: @size_arithmetic_stays_on_the_host
// CHECK-NOT:   linalg
// CHECK:       arith.muli
// CHECK:       tensor.from_elements
func.func @size_arithmetic_stays_on_the_host(%x: tensor<?x3xf32, #onnx_ir.dims<n>>) -> tensor<2xi64> {
  %shape = onnx_ir.Shape %x : (tensor<?x3xf32, #onnx_ir.dims<n>>) -> tensor<2xi64>
  %0 = onnx_ir.Mul %shape, %shape : (tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
  onnx_ir.yield %0 : tensor<2xi64>
}
