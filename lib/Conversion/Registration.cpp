//===- Registration.cpp - The dialects that lowerings make ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Conversion/Passes.h"

using namespace mlir;

void onnx_ir::registerLoweredDialects(DialectRegistry &registry) {
  createConvertToLinalg()->getDependentDialects(registry);
  createConvertToTosa()->getDependentDialects(registry);
}
