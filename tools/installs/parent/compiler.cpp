//===- compiler.cpp - ONNX's classes and onnx-ir in one program -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Export/Export.h"
#include "onnx-ir/Import/Import.h"
#include "onnx-ir/Transforms/Passes.h"
#include "onnx.pb.h"

#include "mlir/Pass/PassManager.h"

#include <fstream>

using namespace mlir;

static LogicalResult simplify(onnx::ModelProto &model) {
  MLIRContext context;
  OwningOpRef<ModuleOp> module = onnx_ir::importModel(
      llvm::MemoryBuffer::getMemBufferCopy(model.SerializeAsString()),
      &context);
  PassManager passes(&context);
  passes.addPass(onnx_ir::createPipelinePass());
  std::string bytes;
  llvm::raw_string_ostream os(bytes);
  if (!module || failed(passes.run(*module)) ||
      failed(onnx_ir::exportModel(*module, os)))
    return failure();
  return success(model.ParseFromString(bytes));
}

int main(int argc, char **argv) {
  if (argc != 3)
    return 2;
  std::ifstream input(argv[1], std::ios::binary);
  std::ofstream output(argv[2], std::ios::binary);
  onnx::ModelProto model;
  return !model.ParseFromIstream(&input) || failed(simplify(model)) ||
         !model.SerializeToOstream(&output);
}
