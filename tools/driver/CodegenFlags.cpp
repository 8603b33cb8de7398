//===- CodegenFlags.cpp - What the compiling tools share ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "driver/CodegenFlags.h"
#include "driver/Diagnostics.h"
#include "driver/SteeringFlags.h"

using namespace mlir;
using namespace mlir::onnx_ir::driver;
namespace cl = llvm::cl;

LogicalResult CodegenFlags::parse(int argc, char **argv, StringRef overview) {
  registerPassManagerCLOptions();
  registerDefaultTimingManagerCLOptions();
  // LLVM's code generator brings hundreds of flags.
  cl::HideUnrelatedOptions(getCommonCategory());
  registerSteeringFlags();
  cl::SetVersionPrinter(printVersion);
  cl::ParseCommandLineOptions(argc, argv, overview);
  if (threads < 1 || threads > 1024)
    return reportError("", "--threads expects a number from 1 to 1024");
  if (threads > 1 && plainLoops)
    return reportError("", "--plain-loops runs on one thread");
  return success();
}

Job CodegenFlags::makeJob(
    std::function<LogicalResult(ModuleOp, TimingScope &)> consume) const {
  Job job;
  job.input = model;
  job.importOptions.externalDataDirs.assign(externalDataDirs.begin(),
                                            externalDataDirs.end());
  job.consume = [consume = std::move(consume)](Operation *root,
                                               TimingScope &timing) {
    return consume(cast<ModuleOp>(root), timing);
  };
  return job;
}
