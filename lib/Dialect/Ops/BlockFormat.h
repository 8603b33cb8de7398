//===- BlockFormat.h - The sizes of GGUF's blocks ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIALECT_OPS_BLOCKFORMAT_H
#define ONNX_IR_LIB_DIALECT_OPS_BLOCKFORMAT_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringRef.h"

namespace mlir::onnx_ir {

struct BlockFormat {
  StringLiteral name;
  int64_t elements, bytes;
};

/// Gives null for a name that DequantizePacked does not take.
const BlockFormat *findBlockFormat(StringRef name);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_DIALECT_OPS_BLOCKFORMAT_H
