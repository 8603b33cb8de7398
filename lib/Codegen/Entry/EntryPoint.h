//===- EntryPoint.h - The functions of the C header -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CODEGEN_ENTRY_ENTRYPOINT_H
#define ONNX_IR_LIB_CODEGEN_ENTRY_ENTRYPOINT_H

#include "Codegen/Entry/Abi.h"
#include "Codegen/Entry/Program.h"

namespace mlir::onnx_ir::codegen {

/// Replaces the entry function of a bufferized module with the functions that
/// run it and that give its sizes, and fills in what `program` says of memory.
/// They take all memory from their caller. Their checks are `cf.assert`s, and
/// they return 0 until `returnFailures` has run.
LogicalResult buildEntryPoint(ModuleOp module, const Abi &abi,
                              const ProgramOptions &options, Program &program);

} // namespace mlir::onnx_ir::codegen

#endif // ONNX_IR_LIB_CODEGEN_ENTRY_ENTRYPOINT_H
