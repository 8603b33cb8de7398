//===- FunctionTable.cpp - The functions that calls need ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Export/FunctionTable.h"

#include "onnx-ir/Dialect/Ops/Core.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// The first version of the format with local functions.
static constexpr int64_t kFunctionsIrVersion = 8;

FunctionTable::FunctionTable(Operation *root, const TargetOpsets &opsets,
                             ModelBuilder &builder)
    : opsets(opsets), builder(builder) {
  root->walk([&](Operation *op) {
    if (isa<CallOp, CustomOp>(op))
      names.reserve(op->getAttrOfType<StringAttr>("op_type"));
  });
}

/// A second body gets a second name, and not an overload: ONNX Runtime runs one
/// overload in the place of all.
std::string FunctionTable::claimName(CallOp call) {
  StringRef domain = call.getDomain();
  StringRef name = call.getOpType();
  // At a later opset, the name may have become one of ONNX's operators.
  const OpSignature *rival = OpSignature::get(domain, name);
  bool isShadowed = domain.empty() && rival && opsets.getVersion(*rival);
  if (!isShadowed &&
      originals.insert({domain, name, call.getOverload().value_or("")}).second)
    return name.str();
  return names.claim("", name).str();
}

/// Tensors are moved by their addresses, to which borrowed data is tied.
static void moveNodes(proto::GraphProto &body, proto::FunctionProto &function) {
  while (!body.initializer().empty()) {
    proto::TensorProto *tensor =
        body.mutable_initializer()->UnsafeArenaReleaseLast();
    proto::NodeProto &node = *function.add_node();
    node.set_op_type("Constant");
    node.add_output(tensor->name());
    proto::AttributeProto &attribute = *node.add_attribute();
    attribute.set_name("value");
    attribute.set_type(proto::AttributeProto::TENSOR);
    attribute.unsafe_arena_set_allocated_t(tensor);
  }
  for (proto::NodeProto &node : *body.mutable_node())
    function.add_node()->Swap(&node);
}

/// The values' types are left out, since they are those of one call.
static void copyNotes(const proto::GraphProto &body,
                      proto::FunctionProto &function) {
  if (body.has_doc_string())
    function.set_doc_string(body.doc_string());
  *function.mutable_metadata_props() = body.metadata_props();
  for (const auto *values : {&body.value_info(), &body.output()}) {
    for (const proto::ValueInfoProto &value : *values) {
      if (!value.has_doc_string() && value.metadata_props().empty())
        continue;
      proto::ValueInfoProto &copy = *function.add_value_info() = value;
      copy.clear_type();
    }
  }
}

/// A message lacks the data that it borrows, so the attributes count too.
static std::string getKey(CallOp call, const proto::FunctionProto &function) {
  std::string key = function.SerializeAsString();
  llvm::raw_string_ostream os(key);
  call.getBody().walk([&](Operation *op) {
    if (!isa<YieldOp>(op))
      os << ' ' << op->getAttrDictionary().getAsOpaquePointer();
  });
  return key;
}

std::string FunctionTable::add(CallOp call, ArrayRef<StringRef> inputs,
                               proto::GraphProto &body,
                               ArrayRef<StringRef> domains) {
  proto::ModelProto &model = builder.getModel().getProto();
  proto::FunctionProto &function =
      *proto::FunctionProto::default_instance().New(model.GetArena());
  function.set_domain(call.getDomain().str());
  function.set_name(call.getOpType().str());
  if (std::optional<StringRef> overload = call.getOverload())
    function.set_overload(overload->str());
  for (StringRef input : inputs)
    function.add_input(input.str());
  for (const proto::ValueInfoProto &output : body.output())
    function.add_output(output.name());
  if (DictionaryAttr config = call.getConfigAttr())
    for (NamedAttribute entry : config)
      function.add_attribute(entry.getName().str());
  for (StringRef domain : domains) {
    proto::OperatorSetIdProto &entry = *function.add_opset_import();
    entry.set_domain(domain.str());
    entry.set_version(opsets.get(domain));
  }
  moveNodes(body, function);
  copyNotes(body, function);

  auto [entry, isNew] = written.try_emplace(getKey(call, function));
  if (isNew) {
    entry->second = claimName(call);
    function.set_name(entry->second);
    model.mutable_functions()->UnsafeArenaAddAllocated(&function);
    builder.requireIrVersion(kFunctionsIrVersion);
  }
  return entry->second;
}
