//===- Call.cpp - Calls a model as C would --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir-run/Call.h"

#include <random>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::codegen;
using namespace mlir::onnx_ir::runner;

static_assert(sizeof(intptr_t) == sizeof(int64_t));

template <typename... Arguments>
static int32_t invoke(void *function, Arguments *...arguments) {
  return reinterpret_cast<int32_t (*)(Arguments *...)>(function)(arguments...);
}

Call::Call(const Program &program, Functions functions,
           ArrayRef<Buffer> buffers, MLIRContext *mlirContext)
    : program(program), functions(functions), mlirContext(mlirContext) {
  for (const Buffer &buffer : buffers) {
    inputs.push_back(reinterpret_cast<intptr_t>(buffer.getBytes().data()));
    llvm::append_range(inputs, buffer.getShape());
  }
  for (const Port &port : program.signature.outputs) {
    outputStarts.push_back(outputs.size());
    outputs.append(
        llvm::to_underlying(OutputField::Shape) + port.type.getRank(), 0);
  }
  context.user = this;
  context.allocate = [](void *call, size_t bytes) {
    return static_cast<Call *>(call)->allocate(bytes);
  };
  context.release = [](void *, void *memory) { std::free(memory); };
  // The draws without a seed differ from process to process.
  if (program.drawsRandom) {
    std::random_device entropy;
    context.randomState = std::uniform_int_distribution<uint64_t>()(entropy);
  }
}

Call::~Call() {
  for (size_t output : llvm::seq(outputStarts.size()))
    releaseOutput(output);
  std::free(context.workspace);
}

intptr_t *Call::getField(size_t output, OutputField field) {
  return outputs.data() + outputStarts[output] + llvm::to_underlying(field);
}

void Call::releaseOutput(size_t output) {
  std::free(reinterpret_cast<void *>(
      std::exchange(*getField(output, OutputField::Data), 0)));
}

void *Call::allocate(size_t bytes) {
  constexpr size_t kCacheLine = 64;
  void *memory =
      std::aligned_alloc(kCacheLine, llvm::alignTo(bytes + 1, kCacheLine));
  if (!memory)
    lacking = bytes;
  return memory;
}

LogicalResult Call::reportNoMemory(StringRef purpose) {
  return emitError(UnknownLoc::get(mlirContext))
         << "there is not enough memory for " << purpose << " of " << *lacking
         << " bytes";
}

LogicalResult Call::check(int32_t code) {
  if (code == 0)
    return success();
  if (lacking)
    return reportNoMemory("a tensor");
  const Failure &failure = program.failures[code - 1];
  StringRef message = failure.message;
  if (context.negativeSize < 0 && message.consume_back("a negative size"))
    return emitError(failure.loc, message + "the negative size " +
                                      Twine(context.negativeSize));
  return emitError(failure.loc, message);
}

LogicalResult Call::prepare() {
  if (failed(check(
          invoke(functions.outputSizes, inputs.data(), outputs.data()))) ||
      failed(check(invoke(functions.workspaceSize, inputs.data(),
                          &context.workspaceBytes))))
    return failure();
  for (auto [output, isAllocated] : llvm::enumerate(program.isAllocated))
    if (!isAllocated)
      *getField(output, OutputField::Data) = reinterpret_cast<intptr_t>(
          allocate(*getField(output, OutputField::Bytes)));
  if (lacking)
    return reportNoMemory("a tensor");
  context.workspace = allocate(context.workspaceBytes);
  return lacking ? reportNoMemory("a workspace") : success();
}

FailureOr<Call::Milliseconds> Call::run() {
  for (auto [output, isAllocated] : llvm::enumerate(program.isAllocated))
    if (isAllocated)
      releaseOutput(output);
  auto start = std::chrono::steady_clock::now();
  int32_t code = invoke(functions.run, inputs.data(), outputs.data(), &context);
  Milliseconds time = std::chrono::steady_clock::now() - start;
  if (failed(check(code)))
    return failure();
  return time;
}

SmallVector<TensorData> Call::readOutputs() {
  SmallVector<TensorData> values;
  for (auto [output, port] : llvm::enumerate(program.signature.outputs)) {
    intptr_t *sizes = getField(output, OutputField::Shape);
    SmallVector<int64_t> shape(sizes, sizes + port.type.getRank());
    values.push_back(readBuffer(
        port.type.clone(shape),
        reinterpret_cast<const char *>(*getField(output, OutputField::Data))));
  }
  return values;
}
