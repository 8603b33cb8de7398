//===- ReaderFuzzer.cpp - Imports any bytes -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Harness.h"

using namespace mlir;
using namespace mlir::onnx_ir;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  (void)isOnnxInput({llvm::toStringRef({data, size}), ""});
  ImportOptions options;
  options.keepGoing = size % 2;
  if (OwningOpRef<ModuleOp> module = fuzz::import({data, size}, options))
    module->print(llvm::nulls(),
                  OpPrintingFlags().enableDebugInfo().assumeVerified());
  return 0;
}
