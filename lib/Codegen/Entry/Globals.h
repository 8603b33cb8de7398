//===- Globals.h - Where the globals of a model lie -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CODEGEN_ENTRY_GLOBALS_H
#define ONNX_IR_LIB_CODEGEN_ENTRY_GLOBALS_H

#include "Codegen/Entry/EntryBuilder.h"
#include "Codegen/Entry/Program.h"

namespace mlir::onnx_ir::codegen {

/// Takes the constants out of `module`, since LLVM would copy them several
/// times, and misreads those below 8 bits. Puts the random state into the
/// caller's context. `b` stands at the start of `model`, and gives the address
/// of the weights there, which are complete from then on.
FailureOr<Value> placeGlobals(EntryBuilder &b, func::FuncOp model,
                              Place context, WeightsHome home,
                              Program &program);

} // namespace mlir::onnx_ir::codegen

#endif // ONNX_IR_LIB_CODEGEN_ENTRY_GLOBALS_H
