//===- Execution.cpp - Compiles and runs a module -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir-run/Execution.h"
#include "onnx-ir-run/Call.h"
#include "onnx-ir-run/Jit.h"

#include "Codegen/Entry/Machine.h"
#include "Codegen/Entry/Object.h"

#include "llvm/Support/TargetSelect.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::codegen;
using namespace mlir::onnx_ir::runner;

/// With fewer elements than this in its inputs and constants, a model takes
/// longer to optimise than to run.
static constexpr int64_t kMinElementsToOptimize = 1 << 17;

namespace {
/// Makes the object that `onnx-ir-compile` would, but for the weights, which
/// stay where they lie.
class Execution {
public:
  Execution(ModuleOp module, const RunOptions &options, TimingScope &timing)
      : module(module), options(options), timing(timing) {}

  FailureOr<SmallVector<TensorData>> run(ArrayRef<TensorData> inputs);

private:
  LogicalResult check(llvm::Error error) const {
    if (!error)
      return success();
    return emitError(UnknownLoc::get(module->getContext()),
                     toString(std::move(error)));
  }
  LogicalResult addBuffer(const TensorData &data);
  LogicalResult compile();

  ModuleOp module;
  const RunOptions &options;
  TimingScope &timing;
  /// The inputs, and then the constants.
  std::vector<Buffer> buffers;
  int64_t numElements = 0;
  FailureOr<Program> program;
  Jit jit;
  Functions functions = {};
};
} // namespace

LogicalResult Execution::addBuffer(const TensorData &data) {
  llvm::Expected<Buffer> buffer = Buffer::get(data);
  if (!buffer)
    return check(buffer.takeError());
  buffers.push_back(std::move(*buffer));
  numElements += data.size();
  return success();
}

LogicalResult Execution::compile() {
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  std::unique_ptr<llvm::TargetMachine> machine;
  if (failed(check(createMachine("", "", "").moveInto(machine))) ||
      (options.codegen.threads > 1 && failed(check(loadOpenMp()))))
    return failure();
  ProgramOptions settings = {"onnx_ir", WeightsHome::Symbols, options.codegen};
  settings.codegen.cpu = Cpu::describe(*machine);
  program = buildProgram(module, *machine, settings, timing);
  if (failed(program))
    return failure();

  Symbols symbols = getRuntimeSymbols();
  for (const auto &[name, data] : program->symbols) {
    if (failed(addBuffer(data)))
      return failure();
    symbols[name] = buffers.back().getBytes().data();
  }
  if (!options.optimize.value_or(options.codegen.tuned ||
                                 numElements >= kMinElementsToOptimize))
    machine->setOptLevel(llvm::CodeGenOptLevel::None);
  SmallString<0> object;
  llvm::raw_svector_ostream os(object);
  if (failed(writeObject(module, program->weights, *machine, settings.codegen,
                         os, timing)))
    return failure();

  TimingScope scope = timing.nest("Link");
  auto find = [&](StringRef suffix, void *&address) {
    return check(jit.lookup(settings.name + suffix).moveInto(address));
  };
  return failure(failed(check(jit.load(object, symbols))) ||
                 failed(find(kOutputSizesSuffix, functions.outputSizes)) ||
                 failed(find(kWorkspaceSizeSuffix, functions.workspaceSize)) ||
                 failed(find(kRunSuffix, functions.run)));
}

/// Prints the least time of at least three runs, which take a second or so.
static LogicalResult benchmark(Call &call) {
  Call::Milliseconds total{}, least = Call::Milliseconds::max();
  for (int run = 0; run < 3 || (run < 100 && total.count() < 1000); ++run) {
    FailureOr<Call::Milliseconds> time = call.run();
    if (failed(time))
      return failure();
    total += *time;
    least = std::min(least, *time);
  }
  llvm::outs() << llvm::formatv("latency: {0:F3} ms\n", least.count());
  return success();
}

FailureOr<SmallVector<TensorData>> Execution::run(ArrayRef<TensorData> inputs) {
  for (const TensorData &input : inputs)
    if (failed(addBuffer(input)))
      return failure();
  if (failed(compile()))
    return failure();

  TimingScope scope = timing.nest("Run");
  Call call(*program, functions, ArrayRef(buffers).take_front(inputs.size()),
            module.getContext());
  if (failed(call.prepare()) || failed(call.run()))
    return failure();
  SmallVector<TensorData> outputs = call.readOutputs();
  if (options.benchmark && failed(benchmark(call)))
    return failure();
  return outputs;
}

FailureOr<SmallVector<TensorData>> runner::execute(ModuleOp module,
                                                   ArrayRef<TensorData> inputs,
                                                   const RunOptions &options,
                                                   TimingScope &timing) {
  return Execution(module, options, timing).run(inputs);
}
