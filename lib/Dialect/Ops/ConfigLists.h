//===- ConfigLists.h - The lists in a config, by name -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIALECT_OPS_CONFIGLISTS_H
#define ONNX_IR_LIB_DIALECT_OPS_CONFIGLISTS_H

#include "mlir/IR/Operation.h"

namespace mlir::onnx_ir {

/// A list of integers, floats or strings, or a tensor, in an op's config.
struct ConfigList {
  StringRef name;
  Type elementType;
  int64_t size = 0;
};

/// Whichever of `names` is given. ONNX offers most tables in several element
/// types, under a name for each. The element type is null if none is given.
ConfigList findList(Operation *op, ArrayRef<StringRef> names);

/// Checks that one of `names` is given, and that no other has entries.
LogicalResult verifyOneList(Operation *op, ArrayRef<StringRef> names);

/// Checks that those of `names` that have entries have equally many.
LogicalResult verifyParallelLists(Operation *op, ArrayRef<StringRef> names);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_DIALECT_OPS_CONFIGLISTS_H
