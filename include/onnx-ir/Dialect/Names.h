//===- Names.h - The names of nodes and values ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_NAMES_H
#define ONNX_IR_DIALECT_NAMES_H

#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/Location.h"
#include "mlir/IR/Value.h"

namespace mlir::onnx_ir {

/// The location of a node, which holds its name and its results' names. Any of
/// them may be empty. Names live here since an attribute would block CSE.
Location getNodeLoc(MLIRContext *context, StringRef nodeName,
                    ArrayRef<StringRef> resultNames);

/// Each gives an empty string where there is no name.
StringRef getNodeName(Location loc);
StringRef getValueName(Value value);

/// Renames a result or a region's argument.
void setValueName(Value value, StringRef name);

/// A name from a model as messages show it: quoted, escaped and shortened.
std::string quoteName(StringRef name);

/// "Conv '/stem/conv'", or "Conv that makes 'y'" for a node without a name.
std::string describeNode(Operation *op);

/// Each opens its message with `describeNode`.
InFlightDiagnostic emitNodeError(Operation *op);
InFlightDiagnostic emitNodeWarning(Operation *op);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_DIALECT_NAMES_H
