//===- Steps.h - The steps of the stages ------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CODEGEN_STEPS_H
#define ONNX_IR_LIB_CODEGEN_STEPS_H

#include "Codegen/Stages.h"

#include "mlir/Pass/PassManager.h"

namespace mlir::onnx_ir::codegen {

/// Marks a kernel. It is true if what the kernel writes through one argument
/// cannot be reached through another. In LLVM's IR, it has no value.
inline constexpr StringLiteral kKernelAttr = "onnx.kernel";

/// Lowers TOSA to linalg, with checks of the indices that come from data.
LogicalResult lowerTosa(ModuleOp module, TimingScope &timing);

/// Rewrites the ops that have no bufferization, or none that ends in loops.
LogicalResult decomposeTensorOps(ModuleOp module);

LogicalResult bufferize(ModuleOp module, TimingScope &timing);

/// The same on the tuned path, which also makes the kernels.
LogicalResult tuneAndBufferize(ModuleOp module, const CodegenOptions &options,
                               TimingScope &timing);

template <typename... Passes>
LogicalResult runPasses(Operation *root, TimingScope &timing,
                        Passes... passes) {
  PassManager manager(root->getName(), PassManager::Nesting::Implicit);
  manager.enableVerifier(false);
  // It fails in a program that has no such flags.
  (void)applyPassManagerCLOptions(manager);
  manager.enableTiming(timing);
  (manager.addPass(std::move(passes)), ...);
  return manager.run(root);
}

template <typename... Ops>
bool contains(ModuleOp module) {
  return module
      .walk([](Operation *op) {
        return isa<Ops...>(op) ? WalkResult::interrupt()
                               : WalkResult::advance();
      })
      .wasInterrupted();
}

} // namespace mlir::onnx_ir::codegen

#endif // ONNX_IR_LIB_CODEGEN_STEPS_H
