//===- Signature.h - Inputs and outputs of lowered IR -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CODEGEN_ENTRY_SIGNATURE_H
#define ONNX_IR_LIB_CODEGEN_ENTRY_SIGNATURE_H

#include "onnx-ir/Dialect/TensorData.h"

#include "mlir/IR/BuiltinOps.h"

namespace mlir::onnx_ir::codegen {

/// The function that is compiled.
inline constexpr StringLiteral kEntryName = "main";

struct Port {
  /// Reads `defaultValue`, and fails unless it fits `type`.
  llvm::Expected<TensorData> getDefault() const;
  /// Fails unless `given` fits `type`.
  llvm::Error checkType(RankedTensorType given) const;

  /// "input 'x'", or "input 0" where it has no name.
  std::string description;
  StringRef name;
  /// With ONNX's element type, which may be unsigned.
  RankedTensorType type;
  Attribute defaultValue;
  /// Whether it was a constant of the model.
  bool isWeight = false;
};

struct Signature {
  /// Reads the signature of the entry function, or reports what it lacks.
  static FailureOr<Signature> read(ModuleOp module);

  SmallVector<Port, 0> inputs, outputs;
};

} // namespace mlir::onnx_ir::codegen

#endif // ONNX_IR_LIB_CODEGEN_ENTRY_SIGNATURE_H
