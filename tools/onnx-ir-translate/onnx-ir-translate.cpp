//===- onnx-ir-translate.cpp - Between ONNX and IR ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "driver/Diagnostics.h"
#include "driver/Driver.h"
#include "onnx-ir/Dialect/Dialect.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/Support/InitLLVM.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using driver::InputKind;
namespace cl = llvm::cl;

static constexpr StringLiteral kOverview =
    R"(Translates between ONNX models and IR, and runs no pass.

  From ONNX to IR:
    onnx-ir-translate --import-onnx model.onnx -o model.mlir
  From IR, as text or bytecode, to ONNX:
    onnx-ir-translate --export-onnx --opset=18 model.mlir -o model.onnx
)";

int main(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv, /*InstallPipeSignalExitHandler=*/false);
  cl::cat common(driver::getCommonCategory());
  cl::opt<InputKind> inputKind(
      cl::desc("The direction"),
      cl::values(clEnumValN(InputKind::Model, "import-onnx", "ONNX to IR"),
                 clEnumValN(InputKind::Ir, "export-onnx", "IR to ONNX")),
      common);
  cl::opt<bool> emitBytecode(
      "emit-bytecode", cl::desc("Write IR as bytecode, not text"), common);

  driver::Job job = driver::parseCommandLine(argc, argv, kOverview);
  if (inputKind == InputKind::Any)
    return asMainReturnCode(
        driver::reportError("", "expected --import-onnx or --export-onnx"));
  job.inputKind = inputKind;
  job.emitOnnx = inputKind == InputKind::Ir;
  job.config.emitBytecode(emitBytecode);

  DialectRegistry registry;
  registry.insert<OnnxIRDialect, func::FuncDialect>();
  return asMainReturnCode(driver::run(job, registry));
}
