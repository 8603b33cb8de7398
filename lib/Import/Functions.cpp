//===- Functions.cpp - Calls of local functions ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/UnknownName.h"
#include "Import/Attributes.h"
#include "Import/Errors.h"
#include "Import/GraphImporter.h"
#include "Import/Limits.h"
#include "onnx-ir/Dialect/Ops/Call.h"
#include "onnx-ir/Dialect/Ops/Core.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using llvm::Error;
using proto::AttributeProto;
using proto::FunctionProto;

/// The survey of operators cannot see how often a graph is copied that is
/// passed as an attribute, so the copies are counted again as they are made.
Error GraphImporter::addInlinedSize(uint64_t size) {
  if (callDepth > 0)
    inlinedSize += size;
  if (inlinedSize > kMaxInlinedSize)
    return makeInlinedSizeError();
  return Error::success();
}

Error GraphImporter::inlineCall(const FunctionProto &function,
                                const Attributes &attributes, Node &node) {
  llvm::SaveAndRestore nested(callDepth, callDepth + 1);
  if (Error error = addInlinedSize(
          function.input_size() + function.output_size() +
          function.attribute_proto_size() + function.value_info_size()))
    return error;
  if (node.inputs.size() > static_cast<size_t>(function.input_size()))
    return makeError("it has {0} inputs, but the function takes {1}",
                     node.inputs.size(), function.input_size());

  Call call{&function,
            node.name.empty() ? node.getFirstOutputName() : node.name,
            {attributes.begin(), attributes.end()}};
  Scope scope;
  scope.call = &call;
  for (const AttributeProto &fallback : function.attribute_proto())
    call.attributes.try_emplace(fallback.name(),
                                BoundAttribute{&fallback, &scope});
  node.inputs.resize(function.input_size());
  for (auto [name, value] : llvm::zip_equal(function.input(), node.inputs))
    if (Error error = scope.define(name, value))
      return error;
  for (auto [name, given] : llvm::zip(function.output(), node.outputNames))
    if (!name.empty() && !given.empty() && !scope.values.contains(name))
      scope.outputNames.try_emplace(name, given);
  if (Error error = importNodes(function.node(), scope))
    return error;
  annotateValues(function.value_info(), scope);

  for (auto [name, given] : llvm::zip(function.output(), node.outputNames)) {
    Value &output = node.outputs.emplace_back();
    if (given.empty())
      continue;
    if (Error error = lookupOutput(scope, name).moveInto(output))
      return error;
    // A function may give one of its inputs, or one value twice.
    if (scope.outputNames.lookup(name) != given)
      output = IdentityOp::create(builder, node.getLoc(given), output);
  }
  return Error::success();
}

Error GraphImporter::keepFunctions(const proto::ModelProto &model,
                                   ArrayRef<std::string> names) {
  for (const std::string &name : names) {
    SmallVector<std::string> known;
    bool isFound = false;
    for (const FunctionProto &function : model.functions()) {
      known.push_back(function.domain() + "." + function.name());
      if (name != function.name() && name != known.back())
        continue;
      keptFunctions.insert(&function);
      isFound = true;
    }
    if (!isFound)
      return llvm::createStringError(describeUnknownName(
          "local function", name, llvm::to_vector_of<StringRef>(known)));
  }
  return Error::success();
}

/// Gives `node` the call's attributes and the function's defaults.
Error GraphImporter::importCallConfig(const FunctionProto &function,
                                      Attributes attributes, Node &node) {
  DenseSet<StringRef> given(llvm::from_range,
                            llvm::make_first_range(attributes));
  for (const AttributeProto &fallback : function.attribute_proto())
    if (given.insert(fallback.name()).second)
      attributes.emplace_back(fallback.name(), BoundAttribute{&fallback});
  for (auto [name, bound] : attributes)
    if (getAttributeType(*bound.value) == AttributeProto::GRAPH)
      return makeError("the call cannot be kept, since attribute {0} is a "
                       "graph",
                       quoteName(name));
  return importAttributes(attributes, /*isCustom=*/true, node);
}

/// Names in the body are the function's, so that all calls have the same.
Error GraphImporter::fillCallBody(const FunctionProto &function,
                                  const Attributes &attributes,
                                  const Node &call, Block &body) {
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToEnd(&body);
  AnnotationTables tables;
  llvm::SaveAndRestore annotating(annotations, &tables);
  Node node(builder, function.name(), nullptr, 0);
  node.inputs = call.inputs;
  for (auto [input, name] : llvm::zip(node.inputs, function.input()))
    if (input)
      input = body.addArgument(builder.getType<UnknownType>(),
                               NameLoc::get(builder.getStringAttr(name)));
  for (StringRef name : function.output())
    if (node.outputNames.size() < call.outputNames.size())
      node.outputNames.push_back(name.empty() ? "output" : name);
  if (Error error = inlineCall(function, attributes, node))
    return error;
  tables.attachTo(
      YieldOp::create(builder, builder.getUnknownLoc(), node.outputs),
      getNotes(function, builder));
  return Error::success();
}

Error GraphImporter::keepCall(const Operator &op, const Attributes &attributes,
                              Node &node) {
  const FunctionProto &function = *op.function;
  if (Error error = importCallConfig(function, attributes, node))
    return error;
  Region body;
  Block &block = body.emplaceBlock();
  if (Error error = fillCallBody(function, attributes, node, block))
    return error;

  SmallVector<Type> types(block.back().getNumOperands(),
                          builder.getType<UnknownType>());
  auto call = CallOp::create(
      builder, node.getLoc(ArrayRef(node.outputNames).take_front(types.size())),
      types, node.getGivenInputs(), op.domain, function.name(),
      function.overload().empty() ? nullptr
                                  : builder.getStringAttr(function.overload()),
      node.attributes.empty() ? nullptr
                              : builder.getDictionaryAttr(node.attributes),
      node.getOmittedInputs());
  call.getBody().takeBody(body);
  llvm::append_range(node.outputs, call.getOutputs());
  return Error::success();
}
