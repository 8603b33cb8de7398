//===- Runtime.h - The functions that compiled code calls -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TOOLS_ONNX_IR_RUN_RUNTIME_H
#define ONNX_IR_TOOLS_ONNX_IR_RUN_RUNTIME_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringMap.h"

namespace mlir::onnx_ir::runner {

/// `(i32 holds, i64 location, i64 message)`: unless `holds`, reports the
/// message and ends the process with exit code 1. The last two are the
/// addresses of a `Location` and of a `StringAttr`.
inline constexpr StringLiteral kCheckFunction = "onnx_ir_check";

/// `(i64 bytes, i64 size, i64 location) -> i64`: multiplies, and fails as above
/// where no buffer can have the size or the product.
inline constexpr StringLiteral kScaleFunction = "onnx_ir_scale";

/// Addresses by the names that compiled code knows them under.
using Symbols = llvm::StringMap<const void *>;

/// All that compiled code needs beside the C library.
Symbols getRuntimeSymbols();

} // namespace mlir::onnx_ir::runner

#endif // ONNX_IR_TOOLS_ONNX_IR_RUN_RUNTIME_H
