// RUN: not onnx-ir-opt %s --summary --emit-onnx 2>&1 | FileCheck %s -DFLAG=summary
// RUN: not onnx-ir-opt %s --summary --emit-dot 2>&1 | FileCheck %s -DFLAG=summary
// RUN: not onnx-ir-opt %s --summary=json --explain-shapes 2>&1 | FileCheck %s -DFLAG=summary
// RUN: not onnx-ir-opt %s --summary --keep-going 2>&1 | FileCheck %s -DFLAG=keep-going
// RUN: not onnx-ir-opt %s --summary --extract-node=n 2>&1 | FileCheck %s -DFLAG=extract-node
// RUN: not onnx-ir-opt %s --emit-dot --emit-onnx 2>&1 | FileCheck %s -DFLAG=emit-dot
// RUN: not onnx-ir-opt %s --emit-dot --emit-bytecode 2>&1 | FileCheck %s -DFLAG=emit-bytecode
// CHECK: error: --[[FLAG]] applies only where

// RUN: echo 'module {}' | not onnx-ir-opt --summary 2>&1 | FileCheck %s --check-prefix=EMPTY
// EMPTY: error: expected a model, which has one function, but found 0

// RUN: not onnx-ir-opt %s --emit-dot 2>&1 | FileCheck %s --check-prefix=LOWERED
// LOWERED: error: expected a graph that ends in onnx_ir.yield
func.func @main() {
  return
}
