//===- GraphWriter.cpp - Writes a function as the graph of a model --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Export/GraphWriter.h"

#include "Dialect/Records.h"
#include "Export/AnnotationWriter.h"
#include "Export/Draft.h"
#include "Export/FunctionTable.h"
#include "Export/Metadata.h"
#include "Export/ModelBuilder.h"
#include "Export/NameTable.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Dialect/Ops/Features.h"

#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using llvm::Error;
using llvm::Expected;

namespace {
class GraphWriter;

/// What the graphs of one model share.
struct ModelState {
  ModelState(const TargetOpsets &opsets, ShapeAnalysis &analysis,
             ModelBuilder &builder, FunctionTable &functions)
      : opsets(opsets), analysis(analysis), builder(builder),
        functions(functions) {}

  const TargetOpsets &opsets;
  ShapeAnalysis &analysis;
  ModelBuilder &builder;
  FunctionTable &functions;
  NameTable valueTable;
  DenseMap<Value, StringRef> names;
  /// Constants that are written when a node first reads them, and by whom. One
  /// that only becomes attributes is left out.
  DenseMap<Value, GraphWriter *> unwritten;
  llvm::SmallSetVector<StringRef, 4> domains;
};

/// Writes one block as one graph.
class GraphWriter {
public:
  GraphWriter(ModelState &model, Block &block, proto::GraphProto &graph)
      : model(model), block(block), graph(graph), scope(model.valueTable),
        annotations(block, model.valueTable) {}

  Error writeMain(func::FuncOp function);
  Error writeNested();

private:
  void nameOutput(Value value, StringRef wanted);
  void nameInnerValues();
  void describe(StringRef name, Type type, proto::ValueInfoProto &info);
  void describeInner(Value value);
  proto::NodeProto &addNode(StringRef opType, StringRef name = "");

  Error writeBody();
  Error writeOp(Operation *op);
  Error writeInputs(const NodePlan &plan, proto::NodeProto &node);
  Error writeRegions(Operation *op, const NodePlan &plan,
                     proto::NodeProto &node);
  Error writeFunction(CallOp call, proto::NodeProto &node);
  Error writeConstant(ConstantOp op);
  Error writeSplat(ConstantOp op, const TensorData &data, StringRef opType);
  Error writeInitializer(StringRef name, Attribute value);
  Expected<StringRef> read(Value value);
  Expected<StringRef> share(TypedAttr constant, StringRef role);

  ModelState &model;
  Block &block;
  proto::GraphProto &graph;
  NameTable::Scope scope;
  AnnotationWriter annotations;
  /// ONNX Runtime refuses two nodes of one name in a graph.
  NameTable nodeTable;
  SmallVector<StringRef> outputNames;
  /// The values that go by the name of one of this graph's outputs.
  DenseSet<Value> outputs;
  /// The outputs that need an Identity, with their names.
  SmallVector<std::pair<Value, StringRef>> copies;
  DenseMap<Attribute, StringRef> shared;
};
} // namespace

/// Names the node in an error that does not yet.
static Error blame(const Twine &subject, Error error) {
  return handleErrors(std::move(error), [&](const llvm::StringError &cause) {
    return llvm::createStringError(subject + ": " + cause.getMessage());
  });
}

//===----------------------------------------------------------------------===//
// Names and types
//===----------------------------------------------------------------------===//

/// Gives the next output the name `wanted`, or else that of its value.
void GraphWriter::nameOutput(Value value, StringRef wanted) {
  StringRef name = model.names.lookup(value);
  if (name.empty()) {
    name = model.valueTable.claim(wanted.empty() ? getValueName(value) : wanted,
                                  "output");
    model.names[value] = name;
    outputs.insert(value);
  } else if (name != wanted) {
    name = model.valueTable.claim(wanted, name);
    copies.emplace_back(value, name);
  }
  outputNames.push_back(name);
}

/// A nested graph may use no name of an enclosing one, not even of a later
/// value, so all of these are named before any is written.
void GraphWriter::nameInnerValues() {
  for (Operation &op : block) {
    nodeTable.reserve(getNodeName(op.getLoc()));
    for (Value result : op.getResults()) {
      StringRef &name = model.names[result];
      if (name.empty())
        name = model.valueTable.claim(getValueName(result),
                                      op.getName().stripDialect());
    }
  }
}

void GraphWriter::describe(StringRef name, Type type,
                           proto::ValueInfoProto &info) {
  info.set_name(name.data(), name.size());
  if (ModelBuilder::canWrite(type))
    model.builder.writeType(type, *info.mutable_type());
}

/// ONNX Runtime runs an L2 Normalizer in place where it knows the result's
/// shape, and then loses the signs.
static Type getTypeToState(Value value) {
  auto normalizer = value.getDefiningOp<NormalizerOp>();
  return normalizer && normalizer.getNorm() == Norm::L2
             ? dropShapes(value.getType())
             : getTypeOnTrust(value);
}

void GraphWriter::describeInner(Value value) {
  if (outputs.contains(value) || !ModelBuilder::canWrite(value.getType()))
    return;
  proto::ValueInfoProto &info = *graph.add_value_info();
  info.set_name(model.names.lookup(value).str());
  model.builder.shareType(getTypeToState(value), info);
}

//===----------------------------------------------------------------------===//
// Constants
//===----------------------------------------------------------------------===//

Error GraphWriter::writeInitializer(StringRef name, Attribute value) {
  // Before version 4, every initializer had to be an input too.
  model.builder.requireIrVersion(4);
  proto::TensorProto &tensor = *graph.add_initializer();
  tensor.set_name(name.data(), name.size());
  Expected<TensorData> data = TensorData::get(value);
  Error error =
      data ? model.builder.writeWeight(*data, tensor) : data.takeError();
  return error ? blame("the initializer " + quoteName(name), std::move(error))
               : Error::success();
}

/// The name under which a node can read `value`.
Expected<StringRef> GraphWriter::read(Value value) {
  StringRef name = model.names.lookup(value);
  GraphWriter *owner = model.unwritten.lookup(value);
  if (!owner)
    return name;
  model.unwritten.erase(value);
  if (Error error = owner->writeInitializer(
          name, value.getDefiningOp<ConstantOp>().getValue()))
    return error;
  return name;
}

/// The name of this graph's one initializer for `constant`.
Expected<StringRef> GraphWriter::share(TypedAttr constant, StringRef role) {
  auto [entry, isNew] = shared.try_emplace(constant);
  if (!isNew)
    return entry->second;
  entry->second = model.valueTable.claim("", role);
  if (Error error = writeInitializer(entry->second, constant))
    return error;
  return entry->second;
}

Error GraphWriter::writeSplat(ConstantOp op, const TensorData &data,
                              StringRef opType) {
  NodePlan plan;
  TypedAttr element = data.reshape({1}).toAttribute();
  bool isExpand = opType == "Expand";
  if (isExpand)
    plan.inputs.push_back({Value(), element, "element"});
  plan.inputs.push_back(
      {Value(), Builder(op).getI64TensorAttr(data.getShape()), "shape"});

  proto::NodeProto &node = addNode(opType, getNodeName(op.getLoc()));
  node.add_output(model.names.lookup(op).str());
  describeInner(op);
  annotations.annotateNode(op, node);
  if (Error error = writeInputs(plan, node); error || isExpand)
    return error;
  proto::AttributeProto &attribute = *node.add_attribute();
  attribute.set_name("value");
  return model.builder.writeAttribute(element, attribute);
}

Error GraphWriter::writeConstant(ConstantOp op) {
  Expected<TensorData> data = TensorData::get(op.getValue());
  if (!data)
    return blame(describeNode(op), data.takeError());
  if (data->isSplat() && getWrittenSize(*data) > kMaxStoredSplatSize) {
    for (StringRef opType : {"ConstantOfShape", "Expand"})
      if (model.opsets.canProduce(opType, data->getType()))
        return writeSplat(op, *data, opType);
    if (!model.builder.canExpand(*data))
      return llvm::make_error<Obstacle>(
          op.getLoc(), describeNode(op), "",
          "no operator makes a splat of its type, and it is too large to write "
          "out");
  }

  StringRef name = model.names.lookup(op);
  bool isOutput = outputs.contains(op);
  // Not every runtime takes an initializer as an output.
  if (isOutput && model.opsets.canProduce("Constant", data->getType())) {
    proto::NodeProto &node = addNode("Constant", getNodeName(op.getLoc()));
    node.add_output(name.str());
    proto::AttributeProto &attribute = *node.add_attribute();
    attribute.set_name("value");
    attribute.set_type(proto::AttributeProto::TENSOR);
    annotations.annotateNode(op, node);
    return blame(describeNode(op),
                 model.builder.writeWeight(*data, *attribute.mutable_t()));
  }
  if (isOutput || (op->use_empty() && !getValueName(op).empty()))
    return writeInitializer(name, op.getValue());
  model.unwritten[op] = this;
  return Error::success();
}

//===----------------------------------------------------------------------===//
// Nodes
//===----------------------------------------------------------------------===//

proto::NodeProto &GraphWriter::addNode(StringRef opType, StringRef name) {
  proto::NodeProto &node = *graph.add_node();
  node.set_op_type(opType.data(), opType.size());
  if (!name.empty())
    node.set_name(nodeTable.claim(name).str());
  return node;
}

Error GraphWriter::writeInputs(const NodePlan &plan, proto::NodeProto &node) {
  for (const NodePlan::Input &input : plan.inputs) {
    Expected<StringRef> name =
        input.constant ? share(input.constant, input.role) : read(input.value);
    if (!name)
      return name.takeError();
    node.add_input(name->str());
  }
  return Error::success();
}

Error GraphWriter::writeRegions(Operation *op, const NodePlan &plan,
                                proto::NodeProto &node) {
  for (auto [name, region] : llvm::zip(plan.graphs, op->getRegions())) {
    if (region.empty())
      continue;
    proto::AttributeProto &attribute = *node.add_attribute();
    attribute.set_name(name.str());
    attribute.set_type(proto::AttributeProto::GRAPH);
    proto::GraphProto &nested = *attribute.mutable_g();
    nested.set_name(name.str());
    if (Error error = GraphWriter(model, region.front(), nested).writeNested())
      return error;
  }
  return Error::success();
}

/// Writes the function that `node` calls, which has names of its own.
Error GraphWriter::writeFunction(CallOp call, proto::NodeProto &node) {
  ModelState inner(model.opsets, model.analysis, model.builder,
                   model.functions);
  inner.domains.insert("");
  size_t numWeights = model.builder.getLargeWeights().size();
  proto::GraphProto &body = *graph.New(graph.GetArena());
  if (Error error =
          GraphWriter(inner, call.getBody().front(), body).writeNested())
    return error;
  model.builder.keepWeightsInline(numWeights);
  model.domains.insert_range(inner.domains);

  SmallVector<StringRef> inputs;
  int next = 0;
  for (StringRef name : node.input())
    inputs.push_back(name.empty() ? inner.valueTable.claim("", "omitted")
                                  : StringRef(body.input(next++).name()));
  node.set_op_type(
      model.functions.add(call, inputs, body, inner.domains.getArrayRef()));
  return Error::success();
}

Error GraphWriter::writeOp(Operation *op) {
  if (auto constant = dyn_cast<ConstantOp>(op))
    return writeConstant(constant);
  NodePlan plan;
  Verdict verdict = planNode(op, model.opsets, model.analysis, plan);
  if (!verdict.isFit())
    return makeObstacle(op, verdict);

  proto::NodeProto &node = addNode(plan.opType, getNodeName(op->getLoc()));
  model.domains.insert(plan.domain);
  if (!plan.domain.empty())
    node.set_domain(plan.domain.str());
  if (!plan.overload.empty()) {
    model.builder.requireIrVersion(10);
    node.set_overload(plan.overload.str());
  }
  if (Error error = writeInputs(plan, node))
    return error;
  for (Value output : plan.outputs) {
    node.add_output(model.names.lookup(output).str());
    if (output)
      describeInner(output);
  }
  for (auto [name, value] : plan.attributes) {
    proto::AttributeProto &attribute = *node.add_attribute();
    attribute.set_name(name.data(), name.size());
    if (Error error = model.builder.writeAttribute(value, attribute))
      return blame(describeNode(op) + ", attribute " + quoteName(name),
                   std::move(error));
  }
  auto call = dyn_cast<CallOp>(op);
  Error error = call ? writeFunction(call, node) : writeRegions(op, plan, node);
  annotations.annotateNode(op, node);
  return error;
}

//===----------------------------------------------------------------------===//
// Graphs
//===----------------------------------------------------------------------===//

static bool canCopy(Type type, const TargetOpsets &opsets) {
  // No opset copies a map, so refusing one would not help.
  return opsets.canProduce("Identity", type) ||
         !OpSignature::get("", "Identity")->outputs.front().allows(type);
}

Error GraphWriter::writeBody() {
  nameInnerValues();
  for (Operation &op : block.without_terminator())
    if (Error error = writeOp(&op))
      return error;

  for (auto [value, name] : copies) {
    if (!canCopy(value.getType(), model.opsets))
      return llvm::make_error<Obstacle>(
          value.getLoc(), "the output " + quoteName(name), "",
          llvm::formatv("it needs an Identity of {0}", value.getType()));
    Expected<StringRef> source = read(value);
    if (!source)
      return source.takeError();
    proto::NodeProto &node = addNode("Identity");
    node.add_input(source->str());
    node.add_output(name.str());
  }
  return annotations.annotateGraph(
      graph, [&](StringRef wanted, Attribute value) -> Expected<StringRef> {
        StringRef name = model.valueTable.claim(wanted, "parameter");
        if (Error error = writeInitializer(name, value))
          return error;
        return name;
      });
}

Error GraphWriter::writeNested() {
  for (Value argument : block.getArguments()) {
    StringRef name = model.valueTable.claim(getValueName(argument), "input");
    model.names[argument] = name;
    describe(name, argument.getType(), *graph.add_input());
  }
  for (Value value : block.getTerminator()->getOperands()) {
    // An input can be an output too, though not every runtime takes that.
    bool passesThrough =
        isa<BlockArgument>(value) && value.getParentBlock() == &block &&
        !canCopy(value.getType(), model.opsets) && outputs.insert(value).second;
    nameOutput(value, passesThrough ? model.names.lookup(value) : "");
    describe(outputNames.back(), value.getType(), *graph.add_output());
  }
  return writeBody();
}

/// The better of the two types that an output has.
static Type getOutputType(Type yielded, Type declared) {
  if (!ModelBuilder::canWrite(yielded))
    return declared;
  bool lacksRank = isa<UnrankedTensorType>(yielded) &&
                   isa<RankedTensorType>(declared) &&
                   ModelBuilder::canWrite(declared);
  return lacksRank ? declared : yielded;
}

static StringRef getText(Attribute attribute) {
  auto text = dyn_cast_if_present<StringAttr>(attribute);
  return text ? text.getValue() : "";
}

Error GraphWriter::writeMain(func::FuncOp function) {
  // ONNX requires a name.
  if (graph.name().empty())
    graph.set_name(function.getName().str());

  for (unsigned index : llvm::seq(function.getNumArguments()))
    reserveDimNames(
        function.getArgAttrOfType<DictionaryAttr>(index, attr::kInfo),
        model.builder);
  for (auto [index, argument] : llvm::enumerate(block.getArguments())) {
    StringRef wanted = getText(function.getArgAttr(index, attr::kName));
    StringRef name = model.valueTable.claim(
        wanted.empty() ? getValueName(argument) : wanted, "input");
    model.names[argument] = name;
    proto::ValueInfoProto &input = *graph.add_input();
    describe(name, argument.getType(), input);
    writeValueMetadata(
        function.getArgAttrOfType<DictionaryAttr>(index, attr::kInfo), input);
    if (Attribute value = function.getArgAttr(index, attr::kDefault))
      if (Error error = writeInitializer(name, value))
        return error;
  }

  for (auto [index, value, declared] : llvm::enumerate(
           block.getTerminator()->getOperands(), function.getResultTypes())) {
    nameOutput(value, getText(function.getResultAttr(index, attr::kName)));
    proto::ValueInfoProto &output = *graph.add_output();
    Type type = getOutputType(getTypeOnTrust(value), declared);
    describe(outputNames.back(), type, output);
    annotations.nameAxes(type, output, model.builder);
    writeValueMetadata(
        function.getResultAttrOfType<DictionaryAttr>(index, attr::kInfo),
        output);
  }
  return writeBody();
}

static void reserveNames(func::FuncOp function, NameTable &table) {
  for (unsigned index : llvm::seq(function.getNumArguments()))
    table.reserve(getText(function.getArgAttr(index, attr::kName)));
  for (unsigned index : llvm::seq(function.getNumResults()))
    table.reserve(getText(function.getResultAttr(index, attr::kName)));
  function.walk([&](Block *block) {
    for (Value argument : block->getArguments())
      table.reserve(getValueName(argument));
    for (Operation &op : *block)
      for (Value result : op.getResults())
        table.reserve(getValueName(result));
  });
}

Error onnx_ir::writeMainGraph(func::FuncOp function, const TargetOpsets &opsets,
                              ShapeAnalysis &analysis, ModelBuilder &builder) {
  FunctionTable functions(function, opsets, builder);
  ModelState model(opsets, analysis, builder, functions);
  model.domains.insert("");
  reserveNames(function, model.valueTable);
  proto::ModelProto &root = builder.getModel().getProto();
  if (Error error = GraphWriter(model, function.front(), *root.mutable_graph())
                        .writeMain(function))
    return error;

  for (StringRef domain : model.domains) {
    proto::OperatorSetIdProto &entry = *root.add_opset_import();
    entry.set_domain(domain.str());
    entry.set_version(opsets.get(domain));
    builder.requireIrVersion(getFirstIrVersion(domain, opsets.get(domain)));
  }
  return Error::success();
}
