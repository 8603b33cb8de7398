//===- Operators.cpp - What the nodes of a model refer to -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Import/Operators.h"

#include "Import/Errors.h"
#include "Import/Limits.h"

#include "llvm/ADT/StringSwitch.h"

#include <set>

using namespace mlir;
using namespace mlir::onnx_ir;
using llvm::Expected;
using proto::FunctionProto;
using proto::NodeProto;

/// The newest opset of each of ONNX's own domains, and 0 for any other domain.
static int64_t getNewestOpset(StringRef domain) {
  return llvm::StringSwitch<int64_t>(domain)
      .Case("", 29)
      .Case("ai.onnx.ml", 5)
      .Case("ai.onnx.preview", 1)
      .Case("ai.onnx.preview.training", 1)
      .Case("ai.onnx.training", 1)
      .Default(0);
}

static StringRef normalizeDomain(StringRef domain) {
  return domain == "ai.onnx" ? "" : domain;
}

std::string mlir::onnx_ir::describeDomain(StringRef domain) {
  return domain.empty() ? "the default domain" : "domain " + quoteName(domain);
}

/// A domain that is imported twice has the last version, as in ONNX Runtime.
template <typename Importer>
static Opsets readOpsets(const Importer &importer, Recovery &recovery) {
  Opsets opsets;
  for (const proto::OperatorSetIdProto &opset : importer.opset_import()) {
    StringRef domain = normalizeDomain(opset.domain());
    int64_t &version =
        opsets.try_emplace(domain, opset.version()).first->second;
    if (version > opset.version())
      recovery.warn(describeDomain(domain) + " is imported at opset " +
                        Twine(version) + " and then at " +
                        Twine(opset.version()),
                    "; as in ONNX Runtime, the last counts");
    version = opset.version();
  }
  return opsets;
}

/// What ONNX Runtime takes for a domain of its own that a model does not
/// import.
static std::optional<int64_t> guessOpset(StringRef domain) {
  if (domain == "com.microsoft" || domain == "com.microsoft.nchwc")
    return 1;
  if (int64_t newest = getNewestOpset(domain))
    return newest;
  return std::nullopt;
}

std::optional<int64_t>
OperatorTable::findOpset(StringRef domain,
                         const FunctionProto *function) const {
  const Opsets &own =
      function ? functionOpsets.find(function)->second : modelOpsets;
  for (const Opsets *opsets : {&own, &modelOpsets})
    if (const auto *found = opsets->find(domain); found != opsets->end())
      return found->second;
  return std::nullopt;
}

static bool hasFieldFor(const OpSignature &signature,
                        const proto::AttributeProto &attribute) {
  const Field *field = signature.findStored(attribute.name());
  if (!field)
    return StringRef(attribute.name()).starts_with("_");
  if (field->kind == AttrKind::Mode && attribute.has_s())
    return llvm::is_contained(field->cases, attribute.s());
  return !field->isParameter();
}

template <typename Names>
static bool hasFieldsFor(ArrayRef<Field> fields, const Names &names) {
  if (!fields.empty() && fields.back().isVariadic())
    return true;
  return llvm::all_of(
      llvm::drop_begin(names, std::min<size_t>(fields.size(), names.size())),
      [](StringRef name) { return name.empty(); });
}

/// ONNX Runtime's operators grow without a new version. A node that says more
/// than the record can hold is carried through as a custom op.
static bool outgrowsRecord(const NodeProto &node, const OpSignature &signature,
                           int64_t opset) {
  if (!signature.opName.starts_with("onnx_ir.ort."))
    return false;
  if (!signature.domain.empty() &&
      !llvm::is_contained(signature.versions, opset))
    return true;
  return !hasFieldsFor(signature.inputs, node.input()) ||
         !hasFieldsFor(signature.outputs, node.output()) ||
         llvm::any_of(node.attribute(), [&](const auto &attribute) {
           return !hasFieldFor(signature, attribute);
         });
}

/// `op` is the last operator of the node's type, which spares most searches.
static Expected<Operator> resolveInDialect(StringRef domain,
                                           const NodeProto &node,
                                           std::optional<int64_t> opset,
                                           Operator &op) {
  StringRef opType = node.op_type();
  if (!opset)
    return makeError("the model imports no opset of {0}",
                     describeDomain(domain));
  int64_t newest = getNewestOpset(domain);
  if (newest && (*opset < 1 || *opset > newest))
    return makeError("opset {0} of {1} is not among the known ones, 1 to {2}",
                     *opset, describeDomain(domain), newest);

  if (op.opset == 0 || op.opset != *opset || op.domain != domain)
    op = {domain, *opset, nullptr, OpSignature::get(domain, opType),
          findUpgrade(domain, opType, *opset)};
  if (op.upgrade)
    return op;
  if (op.signature && outgrowsRecord(node, *op.signature, *opset))
    return Operator{domain, *opset};
  if (!op.signature && newest)
    return makeError("{0} is not in {1}", quoteName(opType),
                     describeDomain(domain));
  if (op.signature && *opset < op.signature->versions.front())
    return makeError("{0} needs opset {1}, but the model has {2}",
                     quoteName(opType), op.signature->versions.front(), *opset);
  return op;
}

static llvm::Error makeRecursionError(const FunctionProto &function) {
  return makeError("local function {0} is recursive, so it cannot be inlined",
                   quoteName(function.name()));
}

Expected<Operator> OperatorTable::resolve(const NodeProto &node,
                                          const FunctionProto *function) const {
  StringRef domain = normalizeDomain(node.domain());
  std::optional<int64_t> opset = findOpset(domain, function);
  bool isImported = opset.has_value();
  if (!isImported && !modelOpsets.empty())
    opset = guessOpset(domain);
  Expected<Operator> op =
      resolveInDialect(domain, node, opset, lastFound[node.op_type()]);
  if (op)
    op->isImported = isImported;
  const FunctionProto *callee =
      functions.lookup({domain, node.op_type(), node.overload()});
  // A model cannot redefine one of ONNX's own operators.
  if (!callee || (op && getNewestOpset(domain) && isImported && op->signature &&
                  op->opset >= op->signature->versions.front()))
    return op;
  llvm::consumeError(op.takeError());
  if (recursive.contains(callee))
    return makeRecursionError(*callee);
  return Operator{domain, 0, callee};
}

uint64_t mlir::onnx_ir::getInlinedSize(const NodeProto &node) {
  uint64_t size = 1;
  auto add = [&](StringRef name) {
    size += 1 + name.size() / kMaxInlinedNameSize;
  };
  llvm::for_each(node.input(), add);
  llvm::for_each(node.output(), add);
  for (const proto::AttributeProto &attribute : node.attribute())
    add(attribute.name());
  return size;
}

llvm::Error mlir::onnx_ir::makeInlinedSizeError() {
  return makeError("inlining the local functions would pass the limit of {0} "
                   "nodes, inputs, outputs and attributes",
                   kMaxInlinedSize);
}

llvm::Error mlir::onnx_ir::makeNestingError() {
  return makeError("subgraphs and calls of local functions are nested more "
                   "than {0} deep",
                   kMaxNesting);
}

namespace {
/// Visits each node that the main graph reaches once, so that a refusal comes
/// before any inlining and can list all of its causes.
class Survey {
public:
  Survey(const OperatorTable &table, Recovery &recovery)
      : table(table), recovery(recovery) {}

  llvm::Error run(const proto::GraphProto &graph);

  std::set<std::string> unsupported;
  DenseSet<const FunctionProto *> recursive;

private:
  llvm::Error visit(const NodeList &nodes, const FunctionProto *function,
                    int depth);
  llvm::Error visitCall(const FunctionProto &callee, int depth);

  const OperatorTable &table;
  Recovery &recovery;
  /// What a call adds. It is unset while the function is being visited.
  DenseMap<const FunctionProto *, std::optional<uint64_t>> callSizes;
  uint64_t inlinedSize = 0;
};
} // namespace

llvm::Error Survey::visitCall(const FunctionProto &callee, int depth) {
  auto [known, isNew] = callSizes.try_emplace(&callee);
  if (isNew) {
    uint64_t before = inlinedSize;
    if (llvm::Error error = visit(callee.node(), &callee, depth))
      return error;
    callSizes[&callee] = inlinedSize - before;
  } else if (std::optional<uint64_t> size = known->second) {
    inlinedSize += *size;
  } else {
    recursive.insert(&callee);
    return recovery.tolerate(makeRecursionError(callee));
  }
  if (inlinedSize > kMaxInlinedSize)
    return makeInlinedSizeError();
  return llvm::Error::success();
}

llvm::Error Survey::visit(const NodeList &nodes, const FunctionProto *function,
                          int depth) {
  if (depth > kMaxNesting && !nodes.empty())
    return makeNestingError();
  for (const NodeProto &node : nodes) {
    if (function)
      inlinedSize += getInlinedSize(node);
    for (const proto::AttributeProto &attribute : node.attribute())
      if (llvm::Error error = visit(attribute.g().node(), function, depth + 1))
        return error;

    Expected<Operator> op = table.resolve(node, function);
    if (!op)
      unsupported.insert(toString(op.takeError()));
    else if (op->function)
      if (llvm::Error error = visitCall(*op->function, depth + 1))
        return error;
  }
  return llvm::Error::success();
}

llvm::Error Survey::run(const proto::GraphProto &graph) {
  if (llvm::Error error = visit(graph.node(), nullptr, /*depth=*/0))
    return error;
  if (unsupported.empty())
    return llvm::Error::success();
  return recovery.tolerate(
      makeError("unsupported operators: {0}", llvm::join(unsupported, "; ")));
}

llvm::Error OperatorTable::initialize(const proto::ModelProto &model,
                                      Recovery &recovery) {
  modelOpsets = readOpsets(model, recovery);
  // Opsets came with version 3 of the format.
  if (modelOpsets.empty() && model.has_ir_version() && model.ir_version() < 3)
    modelOpsets[""] = 1;

  for (const FunctionProto &function : model.functions()) {
    functionOpsets[&function] = readOpsets(function, recovery);
    StringRef domain = normalizeDomain(function.domain());
    if (!functions
             .try_emplace({domain, function.name(), function.overload()},
                          &function)
             .second)
      if (llvm::Error error = recovery.tolerate(
              makeError("local function {0} of {1} is defined twice",
                        quoteName(function.name()), describeDomain(domain))))
        return error;
  }
  Survey survey(*this, recovery);
  llvm::Error error = survey.run(model.graph());
  recursive = std::move(survey.recursive);
  reported.insert_range(survey.unsupported);
  for (const FunctionProto *function : recursive)
    reported.insert(toString(makeRecursionError(*function)));
  return error;
}
