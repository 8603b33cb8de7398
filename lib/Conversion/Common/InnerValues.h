//===- InnerValues.h - Values that no lowering has --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_COMMON_INNERVALUES_H
#define ONNX_IR_LIB_CONVERSION_COMMON_INNERVALUES_H

#include "Transforms/Patterns.h"

namespace mlir::onnx_ir {

/// Patterns that leave tensors in the place of sequences and optionals. Each
/// has the name of the operator that it removes.
void addSequenceRemovals(Patterns &patterns);

/// A pattern that leaves no If whose branches give different ranks.
void addBranchSinking(Patterns &patterns);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_CONVERSION_COMMON_INNERVALUES_H
