//===- Printing.h - IR as text ----------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TOOLS_DRIVER_PRINTING_H
#define ONNX_IR_TOOLS_DRIVER_PRINTING_H

#include "mlir/IR/AsmState.h"

namespace mlir::onnx_ir::driver {

/// Makes the context print a function's arguments under their ONNX names.
void nameFunctionArguments(MLIRContext &context);

/// Prints a whole file. Each location stands beside its op, and not behind an
/// alias, and blobs are streamed. MLIR's printer holds several copies of each.
void printFile(Operation *root, OpPrintingFlags flags,
               FallbackAsmResourceMap &otherResources, raw_ostream &os);

/// Checks that `root` reads back the same from each form that it is written in.
LogicalResult verifyRoundTrip(Operation *root);

} // namespace mlir::onnx_ir::driver

#endif // ONNX_IR_TOOLS_DRIVER_PRINTING_H
