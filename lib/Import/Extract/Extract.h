//===- Extract.h - A reproducer for one node --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_IMPORT_EXTRACT_EXTRACT_H
#define ONNX_IR_LIB_IMPORT_EXTRACT_EXTRACT_H

#include "onnx-ir/Import/Import.h"

namespace mlir::onnx_ir {

/// Writes the node called `name`, and what feeds it, as a model in protobuf's
/// text format. The model in `buffer` need not be valid. See docs/debugging.md.
LogicalResult extractNode(StringRef name,
                          std::unique_ptr<llvm::MemoryBuffer> buffer,
                          StringRef path, const ImportOptions &options,
                          MLIRContext *context, raw_ostream &os);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_IMPORT_EXTRACT_EXTRACT_H
