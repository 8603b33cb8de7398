//===- Registration.cpp - The dialects that lowerings make ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Conversion/Passes.h"

#include "Conversion/ToTosa/TosaTarget.h"
#include "onnx-ir/Dialect/Dialect.h"

using namespace mlir;

void onnx_ir::registerLoweredDialects(DialectRegistry &registry) {
  createConvertToLinalg()->getDependentDialects(registry);
  createConvertToTosa()->getDependentDialects(registry);
  registry.addExtension(+[](MLIRContext *context, OnnxIRDialect *) {
    registerTosaTargets(context);
  });
}
