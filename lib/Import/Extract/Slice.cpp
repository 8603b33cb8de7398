//===- Slice.cpp - Keeps what feeds a node --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Import/Extract/Steps.h"
#include "Import/NodeOrder.h"

#include "llvm/ADT/StringSet.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using proto::FunctionProto;
using proto::GraphProto;
using proto::NodeProto;
using proto::ValueInfoProto;

/// Gives the names that the remaining nodes read or define. All nodes that
/// define such a name stay, so that a duplicate remains one.
static llvm::StringSet<> keepNodes(GraphProto &graph, const ExtractedPart &part,
                                   const TensorTypes &cuts) {
  DenseMap<StringRef, SmallVector<const NodeProto *, 1>> producers;
  for (const NodeProto &node : graph.node())
    for (StringRef output : node.output())
      producers[output].push_back(&node);

  DenseSet<const NodeProto *> kept;
  SmallVector<StringRef> pending(part.values.begin(), part.values.end());
  auto keep = [&](const NodeProto *node) {
    if (!kept.insert(node).second)
      return;
    addReads(*node, pending);
    pending.append(node->output().begin(), node->output().end());
  };
  if (part.node)
    keep(&graph.node(*part.node));
  llvm::StringSet<> names;
  SmallVector<StringRef> cutNames;
  while (!pending.empty()) {
    StringRef name = pending.pop_back_val();
    if (name.empty() || !names.insert(name).second)
      continue;
    if (cuts.contains(name) && !llvm::is_contained(part.values, name))
      cutNames.push_back(name);
    else
      llvm::for_each(producers.lookup(name), keep);
  }

  // A node that stays for one of its outputs defines the others too.
  for (StringRef name : llvm::reverse(cutNames)) {
    if (llvm::any_of(producers.lookup(name), [&](const NodeProto *node) {
          return kept.contains(node);
        }))
      continue;
    ValueInfoProto &input = *graph.add_input();
    input.set_name(name.str());
    *input.mutable_type() = cuts.at(name);
  }
  eraseMessages(*graph.mutable_node(),
                [&](const NodeProto &node) { return !kept.contains(&node); });
  return names;
}

/// Makes the part's values the outputs, and keeps what is declared of others.
static void declareValues(GraphProto &graph, const ExtractedPart &part,
                          llvm::StringSet<> undeclared) {
  auto declared = graph.output();
  declared.MergeFrom(graph.value_info());
  graph.clear_output();
  graph.clear_value_info();
  for (const ValueInfoProto &input : graph.input())
    undeclared.erase(input.name());
  llvm::StringMap<ValueInfoProto *> outputs;
  for (const std::string &name : part.values)
    (outputs[name] = graph.add_output())->set_name(name);
  for (const ValueInfoProto &info : declared)
    if (info.has_type() && undeclared.erase(info.name()))
      *(outputs.contains(info.name()) ? outputs[info.name()]
                                      : graph.add_value_info()) = info;
}

template <typename Body>
static void addOpTypes(const Body &body, SmallVectorImpl<StringRef> &opTypes) {
  for (const NodeProto &node : body.node()) {
    opTypes.push_back(node.op_type());
    for (const proto::AttributeProto &attribute : node.attribute())
      addOpTypes(attribute.g(), opTypes);
  }
}

static void keepCalledFunctions(proto::ModelProto &model) {
  DenseMap<StringRef, SmallVector<const FunctionProto *, 1>> uncalled;
  for (const FunctionProto &function : model.functions())
    uncalled[function.name()].push_back(&function);
  DenseSet<const FunctionProto *> called;
  SmallVector<StringRef> pending;
  addOpTypes(model.graph(), pending);
  while (!pending.empty()) {
    for (const FunctionProto *function :
         std::exchange(uncalled[pending.pop_back_val()], {})) {
      called.insert(function);
      addOpTypes(*function, pending);
      for (const proto::AttributeProto &fallback : function->attribute_proto())
        addOpTypes(fallback.g(), pending);
    }
  }
  eraseMessages(*model.mutable_functions(), [&](const FunctionProto &function) {
    return !called.contains(&function);
  });
}

void onnx_ir::keepOnly(proto::ModelProto &model, const ExtractedPart &part,
                       const TensorTypes &cuts) {
  GraphProto &graph = *model.mutable_graph();
  llvm::StringSet<> names = keepNodes(graph, part, cuts);
  auto isUnused = [&](const auto &value) {
    return !names.contains(value.name());
  };
  eraseMessages(*graph.mutable_input(), isUnused);
  eraseMessages(*graph.mutable_initializer(), isUnused);
  eraseMessages(*graph.mutable_sparse_initializer(),
                [&](const auto &sparse) { return isUnused(sparse.values()); });
  declareValues(graph, part, names);
  keepCalledFunctions(model);
}
