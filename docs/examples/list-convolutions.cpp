//===- list-convolutions.cpp - Uses the library ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Conv.h"
#include "onnx-ir/Import/Import.h"
#include "onnx-ir/Transforms/Passes.h"

#include "mlir/Pass/PassManager.h"

using namespace mlir;
using namespace mlir::onnx_ir;

static void describe(ConvOp conv) {
  llvm::outs() << getNodeName(conv.getLoc()) << ": group " << conv.getGroup();
  if (std::optional<ArrayRef<int64_t>> strides = conv.getStrides())
    llvm::interleaveComma(*strides, llvm::outs() << ", strides ");
  if (std::optional<Shape> shape = getShape(conv.getType()))
    llvm::interleaveComma(*shape, llvm::outs() << ", result ");
  if (auto weights = llvm::expectedToOptional(TensorData::get(conv.getW())))
    llvm::outs() << ", " << weights->size() << " weights";
  llvm::outs() << "\n";
}

int main(int argc, char **argv) {
  MLIRContext context;
  OwningOpRef<ModuleOp> module =
      importModel(argc > 1 ? argv[1] : "-", &context);
  PassManager passes(&context);
  passes.addPass(createPipelinePass());
  if (!module || failed(passes.run(*module)))
    return 1;
  module->walk(describe);
}
