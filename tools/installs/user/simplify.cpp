//===- simplify.cpp - Runs the pipeline from the installed package --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Export/Export.h"
#include "onnx-ir/Import/Import.h"
#include "onnx-ir/Transforms/Passes.h"

#include "mlir/Pass/PassManager.h"

using namespace mlir;

int main(int argc, char **argv) {
  if (argc != 3)
    return 2;
  MLIRContext context;
  OwningOpRef<ModuleOp> module = onnx_ir::importModel(argv[1], &context);
  PassManager passes(&context);
  passes.addPass(onnx_ir::createPipelinePass());
  return !module || failed(passes.run(*module)) ||
         failed(onnx_ir::exportModel(*module, argv[2]));
}
