//===- Stages.h - From linalg or TOSA to machine code -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CODEGEN_STAGES_H
#define ONNX_IR_LIB_CODEGEN_STAGES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Support/Timing.h"

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace mlir {
class Pass;
} // namespace mlir

namespace mlir::onnx_ir::codegen {

/// What the tuned path knows of a processor.
struct Cpu {
  static Cpu describe(const llvm::TargetMachine &machine);

  /// The width of a vector register, or 0 where there is none.
  unsigned vectorBits = 0;
  /// The number of registers that hold floats or their vectors.
  unsigned numRegisters = 16;
  /// Whether one instruction multiplies and adds vectors of floats.
  bool hasVectorFma = false;
};

struct CodegenOptions {
  Cpu cpu;
  /// Without it, each linalg op is a plain nest of loops in its function.
  bool tuned = true;
  /// With more than one, the tuned path calls LLVM's OpenMP library.
  unsigned threads = 1;
};

/// Adds the upstream dialects of lowered IR, and what the stages need.
void registerUpstreamDialects(DialectRegistry &registry);

/// `--onnx-to-linalg`, with the forms of layers that suit the stages.
std::unique_ptr<Pass> createLinalgLowering(const CodegenOptions &options);

/// Turns the tensors of linalg or TOSA into memrefs. Functions take them in
/// row-major order, and leave them as they are. A result may be any memref,
/// which is merely cast to that order. Constants are `memref.global`s, and each
/// `memref.alloc` is left for the caller to place.
///
/// The tuned path moves the linalg ops into private functions, the kernels,
/// which take no memory from the heap and cannot fail. An op that can fail
/// stays, as all do on the plain path.
LogicalResult lowerToBuffers(ModuleOp module, const CodegenOptions &options,
                             TimingScope &timing);

/// Leaves only the LLVM dialect, and each `cf.assert`.
LogicalResult lowerBuffersToLlvm(ModuleOp module, const CodegenOptions &options,
                                 TimingScope &timing);

/// Runs LLVM's passes on the translated module. The machine's level of
/// optimisation says whether those are the ones that make fast code.
void optimize(llvm::Module &module, llvm::TargetMachine &machine,
              const CodegenOptions &options);

} // namespace mlir::onnx_ir::codegen

#endif // ONNX_IR_LIB_CODEGEN_STAGES_H
