//===- Json.cpp - Emits the signatures as JSON ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Operator.h"

#include "llvm/Support/JSON.h"
#include "llvm/TableGen/TableGenBackend.h"

using namespace llvm;
using namespace mlir::onnx_ir::tblgen;

static json::Value toJson(const TypeGroup &group) {
  json::Array dataTypes;
  for (const Record *element : group.elements)
    dataTypes.push_back(element->getValueAsInt("dataType"));
  return json::Object{{"containers", json::Array(group.containers)},
                      {"since", group.since},
                      {"before", group.before},
                      {"dataTypes", std::move(dataTypes)}};
}

static json::Value toJson(ArrayRef<Field> fields) {
  json::Array result;
  for (const Field &field : fields) {
    json::Array types;
    for (const TypeGroup &group : field.types)
      types.push_back(toJson(group));
    json::Object object{{"name", field.name},
                        {"types", std::move(types)},
                        {"cases", field.getCases()}};
    for (StringRef key :
         {"arity", "typeVariable", "kind", "defaultValue", "attributeName"})
      object[key] = field.getString(key);
    for (StringRef key : {"since", "attributeBefore"})
      object[key] = field.getInt(key);
    result.push_back(std::move(object));
  }
  return result;
}

static void emitJson(const RecordKeeper &records, raw_ostream &os) {
  json::Array result;
  for (const Operator &op : getOperators(records))
    result.push_back(json::Object{
        {"domain", op.domain},
        {"name", op.onnxName},
        {"family", op.getFamily()},
        {"versions", op.versions},
        {"deprecatedSince", op.record->getValueAsInt("deprecatedSince")},
        {"inputs", toJson(op.inputs)},
        {"config", toJson(op.config)},
        {"outputs", toJson(op.outputs)},
        {"regions", op.regions},
        {"hasEvaluator", op.record->getValueAsBit("hasEvaluator")},
        {"hasCompleter", op.record->getValueAsBit("hasCompleter")}});
  os << json::Value(std::move(result)) << "\n";
}

static TableGen::Emitter::Opt
    registration("gen-signature-json", emitJson,
                 "Generate the signatures as JSON, for the schema test");
