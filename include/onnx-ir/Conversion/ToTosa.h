//===- ToTosa.h - The lowering to TOSA --------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_CONVERSION_TOTOSA_H
#define ONNX_IR_CONVERSION_TOTOSA_H

#include "onnx-ir/Conversion/Passes.h"
#include "onnx-ir/Conversion/ToTosa/Lowering.h"

namespace mlir::onnx_ir::to_tosa {

/// Adds the rules of `--onnx-to-tosa`.
void populateTosaRules(Rules &rules);

/// Has that pass use more rules in this context. They come later than its own,
/// and so win. Call it before any pass runs.
void extendRules(MLIRContext *context, std::function<void(Rules &)> populate);

/// What the pass does, with the given rules. The dialects of
/// `registerLoweredDialects` must be loaded.
LogicalResult lowerToTosa(ModuleOp module, Rules rules,
                          const ConvertToTosaOptions &options = {});

} // namespace mlir::onnx_ir::to_tosa

#endif // ONNX_IR_CONVERSION_TOTOSA_H
