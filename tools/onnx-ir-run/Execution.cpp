//===- Execution.cpp - Runs a lowered model once --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir-run/Execution.h"
#include "onnx-ir-run/Buffer.h"
#include "onnx-ir-run/Jit.h"
#include "onnx-ir-run/Lowering.h"

#include "onnx-ir/Dialect/Types.h"

#include "llvm/Target/TargetMachine.h"

#include <chrono>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::runner;
using llvm::Expected;

/// With fewer elements than this in its inputs and constants, a model takes
/// longer to optimise than to run.
static constexpr int64_t kMinElementsToOptimize = 1 << 17;

/// A memref's descriptor is a row of words: these, the sizes, and the strides.
enum DescriptorWord : uint8_t { Allocated, Aligned, Offset, FirstSize };

static size_t getDescriptorSize(const Port &port) {
  return FirstSize + 2 * port.type.getRank();
}

static void appendDescriptor(const Buffer &buffer,
                             SmallVectorImpl<intptr_t> &words) {
  auto address = reinterpret_cast<intptr_t>(buffer.getElements());
  words.append({address, address, 0});
  llvm::append_range(words, buffer.getShape());
  // The other sizes of an empty tensor may overflow.
  SmallVector<intptr_t> strides;
  uint64_t stride = 1;
  for (int64_t size : llvm::reverse(buffer.getShape()))
    strides.push_back(std::exchange(stride, stride * size));
  llvm::append_range(words, llvm::reverse(strides));
}

/// Frees the memory too, which the function has handed over.
static TensorData takeResult(const Port &port, ArrayRef<intptr_t> words) {
  SmallVector<int64_t> shape(words.slice(FirstSize, port.type.getRank()));
  TensorData result = readBuffer(
      port.type.clone(shape), reinterpret_cast<const char *>(words[Aligned]));
  std::free(reinterpret_cast<void *>(words[Allocated]));
  return result;
}

using Milliseconds = std::chrono::duration<double, std::milli>;

static SmallVector<TensorData> call(const PackedFunction &function,
                                    ArrayRef<Buffer> inputs,
                                    ArrayRef<Port> outputs,
                                    Milliseconds &time) {
  SmallVector<intptr_t> arguments, results;
  for (const Buffer &input : inputs)
    appendDescriptor(input, arguments);
  for (const Port &port : outputs)
    results.append(getDescriptorSize(port), 0);
  auto addresses =
      llvm::to_vector_of<void *>(llvm::make_pointer_range(arguments));
  addresses.push_back(results.data());
  auto start = std::chrono::steady_clock::now();
  function(addresses.data());
  time = std::chrono::steady_clock::now() - start;

  SmallVector<TensorData> values;
  ArrayRef<intptr_t> rest = results;
  for (const Port &port : outputs) {
    values.push_back(takeResult(port, rest));
    rest = rest.drop_front(getDescriptorSize(port));
  }
  return values;
}

/// Prints the least time of at least three runs, which take a second or so.
static void benchmark(const PackedFunction &function, ArrayRef<Buffer> inputs,
                      ArrayRef<Port> outputs) {
  Milliseconds time, total{}, least = Milliseconds::max();
  for (int run = 0; run < 3 || (run < 100 && total.count() < 1000); ++run) {
    call(function, inputs, outputs, time);
    total += time;
    least = std::min(least, time);
  }
  llvm::outs() << llvm::formatv("latency: {0:F3} ms\n", least.count());
}

static Expected<SmallVector<TensorData>>
compileAndCall(ModuleOp module, ArrayRef<ExternalConstant> constants,
               ArrayRef<TensorData> inputs, ArrayRef<Port> outputs,
               std::unique_ptr<llvm::TargetMachine> machine,
               const RunOptions &options, TimingScope &timing) {
  std::vector<Buffer> buffers;
  int64_t numElements = 0;
  auto addBuffer = [&](Expected<TensorData> data) -> llvm::Error {
    Expected<Buffer> buffer = data ? Buffer::get(*data) : data.takeError();
    if (!buffer)
      return buffer.takeError();
    buffers.push_back(std::move(*buffer));
    numElements += data->size();
    return llvm::Error::success();
  };
  for (const TensorData &input : inputs)
    if (llvm::Error error = addBuffer(input))
      return error;
  Symbols symbols = getRuntimeSymbols();
  for (const ExternalConstant &constant : constants) {
    if (llvm::Error error = addBuffer(TensorData::get(constant.value)))
      return error;
    symbols[constant.symbol] = buffers.back().getElements();
  }

  TimingScope scope = timing.nest("Compile");
  bool optimize = options.optimize.value_or(
      options.codegen.tuned || numElements >= kMinElementsToOptimize);
  machine->setOptLevel(optimize ? llvm::CodeGenOptLevel::Less
                                : llvm::CodeGenOptLevel::None);
  Expected<PackedFunction> function =
      compile(module, kEntryName, symbols, std::move(machine), options.codegen);
  if (!function)
    return function.takeError();
  scope.stop();
  TimingScope running = timing.nest("Run");
  ArrayRef<Buffer> arguments = ArrayRef(buffers).take_front(inputs.size());
  Milliseconds time;
  SmallVector<TensorData> results = call(*function, arguments, outputs, time);
  if (options.benchmark)
    benchmark(*function, arguments, outputs);
  return results;
}

FailureOr<SmallVector<TensorData>> runner::execute(ModuleOp module,
                                                   ArrayRef<TensorData> inputs,
                                                   ArrayRef<Port> outputs,
                                                   RunOptions options,
                                                   TimingScope &timing) {
  auto report = [&](llvm::Error error) {
    return emitError(UnknownLoc::get(module.getContext()),
                     toString(std::move(error)));
  };
  auto machine = createHostMachine();
  if (!machine)
    return report(machine.takeError());
  options.codegen.cpu = codegen::Cpu::describe(**machine);

  // LLVM would copy weights several times, and misreads those below 8 bits.
  auto isExternal = [](ElementsAttr value) {
    return isa<DenseIntOrFPElementsAttr, DenseResourceElementsAttr>(value) &&
           getDataType(value.getElementType());
  };
  FailureOr<SmallVector<ExternalConstant>> constants =
      lowerToLlvm(module, options.codegen, isExternal, timing);
  if (failed(constants))
    return failure();
  Expected<SmallVector<TensorData>> results =
      compileAndCall(module, *constants, inputs, outputs, std::move(*machine),
                     options, timing);
  if (!results)
    return report(results.takeError());
  return std::move(*results);
}
