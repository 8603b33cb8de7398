// RUN: onnx-ir-translate --export-onnx %s -o %t.onnx
// RUN: %python %S/Inputs/tensors.py %t.onnx | FileCheck %s --check-prefixes=CHECK,NEW
// RUN: onnx-ir-translate --export-onnx --opset=8 %s -o %t.onnx
// RUN: %python %S/Inputs/tensors.py %t.onnx | FileCheck %s --check-prefixes=CHECK,OLD

// Version 10 is the first with 4-bit integers.
// CHECK: ir_version 10
// NEW: opset 9: ConstantOfShape Expand
// OLD: opset 8: Expand Expand
// CHECK-DAG: nibbles int4 (3,) [-2, -2, -2] ee0e
// CHECK-DAG: flags bool (3,) [True, False, True] 010001
// CHECK-DAG: halves float16 (2,) [1.0, 1.0] 003c003c
// CHECK-DAG: empty float32 (0, 2) []
// CHECK-DAG: shape_1 int64 (2,) [1048576, 1048576]
module attributes {onnx_ir.model = {opsets = {ai.onnx = 9 : i64}}} {
  func.func @main(%flags: tensor<3xi1> {onnx_ir.name = "flags", onnx_ir.default = dense<[true, false, true]> : tensor<3xi1>},
                  %halves: tensor<2xf16> {onnx_ir.name = "halves", onnx_ir.default = dense<1.0> : tensor<2xf16>},
                  %empty: tensor<0x2xf32> {onnx_ir.name = "empty", onnx_ir.default = dense<> : tensor<0x2xf32>})
      -> (tensor<1048576x1048576xf32>, tensor<65536x!onnx_ir.string>, tensor<3xi4> {onnx_ir.name = "nibbles"}) {
    %huge = onnx_ir.Constant dense<2.0> : tensor<1048576x1048576xf32>
    %texts = onnx_ir.Constant dense<"a"> : tensor<65536x!onnx_ir.string>
    %nibbles = onnx_ir.Constant dense<-2> : tensor<3xi4>
    onnx_ir.yield %huge, %texts, %nibbles : tensor<1048576x1048576xf32>, tensor<65536x!onnx_ir.string>, tensor<3xi4>
  }
}
