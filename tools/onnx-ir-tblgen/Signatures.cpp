//===- Signatures.cpp - Emits the table of OpSignatures -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Operator.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/TableGen/TableGenBackend.h"

using namespace llvm;
using namespace mlir::onnx_ir::tblgen;

namespace {
class SignatureEmitter {
public:
  explicit SignatureEmitter(raw_ostream &os) : os(os) {}

  /// Emits the arrays that `op` needs, and gives its initializer.
  std::string emit(const Operator &op);

private:
  std::string emit(const Field &field);

  /// Emits an array, unless an equal one exists, and gives its name.
  template <typename Range, typename Spell>
  std::string emitArray(StringRef type, const Range &items, Spell spell) {
    if (items.empty())
      return "{}";
    std::string body;
    for (const auto &item : items)
      body += "\n    " + spell(item) + ",";
    auto [array, isNew] =
        arrays.try_emplace(body, "kArray" + std::to_string(arrays.size()));
    if (isNew)
      os << "static constexpr " << type << " " << array->second << "[] = {"
         << body << "\n};\n";
    return array->second;
  }

  raw_ostream &os;
  StringMap<std::string> arrays;
};
} // namespace

static std::string quote(StringRef text) { return "\"" + text.str() + "\""; }

static std::string spellTypes(const TypeGroup &group) {
  std::string containers = "0";
  for (StringRef container : group.containers)
    containers += " | k" + container.str();
  uint64_t dataTypes = 0;
  for (const Record *element : group.elements)
    dataTypes |= uint64_t(1) << element->getValueAsInt("dataType");
  return formatv("{{{0}, {1:x}, {2}, {3}}", containers, dataTypes, group.since,
                 group.before);
}

static std::string spellDefault(const Field &field) {
  StringRef value = field.getString("defaultValue");
  if (value.empty())
    return "nullptr";
  StringRef call = field.record->getValueAsDef("storage")->getValueAsString(
      "constBuilderCall");
  auto replace = [](StringRef text, StringRef from, StringRef to) {
    return join(split(text, from), to);
  };
  return "[](Builder builder) -> Attribute { return " +
         replace(replace(call, "$0", value), "$_builder", "builder") + "; }";
}

std::string SignatureEmitter::emit(const Field &field) {
  std::string types = emitArray("AllowedTypes", field.types, spellTypes);
  std::string cases = emitArray("StringLiteral", field.getCases(), quote);
  return formatv(
      "{{{0}, Arity::{1}, {2}, {3}, AttrKind::{4}, {5}, {6}, {7}, "
      "{8}, {9}, {10}}",
      quote(field.name), field.getString("arity"),
      quote(field.getString("typeVariable")), types, field.getString("kind"),
      quote((field.isParameter() ? "static_" : "") + field.odsName.str()),
      cases, spellDefault(field), field.getInt("since"),
      field.getInt("attributeBefore"),
      quote(field.getString("attributeName").empty()
                ? field.name
                : field.getString("attributeName")));
}

std::string SignatureEmitter::emit(const Operator &op) {
  SmallVector<std::string> members = {
      quote("onnx_ir." + op.record->getValueAsString("opName").str()),
      quote(op.domain), quote(op.onnxName),
      emitArray("int", op.versions, [](int64_t v) { return itostr(v); }),
      itostr(op.record->getValueAsInt("deprecatedSince"))};
  for (const std::vector<Field> *fields : {&op.inputs, &op.config, &op.outputs})
    members.push_back(emitArray(
        "Field", *fields, [&](const Field &field) { return emit(field); }));
  members.push_back(emitArray("StringLiteral", op.regions, quote));
  members.emplace_back(toStringRef(any_of(
      op.record->getValueAsDag("regions")->getArgs(), [](const Init *region) {
        return cast<DefInit>(region)->getDef()->isSubClassOf("MaxSizedRegion");
      })));
  for (StringRef flag :
       {"hasEvaluator", "hasCompleter", "folds", "isElementwise", "movesData"})
    members.emplace_back(toStringRef(op.record->getValueAsBit(flag)));
  return "{" + join(members, ", ") + "}";
}

static void emitSignatures(const RecordKeeper &records, raw_ostream &os) {
  emitSourceFileHeader("The signatures of all ONNX operators", os, records);
  SignatureEmitter emitter(os);
  std::string rows;
  for (const Operator &op : getOperators(records))
    rows += "    " + emitter.emit(op) + ",\n";
  os << "static constexpr OpSignature kSignatures[] = {\n" << rows << "};\n";
}

static TableGen::Emitter::Opt registration("gen-signatures", emitSignatures,
                                           "Generate the OpSignature table");
