//===- Program.h - A model behind its C functions ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CODEGEN_ENTRY_PROGRAM_H
#define ONNX_IR_LIB_CODEGEN_ENTRY_PROGRAM_H

#include "Codegen/Entry/Checks.h"
#include "Codegen/Entry/Signature.h"
#include "Codegen/Entry/Weights.h"
#include "Codegen/Stages.h"

namespace mlir::onnx_ir::codegen {

/// What follows the model's name in the name of each function.
inline constexpr StringLiteral kRunSuffix = "_run";
inline constexpr StringLiteral kOutputSizesSuffix = "_output_sizes";
inline constexpr StringLiteral kWorkspaceSizeSuffix = "_workspace_size";
inline constexpr StringLiteral kMessageSuffix = "_message";

/// The global that the code refers to where the object holds the weights.
inline constexpr StringLiteral kWeightsSymbol = "onnx_ir.weights";

enum class WeightsHome : uint8_t {
  Object,
  /// The caller gives them.
  File,
  /// Each is an undefined symbol, for a JIT to bind where it lies. No input
  /// has a default.
  Symbols,
};

struct ProgramOptions {
  /// A C identifier.
  std::string name;
  WeightsHome weights = WeightsHome::Object;
  CodegenOptions codegen;
};

/// What is known of the code for a model.
struct Program {
  Program(Signature signature, Weights weights)
      : signature(std::move(signature)), weights(std::move(weights)) {}

  Signature signature;
  std::vector<Failure> failures;
  /// Empty for `WeightsHome::Symbols`, which fills `symbols`.
  Weights weights;
  std::vector<std::pair<std::string, TensorData>> symbols;

  /// If it is the same for all inputs.
  std::optional<int64_t> workspaceBytes;
  bool needsAllocator = false, drawsRandom = false;
  /// For each output, whether it lies in memory from the allocator.
  SmallVector<bool> isAllocated;
};

/// Runs the pipeline and lowers to linalg, if `module` holds ops of the
/// dialect. `inspect` sees the IR between the two.
LogicalResult lowerIfOnnx(ModuleOp module, const CodegenOptions &options,
                          TimingScope &timing,
                          function_ref<void()> inspect = nullptr);

/// Turns a module of linalg or TOSA into the LLVM dialect, with the functions
/// of the C header as its only external ones.
FailureOr<Program> buildProgram(ModuleOp module,
                                const llvm::TargetMachine &machine,
                                const ProgramOptions &options,
                                TimingScope &timing);

} // namespace mlir::onnx_ir::codegen

#endif // ONNX_IR_LIB_CODEGEN_ENTRY_PROGRAM_H
