//===- CodegenFlags.h - What the compiling tools share ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TOOLS_DRIVER_CODEGENFLAGS_H
#define ONNX_IR_TOOLS_DRIVER_CODEGENFLAGS_H

#include "driver/Driver.h"

namespace mlir::onnx_ir::driver {

/// The flags of every tool that makes machine code. A tool derives its own.
struct CodegenFlags {
  /// Exits where the command line is wrong, or asks for help.
  LogicalResult parse(int argc, char **argv, StringRef overview);

  /// A job that reads the model, and gives it to `consume`.
  Job makeJob(
      std::function<LogicalResult(ModuleOp, TimingScope &)> consume) const;

  llvm::cl::cat common{getCommonCategory()};

  llvm::cl::opt<std::string> model{llvm::cl::Positional,
                                   llvm::cl::desc("<model or IR>"),
                                   llvm::cl::init("-"), common};
  llvm::cl::opt<bool> plainLoops{
      "plain-loops",
      llvm::cl::desc("Compile each op to plain loops, and tune nothing"),
      common};
  llvm::cl::opt<unsigned> threads{
      "threads", llvm::cl::desc("The number of threads, through OpenMP (1)"),
      llvm::cl::init(1), common};
  llvm::cl::list<std::string> externalDataDirs{
      "external-data-dir",
      llvm::cl::desc("Another folder in which weights may lie"),
      llvm::cl::value_desc("folder"), common};
};

} // namespace mlir::onnx_ir::driver

#endif // ONNX_IR_TOOLS_DRIVER_CODEGENFLAGS_H
