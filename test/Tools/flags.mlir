// RUN: onnx-ir-opt %s --cse | FileCheck %s --check-prefix=CSE
// RUN: onnx-ir-opt %s --verify-each --pass-pipeline='builtin.module(func.func(cse))' | FileCheck %s --check-prefix=CSE
// CSE: onnx_ir.yield %[[ONE:.*]], %[[ONE]] :

// RUN: onnx-ir-opt --show-dialects | FileCheck %s --check-prefix=DIALECTS
// DIALECTS: builtin,{{.*}}func,{{.*}}onnx_ir

// RUN: onnx-ir-opt --help | FileCheck %s --check-prefix=HELP --implicit-check-not=--mlir-
// HELP: onnx-ir-opt model.onnx --onnx-pipeline
// HELP: --emit-onnx
// HELP: General options
// HELP: --onnx-simplify
// RUN: onnx-ir-opt --help-hidden | FileCheck %s --check-prefix=HIDDEN
// HIDDEN: --mlir-print-ir-after-all

// RUN: onnx-ir-opt --version | FileCheck %s --check-prefix=VERSION
// VERSION: ai.onnx 1 to 29
// VERSION: ai.onnx.ml 1 to 5
// VERSION: com.microsoft 1

// A flag that would have no effect is an error.
// RUN: not onnx-ir-opt %s --opset=17 2>&1 | FileCheck %s -DFLAG=opset
// RUN: not onnx-ir-opt %s --external-data 2>&1 | FileCheck %s -DFLAG=external-data
// RUN: not onnx-ir-opt %s --emit-onnx --emit-bytecode 2>&1 | FileCheck %s -DFLAG=emit-bytecode
// RUN: not onnx-ir-opt %s --emit-bytecode-version=5 2>&1 | FileCheck %s -DFLAG=emit-bytecode-version
// RUN: not onnx-ir-translate --export-onnx %s --weights=reference 2>&1 | FileCheck %s -DFLAG=weights
// CHECK: error: --[[FLAG]] applies only where

// RUN: not onnx-ir-opt %s --irdl-file=x 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: Unknown command line argument

// RUN: not onnx-ir-opt %s --external-data-dir=%s 2>&1 | FileCheck %s --check-prefix=FOLDER
// FOLDER: flags.mlir: error: --external-data-dir expects a folder

// RUN: not onnx-ir-opt %t.absent 2>&1 | FileCheck %s --check-prefix=ABSENT
// ABSENT: .absent: error: cannot read the file

// RUN: not onnx-ir-translate --export-onnx %S/Inputs/external.textproto 2>&1 | FileCheck %s --check-prefix=MODEL
// MODEL: external.textproto: error: expected IR

// This file expects no diagnostic, and the second run gives one.
// RUN: onnx-ir-opt %s --verify-diagnostics
// RUN: sed 's/ %%b :/ %%c :/' %s | not onnx-ir-opt --verify-diagnostics 2>&1 | FileCheck %s --check-prefix=UNEXPECTED
// UNEXPECTED: unexpected error: use of undeclared SSA value

func.func @main() -> (tensor<f32>, tensor<f32>) {
  %a = onnx_ir.Constant dense<1.0> : tensor<f32>
  %b = onnx_ir.Constant dense<1.0> : tensor<f32>
  onnx_ir.yield %a, %b : tensor<f32>, tensor<f32>
}
