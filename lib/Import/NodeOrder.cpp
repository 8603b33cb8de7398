//===- NodeOrder.cpp - Sorting the nodes of a graph -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Import/NodeOrder.h"

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/DenseSet.h"

#include <vector>

using namespace mlir;
using namespace mlir::onnx_ir;
using proto::NodeProto;

/// Adds the names that `graph` reads but does not define.
static void addCaptures(const proto::GraphProto &graph,
                        SmallVectorImpl<StringRef> &captures) {
  DenseSet<StringRef> seen;
  SmallVector<StringRef> reads;
  for (const auto &input : graph.input())
    seen.insert(input.name());
  for (const auto &initializer : graph.initializer())
    seen.insert(initializer.name());
  for (const auto &initializer : graph.sparse_initializer())
    seen.insert(initializer.values().name());
  for (const NodeProto &node : graph.node()) {
    seen.insert(node.output().begin(), node.output().end());
    addReads(node, reads);
  }
  for (const auto &output : graph.output())
    reads.push_back(output.name());
  for (StringRef name : reads)
    if (seen.insert(name).second)
      captures.push_back(name);
}

void onnx_ir::addReads(const NodeProto &node,
                       SmallVectorImpl<StringRef> &reads) {
  reads.append(node.input().begin(), node.input().end());
  for (const proto::AttributeProto &attribute : node.attribute())
    if (attribute.has_g())
      addCaptures(attribute.g(), reads);
}

/// Sorts the nodes from position `first` on.
static llvm::Expected<std::vector<const NodeProto *>>
sortNodes(const google::protobuf::RepeatedPtrField<NodeProto> &nodes, int first,
          function_ref<bool(StringRef)> isDefined,
          function_ref<llvm::Error(StringRef)> onCycle) {
  DenseMap<StringRef, int> producers(nodes.size() - first);
  for (int index = first; index < nodes.size(); ++index)
    for (StringRef name : nodes[index].output())
      if (!name.empty())
        producers.try_emplace(name, index);

  // A search in depth, on stacks of its own since a graph may be of any depth.
  // The reads of a node on `path` lie in `reads`, from its `firstRead` on.
  enum class State : uint8_t { New, OnPath, Placed };
  struct Step {
    int node;
    size_t firstRead;
  };
  std::vector<State> states(nodes.size(), State::New);
  SmallVector<Step> path;
  SmallVector<StringRef> reads;
  auto enter = [&](int node) {
    if (states[node] != State::New)
      return;
    states[node] = State::OnPath;
    path.push_back({node, reads.size()});
    addReads(nodes[node], reads);
  };

  std::vector<const NodeProto *> order;
  for (int root = first; root < nodes.size(); ++root) {
    for (enter(root); !path.empty();) {
      if (reads.size() == path.back().firstRead) {
        int node = path.pop_back_val().node;
        states[node] = State::Placed;
        order.push_back(&nodes[node]);
        continue;
      }
      StringRef name = reads.pop_back_val();
      auto producer = producers.find(name);
      if (producer == producers.end() ||
          states[producer->second] == State::Placed || isDefined(name))
        continue;
      if (states[producer->second] == State::OnPath)
        if (llvm::Error error = onCycle(name))
          return error;
      enter(producer->second);
    }
  }
  return order;
}

llvm::Error onnx_ir::visitInOrder(
    const google::protobuf::RepeatedPtrField<NodeProto> &nodes,
    function_ref<bool(StringRef)> isDefined,
    function_ref<llvm::Error(StringRef)> onCycle,
    function_ref<llvm::Error(const NodeProto &)> visit) {
  // Nearly all graphs are in order, so only what follows an early read is
  // sorted.
  auto isReady = [&](const NodeProto &node) {
    SmallVector<StringRef, 8> reads;
    addReads(node, reads);
    return llvm::all_of(
        reads, [&](StringRef name) { return name.empty() || isDefined(name); });
  };
  int next = 0;
  for (; next < nodes.size() && isReady(nodes[next]); ++next)
    if (llvm::Error error = visit(nodes[next]))
      return error;
  if (next == nodes.size())
    return llvm::Error::success();

  auto rest = sortNodes(nodes, next, isDefined, onCycle);
  if (!rest)
    return rest.takeError();
  for (const NodeProto *node : *rest)
    if (llvm::Error error = visit(*node))
      return error;
  return llvm::Error::success();
}
