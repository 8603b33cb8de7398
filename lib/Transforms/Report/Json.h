//===- Json.h - Names and sizes in JSON -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_REPORT_JSON_H
#define ONNX_IR_LIB_TRANSFORMS_REPORT_JSON_H

#include "onnx-ir/Dims/Dim.h"

#include "llvm/Support/JSON.h"

namespace mlir::onnx_ir {

/// JSON can hold only valid UTF-8, and a model's names need not be.
inline llvm::json::Value textToJson(llvm::StringRef text) {
  return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

/// A number, a formula as a string, or null.
inline llvm::json::Value dimToJson(Dim dim) {
  if (std::optional<int64_t> constant = dim.getConstant())
    return *constant;
  return dim.isUnknown() ? llvm::json::Value(nullptr) : textToJson(dim.str());
}

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_REPORT_JSON_H
