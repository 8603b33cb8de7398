//===- Spellings.h - Recomposed ops as exporters spell them -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_DECOMPOSE_SPELLINGS_H
#define ONNX_IR_LIB_TRANSFORMS_DECOMPOSE_SPELLINGS_H

#include "onnx-ir/Transforms/Patterns.h"

namespace mlir::onnx_ir {

/// Patterns for export, which give a recomposed op the spelling that runtimes
/// fuse. What all layers have in common is built once.
void populateExporterSpellings(RewritePatternSet &patterns);

/// The one among them that shares its formula with the decomposition.
void populateRuntimeAttentionPatterns(RewritePatternSet &patterns);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_DECOMPOSE_SPELLINGS_H
