//===- Call.h - Calls a model as C would ------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TOOLS_ONNX_IR_RUN_CALL_H
#define ONNX_IR_TOOLS_ONNX_IR_RUN_CALL_H

#include "Codegen/Entry/Abi.h"
#include "Codegen/Entry/Buffer.h"
#include "Codegen/Entry/Program.h"

#include <chrono>

namespace mlir::onnx_ir::runner {

/// The addresses of the functions that a model's header declares.
struct Functions {
  void *outputSizes, *workspaceSize, *run;
};

/// Holds the memory for any number of runs on the same inputs. Each step
/// reports its failure.
class Call {
public:
  using Milliseconds = std::chrono::duration<double, std::milli>;

  Call(const codegen::Program &program, Functions functions,
       ArrayRef<codegen::Buffer> inputs, MLIRContext *context);
  Call(const Call &) = delete;
  ~Call();

  /// Allocates the workspace and the outputs.
  LogicalResult prepare();
  FailureOr<Milliseconds> run();
  /// Copies what the last run gave.
  SmallVector<TensorData> readOutputs();

private:
  /// As in the header.
  struct Context {
    void *workspace;
    size_t workspaceBytes;
    const void *weights;
    size_t weightsBytes;
    void *(*allocate)(void *user, size_t bytes);
    void (*release)(void *user, void *memory);
    void *user;
    uint64_t randomState;
    int64_t negativeSize;
  };

  intptr_t *getField(size_t output, codegen::OutputField field);
  void releaseOutput(size_t output);
  void *allocate(size_t bytes);
  LogicalResult check(int32_t code);
  LogicalResult reportNoMemory(StringRef purpose);

  const codegen::Program &program;
  Functions functions;
  MLIRContext *mlirContext;
  /// On a machine of 64 bits, these structs are rows of words.
  SmallVector<intptr_t> inputs, outputs;
  SmallVector<size_t> outputStarts;
  Context context = {};
  /// The bytes of an allocation that has failed.
  std::optional<size_t> lacking;
};

} // namespace mlir::onnx_ir::runner

#endif // ONNX_IR_TOOLS_ONNX_IR_RUN_CALL_H
