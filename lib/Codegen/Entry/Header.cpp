//===- Header.cpp - The C header of a model -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Codegen/Entry/Header.h"

#include "Codegen/Entry/Buffer.h"
#include "Codegen/Entry/CSource.h"
#include "onnx-ir/Dialect/Types.h"

#include "llvm/Target/TargetMachine.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::codegen;

/// {0} is the model's name. The fields are those of `Abi`.
static constexpr char kOpening[] = R"(/* Made by onnx-ir for {1}. */

#ifndef ONNX_IR_{0}_H
#define ONNX_IR_{0}_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {{
#endif

)";

static constexpr char kContext[] =
    R"(/* Calls that run at the same time need a context each. */
typedef struct {0}_context {{
  /* Memory of any alignment, which holds nothing between runs. */
  void *workspace;
  size_t workspace_bytes;

  /* {1} */
  const void *weights;
  size_t weights_bytes;

  /* {2} */
  void *(*allocate)(void *user, size_t bytes);
  void (*release)(void *user, void *memory);
  void *user;

  /* {3} */
  uint64_t random_state;

  /* Set to the size that has failed a run by being negative, if it is known. */
  int64_t negative_size;
} {0}_context;

)";

static constexpr char kFunctions[] =
    R"(/* The next three functions return 0, or else an error code. */

/* Sets the shape and the bytes of each output, from the shapes of the inputs.
   A size that depends on data is -1, and its output has 0 bytes. */
int32_t {0}_output_sizes(const {0}_inputs *inputs, {0}_outputs *outputs);

/* Gives the size of the workspace, from the shapes of the inputs. */
int32_t {0}_workspace_size(const {0}_inputs *inputs, size_t *bytes);

/* Writes the data and the shape of each output. Neither an output nor the
   workspace may overlap any other memory of the run. */
int32_t {0}_run(const {0}_inputs *inputs, {0}_outputs *outputs, {0}_context *context);

/* Says what an error code means. The text is static. */
const char *{0}_message(int32_t code);

#ifdef __cplusplus
}
#endif

#endif
)";

/// A type that C lacks is given as its bits.
static std::string getCType(Type element) {
  if (auto complex = dyn_cast<ComplexType>(element))
    return getCType(complex.getElementType());
  if (element.isF32() || element.isF64())
    return element.isF32() ? "float" : "double";
  bool isSigned = element.isInteger() && !element.isUnsignedInteger() &&
                  element.getIntOrFloatBitWidth() >= 8;
  return llvm::formatv("{0}int{1}_t", isSigned ? "" : "u",
                       8 * getElementSize(element));
}

static std::string describeTensor(const Port &port, Type original) {
  std::string text;
  llvm::raw_string_ostream os(text);
  os << port.description << ": " << port.type.getElementType() << "[";
  std::optional<Shape> shape = original ? getShape(original) : std::nullopt;
  llvm::interleaveComma(shape ? *shape : *getShape(port.type), os);
  os << "]";
  return escapeComment(text);
}

static void writeTensors(StringRef kind, ArrayRef<Port> ports,
                         ArrayRef<Type> types, StringRef model,
                         function_ref<StringRef(size_t)> getRemark,
                         raw_ostream &os) {
  bool areInputs = kind == "input";
  SmallVector<std::string> fields = makeFieldNames(
      llvm::map_to_vector(ports, [](const Port &port) { return port.name; }),
      kind);
  os << llvm::formatv("typedef struct {0}_{1}s {{\n", model, kind);
  for (auto [i, port] : llvm::enumerate(ports)) {
    os << "  /* " << describeTensor(port, types.empty() ? nullptr : types[i])
       << getRemark(i) << " */\n  struct { " << (areInputs ? "const " : "")
       << getCType(port.type.getElementType()) << " *data; "
       << (areInputs ? "" : "size_t bytes; ");
    if (int64_t rank = port.type.getRank())
      os << "int64_t shape[" << rank << "]; ";
    os << "} " << fields[i] << ";\n";
  }
  if (ports.empty())
    os << "  char unused;\n";
  os << llvm::formatv("} {0}_{1}s;\n\n", model, kind);
}

static void writeContext(const Program &program, const ProgramOptions &options,
                         raw_ostream &os) {
  auto ifUsed = [](bool isUsed, StringRef remark) {
    return isUsed ? remark : "Not used by this model.";
  };
  bool takesWeights =
      options.weights == WeightsHome::File && program.weights.getSize() != 0;
  os << llvm::formatv(
      kContext, options.name,
      ifUsed(takesWeights, "The content of the weights file, aligned as a "
                           "mapped file is."),
      ifUsed(program.needsAllocator,
             "For the tensors whose sizes depend on data. They work like "
             "malloc and\n     free, and release may be null."),
      ifUsed(program.drawsRandom,
             "Seeds the random draws. Each run advances it."));
}

void codegen::writeHeader(const Program &program, const ProgramOptions &options,
                          const llvm::TargetMachine &machine,
                          ArrayRef<Type> types, raw_ostream &os) {
  std::string target = machine.getTargetTriple().str();
  if (!machine.getTargetCPU().empty())
    target += ", with the processor " + machine.getTargetCPU().str();
  os << llvm::formatv(kOpening, options.name, escapeComment(target));

  ArrayRef<Port> inputs = program.signature.inputs;
  os << "/* The elements of each tensor lie in row-major order, without gaps. "
        "*/\n";
  writeTensors(
      "input", inputs, types, options.name,
      [&](size_t i) -> StringRef {
        return inputs[i].defaultValue ? ". Null data stands for its default."
                                      : "";
      },
      os);
  os << "/* The caller sets data, and in bytes how much room it has. */\n";
  writeTensors(
      "output", program.signature.outputs,
      types.empty() ? types : types.drop_front(inputs.size()), options.name,
      [&](size_t i) -> StringRef {
        return program.isAllocated[i] ? ".\n     A run sets data and bytes, "
                                        "from the allocator. The "
                                        "caller releases it."
                                      : "";
      },
      os);
  writeContext(program, options, os);
  if (program.workspaceBytes)
    os << llvm::formatv("/* The size of the workspace, for all inputs. */\n"
                        "#define {0}_WORKSPACE_BYTES {1}\n\n",
                        StringRef(options.name).upper(),
                        *program.workspaceBytes);
  os << llvm::formatv(kFunctions, options.name);
}
