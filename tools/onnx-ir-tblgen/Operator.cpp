//===- Operator.cpp - The records of OnnxOps ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Operator.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/Support/Path.h"
#include "llvm/TableGen/Error.h"

using namespace llvm;
using namespace mlir::onnx_ir::tblgen;

/// Adds the leaves of `set`, under the wrappers that `context` holds.
static void flatten(const Record *set, TypeGroup context,
                    std::vector<TypeGroup> &groups) {
  if (set->isSubClassOf("From"))
    context.since = std::max<int>(context.since, set->getValueAsInt("since"));
  if (set->isSubClassOf("Before"))
    context.before =
        std::min<int>(context.before, set->getValueAsInt("before"));
  if (set->isSubClassOf("Containers"))
    context.containers.push_back(set->getValueAsString("container"));
  for (const Record *part : set->getValueAsListOfDefs("parts"))
    flatten(part, context, groups);
  if (!set->isSubClassOf("Elements"))
    return;

  auto group = find_if(groups, [&](const TypeGroup &other) {
    return other.containers == context.containers &&
           other.since == context.since && other.before == context.before;
  });
  if (group == groups.end())
    group = groups.insert(group, context);
  group->elements.push_back(set);
}

Field::Field(const Record *record, StringRef odsName)
    : record(record), odsName(odsName), name(odsName.rtrim('_')) {
  for (const Record *set : record->getValueAsListOfDefs("types"))
    flatten(set, {}, types);
}

static std::vector<Field> getFields(const Record *op, StringRef list) {
  const DagInit *dag = op->getValueAsDag(list);
  std::vector<Field> fields;
  for (unsigned i : seq(dag->getNumArgs()))
    fields.emplace_back(cast<DefInit>(dag->getArg(i))->getDef(),
                        dag->getArgNameStr(i));
  return fields;
}

Operator::Operator(const Record *record)
    : record(record), domain(record->getValueAsString("domain")),
      onnxName(record->getValueAsString("onnxName")),
      versions(record->getValueAsListOfInts("versions")),
      inputs(getFields(record, "inputs")), config(getFields(record, "config")),
      outputs(getFields(record, "outputs")) {
  const DagInit *dag = record->getValueAsDag("regions");
  for (unsigned i : seq(dag->getNumArgs()))
    regions.push_back(dag->getArgNameStr(i));
}

StringRef Operator::getFamily() const {
  unsigned buffer = SrcMgr.FindBufferContainingLoc(record->getLoc().front());
  return sys::path::stem(SrcMgr.getMemoryBuffer(buffer)->getBufferIdentifier());
}

std::vector<Operator>
mlir::onnx_ir::tblgen::getOperators(const RecordKeeper &records) {
  std::vector<Operator> operators;
  for (const Record *record : records.getAllDerivedDefinitions("OnnxOp"))
    operators.emplace_back(record);
  sort(operators, [](const Operator &lhs, const Operator &rhs) {
    return std::tie(lhs.domain, lhs.onnxName) <
           std::tie(rhs.domain, rhs.onnxName);
  });
  return operators;
}
