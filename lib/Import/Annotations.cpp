//===- Annotations.cpp - Notes on the parts of a graph --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Annotations.h"

#include "Import/GraphImporter.h"
#include "onnx-ir/Dialect/Ops/Core.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// All copies of a function share the notes on `part`, which may be long.
Attribute GraphImporter::getSharedNotes(const void *part,
                                        function_ref<Metadata()> read) {
  auto make = [&] {
    Metadata notes = read();
    return notes.entries.empty() ? Attribute() : notes.get();
  };
  if (callDepth == 0)
    return make();
  auto [entry, isNew] = sharedNotes.try_emplace(part);
  if (isNew)
    entry->second = make();
  return entry->second;
}

void GraphImporter::annotateNode(const proto::NodeProto &proto,
                                 const Node &node) {
  Attribute notes =
      getSharedNotes(&proto, [&] { return getNodeNotes(proto, builder); });
  StringRef output = node.getFirstOutputName();
  if (node.name.empty())
    annotations->add(annotation::kUnnamedNodes, output, notes);
  else
    annotations->add(annotation::kNodes, node.name, notes);

  // Export writes most constants as initializers.
  if (proto.op_type() != "Constant" || proto.attribute_size() != 1)
    return;
  const proto::TensorProto &tensor = proto.attribute(0).t();
  annotations->add(annotation::kInitializers, output, notes);
  annotations->add(
      annotation::kInitializers, output,
      getSharedNotes(&tensor, [&] { return getNotes(tensor, builder); }));
}

void GraphImporter::annotateValues(const ValueList &values,
                                   const Scope &scope) {
  for (const proto::ValueInfoProto &value : values)
    if (Attribute notes = getSharedNotes(
            &value, [&] { return getValueNotes(value, builder); }))
      annotations->add(annotation::kValues, qualifyValue(scope, value.name()),
                       notes);
}

/// No node reads the parameters, so the passes will remove the constants.
Attribute
GraphImporter::importQuantization(const proto::TensorAnnotation &annotation,
                                  const Scope &scope) {
  SmallVector<Attribute> parameters;
  for (const auto &pair : annotation.quant_parameter_tensor_names()) {
    SmallVector<Attribute> parameter = {
        builder.getStringAttr(pair.key()),
        builder.getStringAttr(qualifyValue(scope, pair.value()))};
    if (Value value = scope.lookup(pair.value()).value_or(Value()))
      if (auto constant = value.getDefiningOp<ConstantOp>())
        parameter.push_back(constant.getValue());
    parameters.push_back(builder.getArrayAttr(parameter));
  }
  return builder.getArrayAttr(parameters);
}

/// The names of an output's axes, but for those that inference will restate.
static Attribute getAxisNames(const proto::ValueInfoProto &output,
                              const TypeImporter &types, Builder builder) {
  SmallVector<StringRef> names;
  bool hasName = false;
  for (const auto &dim : output.type().tensor_type().shape().dim()) {
    StringRef name = dim.dim_param();
    bool isOwn = !name.empty() && !isPlaceholder(name) &&
                 !types.isInputSymbol(name) &&
                 name.find_first_of("+-*/(") == StringRef::npos &&
                 !llvm::all_of(name, llvm::isDigit);
    names.push_back(isOwn ? name : "");
    hasName |= isOwn;
  }
  return hasName ? builder.getStrArrayAttr(names) : Attribute();
}

void GraphImporter::annotateGraph(const Scope &scope, Operation *yield) {
  const proto::GraphProto &graph = *scope.graph;
  annotateValues(graph.value_info(), scope);
  auto annotateInitializer = [&](const proto::TensorProto &tensor) {
    if (Attribute notes =
            getSharedNotes(&tensor, [&] { return getNotes(tensor, builder); }))
      annotations->add(annotation::kInitializers, qualify(scope, tensor.name()),
                       notes);
  };
  llvm::for_each(graph.initializer(), annotateInitializer);
  for (const proto::SparseTensorProto &sparse : graph.sparse_initializer())
    annotateInitializer(sparse.values());
  for (const proto::TensorAnnotation &entry : graph.quantization_annotation())
    annotations->add(annotation::kQuantization,
                     qualify(scope, entry.tensor_name()),
                     importQuantization(entry, scope));

  // The module and the function hold the notes on the main graph and its ports.
  if (!scope.parent) {
    for (const proto::ValueInfoProto &output : graph.output())
      annotations->add(annotation::kAxisNames, output.name(),
                       getAxisNames(output, types, builder));
    return annotations->attachTo(yield, Metadata(builder));
  }
  annotateValues(graph.input(), scope);
  annotateValues(graph.output(), scope);
  annotations->attachTo(yield, getNotes(graph, builder));
}
