//===- Ports.h - The inputs and outputs of a lowered model ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TOOLS_ONNX_IR_RUN_PORTS_H
#define ONNX_IR_TOOLS_ONNX_IR_RUN_PORTS_H

#include "onnx-ir/Dialect/TensorData.h"

#include "mlir/IR/BuiltinOps.h"

namespace mlir::onnx_ir::runner {

/// The function that is run.
inline constexpr StringLiteral kEntryName = "main";

struct Port {
  /// "input 'x'", or "input 0" where it has no name.
  std::string description;
  StringRef name;
  /// With ONNX's element type, which may be unsigned.
  RankedTensorType type;
  Attribute defaultValue;
  /// Whether it was a constant of the model.
  bool isWeight = false;
};

struct Ports {
  /// Reads the signature of the entry function, or reports what it lacks.
  static FailureOr<Ports> read(ModuleOp module);

  SmallVector<Port, 0> inputs, outputs;
};

/// Gives a value for each of `inputs`: that of a file, or else that in
/// `weightsFile`, which may be empty, or else its default. Each of `files` is a
/// path, with or without "NAME=" before it.
FailureOr<SmallVector<TensorData>> bindInputs(ModuleOp module,
                                              ArrayRef<Port> inputs,
                                              ArrayRef<std::string> files,
                                              StringRef weightsFile);

} // namespace mlir::onnx_ir::runner

#endif // ONNX_IR_TOOLS_ONNX_IR_RUN_PORTS_H
