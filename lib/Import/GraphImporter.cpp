//===- GraphImporter.cpp - From ONNX's graphs to blocks -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Import/GraphImporter.h"

#include "Dialect/Records.h"
#include "Import/Attributes.h"
#include "Import/Errors.h"
#include "Import/Limits.h"
#include "Import/NodeOrder.h"
#include "onnx-ir/Dialect/Ops/Core.h"

#include "llvm/ADT/SmallSet.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using llvm::Error;
using llvm::Expected;
using proto::AttributeProto;
using proto::GraphProto;
using proto::NodeProto;
using Sizes = TypeImporter::Sizes;

//===----------------------------------------------------------------------===//
// Names
//===----------------------------------------------------------------------===//

Value GraphImporter::buildMissing(const Scope &scope, StringRef name) {
  Location loc = getNodeLoc(builder.getContext(), "", qualify(scope, name));
  return buildStandIn(builder, loc, "Missing", {}, 1)->getResult(0);
}

Error GraphImporter::tolerateMissing(Scope &scope, StringRef name,
                                     Error error) {
  if (Error fatal = recovery.tolerate(std::move(error)))
    return fatal;
  scope.standIns[name] = buildMissing(scope, name);
  return Error::success();
}

Expected<Value> GraphImporter::lookupOutput(Scope &scope, StringRef name) {
  if (Value value = scope.lookup(name).value_or(Value()))
    return value;
  if (Error error = tolerateMissing(
          scope, name,
          makeError("nothing defines the output {0}", quoteName(name))))
    return error;
  return scope.standIns[name];
}

StringRef GraphImporter::qualify(const Scope &scope, StringRef name) {
  if (!scope.call || name.empty())
    return name;
  SmallString<kMaxInlinedNameSize> joined(
      {scope.call->prefix.take_back(kMaxInlinedNameSize), "/",
       name.take_back(kMaxInlinedNameSize)});
  return inlinedNames.save(joined.str().take_back(kMaxInlinedNameSize));
}

StringRef GraphImporter::qualifyValue(const Scope &scope, StringRef name) {
  StringRef given = scope.outputNames.lookup(name);
  return given.empty() ? qualify(scope, name) : given;
}

/// What `describeNode` says of the op.
static std::string describe(StringRef opType, const Node &node) {
  std::string text = quoteName(opType);
  text = text.substr(1, text.size() - 2);
  if (!node.name.empty())
    return text + " " + quoteName(node.name);
  StringRef output = node.getFirstOutputName();
  return output.empty() ? text : text + " that makes " + quoteName(output);
}

//===----------------------------------------------------------------------===//
// Graphs
//===----------------------------------------------------------------------===//

Expected<GraphImporter::Initializers>
GraphImporter::importInitializers(const GraphProto &graph) {
  Initializers initializers;
  auto add = [&](StringRef name, const auto &tensor) -> Error {
    Attribute &value = imported[&tensor];
    if (!value)
      if (Error error = tensors.import(tensor, name).moveInto(value))
        if (Error fatal = recovery.tolerate(
                addSubject("initializer " + quoteName(name), std::move(error))))
          return fatal;
    if (!initializers.insert_or_assign(name, cast_if_present<TypedAttr>(value))
             .second)
      recovery.warn("an initializer is defined twice",
                    "; as in ONNX Runtime, the last " + quoteName(name) +
                        " counts");
    return Error::success();
  };
  for (const proto::TensorProto &tensor : graph.initializer())
    if (Error error = add(tensor.name(), tensor))
      return error;
  for (const proto::SparseTensorProto &sparse : graph.sparse_initializer())
    if (Error error = add(sparse.values().name(), sparse))
      return error;
  return initializers;
}

Error GraphImporter::addArgument(Scope &scope, Block &block, StringRef name,
                                 Type type) {
  auto loc = NameLoc::get(builder.getStringAttr(qualify(scope, name)));
  return recovery.tolerate(scope.define(name, block.addArgument(type, loc)));
}

Error GraphImporter::importBody(Scope &scope, const Initializers &initializers,
                                Block &block) {
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToEnd(&block);
  AnnotationTables tables;
  llvm::SaveAndRestore annotating(annotations, &tables);
  for (auto [name, value] : initializers) {
    if (scope.values.contains(name))
      continue;
    Location loc = getNodeLoc(builder.getContext(), "", qualify(scope, name));
    scope.values[name] = value ? Value(ConstantOp::create(builder, loc, value))
                               : buildMissing(scope, name);
  }
  if (Error error = importNodes(scope.graph->node(), scope))
    return error;

  SmallVector<Value> outputs;
  for (const proto::ValueInfoProto &output : scope.graph->output())
    if (Error error =
            lookupOutput(scope, output.name()).moveInto(outputs.emplace_back()))
      return error;
  annotateGraph(scope,
                YieldOp::create(builder, builder.getUnknownLoc(), outputs));
  return Error::success();
}

Expected<std::unique_ptr<Region>>
GraphImporter::importSubgraph(BoundAttribute attribute, size_t numShaped) {
  const GraphProto &graph = attribute.value->g();
  if (Error error = addInlinedSize(
          graph.input_size() + graph.output_size() + graph.initializer_size() +
          graph.sparse_initializer_size() + graph.value_info_size() +
          graph.quantization_annotation_size()))
    return error;
  Expected<Initializers> initializers = importInitializers(graph);
  if (!initializers)
    return initializers.takeError();

  Scope scope;
  scope.parent = attribute.scope;
  scope.call = attribute.scope->call;
  scope.graph = &graph;
  auto region = std::make_unique<Region>();
  Block &block = region->emplaceBlock();
  for (const proto::ValueInfoProto &input : graph.input()) {
    if (!allowsDefaults() && initializers->contains(input.name()))
      continue;
    Type type = types.importHint(
        input.type(),
        block.getNumArguments() < numShaped ? Sizes::Declared : Sizes::Ignored);
    if (Error error = addArgument(scope, block, input.name(), type))
      return error;
  }
  if (Error error = importBody(scope, *initializers, block))
    return error;
  return region;
}

//===----------------------------------------------------------------------===//
// Nodes
//===----------------------------------------------------------------------===//

Error GraphImporter::importNodes(const NodeList &nodes, Scope &scope) {
  llvm::SaveAndRestore nested(depth, depth + 1);
  if (depth > kMaxNesting + 1)
    return makeNestingError();
  scope.values.reserve(scope.values.size() + nodes.size());
  return visitInOrder(
      nodes, [&](StringRef name) { return scope.lookup(name).has_value(); },
      [&](StringRef name) {
        return tolerateMissing(
            scope, name,
            makeError("the nodes form a cycle: {0} depends on itself",
                      quoteName(name)));
      },
      [&, next = nodes.begin()](const NodeProto &node) mutable {
        if (&node != &*next++)
          recovery.warn("the nodes are not in the order of their dependencies");
        return importNode(node, scope);
      });
}

Error GraphImporter::lookupInputs(const NodeProto &proto, Scope &scope,
                                  Node &node) {
  for (StringRef name : proto.input()) {
    std::optional<Value> value = name.empty() ? Value() : scope.lookup(name);
    if (!value)
      if (Error error = tolerateMissing(
              scope, name,
              makeError("nothing defines its input {0}", quoteName(name))))
        return error;
    node.inputs.push_back(value ? *value : scope.standIns[name]);
  }
  while (!node.inputs.empty() && !node.inputs.back())
    node.inputs.pop_back();
  return Error::success();
}

static Error checkOutputCount(const Node &node) {
  for (size_t index = node.outputs.size(); index < node.outputNames.size();
       ++index)
    if (node.hasOutput(index))
      return makeError("it has {0} outputs, but there can be only {1}",
                       node.outputNames.size(), node.outputs.size());
  return Error::success();
}

/// ONNX Runtime makes initializers of Constant nodes, and so keeps the last of
/// one name for all of its readers. Gives whether `value` is such a constant.
static bool redefineConstant(Scope &scope, StringRef name, Value value) {
  auto constant = value.getDefiningOp<ConstantOp>();
  Value earlier = constant && scope.graph ? scope.values.lookup(name) : Value();
  auto first = earlier ? earlier.getDefiningOp<ConstantOp>() : ConstantOp();
  if (!first)
    return false;
  first.setValueAttr(constant.getValue());
  earlier.setType(value.getType());
  constant.erase();
  return true;
}

static Error defineOutputs(const NodeProto &proto, const Node &node,
                           Scope &scope, Recovery &recovery) {
  for (auto [name, given, value] :
       llvm::zip(proto.output(), node.outputNames, node.outputs)) {
    if (name.empty())
      continue;
    if (node.signature && node.signature->onnxName == "Constant" &&
        redefineConstant(scope, name, value)) {
      recovery.warn("a constant is defined twice",
                    "; as in ONNX Runtime, the last " + quoteName(name) +
                        " counts");
      continue;
    }
    if (getValueName(value) != given)
      setValueName(value, given);
    if (Error error = recovery.tolerate(scope.define(name, value)))
      return error;
  }
  return Error::success();
}

void GraphImporter::abandon(StringRef opType, Node &node, Operation *previous) {
  node.graphs.clear();
  Block &block = *builder.getInsertionBlock();
  while (!block.empty() && &block.back() != previous)
    block.back().erase();
  Operation *standIn =
      buildStandIn(builder, node.getLoc(node.outputNames), opType,
                   node.getGivenInputs(), node.outputNames.size());
  node.outputs.assign(standIn->result_begin(), standIn->result_end());
}

Error GraphImporter::buildNode(const NodeProto &proto, const Operator *op,
                               Node &node, Scope &scope) {
  if (Error error = lookupInputs(proto, scope, node))
    return error;
  SmallVector<Value> inputs = node.inputs;
  Block &block = *builder.getInsertionBlock();
  Operation *previous = block.empty() ? nullptr : &block.back();
  Error error = op ? importOp(proto, *op, node, scope) : Error::success();
  if (!error && op)
    error = checkOutputCount(node);
  if (!error && op && (!op->function || keptFunctions.contains(op->function)))
    annotateNode(proto, node);
  if (!error && !node.warning.empty())
    recovery.warn(node.warning);
  if (error || !op) {
    // Every later node would fail the same way.
    if (inlinedSize > kMaxInlinedSize)
      return error;
    if (Error fatal = recovery.tolerate(std::move(error)))
      return fatal;
    node.inputs = inputs;
    abandon(proto.op_type(), node, previous);
  }
  return defineOutputs(proto, node, scope, recovery);
}

Error GraphImporter::importNode(const NodeProto &proto, Scope &scope) {
  std::optional<Operator> op;
  if (Error error =
          operators.resolve(proto, scope.call ? scope.call->function : nullptr)
              .moveInto(op))
    if (std::string cause = toString(std::move(error));
        !operators.hasReported(cause))
      if (Error fatal = recovery.tolerate(llvm::createStringError(cause)))
        return fatal;
  if (callDepth > 0)
    if (Error error = addInlinedSize(getInlinedSize(proto)))
      return error;

  Node node(builder, qualify(scope, proto.name()), op ? op->signature : nullptr,
            op ? op->opset : 0);
  for (StringRef name : proto.output())
    node.outputNames.push_back(qualifyValue(scope, name));
  auto describeThis = [&] { return describe(proto.op_type(), node); };
  Recovery::Subject subject(recovery, &proto, describeThis);
  if (Error error = buildNode(proto, op ? &*op : nullptr, node, scope))
    return addSubject(describeThis(), std::move(error));
  return Error::success();
}

Error GraphImporter::importOp(const NodeProto &proto, const Operator &op,
                              Node &node, Scope &scope) {
  Expected<Attributes> attributes = bindAttributes(proto, scope);
  if (!attributes)
    return attributes.takeError();
  if (keptFunctions.contains(op.function))
    return keepCall(op, *attributes, node);
  if (op.function)
    return inlineCall(*op.function, *attributes, node);

  bool isCustom = !op.signature && !op.upgrade;
  int64_t opset = op.opset;
  // Without a record of a guess, export chooses the lowest opset that will do.
  if (op.isImported)
    opset = opsets.try_emplace(op.domain, op.opset).first->second;
  else
    recovery.warn("the model imports no opset of " + describeDomain(op.domain),
                  "; as in ONNX Runtime, the newest is taken");
  if (isCustom && opset != op.opset)
    return makeError("its function imports opset {0} of domain {1}, but the "
                     "rest of the model imports {2}",
                     op.opset, quoteName(op.domain), opset);
  if (Error error = importAttributes(*attributes, isCustom, node))
    return error;
  if (isCustom) {
    buildCustomOp(proto, op.domain, node, scope);
    return Error::success();
  }
  if (op.upgrade)
    return op.upgrade->build(node);
  if (Error error = node.requireNoNewerValues())
    return error;
  return node.build();
}

/// Follows references to the attributes of the enclosing function. One that the
/// call does not set is left out.
Expected<GraphImporter::Attributes>
GraphImporter::bindAttributes(const NodeProto &proto, const Scope &scope) {
  Attributes attributes;
  llvm::SmallSet<StringRef, 8> names;
  for (const AttributeProto &attribute : proto.attribute()) {
    StringRef name = attribute.name();
    StringRef reference = attribute.ref_attr_name();
    if (name.empty())
      return makeError("an attribute has no name");
    if (!names.insert(name).second)
      return makeError("attribute {0} is given twice", quoteName(name));
    if (!reference.empty() && !scope.call)
      return makeError("attribute {0} refers to {1}, outside of any function",
                       quoteName(name), quoteName(reference));
    BoundAttribute bound = reference.empty()
                               ? BoundAttribute{&attribute, &scope}
                               : scope.call->attributes.lookup(reference);
    if (bound.value)
      attributes.emplace_back(name, bound);
  }
  return attributes;
}

Error GraphImporter::importAttributes(const Attributes &attributes,
                                      bool isCustom, Node &node) {
  // A loop's carried values often outgrow the shapes that its body declares.
  // But the body decides the ranks of the trip's number and the condition.
  bool isLoop = node.signature && node.signature->onnxName == "Loop";
  size_t numShaped = isCustom ? SIZE_MAX : isLoop ? 2 : 0;
  for (auto [name, bound] : attributes) {
    if (getAttributeType(*bound.value) == AttributeProto::GRAPH) {
      auto describeGraph = [graph = name] { return "in " + quoteName(graph); };
      Recovery::Subject subject(recovery, bound.value, describeGraph);
      auto region = importSubgraph(bound, numShaped);
      if (!region)
        return addSubject(describeGraph(), region.takeError());
      node.graphs.emplace_back(name, std::move(*region));
      continue;
    }

    Attribute value = imported.lookup(bound.value);
    if (!value)
      if (Error error = importAttribute(*bound.value, node.getFirstOutputName(),
                                        builder, types, tensors)
                            .moveInto(value))
        return addSubject("attribute " + quoteName(name), std::move(error));
    if (callDepth > 0)
      imported[bound.value] = value;
    node.attributes.append(name, value);
  }
  return Error::success();
}

//===----------------------------------------------------------------------===//
// Custom ops
//===----------------------------------------------------------------------===//

static const proto::TypeProto &getDeclaredType(Scope &scope, StringRef name) {
  if (scope.graph && scope.declaredTypes.empty())
    for (const auto *list :
         {&scope.graph->value_info(), &scope.graph->output()})
      for (const proto::ValueInfoProto &info : *list)
        if (info.has_type() || !scope.declaredTypes.contains(info.name()))
          scope.declaredTypes[info.name()] = &info.type();
  return *scope.declaredTypes.lookup_or(name,
                                        &proto::TypeProto::default_instance());
}

void GraphImporter::buildCustomOp(const NodeProto &proto, StringRef domain,
                                  Node &node, Scope &scope) {
  SmallVector<Type> resultTypes;
  SmallVector<StringRef> resultNames;
  SmallVector<int64_t> omittedOutputs;
  for (auto [index, name] : llvm::enumerate(proto.output())) {
    if (name.empty()) {
      omittedOutputs.push_back(static_cast<int64_t>(index));
      continue;
    }
    resultNames.push_back(node.outputNames[index]);
    resultTypes.push_back(dropShapes(
        types.importHint(getDeclaredType(scope, name), Sizes::Ignored)));
  }

  auto graphNames = llvm::to_vector(llvm::make_first_range(node.graphs));
  auto op = CustomOp::create(
      builder, node.getLoc(resultNames), resultTypes, node.getGivenInputs(),
      domain, proto.op_type(),
      proto.overload().empty() ? nullptr
                               : builder.getStringAttr(proto.overload()),
      node.attributes.empty() ? nullptr
                              : builder.getDictionaryAttr(node.attributes),
      node.getOmittedInputs(),
      omittedOutputs.empty() ? nullptr
                             : builder.getDenseI64ArrayAttr(omittedOutputs),
      graphNames.empty() ? nullptr : builder.getStrArrayAttr(graphNames),
      node.graphs.size());
  for (auto [region, graph] : llvm::zip_equal(op.getGraphs(), node.graphs))
    region.takeBody(*graph.second);

  unsigned next = 0;
  for (StringRef name : node.outputNames)
    node.outputs.push_back(name.empty() ? Value() : op->getResult(next++));
}
