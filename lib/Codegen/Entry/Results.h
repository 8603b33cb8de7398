//===- Results.h - Where each output is made --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CODEGEN_ENTRY_RESULTS_H
#define ONNX_IR_LIB_CODEGEN_ENTRY_RESULTS_H

#include "Codegen/Entry/Plan.h"

namespace mlir::onnx_ir::codegen {

/// Finds the allocations whose memory `model` returns, so that they can lie in
/// the caller's. Maps each to the position of its output. A run reaches exactly
/// one for each output: a result that has none of its own is copied to a new
/// one. `plan` has followed all ops but the return, and is given the outputs.
DenseMap<Operation *, unsigned> findResults(func::FuncOp model, Plan &plan);

} // namespace mlir::onnx_ir::codegen

#endif // ONNX_IR_LIB_CODEGEN_ENTRY_RESULTS_H
