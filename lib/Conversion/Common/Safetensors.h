//===- Safetensors.h - Files of named tensors -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_COMMON_SAFETENSORS_H
#define ONNX_IR_LIB_CONVERSION_COMMON_SAFETENSORS_H

#include "onnx-ir/Dialect/TensorData.h"

#include "llvm/Support/JSON.h"

namespace mlir::onnx_ir {

/// The key that the format keeps for itself.
inline constexpr StringLiteral kSafetensorsMetadata = "__metadata__";

struct StoredTensor {
  /// In UTF-8, and unique in its file.
  std::string name;
  /// Static, with ONNX's element type.
  RankedTensorType type;
  ArrayRef<char> bytes;
};

/// Writes a safetensors file, in which each tensor is aligned. A tensor of a
/// type that the format lacks is stored as a vector of its bytes.
void writeSafetensors(ArrayRef<StoredTensor> tensors, raw_ostream &os);

/// Reads such a file in place. Errors do not name the file.
class SafetensorsFile {
public:
  static llvm::Expected<SafetensorsFile> open(StringRef path,
                                              MLIRContext *context);

  /// Fails unless the file has this tensor with this type.
  llvm::Expected<TensorData> get(StringRef name, RankedTensorType type) const;

private:
  llvm::json::Object header;
  StringRef data;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_CONVERSION_COMMON_SAFETENSORS_H
