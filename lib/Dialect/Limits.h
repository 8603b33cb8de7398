//===- Limits.h - What a rule may read --------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIALECT_LIMITS_H
#define ONNX_IR_LIB_DIALECT_LIMITS_H

#include <cstdint>

namespace mlir::onnx_ir {

/// No list of numbers that a rule reads is longer, though a splat may be.
inline constexpr int64_t kMaxListLength = 1 << 16;

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_DIALECT_LIMITS_H
