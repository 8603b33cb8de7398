//===- Model.cpp - Loading, reports and saving ----------------------------===//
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
#include "onnx-ir/Export/Parts.h"
#include "onnx-ir/Import/Import.h"
#include "onnx-ir/Transforms/Explain.h"
#include "onnx-ir/Transforms/Partition.h"
#include "onnx-ir/Transforms/Passes.h"

#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/Parser/Parser.h"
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

Access::Access(Model &model, Kind kind) : model(model) {
  // The thread that holds the model may be waiting for the GIL.
  if (!model.mutex.try_lock()) {
    nb::gil_scoped_release release;
    model.mutex.lock();
  }
  if (kind == Kind::Exclusive && model.numCalls != 0) {
    model.mutex.unlock();
    throw std::runtime_error(
        "the model is in the middle of another call; a rewrite or a target "
        "can only read the ops and values that it is given");
  }
  ++model.numCalls;
}

Access::~Access() {
  --model.numCalls;
  model.mutex.unlock();
}

func::FuncOp python::getMainFunction(Model &model) {
  for (auto function : model.module->getOps<func::FuncOp>())
    if (!function.isExternal())
      return function;
  throw nb::value_error("the module has no function");
}

void python::attempt(Model &model, function_ref<LogicalResult()> action,
                     const std::exception_ptr *pending) {
  SmallVector<std::string> errors, warnings;
  ScopedDiagnosticHandler collect(&model.context, [&](Diagnostic &diagnostic) {
    std::string text = diagnostic.str();
    for (Diagnostic &note : diagnostic.getNotes())
      text += "\n" + note.str();
    bool isError = diagnostic.getSeverity() == DiagnosticSeverity::Error;
    (isError ? errors : warnings).push_back(text);
  });
  LogicalResult outcome = [&] {
    nb::gil_scoped_release release;
    return action();
  }();
  if (pending && *pending)
    std::rethrow_exception(*pending);
  if (failed(outcome) || !errors.empty())
    throw ModelError(llvm::join(errors, "\n"));
  // The nearest frame is the package's own.
  for (const std::string &warning : warnings)
    nb::module_::import_("warnings")
        .attr("warn")(toPython(warning), "stacklevel"_a = 2);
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

static ImportOptions getImportOptions(const std::vector<Path> &externalDataDirs,
                                      std::vector<std::string> keepFunctions,
                                      bool separateDims) {
  ImportOptions options;
  llvm::append_range(options.externalDataDirs, externalDataDirs);
  options.keepFunctions = std::move(keepFunctions);
  options.separateDims = separateDims;
  return options;
}

static SharedModel load(std::unique_ptr<MemoryBuffer> buffer, StringRef path,
                        const ImportOptions &options) {
  auto model = std::make_shared<Model>();
  model->context.printOpOnDiagnostic(false);
#ifdef ONNX_IR_ENABLE_LOWERINGS
  DialectRegistry registry;
  registerLoweredDialects(registry);
  model->context.appendDialectRegistry(registry);
#endif
  registerCallbacks(*model);
  attempt(*model, [&] {
    if (!isOnnxInput(*buffer))
      return parseIr(*model, buffer->getBuffer(), path, options);
    model->module =
        importModel(std::move(buffer), &model->context, options, path);
    return success(static_cast<bool>(model->module));
  });
  model->opsWhenLoaded = countOps(*model->module);
  return model;
}

static SharedModel loadFile(const Path &path, const ImportOptions &options) {
  auto file = MemoryBuffer::getFile(path.native(), /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  if (!file) {
    errno = file.getError().value();
    PyErr_SetFromErrnoWithFilename(PyExc_OSError, path.c_str());
    throw nb::python_error();
  }
  return load(std::move(*file), path.native(), options);
}

static SharedModel loadBytes(const nb::bytes &bytes,
                             const ImportOptions &options) {
  return load(MemoryBuffer::getMemBufferCopy({bytes.c_str(), bytes.size()}), "",
              options);
}

//===----------------------------------------------------------------------===//
// Saving
//===----------------------------------------------------------------------===//

static ExportOptions getExportOptions(std::optional<int> opset,
                                      bool externalData, bool standardOps) {
  ExportOptions options;
  options.opset = opset;
  options.externalData = externalData;
  options.standardOps = standardOps;
  return options;
}

static nb::bytes toOnnx(Model &model, const ExportOptions &options) {
  Access access(model, Access::Kind::Exclusive);
  std::string bytes;
  llvm::raw_string_ostream os(bytes);
  attempt(model, [&] { return exportModel(*model.module, os, options); });
  return nb::bytes(bytes.data(), bytes.size());
}

static void saveOnnx(Model &model, const Path &path,
                     const ExportOptions &options, bool inParts) {
  Access access(model, Access::Kind::Exclusive);
  attempt(model, [&] {
    return inParts ? exportParts(*model.module, path.native(), options)
                   : exportModel(*model.module, path.native(), options);
  });
}

static void saveMlir(Model &model, const Path &path, bool bytecode) {
  Access access(model, Access::Kind::Exclusive);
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

//===----------------------------------------------------------------------===//
// Reports
//===----------------------------------------------------------------------===//

using Report = function_ref<LogicalResult(ModuleOp, raw_ostream &)>;

static nb::str describe(Model &model, Report write) {
  Access access(model, Access::Kind::Exclusive);
  std::string text;
  llvm::raw_string_ostream os(text);
  attempt(model, [&] {
    if (llvm::hasSingleElement(*model.module->getBody()) &&
        !isPartitioned(*model.module))
      return write(*model.module, os);
    // A report opens the parts, which frees ops that may have views.
    return write(OwningOpRef<ModuleOp>(model.module->clone()).get(), os);
  });
  return toPython(text);
}

/// The same, for a report that takes a partitioned model as one graph.
static nb::str describeWhole(Model &model, Report write) {
  return describe(model, [&](ModuleOp module, raw_ostream &os) {
    if (isPartitioned(module))
      inlineParts(module);
    return write(module, os);
  });
}

static LogicalResult writeIr(ModuleOp module, raw_ostream &os) {
  HiddenAnnotations hidden(module);
  module->print(
      os,
      OpPrintingFlags().elideLargeElementsAttrs().elideLargeResourceString(0));
  return success();
}

static nb::str summarize(Model &model) {
  return describeWhole(model, [&](ModuleOp module, raw_ostream &os) {
    return writeJsonSummary(module, model.opsWhenLoaded, os);
  });
}

static nb::str planMemory(Model &model, int64_t alignment) {
  if (alignment < 1 || !llvm::isPowerOf2_64(alignment))
    throw nb::value_error("the alignment must be a power of 2");
  return describe(model, [&](ModuleOp module, raw_ostream &os) {
    return writeJsonMemoryPlan(module, alignment, os);
  });
}

static nb::str explain(Model &model, nb::handle value) {
  if (value.is_none())
    return describeWhole(model, explainShapes);
  return describeWhole(
      model, [name = toText(value)](ModuleOp module, raw_ostream &os) {
        return explainShapeOf(module, name, os);
      });
}

// NOLINTNEXTLINE: the macro's names are nanobind's.
NB_MODULE(_core, module) {
  onnx_ir::registerTransformsPasses();
#ifdef ONNX_IR_ENABLE_LOWERINGS
  onnx_ir::registerConversionPasses();
#endif
  nb::exception<ModelError> error(module, "ModelError");
  defineGraph(module);
  nb::class_<ImportOptions>(module, "ImportOptions")
      .def(nb::new_(&getImportOptions), "external_data_dirs"_a,
           "keep_functions"_a, "separate_dims"_a);
  nb::class_<ExportOptions>(module, "ExportOptions")
      .def(nb::new_(&getExportOptions), "opset"_a.none(), "external_data"_a,
           "standard_ops"_a);
  nb::class_<Model> model(module, "Module");
  definePasses(model);
  model.def_prop_ro("graph", getMainGraph)
      .def("to_onnx", toOnnx, "options"_a)
      .def("save_onnx", saveOnnx, "path"_a, "options"_a, "in_parts"_a)
      .def("save_mlir", saveMlir, "path"_a, "bytecode"_a)
      .def("ir", [](Model &self) { return describe(self, writeIr); })
      .def("listing", [](Model &self) { return describe(self, writeListing); })
      .def("dot", [](Model &self) { return describe(self, writeDot); })
      .def("summary", summarize)
      .def("memory_plan", planMemory, "alignment"_a)
      .def("explain_shapes", explain, "value"_a.none());
  module.def("load_file", loadFile);
  module.def("load_bytes", loadBytes);
}
