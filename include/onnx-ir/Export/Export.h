//===- Export.h - Writes a module as an ONNX model --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_EXPORT_EXPORT_H
#define ONNX_IR_EXPORT_EXPORT_H

#include "mlir/IR/BuiltinOps.h"

#include <functional>
#include <optional>

namespace mlir::onnx_ir {

struct ExportOptions {
  /// The version of ONNX's default domain, from 7 on. The default is the
  /// model's own, or else the lowest that can say all of its ops.
  std::optional<int> opset;

  /// Puts the weights into `PATH.data` at any size, and not only where the
  /// model would pass protobuf's limit of 2 GB.
  bool externalData = false;

  /// Writes ONNX Runtime's own operators as standard ones, and fails at one
  /// that has no such form.
  bool standardOps = false;

  /// If set, it is called with the size of each piece that has been written.
  std::function<void(uint64_t bytes)> onWritten = nullptr;
};

/// Writes `module` as an ONNX model with inferred types, and leaves it as it
/// is. Failures are reported as diagnostics.
///
/// Files are replaced only once they are complete, so `path` may be the file
/// that the module's weights are read from. "-" is the standard output.
LogicalResult exportModel(ModuleOp module, StringRef path,
                          const ExportOptions &options = {});

/// The same, to a stream. It fails for a model that needs external data.
LogicalResult exportModel(ModuleOp module, raw_ostream &os,
                          const ExportOptions &options = {});

} // namespace mlir::onnx_ir

#endif // ONNX_IR_EXPORT_EXPORT_H
