//===- Configs.cpp - Writes one family's typed configs --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Operator.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/TableGen/TableGenBackend.h"

using namespace llvm;
using namespace mlir::onnx_ir::tblgen;

namespace {
struct Setter {
  /// The type of its parameter `x`.
  std::string type;
  /// Its statement, in which `{0}` is the field's name.
  StringRef body;
};
} // namespace

static Setter getSetter(const Field &field) {
  StringRef kind = field.getString("kind");
  const Record *storage = field.record->getValueAsDef("storage");
  constexpr StringLiteral kPlain = "set(Setting(\"{0}\", x))";
  constexpr StringLiteral kWrapped = "set(Setting(\"{0}\", x.value))";
  if (kind == "Mode" || kind == "NumberedMode")
    return {"onnx_ir::" + storage->getName().str(), kPlain};
  if (kind == "Modes")
    return {formatv("List<onnx_ir::{0}>",
                    storage->getValueAsDef("elementAttr")->getName()),
            "setModes(\"{0}\", x.value)"};
  return StringSwitch<Setter>(kind)
      .Case("Ints", {"List<int64_t>", kWrapped})
      .Case("Floats", {"List<float>", kWrapped})
      .Case("Texts", {"List<StringRef>", kWrapped})
      .Case("Text", {"StringRef", kPlain})
      .Case("DType", {"Type", kPlain})
      .Case("Type", {"Type", kPlain})
      .Case("Tensor",
            {"const TensorData &", "set(Setting(\"{0}\", x.toAttribute()))"})
      .Case("Scalar", {"Number", "setNumber(\"{0}\", x)"})
      // Int, Float and Flag.
      .Default({kind.str(), kWrapped});
}

static void emitConfig(const Operator &op, raw_ostream &os) {
  StringRef opClass = op.record->getName();
  std::string name = opClass.drop_back(strlen("Op")).str() + "Config";
  os << formatv("class {0} : public ConfigBase {{\npublic:\n"
                "  using ConfiguredOp = {1};\n\n",
                name, opClass);
  for (const Field &field : concat<const Field>(op.inputs, op.config)) {
    if (field.getString("kind") == "None")
      continue;
    Setter setter = getSetter(field);
    os << formatv("  {0} &{1}({2} x) {{\n    {3};\n    return *this;\n  }\n",
                  name, convertToCamelFromSnakeCase(field.name), setter.type,
                  formatv(setter.body.data(), field.name));
  }
  os << "};\n\n";
}

static void emitConfigs(const RecordKeeper &records, raw_ostream &os) {
  std::string family = sys::path::stem(records.getInputFilename()).str();
  emitSourceFileHeader("Typed configs. See onnx-ir/Dialect/Config.h", os,
                       records);
  os << formatv(R"(#ifndef ONNX_IR_DIALECT_CONFIGS_{0}_H
#define ONNX_IR_DIALECT_CONFIGS_{0}_H

#include "onnx-ir/Dialect/Config.h"
#include "onnx-ir/Dialect/Ops/{1}.h"

// NOLINTBEGIN(readability-identifier-naming): the names are ONNX's.
namespace mlir::onnx_ir {{

)",
                StringRef(family).upper(), family);
  for (const Operator &op : getOperators(records))
    if (op.getFamily() == family && op.record->getValueAsBit("hasTypedConfig"))
      emitConfig(op, os);
  os << "} // namespace mlir::onnx_ir\n"
        "// NOLINTEND(readability-identifier-naming)\n\n#endif\n";
}

static TableGen::Emitter::Opt registration("gen-configs", emitConfigs,
                                           "Generate a family's typed configs");
