// RUN: cd %S && not onnx-ir-opt %s --split-input-file 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='current operation' --implicit-check-not=ir_version
// RUN: not onnx-ir-opt %s --mlir-print-op-on-diagnostic --split-input-file 2>&1 | FileCheck %s --check-prefix=DUMP
// DUMP: see current operation

func.func @inText(%x: i32) {
  // CHECK: diagnostics.mlir:[[#@LINE+2]]:8: error: 'onnx_ir.Identity' op
  // CHECK-NEXT: {{^}}  %0 = "onnx_ir.Identity"
  %0 = "onnx_ir.Identity"() : () -> tensor<f32>
  onnx_ir.yield
}

// -----

func.func @namedNode() {
  // CHECK: diagnostics.mlir: error: Identity '/stem/id': requires a single operand
  %0 = "onnx_ir.Identity"() : () -> tensor<f32> loc("/stem/id"("y"))
  onnx_ir.yield
}

// -----

func.func @namedResult() {
  // CHECK: diagnostics.mlir: error: Identity that makes 'y': requires a single operand
  %0 = "onnx_ir.Identity"() : () -> tensor<f32> loc(""("y"))
  onnx_ir.yield
}

// -----

func.func @inAnotherFile() {
  // CHECK: {{^}}Inputs/external.textproto:2:1: error: 'onnx_ir.Identity' op
  %0 = "onnx_ir.Identity"() : () -> tensor<f32> loc("Inputs/external.textproto":2:1)
  onnx_ir.yield
}
