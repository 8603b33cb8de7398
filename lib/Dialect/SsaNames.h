//===- SsaNames.h - The names of values in text -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIALECT_SSANAMES_H
#define ONNX_IR_LIB_DIALECT_SSANAMES_H

#include "mlir/IR/Value.h"

#include <string>

namespace mlir::onnx_ir {

/// A short identifier made from a value's name; empty if it has none.
std::string getSsaName(Value value);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_DIALECT_SSANAMES_H
