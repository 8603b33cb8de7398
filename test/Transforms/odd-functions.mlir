// IR that verifies, but that no import makes.

// RUN: rm -rf %t && split-file %s %t && cd %t

//--- foreign.mlir
// Inference does not enter a foreign op, so no rule has checked the Conv.
// RUN: onnx-ir-opt foreign.mlir --allow-unregistered-dialect --onnx-pipeline --onnx-decompose --onnx-clean-up \
// RUN:   --mlir-print-debuginfo=false | FileCheck %s --check-prefix=FOREIGN
// FOREIGN: func.func private @declared
// FOREIGN: onnx_ir.Identity {{.*}} -> tensor<2xf32>
// FOREIGN: onnx_ir.Conv {{.*}} -> !onnx_ir.unknown
func.func private @declared(tensor<2xf32>)
func.func @main(%x: tensor<2xf32>) {
  %y = onnx_ir.Identity %x : (tensor<2xf32>) -> !onnx_ir.unknown
  "other.region"() ({
    %z = onnx_ir.Conv %x, %x : (tensor<2xf32>, tensor<2xf32>) -> !onnx_ir.unknown
    "other.end"(%z) : (!onnx_ir.unknown) -> ()
  }) : () -> ()
  return
}

//--- blocks.mlir
// RUN: not onnx-ir-opt blocks.mlir --onnx-pipeline 2>&1 | FileCheck %s --check-prefix=BLOCKS
// RUN: not onnx-ir-opt blocks.mlir --emit-onnx 2>&1 | FileCheck %s --check-prefix=BLOCKS
// RUN: onnx-ir-opt blocks.mlir --onnx-clean-up | grep onnx_ir.Identity
// BLOCKS: error: {{.*}}expected a function of one block
func.func @main(%x: tensor<f32>) -> tensor<f32> {
  onnx_ir.yield %x : tensor<f32>
^unreachable:
  %y = onnx_ir.Identity %y : (tensor<f32>) -> tensor<f32>
  onnx_ir.yield %y : tensor<f32>
}

//--- argument.mlir
// RUN: not onnx-ir-opt argument.mlir --onnx-pipeline 2>&1 | FileCheck %s --check-prefix=ARGUMENT
// RUN: not onnx-ir-opt argument.mlir --emit-onnx 2>&1 | FileCheck %s --check-prefix=ARGUMENT
// ARGUMENT: error: {{.*}}a graph cannot take 'index'
func.func @main(%i: index) -> index {
  return %i : index
}

//--- no-results.mlir
// RUN: onnx-ir-opt no-results.mlir --onnx-infer-shapes | grep onnx_ir.If
func.func @main(%condition: tensor<f32>) {
  onnx_ir.If %condition : (tensor<f32>) -> () then_branch { onnx_ir.yield } else_branch { onnx_ir.yield }
  onnx_ir.yield
}

//--- nested-sequence.mlir
// A chain of these would nest types without end.
// RUN: not onnx-ir-opt nested-sequence.mlir --onnx-infer-shapes 2>&1 | FileCheck %s --check-prefix=NESTED
// NESTED: error: SequenceMap: the body must yield tensors, but yields !onnx_ir.sequence<tensor<f32>>
!list = !onnx_ir.sequence<tensor<f32>>
func.func @main(%list: !list) {
  %lists = onnx_ir.SequenceMap %list : (!list) -> !onnx_ir.unknown body(%item: tensor<f32>) {
    onnx_ir.yield %list : !list
  }
  onnx_ir.yield
}
