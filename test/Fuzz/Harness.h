//===- Harness.h - What the fuzzers of models share -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TEST_FUZZ_HARNESS_H
#define ONNX_IR_TEST_FUZZ_HARNESS_H

#include "onnx-ir/Import/Import.h"

namespace mlir::onnx_ir::fuzz {

/// Imports a fuzzer's input, in a context that lasts until the next call.
OwningOpRef<ModuleOp> import(ArrayRef<uint8_t> bytes,
                             const ImportOptions &options);

/// Runs a step on what `import` gave. Aborts if it fails without an error.
LogicalResult runStep(StringRef name, function_ref<LogicalResult()> step);

/// Aborts, and shows the errors that were reported since the last step began.
[[noreturn]] void reportFinding(const Twine &finding);

} // namespace mlir::onnx_ir::fuzz

#endif // ONNX_IR_TEST_FUZZ_HARNESS_H
