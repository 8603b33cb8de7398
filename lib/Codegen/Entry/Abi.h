//===- Abi.h - The structs that a caller fills ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CODEGEN_ENTRY_ABI_H
#define ONNX_IR_LIB_CODEGEN_ENTRY_ABI_H

#include "Codegen/Entry/Signature.h"

#include "llvm/IR/DataLayout.h"

/// The structs of the C header, as the compiled code sees them.
namespace mlir::onnx_ir::codegen {

/// Each field's position. A tensor of rank 0 has no shape.
enum class InputField : uint8_t { Data, Shape };
enum class OutputField : uint8_t { Data, Bytes, Shape };
enum class ContextField : uint8_t {
  Workspace,
  WorkspaceBytes,
  Weights,
  WeightsBytes,
  Allocate,
  Release,
  User,
  RandomState,
  NegativeSize,
};

/// An object of C in memory.
struct Place {
  Value address;
  Type type;
};

struct Abi {
  Abi(const Signature &signature, const llvm::DataLayout &layout,
      MLIRContext *context);

  /// The most bytes that one piece of memory may have. It is aligned.
  int64_t getMaxBytes() const {
    return llvm::maxIntN(size.getWidth()) & -alignment;
  }

  Type pointer, inputs, outputs, context;
  /// `size_t`.
  IntegerType size;
  /// Of each tensor in the workspace, and of each weight.
  int64_t alignment;
};

} // namespace mlir::onnx_ir::codegen

#endif // ONNX_IR_LIB_CODEGEN_ENTRY_ABI_H
