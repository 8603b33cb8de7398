//===- Header.h - The C header of a model -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CODEGEN_ENTRY_HEADER_H
#define ONNX_IR_LIB_CODEGEN_ENTRY_HEADER_H

#include "Codegen/Entry/Program.h"

namespace mlir::onnx_ir::codegen {

/// `types` are those of the inputs and then the outputs before the lowering,
/// whose sizes are formulas. It is empty for IR that came lowered.
void writeHeader(const Program &program, const ProgramOptions &options,
                 const llvm::TargetMachine &machine, ArrayRef<Type> types,
                 raw_ostream &os);

} // namespace mlir::onnx_ir::codegen

#endif // ONNX_IR_LIB_CODEGEN_ENTRY_HEADER_H
