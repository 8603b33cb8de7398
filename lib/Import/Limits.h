//===- Limits.h - What a model may ask of the importer ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_IMPORT_LIMITS_H
#define ONNX_IR_LIB_IMPORT_LIMITS_H

#include <cstdint>

namespace mlir::onnx_ir {

/// How deep subgraphs and calls of local functions may nest, taken together.
inline constexpr int kMaxNesting = 100;

/// How much inlining may add, counted in nodes and in their inputs, outputs and
/// attributes.
inline constexpr uint64_t kMaxInlinedSize = 4'000'000;

/// The longest name that inlining makes up. A longer one keeps its end.
inline constexpr uint64_t kMaxInlinedNameSize = 256;

/// How many elements a model's sparse tensors may have once they are dense.
inline constexpr int64_t kMaxDensifiedElements = int64_t(1) << 26;

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_IMPORT_LIMITS_H
