//===- Prepare.h - The steps before any lowering ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_COMMON_PREPARE_H
#define ONNX_IR_LIB_CONVERSION_COMMON_PREPARE_H

#include "Transforms/Patterns.h"

namespace mlir::onnx_ir {

/// Puts the body of each kept call in its place.
void inlineCalls(Operation *root);

/// Leaves only the operators in `kept`, and those that cannot be decomposed,
/// inferred and with complete configs. It folds no weight, unless `alsoDo`,
/// which runs in each round, does.
LogicalResult prepareLowering(Operation *root, const Disabled &kept,
                              function_ref<void(GraphRewriter &)> alsoDo = {});

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_CONVERSION_COMMON_PREPARE_H
