//===- OpenParts.h - Parts as regions ---------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_PARTITION_OPENPARTS_H
#define ONNX_IR_LIB_TRANSFORMS_PARTITION_OPENPARTS_H

#include "onnx-ir/Dialect/Ops/Call.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::onnx_ir {

/// While it exists, each part of a module is an `onnx_ir.part` in the place of
/// its call. So a pass sees one graph, and may change any type. In the end each
/// such op becomes a function again, with the signature that it then needs.
class OpenParts {
public:
  /// Does nothing unless `root` is a module with parts.
  explicit OpenParts(Operation *root);
  OpenParts(const OpenParts &) = delete;
  ~OpenParts();

  /// Makes `function` a host, if it is none yet, and `group` one of its groups.
  void addGroup(func::FuncOp function, StringRef group);

  /// Puts the ops of the parts that are wanted into their hosts.
  void dissolve(function_ref<bool(PartOp)> isWanted);

private:
  ModuleOp module;
  llvm::MapVector<func::FuncOp, SetVector<Attribute>> hosts;
  bool hasLooseCalls = false;
};

/// Moves `ops`, which are in order, into a new part before `position`. It takes
/// no operands, but captures what it needs.
PartOp wrapInPart(ArrayRef<Operation *> ops, Operation *position,
                  StringRef function, StringRef group);

/// Fails, with an error, for a host or a part that is not open.
LogicalResult checkStandsAlone(func::FuncOp function);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_PARTITION_OPENPARTS_H
