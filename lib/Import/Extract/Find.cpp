//===- Find.cpp - Finds a node by a name ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/UnknownName.h"
#include "Import/Extract/Steps.h"
#include "Import/Limits.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using proto::FunctionProto;
using proto::NodeProto;

namespace {
/// What a name may belong to, from the best match to the worst.
enum class Match : uint8_t { Node, Output, InnerNode, InnerValue, OpType };

/// Looks through subgraphs and calls for a name, as the model or a message has
/// it.
class Search {
public:
  Search(const proto::ModelProto &model, StringRef wanted) : wanted(wanted) {
    for (const FunctionProto &function : model.functions())
      functions[function.name()].push_back(&function);
    for (const NodeProto &node : model.graph().node()) {
      visit(node, wanted, /*depth=*/0);
      ++root;
    }
  }

  /// The best match, with the position of its node in the main graph.
  std::optional<std::pair<Match, int>> best;
  SmallVector<StringRef> known;

private:
  void offer(StringRef name, StringRef rest, Match match);
  void visit(const NodeProto &node, StringRef rest, int depth);
  void visitCall(const NodeProto &call, StringRef rest, int depth);

  StringRef wanted;
  int root = 0;
  DenseMap<StringRef, SmallVector<const FunctionProto *, 1>> functions;
  DenseSet<std::pair<const FunctionProto *, size_t>> visited;
};
} // namespace

void Search::offer(StringRef name, StringRef rest, Match match) {
  known.push_back(name);
  if (!name.empty() && (name == wanted || name == rest) &&
      (!best || match < best->first))
    best = {match, root};
}

/// `rest` is what the calls that lead here leave of a name like "call/inner".
void Search::visit(const NodeProto &node, StringRef rest, int depth) {
  offer(node.name(), rest, depth ? Match::InnerNode : Match::Node);
  for (StringRef output : node.output())
    offer(output, rest, depth ? Match::InnerValue : Match::Output);
  offer(node.op_type(), rest, Match::OpType);
  if (depth > kMaxNesting)
    return;
  for (const proto::AttributeProto &attribute : node.attribute()) {
    for (const proto::TensorProto &tensor : attribute.g().initializer())
      offer(tensor.name(), rest, Match::InnerValue);
    for (const NodeProto &inner : attribute.g().node())
      visit(inner, rest, depth + 1);
  }
  visitCall(node, rest, depth);
}

void Search::visitCall(const NodeProto &call, StringRef rest, int depth) {
  StringRef prefix = call.name();
  for (StringRef output : call.output())
    prefix = prefix.empty() ? output : prefix;
  if (!rest.consume_front(prefix) || !rest.consume_front("/"))
    rest = "";
  for (const FunctionProto *function : functions.lookup(call.op_type()))
    if (function->domain() == call.domain() &&
        visited.insert({function, rest.size()}).second)
      for (const NodeProto &inner : function->node())
        visit(inner, rest, depth + 1);
}

llvm::Expected<ExtractedPart> onnx_ir::findPart(const proto::ModelProto &model,
                                                StringRef name) {
  const proto::GraphProto &graph = model.graph();
  SmallVector<StringRef> sources;
  for (const proto::TensorProto &tensor : graph.initializer())
    sources.push_back(tensor.name());
  for (const proto::SparseTensorProto &sparse : graph.sparse_initializer())
    sources.push_back(sparse.values().name());
  for (const proto::ValueInfoProto &input : graph.input())
    sources.push_back(input.name());

  Search search(model, name);
  if (llvm::is_contained(sources, name) &&
      (!search.best || search.best->first > Match::Output))
    return ExtractedPart{std::nullopt, {name.str()}};
  if (!search.best) {
    llvm::append_range(search.known, sources);
    return llvm::createStringError(
        describeUnknownName("node or value", name, search.known));
  }
  ExtractedPart part{search.best->second, {}};
  for (const std::string &output : graph.node(*part.node).output())
    if (!output.empty() && !llvm::is_contained(part.values, output))
      part.values.push_back(output);
  return part;
}
