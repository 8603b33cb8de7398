//===- ContextState.h - What users add to a context -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIALECT_CONTEXTSTATE_H
#define ONNX_IR_LIB_DIALECT_CONTEXTSTATE_H

#include "onnx-ir/Dialect/Dialect.h"

#include "mlir/IR/DialectInterface.h"

namespace mlir::onnx_ir {

/// `State` is a dialect interface, since each context has its own of those.
template <typename State>
State *findState(MLIRContext *context) {
  return context->getOrLoadDialect<OnnxIRDialect>()
      ->getRegisteredInterface<State>();
}

template <typename State>
State &getOrAddState(MLIRContext *context) {
  if (State *state = findState<State>(context))
    return *state;
  return context->getLoadedDialect<OnnxIRDialect>()->addInterface<State>();
}

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_DIALECT_CONTEXTSTATE_H
