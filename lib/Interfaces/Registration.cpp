//===- Registration.cpp - Upstream's interfaces ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Interfaces/Registration.h"

#include "Interfaces/Models.h"

#include "mlir/Dialect/Func/Extensions/InlinerExtension.h"

using namespace mlir;
using namespace mlir::onnx_ir;

static void attachAll(MLIRContext *context, OnnxIRDialect *dialect) {
  attachInlining(*dialect);
  for (RegisteredOperationName name :
       context->getRegisteredOperationsByDialect(dialect->getNamespace())) {
    attachReification(name);
    attachValueBounds(name);
  }
}

void onnx_ir::registerUpstreamInterfaces(DialectRegistry &registry) {
  registry.insert<OnnxIRDialect>();
  registry.addExtension(attachAll);
  func::registerInlinerExtension(registry);
}
