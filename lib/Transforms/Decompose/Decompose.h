//===- Decompose.h - The families of decompositions -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_DECOMPOSE_DECOMPOSE_H
#define ONNX_IR_LIB_TRANSFORMS_DECOMPOSE_DECOMPOSE_H

#include "onnx-ir/Transforms/Decomposition.h"

namespace mlir::onnx_ir {

/// For whom a decomposition spells its op. A backend wants the cheapest
/// arithmetic, in at least 32 bits. A runtime looks for the spelling of
/// PyTorch's exporter, which it fuses again.
enum class Reader : uint8_t { Backend, Runtime };

/// `populateDecomposePatterns`, with the spellings for a runtime.
void populateExportPatterns(RewritePatternSet &patterns);

/// Patterns that leave tensors in the place of sequences and optionals. Each
/// has the name of the operator that it removes.
void populateSequenceRemovals(RewritePatternSet &patterns);

/// A pattern that has a Loop stack what it appends to a sequence.
void populateSequenceStacking(RewritePatternSet &patterns);

/// Patterns that leave no If whose branches give different ranks, or of whose
/// branches one cannot run.
void populateBranchSinking(RewritePatternSet &patterns);

#define DECLARE_FAMILY(Name)                                                   \
  void populate##Name##Patterns(RewritePatternSet &patterns);

/// The files in Composite: what `--onnx-decompose` takes apart.
namespace composite {
#define FAMILY DECLARE_FAMILY
#include "Transforms/Decompose/Composite.inc"

void populateRuntimeActivationPatterns(RewritePatternSet &patterns);
void populateRuntimeNormalizationPatterns(RewritePatternSet &patterns);
} // namespace composite

/// The files in ToCore: what most backends take whole, and only a target's
/// refusal takes apart.
namespace to_core {
#define FAMILY DECLARE_FAMILY
#include "Transforms/Decompose/ToCore.inc"
} // namespace to_core

#undef DECLARE_FAMILY

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_DECOMPOSE_DECOMPOSE_H
