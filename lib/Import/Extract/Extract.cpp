//===- Extract.cpp - A reproducer for one node ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Import/Extract/Extract.h"

#include "Dialect/Inferrer.h"
#include "Import/Extract/Steps.h"
#include "Import/ParsedModel.h"

#include <google/protobuf/text_format.h>

using namespace mlir;
using namespace mlir::onnx_ir;

/// So few nodes are easier to read than the types that would replace them.
static constexpr int kMaxUncutNodes = 8;

namespace {
/// What import and inference make of a model.
struct Findings {
  SmallVector<std::string> errors;
  /// Of the main graph's computed tensors.
  TensorTypes types;
  /// Of those that can become inputs, since nothing is known of their contents.
  TensorTypes cuts;
};
} // namespace

static void noteType(StringRef name, const ValueInfo &info,
                     Findings &findings) {
  std::optional<Shape> shape = getShape(info.type);
  if (name.empty() || !shape)
    return;
  std::optional<DataType> dataType =
      getDataType(cast<TensorType>(info.type).getElementType());
  if (!dataType)
    return;
  proto::TypeProto type;
  type.mutable_tensor_type()->set_elem_type(static_cast<int32_t>(*dataType));
  proto::TensorShapeProto &sizes = *type.mutable_tensor_type()->mutable_shape();
  for (Dim size : *shape) {
    proto::TensorShapeProto::Dimension &dim = *sizes.add_dim();
    if (std::optional<int64_t> constant = size.getConstant())
      dim.set_dim_value(*constant);
    else if (!size.isUnknown())
      dim.set_dim_param(size.isSymbol() ? size.getSymbolName().str()
                                        : size.str(DimSyntax::Python));
  }
  findings.types[name] = type;
  if (!info.constant && !info.elements)
    findings.cuts[name] = type;
}

static Findings examine(const proto::Model &model, ExternalData &externalData,
                        Location fileLoc) {
  Findings findings;
  ScopedDiagnosticHandler handler(fileLoc.getContext(), [&](Diagnostic &found) {
    if (found.getSeverity() == DiagnosticSeverity::Error)
      findings.errors.push_back(found.str());
    return success();
  });
  ImportOptions options;
  options.keepGoing = true;
  OwningOpRef<ModuleOp> module =
      importParsed(model, externalData, options, fileLoc);
  if (!module)
    return findings;
  func::FuncOp main = *module->getOps<func::FuncOp>().begin();
  Inferrer inferrer(fileLoc.getContext(), main, {});
  (void)inferrer.inferFunction(/*keepGoing=*/true);

  DenseSet<StringRef> computed;
  for (const proto::NodeProto &node : model.getProto().graph().node())
    computed.insert(node.output().begin(), node.output().end());
  for (Operation &op : main.front())
    for (Value result : op.getResults())
      if (StringRef name = getValueName(result); computed.contains(name))
        noteType(name, inferrer.getEntry(result).info, findings);
  return findings;
}

/// Opens with the lines that make the file a lit test of today's behaviour.
static void print(proto::ModelProto &model, const Findings &findings,
                  raw_ostream &os) {
  // ONNX's checker wants a type for each output.
  for (proto::ValueInfoProto &output : *model.mutable_graph()->mutable_output())
    if (!output.has_type() && findings.types.contains(output.name()))
      *output.mutable_type() = findings.types.at(output.name());

  if (findings.errors.empty())
    os << "# RUN: onnx-ir-opt %s --onnx-pipeline\n";
  else
    os << "# RUN: not onnx-ir-opt %s --keep-going 2>&1 | FileCheck %s\n";
  for (StringRef error : findings.errors) {
    // The tools put the node in the place of MLIR's "'dialect.name' op".
    if (error.starts_with("'onnx_ir."))
      error = error.split("' op ").second;
    os << "# CHECK{LITERAL}: " << error.split('\n').first << "\n";
  }
  google::protobuf::TextFormat::Printer printer;
  printer.SetUseShortRepeatedPrimitives(true);
  std::string text;
  (void)printer.PrintToString(model, &text);
  os << "\n" << text;
}

LogicalResult onnx_ir::extractNode(StringRef name,
                                   std::unique_ptr<llvm::MemoryBuffer> buffer,
                                   StringRef path, const ImportOptions &options,
                                   MLIRContext *context, raw_ostream &os) {
  context->loadDialect<OnnxIRDialect>();
  path = getPathIfRegular(path);
  WeightFiles &files = WeightFiles::get(context);
  llvm::MemoryBufferRef file = files.adopt(std::move(buffer), path);
  Location loc = FileLineColLoc::get(context, file.getBufferIdentifier(), 0, 0);
  ExternalData externalData(files, path, options.externalDataDirs);
  llvm::Expected<proto::Model> model = parseModel(file, context);
  if (!model)
    return emitError(loc, toString(model.takeError()));
  llvm::Expected<ExtractedPart> part = findPart(model->getProto(), name);
  if (!part)
    return emitError(loc, toString(part.takeError()));
  keepOnly(model->getProto(), *part, {});
  Findings original = examine(*model, externalData, loc);
  bool isLong = model->getProto().graph().node_size() > kMaxUncutNodes;
  anonymize(*model, externalData, context);

  if (isLong) {
    // No tensor borrows its data any more, so a copy is complete.
    proto::Model cut;
    cut.getProto() = model->getProto();
    ExtractedPart byValues{std::nullopt, part->values};
    keepOnly(cut.getProto(), byValues, original.cuts);
    if (!part->values.empty() &&
        examine(cut, externalData, loc).errors == original.errors) {
      print(cut.getProto(), original, os);
      return success();
    }
  }
  Findings findings = examine(*model, externalData, loc);
  if (findings.errors != original.errors)
    emitWarning(loc, "without the real weights, the reproducer does not give "
                     "the same errors");
  print(model->getProto(), findings, os);
  return success();
}
