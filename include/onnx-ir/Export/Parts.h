//===- Parts.h - A model for each part --------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_EXPORT_PARTS_H
#define ONNX_IR_EXPORT_PARTS_H

#include "onnx-ir/Export/Export.h"

namespace mlir::onnx_ir {

/// Writes each part of a partitioned module as a model of its own, and so each
/// run of the host's ops between parts. `path` becomes a JSON file that says
/// how they connect, and the models lie beside it. See `docs/partitioning.md`.
LogicalResult exportParts(ModuleOp module, StringRef path,
                          const ExportOptions &options = {});

} // namespace mlir::onnx_ir

#endif // ONNX_IR_EXPORT_PARTS_H
