// RUN: split-file %s %t
// DEFINE: %{export} = onnx-ir-translate --export-onnx

//--- unversioned.mlir
// With no opset of its own, a module gets the lowest that has all of its ops.
// RUN: %{export} %t/unversioned.mlir | %onnx-print | FileCheck %s --check-prefix=LOWEST
// LOWEST: opset_import: ["" : 14]
// LOWEST: main (float[3,3] input_1) => (float[3,3] output_1)
// LOWEST: HardSwish (input_1)

// RUN: not %{export} --opset=6 %t/unversioned.mlir 2>&1 | FileCheck %s --check-prefix=RANGE
// RUN: not %{export} --opset=99 %t/unversioned.mlir 2>&1 | FileCheck %s --check-prefix=RANGE
// RANGE: error: cannot export at opset {{6|99}}: expected one from 7 to {{[0-9]+}}
func.func @main(%x: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %y = onnx_ir.HardSwish %x : (tensor<3x3xf32>) -> tensor<3x3xf32>
  onnx_ir.yield %y : tensor<3x3xf32>
}

//--- outgrown.mlir
// RUN: %{export} %t/outgrown.mlir | %onnx-print | FileCheck %s --check-prefix=RAISED
// RAISED: opset_import: ["" : 11]

// The message names the node that needs the most.
// RUN: not %{export} --opset=7 %t/outgrown.mlir 2>&1 | FileCheck %s --check-prefix=REFUSED
// REFUSED: error: Det{{.*}}: cannot be written at opset 7: before opset 11, Det does not exist; the lowest opset that would do is 11
module attributes {onnx_ir.model = {opsets = {ai.onnx = 8 : i64}}} {
  func.func @main(%x: tensor<3x3xf32>) -> tensor<f32> {
    %y = onnx_ir.Erf %x : (tensor<3x3xf32>) -> tensor<3x3xf32>
    %z = onnx_ir.Det %y : (tensor<3x3xf32>) -> tensor<f32>
    onnx_ir.yield %z : tensor<f32>
  }
}

//--- dropped.mlir
// RUN: not %{export} --opset=28 %t/dropped.mlir 2>&1 | FileCheck %s --check-prefix=DROPPED
// DROPPED: error: Resize{{.*}}: from opset 13 on, Resize has no mode 'tf_half_pixel_for_nn'; no later opset would do
module attributes {onnx_ir.model = {opsets = {ai.onnx = 11}}} {
  func.func @main(%x: tensor<4xf32>) -> tensor<8xf32> {
    %y = onnx_ir.Resize %x scales = [2.0] coordinate_transformation_mode = tf_half_pixel_for_nn mode = linear
        : (tensor<4xf32>) -> tensor<8xf32>
    onnx_ir.yield %y : tensor<8xf32>
  }
}

//--- foreign.mlir
// RUN: not %{export} %t/foreign.mlir 2>&1 | FileCheck %s --check-prefix=FOREIGN
// FOREIGN: error: cannot export 'func.call': it is no ONNX operator
func.func private @other()
func.func @main() {
  func.call @other() : () -> ()
  onnx_ir.yield
}

//--- empty.mlir
// RUN: not %{export} %t/empty.mlir 2>&1 | FileCheck %s --check-prefix=EMPTY
// EMPTY: error: cannot export: expected a function of one block
module {}

//--- splat.mlir
// Opset 7 has no operator that fills a tensor.
// RUN: not %{export} --opset=7 %t/splat.mlir 2>&1 | FileCheck %s --check-prefix=SPLAT
// SPLAT: error: {{.*}}too large to write out; the lowest opset that would do is 8
func.func @main() -> tensor<1048576x1048576xf32> {
  %huge = onnx_ir.Constant dense<2.0> : tensor<1048576x1048576xf32>
  onnx_ir.yield %huge : tensor<1048576x1048576xf32>
}
