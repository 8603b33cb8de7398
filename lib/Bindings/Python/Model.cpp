//===- Model.cpp - Loading, passes and saving -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Bindings/Python/Bindings.h"
#include "Dialect/Annotations.h"
#include "Dialect/WeightFiles.h"
#include "Import/StoredText.h"
#include "Support/BulkStream.h"
#include "Support/Content.h"
#include "Support/OutputFile.h"
#include "onnx-ir/Conversion/Passes.h"
#include "onnx-ir/Dialect/Dialect.h"
#include "onnx-ir/Dialect/Weights.h"
#include "onnx-ir/Export/Export.h"
#include "onnx-ir/Import/Import.h"
#include "onnx-ir/Transforms/Passes.h"

#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SourceMgr.h"

#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::python;
using namespace nanobind::literals;
using llvm::MemoryBuffer;
using Path = std::filesystem::path;

namespace {
struct ModelError : std::runtime_error {
  using runtime_error::runtime_error;
};
} // namespace

/// Turns the diagnostics of `action` into warnings, and into one exception.
static void attempt(Model &model, function_ref<LogicalResult()> action) {
  SmallVector<std::string> errors, warnings;
  ScopedDiagnosticHandler collect(&model.context, [&](Diagnostic &diagnostic) {
    std::string text = diagnostic.str();
    for (Diagnostic &note : diagnostic.getNotes())
      text += "\n" + note.str();
    bool isError = diagnostic.getSeverity() == DiagnosticSeverity::Error;
    (isError ? errors : warnings).push_back(text);
  });
  if (failed(action()) || !errors.empty())
    throw ModelError(llvm::join(errors, "\n"));
  for (const std::string &warning : warnings)
    nb::module_::import_("warnings").attr("warn")(toPython(warning));
}

static LogicalResult report(Model &model, llvm::Error error) {
  if (!error)
    return success();
  return emitError(UnknownLoc::get(&model.context), toString(std::move(error)));
}

//===----------------------------------------------------------------------===//
// Loading
//===----------------------------------------------------------------------===//

static LogicalResult parseIr(Model &model, StringRef contents, StringRef path,
                             const ImportOptions &options) {
  model.context.loadDialect<OnnxIRDialect>();
  auto sources = std::make_shared<llvm::SourceMgr>();
  sources->AddNewSourceBuffer(copyForParser({contents, path}), SMLoc());
  model.module = parseSourceFile<ModuleOp>(sources, &model.context);
  return model.module
             ? embedWeights(*model.module, path, options.externalDataDirs)
             : failure();
}

static SharedModel load(std::unique_ptr<MemoryBuffer> buffer, StringRef path,
                        ArrayRef<Path> externalDataDirs) {
  auto model = std::make_shared<Model>();
  model->context.printOpOnDiagnostic(false);
#ifdef ONNX_IR_ENABLE_LOWERINGS
  DialectRegistry registry;
  registerLoweredDialects(registry);
  model->context.appendDialectRegistry(registry);
#endif
  ImportOptions options;
  llvm::append_range(options.externalDataDirs, externalDataDirs);
  attempt(*model, [&] {
    if (!isOnnxInput(*buffer))
      return parseIr(*model, buffer->getBuffer(), path, options);
    model->module =
        importModel(std::move(buffer), &model->context, options, path);
    return success(static_cast<bool>(model->module));
  });
  return model;
}

static SharedModel loadFile(const Path &path,
                            const std::vector<Path> &externalDataDirs) {
  auto file = MemoryBuffer::getFile(path.native(), /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  if (!file) {
    errno = file.getError().value();
    PyErr_SetFromErrnoWithFilename(PyExc_OSError, path.c_str());
    throw nb::python_error();
  }
  return load(std::move(*file), path.native(), externalDataDirs);
}

static SharedModel loadBytes(const nb::bytes &bytes,
                             const std::vector<Path> &externalDataDirs) {
  return load(MemoryBuffer::getMemBufferCopy({bytes.c_str(), bytes.size()}), "",
              externalDataDirs);
}

//===----------------------------------------------------------------------===//
// Passes and saving
//===----------------------------------------------------------------------===//

static void run(Model &model, const std::string &pipeline) {
  PassManager passes(&model.context, ModuleOp::getOperationName(),
                     PassManager::Nesting::Implicit);
  std::string message;
  llvm::raw_string_ostream messageStream(message);
  if (failed(parsePassPipeline(pipeline, passes, messageStream)))
    throw nb::value_error(StringRef(message).trim().str().c_str());
  ++model.generation;
  attempt(model, [&] { return passes.run(*model.module); });
}

static nb::bytes toOnnx(Model &model, std::optional<int> opset) {
  ExportOptions options;
  options.opset = opset;
  std::string bytes;
  llvm::raw_string_ostream os(bytes);
  attempt(model, [&] { return exportModel(*model.module, os, options); });
  return nb::bytes(bytes.data(), bytes.size());
}

static void saveOnnx(Model &model, const Path &path, std::optional<int> opset,
                     bool externalData) {
  ExportOptions options;
  options.opset = opset;
  options.externalData = externalData;
  attempt(model,
          [&] { return exportModel(*model.module, path.native(), options); });
}

static void saveMlir(Model &model, const Path &path, bool bytecode) {
  attempt(model, [&] {
    const WeightFiles &files = WeightFiles::get(&model.context);
    Content content = bytecode ? Content::Bytecode : Content::IrText;
    if (failed(report(model, checkExtension(path.native(), content))) ||
        failed(report(model, files.checkIsNoData(path.native()))) ||
        failed(report(model, files.checkIsFree(path.native()))))
      return failure();
    auto file = OutputFile::create(path.native(), files.getOutputPermissions());
    if (!file)
      return report(model, file.takeError());
    BulkStream os((*file)->getStream());
    // Locations hold the names.
    if (!bytecode)
      model.module->print(os, OpPrintingFlags().enableDebugInfo());
    else if (failed(writeBytecodeToFile(*model.module, os)))
      return failure();
    os.flush();
    return report(model, (*file)->commit());
  });
}

static nb::str toText(Model &model) {
  HiddenAnnotations hidden(*model.module);
  std::string text;
  llvm::raw_string_ostream os(text);
  model.module->print(
      os,
      OpPrintingFlags().elideLargeElementsAttrs().elideLargeResourceString(0));
  return toPython(text);
}

// NOLINTNEXTLINE: the macro's names are nanobind's.
NB_MODULE(_core, module) {
  onnx_ir::registerTransformsPasses();
#ifdef ONNX_IR_ENABLE_LOWERINGS
  onnx_ir::registerConversionPasses();
#endif
  nb::exception<ModelError> error(module, "ModelError");
  defineGraph(module);
  nb::class_<Model>(module, "Model")
      .def_prop_ro("graph", getMainGraph)
      .def("run", run, "passes"_a = "onnx-pipeline")
      .def("to_onnx", toOnnx, nb::kw_only(), "opset"_a = nb::none())
      .def("save_onnx", saveOnnx, "path"_a, nb::kw_only(),
           "opset"_a = nb::none(), "external_data"_a = false)
      .def("save_mlir", saveMlir, "path"_a, nb::kw_only(), "bytecode"_a = false)
      .def("__str__", toText);
  module.def("load_file", loadFile);
  module.def("load_bytes", loadBytes);
}
