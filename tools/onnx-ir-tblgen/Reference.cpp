//===- Reference.cpp - Emits the op reference -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Operator.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/TableGen/TableGenBackend.h"

#include <map>

using namespace llvm;
using namespace mlir::onnx_ir::tblgen;

static std::string describeTypes(const Field &field) {
  std::map<std::string, std::map<int64_t, StringRef>> byContainer;
  for (const TypeGroup &group : field.types) {
    if (group.before != INT_MAX)
      continue;
    for (const Record *element : group.elements)
      byContainer[join(group.containers, " of ")].emplace(
          element->getValueAsInt("dataType"), element->getName());
  }
  SmallVector<std::string> parts;
  for (const auto &[container, elements] : byContainer)
    parts.push_back((container.empty() ? "" : container + " of ") +
                    join(make_second_range(elements), ", "));
  return join(parts, "; ");
}

static std::string describeKind(const Field &field) {
  std::string cases = "`" + join(field.getCases(), "`, `") + "`";
  return StringSwitch<std::string>(field.getString("kind"))
      .EndsWith("Mode", "one of " + cases)
      .Case("Modes", "a list of " + cases)
      .Case("DType", "element type")
      .Default(field.getString("kind").lower());
}

/// The default as the IR spells it, and not as C++ does.
static std::string describeDefault(const Field &field) {
  StringRef text = field.getString("defaultValue");
  std::string name = text.rsplit("::").second.lower();
  for (StringRef spelling : field.getCases())
    if (join(split(spelling.lower(), '_'), "") == name)
      return spelling.str();
  if (text.consume_front("$_builder.get") && text.consume_back("Type()"))
    return text.lower();
  return (field.getString("kind") == "Float" ? text.rtrim('f') : text).str();
}

static void emitField(const Field &field, StringRef role, raw_ostream &os) {
  SmallVector<std::string, 4> facts;
  if (field.getString("arity") != "Required")
    facts.push_back(field.getString("arity") == "Optional" ? "optional"
                                                           : "any number");
  if (field.getString("kind") != "None")
    facts.push_back(describeKind(field));
  if (!field.getString("typeVariable").empty())
    facts.push_back("type " + field.getString("typeVariable").str());
  else if (!field.types.empty())
    facts.push_back(describeTypes(field));
  if (!field.getString("defaultValue").empty())
    facts.push_back("default `" + describeDefault(field) + "`");
  os << "| `" << field.name << "` | "
     << (field.isParameter() ? "parameter" : role) << " | " << join(facts, "; ")
     << " |\n";
}

static void emitOperator(const Operator &op, raw_ostream &os) {
  os << "\n### " << op.record->getValueAsString("opName") << "\n\n"
     << op.record->getValueAsString("summary") << ".\n";
  if (!op.domain.empty())
    os << "It is `" << op.onnxName << "` of the domain `" << op.domain
       << "`.\n";
  for (StringRef line : split(op.record->getValueAsString("description"), '\n'))
    if (!line.trim().empty())
      os << line.trim() << "\n";

  os << "\n| Field | Role | Holds |\n|---|---|---|\n";
  std::map<StringRef, std::string> variables;
  for (auto [fields, role] :
       {std::pair(&op.inputs, "input"), std::pair(&op.config, "config"),
        std::pair(&op.outputs, "output")}) {
    for (const Field &field : *fields) {
      emitField(field, role, os);
      if (!field.getString("typeVariable").empty())
        variables.emplace(field.getString("typeVariable"),
                          describeTypes(field));
    }
  }
  for (StringRef region : op.regions)
    os << "| `" << region << "` | region | |\n";
  for (const auto &[name, types] : variables)
    os << "| " << name << " | type | " << types << " |\n";
}

static void emitReference(const RecordKeeper &records, raw_ostream &os) {
  os << "<!-- Generated from the ops' TableGen records. -->\n\n"
     << "# Operators\n\n"
     << "Each op has the meaning of its operator's newest version. A parameter "
        "is an operand until it\nis lifted into the config. [The IR](../ir.md) "
        "gives the syntax.\n";
  std::map<StringRef, std::vector<Operator>> families;
  for (const Operator &op : getOperators(records))
    families[op.getFamily()].push_back(op);
  for (const auto &[family, operators] : families) {
    os << "\n## " << family << " family\n\nIn `onnx-ir/Dialect/Ops/" << family
       << ".h`.\n";
    for (const Operator &op : operators)
      emitOperator(op, os);
  }
}

static TableGen::Emitter::Opt registration("gen-reference", emitReference,
                                           "Generate the op reference");
