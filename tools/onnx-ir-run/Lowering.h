//===- Lowering.h - From linalg or TOSA to the LLVM dialect -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TOOLS_ONNX_IR_RUN_LOWERING_H
#define ONNX_IR_TOOLS_ONNX_IR_RUN_LOWERING_H

#include "Codegen/Stages.h"

namespace mlir::onnx_ir::runner {

/// A constant that the code refers to by name, and does not hold.
struct ExternalConstant {
  StringRef symbol;
  ElementsAttr value;
};

/// Leaves only the LLVM dialect. Functions take and give memrefs in row-major
/// order, and leave their arguments as they are. The constants that
/// `isExternal` accepts are left out, and given back.
FailureOr<SmallVector<ExternalConstant>>
lowerToLlvm(ModuleOp module, const codegen::CodegenOptions &options,
            function_ref<bool(ElementsAttr)> isExternal, TimingScope &timing);

} // namespace mlir::onnx_ir::runner

#endif // ONNX_IR_TOOLS_ONNX_IR_RUN_LOWERING_H
