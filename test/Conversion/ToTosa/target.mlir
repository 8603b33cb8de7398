// RUN: split-file %s %t
// RUN: onnx-ir-opt %t/ids.mlir --onnx-to-tosa | mlir-opt --tosa-validate | FileCheck %s --check-prefix=WIDE
// RUN: onnx-ir-opt %t/ids.mlir --onnx-to-tosa=narrow-integers | mlir-opt --tosa-validate \
// RUN:   | FileCheck %s --check-prefix=NARROW --implicit-check-not=i64
// RUN: not onnx-ir-opt %t/large.mlir --onnx-to-tosa=narrow-integers 2>&1 | FileCheck %s --check-prefix=LARGE
// RUN: onnx-ir-opt %t/rank.mlir --onnx-to-tosa | mlir-opt --tosa-validate | FileCheck %s --check-prefix=RANK

// WIDE:   specification_version = "1.1.draft", level = "8k", profiles = [pro_int], extensions = [int64]
// NARROW: specification_version = "1.0", level = "8k", profiles = [pro_int]
// NARROW: %arg0: tensor<2xi32> {onnx.default = dense<[1, -2]> : tensor<2xi32>, onnx.element_type = i32, onnx.name = "ids"}
// LARGE:  an input holds a constant that does not fit 32 bits
// RANK:   specification_version = "1.0", level = none, profiles = [pro_fp], extensions = [bf16]

//--- ids.mlir
func.func @main(%ids: tensor<2xi64> {onnx_ir.name = "ids", onnx_ir.default = dense<[1, -2]> : tensor<2xi64>}) -> tensor<2xi64> {
  %0 = onnx_ir.Constant dense<[3, 4]> : tensor<2xi64>
  %1 = onnx_ir.Add %ids, %0 : (tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
  onnx_ir.yield %1 : tensor<2xi64>
}

//--- large.mlir
func.func @main(%ids: tensor<2xi64>) -> tensor<2xi64> {
  %0 = onnx_ir.Constant dense<[3, 4294967296]> : tensor<2xi64>
  %1 = onnx_ir.Add %ids, %0 : (tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
  onnx_ir.yield %1 : tensor<2xi64>
}

//--- rank.mlir
func.func @main(%x: tensor<2x2x2x2x2x2x2xbf16>) -> tensor<2x2x2x2x2x2x2xbf16> {
  %0 = onnx_ir.Exp %x : (tensor<2x2x2x2x2x2x2xbf16>) -> tensor<2x2x2x2x2x2x2xbf16>
  onnx_ir.yield %0 : tensor<2x2x2x2x2x2x2xbf16>
}
