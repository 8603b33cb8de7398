//===- ToLinalg.h - The lowering to linalg ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_CONVERSION_TOLINALG_H
#define ONNX_IR_CONVERSION_TOLINALG_H

#include "onnx-ir/Conversion/Passes.h"
#include "onnx-ir/Conversion/ToLinalg/Lowering.h"

namespace mlir::onnx_ir::to_linalg {

/// Adds the rules of `--onnx-to-linalg`.
void populateLinalgRules(Rules &rules);

/// Has that pass use more rules in this context. They come later than its own,
/// and so win. Call it before any pass runs.
void extendRules(MLIRContext *context, std::function<void(Rules &)> populate);

/// What the pass does, with the given rules. The dialects of
/// `registerLoweredDialects` must be loaded.
LogicalResult lowerToLinalg(ModuleOp module, Rules rules,
                            const ConvertToLinalgOptions &options = {});

} // namespace mlir::onnx_ir::to_linalg

#endif // ONNX_IR_CONVERSION_TOLINALG_H
