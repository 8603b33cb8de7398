//===- Import.cpp - From an ONNX model to IR ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Import/Import.h"

#include "Import/Errors.h"
#include "Import/GraphImporter.h"
#include "Import/ParsedModel.h"
#include "Import/RunHooks.h"
#include "Import/SharedDims.h"
#include "Proto/FileKind.h"
#include "Proto/Reader.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Verifier.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using llvm::Error;
using llvm::Expected;
using Sizes = TypeImporter::Sizes;

namespace {
/// Imports a model as a module with one function.
class ModelImporter {
public:
  ModelImporter(const proto::Model &model, const OperatorTable &operators,
                ExternalData &externalData, const ImportOptions &options,
                Recovery &recovery, Location fileLoc)
      : model(model.getProto()), options(options), recovery(recovery),
        fileLoc(fileLoc), builder(fileLoc.getContext()),
        types(fileLoc.getContext()),
        tensors(model, types, WeightFiles::get(fileLoc.getContext()),
                externalData),
        graphs(fileLoc.getContext(), operators, types, tensors, recovery,
               model.getProto().ir_version()) {
    scope.graph = &model.getProto().graph();
  }

  Error importInto(ModuleOp module);

private:
  Expected<SmallVector<Attribute>>
  importInputs(const GraphImporter::Initializers &initializers, Block &block);
  Expected<Type> importInputType(const proto::ValueInfoProto &input,
                                 TypedAttr fallback);
  Metadata describeValue(const proto::ValueInfoProto &value);
  DictionaryAttr getDeclaredTypes();
  DictionaryAttr describeModel();

  const proto::ModelProto &model;
  const ImportOptions &options;
  Recovery &recovery;
  Location fileLoc;
  OpBuilder builder;
  TypeImporter types;
  TensorImporter tensors;
  GraphImporter graphs;
  Scope scope;
};
} // namespace

/// The attributes of an argument or a result.
Metadata ModelImporter::describeValue(const proto::ValueInfoProto &value) {
  Metadata attributes(builder);
  attributes.add(attr::kName, value.name());
  attributes.add(attr::kInfo, getValueNotes(value, builder));
  return attributes;
}

DictionaryAttr ModelImporter::describeModel() {
  Metadata opsets(builder);
  for (auto [domain, version] : graphs.getOpsets())
    opsets.add(domain.empty() ? "ai.onnx" : domain, version);

  Metadata metadata(builder);
  metadata.add("ir_version", model.ir_version());
  metadata.add("opsets", opsets);
  metadata.add("producer_name", model.producer_name());
  metadata.add("producer_version", model.producer_version());
  metadata.add("domain", model.domain());
  metadata.add("model_version", model.model_version());
  metadata.add("doc_string", model.doc_string());
  metadata.add("metadata", model.metadata_props());
  metadata.add("graph_name", model.graph().name());
  metadata.add("graph_doc_string", model.graph().doc_string());
  metadata.add("graph_metadata", model.graph().metadata_props());
  return metadata.get();
}

DictionaryAttr ModelImporter::getDeclaredTypes() {
  DenseSet<StringRef> seen;
  SmallVector<NamedAttribute> declared;
  for (const auto *list :
       {&model.graph().output(), &model.graph().value_info()})
    for (const proto::ValueInfoProto &value : *list) {
      if (value.name().empty() || !scope.lookup(value.name()))
        continue;
      Type type = types.importHint(value.type(), Sizes::Declared);
      if (!isa<UnknownType>(type) && seen.insert(value.name()).second)
        declared.emplace_back(value.name(), TypeAttr::get(type));
    }
  return builder.getDictionaryAttr(declared);
}

Expected<Type>
ModelImporter::importInputType(const proto::ValueInfoProto &input,
                               TypedAttr fallback) {
  Expected<Type> type = types.import(input.type(), Sizes::Input);
  if (!type)
    return addSubject("input " + quoteName(input.name()), type.takeError());
  if (fallback && isa<UnknownType>(*type))
    return fallback.getType();
  if (fallback && !areCompatible(*type, fallback.getType()))
    return makeError("input {0} is declared as {1}, but its initializer is {2}",
                     quoteName(input.name()), *type, fallback.getType());
  return type;
}

/// Adds the arguments to `block`, and gives the attributes of each.
Expected<SmallVector<Attribute>>
ModelImporter::importInputs(const GraphImporter::Initializers &initializers,
                            Block &block) {
  SmallVector<Attribute> argAttrs;
  SmallVector<StringRef> withDefaults;
  for (const proto::ValueInfoProto &input : model.graph().input()) {
    TypedAttr fallback = initializers.lookup(input.name());
    if (fallback && !graphs.allowsDefaults())
      continue;
    Type type = builder.getType<UnknownType>();
    if (Error error =
            recovery.tolerate(importInputType(input, fallback).moveInto(type)))
      return error;

    Metadata attributes = describeValue(input);
    if (fallback) {
      attributes.entries.append(attr::kDefault, fallback);
      withDefaults.push_back(input.name());
    }
    if (Error error = graphs.addArgument(scope, block, input.name(), type))
      return error;
    argAttrs.push_back(attributes.get());
  }

  if (options.warnOfDefaults && !withDefaults.empty())
    emitWarning(fileLoc)
        << "initializers that are also inputs (" << withDefaults.size()
        << ", such as " << quoteName(withDefaults.front())
        << ") can be overridden, so they are not folded; --freeze-defaults "
           "makes them constants";
  return argAttrs;
}

Error ModelImporter::importInto(ModuleOp module) {
  builder.setInsertionPointToEnd(module.getBody());
  auto main = func::FuncOp::create(builder, fileLoc, "main",
                                   builder.getFunctionType({}, {}));
  Block &block = *main.addEntryBlock();

  if (Error error = graphs.keepFunctions(model, options.keepFunctions))
    return error;
  auto initializers = graphs.importInitializers(model.graph());
  if (!initializers)
    return initializers.takeError();
  auto argAttrs = importInputs(*initializers, block);
  if (!argAttrs)
    return argAttrs.takeError();
  if (options.separateDims)
    separateSharedDims(block, *argAttrs, types);
  if (Error error = graphs.importBody(scope, *initializers, block))
    return error;

  SmallVector<Attribute> resultAttrs;
  for (const proto::ValueInfoProto &output : model.graph().output())
    resultAttrs.push_back(describeValue(output).get());
  main.setType(builder.getFunctionType(block.getArgumentTypes(),
                                       block.back().getOperandTypes()));
  main.setAllArgAttrs(*argAttrs);
  main.setAllResultAttrs(resultAttrs);
  main->setAttr(attr::kDeclaredTypes, getDeclaredTypes());
  recordPlaceholders(main, model.graph());
  module->setAttr(attr::kVersion, builder.getI64IntegerAttr(kFormatVersion));
  module->setAttr(attr::kModel, describeModel());
  return Error::success();
}

Expected<proto::Model> onnx_ir::parseModel(llvm::MemoryBufferRef file,
                                           MLIRContext *context) {
  WeightFiles &files = WeightFiles::get(context);
  Expected<proto::Model> model =
      proto::readModel(file, [&] { files.dropPages(file.getBuffer()); });
  if (model && !model->getProto().has_graph())
    return makeError("the model has no graph");
  return model;
}

OwningOpRef<ModuleOp> onnx_ir::importParsed(const proto::Model &model,
                                            ExternalData &externalData,
                                            const ImportOptions &options,
                                            Location fileLoc) {
  if (model.getProto().training_info_size())
    emitWarning(fileLoc, "the model's training graphs are left out");

  OwningOpRef<ModuleOp> module = ModuleOp::create(fileLoc);
  Recovery recovery(fileLoc, options.keepGoing);
  OperatorTable operators;
  Error error = operators.initialize(model.getProto(), recovery);
  if (!error)
    error = ModelImporter(model, operators, externalData, options, recovery,
                          fileLoc)
                .importInto(*module);
  if (error) {
    emitError(fileLoc, toString(std::move(error)));
    return nullptr;
  }
  if (options.keepGoing)
    replaceInvalidOps(*module);
  if (failed(verify(*module)) || failed(runImportHooks(*module)))
    return nullptr;
  return module;
}

/// Imports what opening the file called `name` gave. `path` is empty where the
/// file has no folder.
static OwningOpRef<ModuleOp> importOpened(Expected<llvm::MemoryBufferRef> file,
                                          StringRef name, StringRef path,
                                          MLIRContext *context,
                                          const ImportOptions &options) {
  // IR is shared, and the folders may tell of its user.
  Location fileLoc =
      FileLineColLoc::get(context, llvm::sys::path::filename(name), 0, 0);
  Expected<proto::Model> model =
      file ? parseModel(*file, context) : file.takeError();
  if (!model) {
    emitError(fileLoc, toString(model.takeError()));
    return nullptr;
  }
  ExternalData externalData(WeightFiles::get(context), path,
                            options.externalDataDirs);
  return importParsed(*model, externalData, options, fileLoc);
}

StringRef onnx_ir::getPathIfRegular(StringRef path) {
  return path != "-" && llvm::sys::fs::is_regular_file(path) ? path : "";
}

OwningOpRef<ModuleOp>
mlir::onnx_ir::importModel(std::unique_ptr<llvm::MemoryBuffer> buffer,
                           MLIRContext *context, const ImportOptions &options,
                           StringRef path) {
  context->loadDialect<OnnxIRDialect>();
  path = getPathIfRegular(path);
  llvm::MemoryBufferRef file =
      WeightFiles::get(context).adopt(std::move(buffer), path);
  return importOpened(file, file.getBufferIdentifier(), path, context, options);
}

OwningOpRef<ModuleOp> mlir::onnx_ir::importModel(StringRef path,
                                                 MLIRContext *context,
                                                 const ImportOptions &options) {
  context->loadDialect<OnnxIRDialect>();
  if (path != "-")
    return importOpened(WeightFiles::get(context).mapFile(path), path,
                        getPathIfRegular(path), context, options);
  auto buffer = llvm::errorOrToExpected(llvm::MemoryBuffer::getSTDIN());
  if (!buffer)
    return importOpened(buffer.takeError(), "<stdin>", "", context, options);
  return importModel(std::move(*buffer), context, options);
}

bool mlir::onnx_ir::isOnnxInput(llvm::MemoryBufferRef buffer) {
  return proto::isForModelReader(buffer);
}
