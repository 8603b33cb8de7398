//===- Harness.cpp - What the fuzzers of models share ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Harness.h"

using namespace mlir;
using namespace mlir::onnx_ir;

static std::string errors;

/// Making a context takes longer than most inputs do, but one only grows.
static MLIRContext *getContext() {
  constexpr unsigned kUsesPerContext = 200;
  static unsigned uses = 0;
  static MLIRContext *context = nullptr;
  if (uses++ % kUsesPerContext != 0)
    return context;
  delete context;
  context = new MLIRContext(MLIRContext::Threading::DISABLED);
  context->printOpOnDiagnostic(false);
  context->getDiagEngine().registerHandler([](Diagnostic &diagnostic) {
    if (diagnostic.getSeverity() == DiagnosticSeverity::Error)
      errors += diagnostic.str() + "\n";
  });
  return context;
}

void fuzz::reportFinding(const Twine &finding) {
  llvm::errs() << errors << "finding: " << finding << "\n";
  std::abort();
}

LogicalResult fuzz::runStep(StringRef name,
                            function_ref<LogicalResult()> step) {
  errors.clear();
  LogicalResult result = step();
  if (failed(result) && errors.empty())
    reportFinding(name + " failed, and gave no cause");
  return result;
}

OwningOpRef<ModuleOp> fuzz::import(ArrayRef<uint8_t> bytes,
                                   const ImportOptions &options) {
  // Unlike a `MemoryBuffer`'s own copy, this one ends where the input does, so
  // that AddressSanitizer sees a read past it.
  struct Buffer : llvm::MemoryBuffer {
    explicit Buffer(ArrayRef<uint8_t> bytes)
        : copy(bytes.begin(), bytes.end()) {
      init(copy.data(), copy.data() + copy.size(),
           /*RequiresNullTerminator=*/false);
    }
    BufferKind getBufferKind() const override { return MemoryBuffer_Malloc; }
    std::vector<char> copy;
  };
  OwningOpRef<ModuleOp> module;
  (void)runStep("the import", [&] {
    module =
        importModel(std::make_unique<Buffer>(bytes), getContext(), options);
    return success(static_cast<bool>(module));
  });
  return module;
}
