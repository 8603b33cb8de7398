//===- UndoLog.h - Takes back a failed edit ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_EDIT_UNDOLOG_H
#define ONNX_IR_LIB_TRANSFORMS_EDIT_UNDOLOG_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/FunctionExtras.h"
#include "llvm/ADT/SmallVector.h"

namespace mlir::onnx_ir {

/// The steps that take back what an edit has done so far.
class UndoLog {
public:
  void add(llvm::unique_function<void()> step) {
    steps.push_back(std::move(step));
  }
  void commit() { steps.clear(); }
  void rollBack() {
    while (!steps.empty())
      steps.pop_back_val()();
  }

private:
  SmallVector<llvm::unique_function<void()>> steps;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_EDIT_UNDOLOG_H
