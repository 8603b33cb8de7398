//===- Hooks.h - Importing operators of your own ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_IMPORT_HOOKS_H
#define ONNX_IR_IMPORT_HOOKS_H

#include "onnx-ir/Dialect/Ops/Core.h"

#include "mlir/IR/PatternMatch.h"

#include <functional>

namespace mlir::onnx_ir {

/// Replaces `node` by ops of any dialect, or leaves it as it is. `opset` is the
/// version of its domain, and the insertion point is before it. Nothing is
/// inferred yet. A hook that fails reports why, and the import then fails.
using ImportHook = std::function<LogicalResult(CustomOp node, int64_t opset,
                                               RewriterBase &rewriter)>;

/// Has each import into `context` call `hook` on the nodes of an operator that
/// would otherwise stay `onnx_ir.custom`. A later hook replaces an earlier one.
/// Like loading a dialect, this must not run beside other uses of the context.
void addImportHook(MLIRContext *context, StringRef domain, StringRef opType,
                   ImportHook hook);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_IMPORT_HOOKS_H
