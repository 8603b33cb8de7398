//===- Driver.cpp - Reads, transforms and writes --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "driver/Driver.h"
#include "driver/Diagnostics.h"
#include "driver/Heap.h"
#include "driver/Nesting.h"
#include "driver/Outputs.h"
#include "driver/Printing.h"
#include "driver/Progress.h"
#include "driver/SteeringFlags.h"

#include "Dialect/Annotations.h"
#include "Dialect/Inferrer.h"
#include "Dialect/WeightFiles.h"
#include "Import/Extract/Extract.h"
#include "Import/StoredText.h"
#include "Support/BulkStream.h"
#include "Support/OutputFile.h"
#include "Support/Paths.h"
#include "Transforms/Lowered.h"
#include "Transforms/Partition/OpenParts.h"
#include "Transforms/Report/Report.h"
#include "onnx-ir/Dialect/Dialect.h"
#include "onnx-ir/Dialect/Names.h"
#include "onnx-ir/Dialect/Weights.h"
#include "onnx-ir/Export/Parts.h"
#include "onnx-ir/Transforms/Explain.h"
#include "onnx-ir/Transforms/Partition.h"
#include "onnx-ir/Transforms/Statistics.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Support/Timing.h"
#include "mlir/Tools/ParseUtilities.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/SourceMgr.h"

#include <csignal>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::driver;
namespace cl = llvm::cl;
using llvm::MemoryBuffer;
using llvm::MemoryBufferRef;

/// The file behind an input or an output; a standard stream has none.
static StringRef getPath(StringRef name) { return name == "-" ? "" : name; }

static std::unique_ptr<MemoryBuffer> borrow(MemoryBufferRef buffer) {
  return MemoryBuffer::getMemBuffer(buffer, /*RequiresNullTerminator=*/false);
}

namespace {
enum class Format : uint8_t { Model, Text, Bytecode };

/// Takes one module from the input to the output.
class ModuleRun {
public:
  ModuleRun(const Job &job, MLIRContext &context, TimingScope &timing,
            const DiagnosticPrinter &printer)
      : job(job), config(job.config), context(context), timing(timing),
        printer(printer), progress(&context) {}

  /// `chunk` is the part of `input` that holds the module. The context keeps
  /// it.
  LogicalResult run(Format format, MemoryBufferRef input,
                    std::unique_ptr<MemoryBuffer> chunk, raw_ostream &os) {
    if (job.extractedNode)
      return failure(failed(extractNode(*job.extractedNode, std::move(chunk),
                                        getPath(job.input), job.importOptions,
                                        &context, os)) ||
                     failed(checkKeepsData()));
    progress.begin("Reading");
    if (failed(format == Format::Model ? import(std::move(chunk))
                                       : parse(input, std::move(chunk))) ||
        failed(checkKeepsData()))
      return failure();
    if (config.shouldVerifyRoundtrip() && failed(verifyRoundTrip(*root)))
      return failure();
    if (job.report == ModelReport::Summary ||
        job.report == ModelReport::JsonSummary)
      opsBeforePasses = countOps(*root);
    if (failed(runPasses()) &&
        (!job.importOptions.keepGoing || failed(verify(*root))))
      return failure();
    progress.begin("");
    return job.consume ? job.consume(*root, timing) : emit(os);
  }

  /// Leaves the module's memory for the end of the process to free.
  void abandon() { llvm::BuryPointer(root.release()); }

private:
  LogicalResult import(std::unique_ptr<MemoryBuffer> input);
  LogicalResult parse(MemoryBufferRef input,
                      std::unique_ptr<MemoryBuffer> chunk);
  LogicalResult checkKeepsData();
  LogicalResult inferDespiteErrors();
  LogicalResult runPasses();
  LogicalResult emit(raw_ostream &os);
  LogicalResult exportOnnx(function_ref<void(uint64_t)> onWritten);
  LogicalResult write(raw_ostream &os);

  const Job &job;
  const MlirOptMainConfig &config;
  MLIRContext &context;
  TimingScope &timing;
  const DiagnosticPrinter &printer;
  Progress progress;
  FallbackAsmResourceMap otherResources;
  PassReproducerOptions reproducer;
  OwningOpRef<Operation *> root;
  OpCounts opsBeforePasses;
};
} // namespace

LogicalResult ModuleRun::import(std::unique_ptr<MemoryBuffer> input) {
  TimingScope scope = timing.nest("Import");
  root = importModel(std::move(input), &context, job.importOptions,
                     getPath(job.input));
  return success(static_cast<bool>(root));
}

LogicalResult ModuleRun::parse(MemoryBufferRef input,
                               std::unique_ptr<MemoryBuffer> chunk) {
  TimingScope scope = timing.nest("Parser");
  if (!isBytecode(*chunk) && failed(checkBrackets(*chunk)))
    return failure();
  // MLIR parses the last buffer, and counts lines in the first. Only with a
  // shared manager do the blobs of bytecode point into the buffer.
  auto sources = std::make_shared<llvm::SourceMgr>();
  sources->AddNewSourceBuffer(borrow(input), SMLoc());
  sources->AddNewSourceBuffer(borrow(*chunk), SMLoc());
  WeightFiles::get(&context).adopt(std::move(chunk), getPath(job.input));

  ParserConfig parserConfig(&context, /*verifyAfterParse=*/false,
                            &otherResources);
  if (config.shouldRunReproducer())
    reproducer.attachResourceParser(parserConfig);
  root = parseSourceFileForTool(sources, parserConfig,
                                !config.shouldUseExplicitModule());
  if (!root || failed(checkNesting(*root, input)) ||
      (config.shouldVerifyOnParsing() && failed(verify(*root))))
    return failure();
  if (isa<ModuleOp>(*root) &&
      (!isLowered(*root) || root->hasAttr(attr::kVersion)))
    root->setDiscardableAttr(
        attr::kVersion, Builder(&context).getI64IntegerAttr(kFormatVersion));
  return embedWeights(*root, getPath(job.input),
                      job.importOptions.externalDataDirs);
}

/// Only a loaded input tells which other files it needs.
LogicalResult ModuleRun::checkKeepsData() {
  if (llvm::Error error =
          WeightFiles::get(&context).checkIsNoData(getPath(job.output)))
    return emitError(UnknownLoc::get(&context), toString(std::move(error)));
  return success();
}

/// Reports each op that inference objects to. After any error, the IR gets the
/// types that are known, and no pass may run.
LogicalResult ModuleRun::inferDespiteErrors() {
  // The passes will give the warnings.
  ScopedDiagnosticHandler quiet(&context, [](Diagnostic &diagnostic) {
    return success(diagnostic.getSeverity() == DiagnosticSeverity::Warning);
  });
  OpenParts open(*root);
  root->walk([&](func::FuncOp function) {
    if (function.isExternal())
      return;
    Inferrer inferrer(&context, function, {});
    bool hasFailed = failed(inferrer.inferFunction(/*keepGoing=*/true));
    if ((hasFailed || printer.hasSeenError()) &&
        function.getBody().hasOneBlock())
      inferrer.updateFunction();
  });
  return failure(printer.hasSeenError());
}

template <typename T>
static cl::opt<T> &getUpstreamFlag(StringRef name) {
  return *static_cast<cl::opt<T> *>(cl::getRegisteredOptions().lookup(name));
}

static LogicalResult applyPassManagerFlags(PassManager &passes) {
  auto &statistics = getUpstreamFlag<bool>("mlir-pass-statistics");
  if (statistics)
    reportStatistics(
        passes, llvm::errs(),
        getUpstreamFlag<PassDisplayMode>("mlir-pass-statistics-display"));
  // The report of a released MLIR would be a second one, and empty.
  llvm::SaveAndRestore upstreamToo(statistics.getValue(),
                                   statistics && ONNX_IR_LLVM_ASSERTS);
  return applyPassManagerCLOptions(passes);
}

LogicalResult ModuleRun::runPasses() {
  PassManager passes(root->getName(), PassManager::Nesting::Implicit);
  passes.enableVerifier(config.shouldVerifyPasses());
  // A tool without passes lacks the pass manager's flags too.
  if (job.inputKind == InputKind::Any && failed(applyPassManagerFlags(passes)))
    return failure();
  passes.enableTiming(timing);
  progress.follow(passes);
  if (config.shouldRunReproducer() && failed(reproducer.apply(passes)))
    return failure();
  if (failed(config.setupPassPipeline(passes)) ||
      failed(applySteeringFlags(*root, /*passesFollow=*/!passes.empty() ||
                                           (job.importOptions.keepGoing &&
                                            job.inputKind == InputKind::Any))))
    return failure();

  if (job.importOptions.keepGoing && job.inputKind == InputKind::Any &&
      failed(inferDespiteErrors()))
    return failure();

  if (!passes.empty()) {
    // Threads make every new type and attribute dearer, and passes use them
    // only for separate functions.
    auto module = dyn_cast<ModuleOp>(*root);
    context.enableMultithreading(module &&
                                 llvm::hasNItemsOrMore(*module.getBody(), 2));
    if (failed(passes.run(*root)))
      return failure();
    TimingScope scope = timing.nest("Verifier");
    if (!config.shouldVerifyPasses() && failed(verify(*root)))
      return failure();
  }
  if (StringRef file = config.getReproducerFilename(); !file.empty())
    makeReproducer(passes.getOpAnchorName(), passes.getPasses(), *root, file);
  return success();
}

LogicalResult ModuleRun::emit(raw_ostream &os) {
  if (job.output != "-" || !llvm::sys::Process::StandardOutIsDisplayed())
    progress.begin("Writing");
  auto onWritten = [&](uint64_t bytes) { progress.addWritten(bytes); };
  if (job.emitOnnx)
    return exportOnnx(onWritten);
  BulkStream bulk(os, onWritten);
  return write(bulk);
}

LogicalResult ModuleRun::exportOnnx(function_ref<void(uint64_t)> onWritten) {
  TimingScope scope = timing.nest("Export");
  auto module = dyn_cast<ModuleOp>(*root);
  if (!module)
    return emitError(root->getLoc(), "only a module can be exported");
  ExportOptions options = job.exportOptions;
  options.onWritten = onWritten;
  return job.emitParts ? exportParts(module, job.output, options)
                       : exportModel(module, job.output, options);
}

LogicalResult ModuleRun::write(raw_ostream &os) {
  TimingScope scope = timing.nest("Output");
  // These are of the whole model, whereas the other reports show the parts.
  if (auto module = dyn_cast<ModuleOp>(*root);
      module && (job.report == ModelReport::Summary ||
                 job.report == ModelReport::JsonSummary || job.explainShapes))
    inlineParts(module);
  switch (job.report) {
  case ModelReport::Summary:
    return writeSummary(*root, opsBeforePasses, os);
  case ModelReport::JsonSummary:
    return writeJsonSummary(*root, opsBeforePasses, os);
  case ModelReport::MemoryPlan:
    return writeMemoryPlan(*root, job.arenaAlignment, os);
  case ModelReport::JsonMemoryPlan:
    return writeJsonMemoryPlan(*root, job.arenaAlignment, os);
  case ModelReport::Listing:
    return writeListing(*root, os);
  case ModelReport::Dot:
    return writeDot(*root, os);
  case ModelReport::None:
    break;
  }
  if (job.explainShapes)
    return job.explainShapes->empty()
               ? explainShapes(*root, os)
               : explainShapeOf(*root, *job.explainShapes, os);
  if (job.weights == WeightsMode::Reference && isLowered(*root))
    return emitError(root->getLoc())
           << "--weights=reference does not apply to lowered IR, since no "
              "backend could read it; to keep the weights apart, use "
              "--onnx-to-linalg=weights-file=FILE";
  if (job.weights == WeightsMode::Reference &&
      failed(referenceWeights(*root, getPath(job.output))))
    return failure();

  if (config.shouldEmitBytecode()) {
    BytecodeWriterConfig writer(otherResources, "onnx-ir " ONNX_IR_VERSION);
    if (std::optional<int64_t> version = config.bytecodeVersionToEmit())
      writer.setDesiredBytecodeVersion(*version);
    writer.setElideResourceDataFlag(
        config.shouldElideResourceDataFromBytecode());
    return writeBytecodeToFile(*root, os, writer);
  }

  std::optional<HiddenAnnotations> hidden;
  if (job.output == "-" && llvm::sys::Process::StandardOutIsDisplayed())
    hidden.emplace(*root);
  OpPrintingFlags flags;
  if (config.shouldVerifyOnParsing())
    flags.assumeVerified();
  // Locations hold the names of nodes and values.
  if (!isFlagGiven("mlir-print-debuginfo"))
    flags.enableDebugInfo(true, flags.shouldPrintDebugInfoPrettyForm());
  if (!isFlagGiven("mlir-print-local-scope")) {
    printFile(*root, flags, otherResources, os);
    return success();
  }
  AsmState state(*root, flags, /*locationMap=*/nullptr, &otherResources);
  root->print(os, state);
  os << '\n';
  return success();
}

static std::unique_ptr<MLIRContext>
createContext(const MlirOptMainConfig &config,
              const DialectRegistry &registry) {
  auto context =
      std::make_unique<MLIRContext>(registry, MLIRContext::Threading::DISABLED);
  // The constructor leaves the locks round all types and attributes on.
  context->disableMultithreading();
  context->loadDialect<OnnxIRDialect>();
  context->allowUnregisteredDialects(config.shouldAllowUnregisteredDialects());
  if (!isFlagGiven("mlir-print-op-on-diagnostic"))
    context->printOpOnDiagnostic(false);
  nameFunctionArguments(*context);
  return context;
}

/// Runs the job on each module of the input, in a context of its own. Sets
/// `isIncomplete` if it has kept going, and written IR despite an error.
static LogicalResult process(const Job &job, const DialectRegistry &registry,
                             Format format, std::unique_ptr<MemoryBuffer> file,
                             raw_ostream &os, bool &isIncomplete) {
  const MlirOptMainConfig &config = job.config;
  MemoryBufferRef input = *file;
  DefaultTimingManager timer;
  applyDefaultTimingManagerCLOptions(timer);
  TimingScope timing = timer.getRootScope();

  llvm::SourceMgr text;
  if (format == Format::Text)
    text.AddNewSourceBuffer(std::exchange(file, borrow(input)), SMLoc());
  std::optional<MLIRContext> verifierContext;
  std::optional<SourceMgrDiagnosticVerifierHandler> verifier;
  if (config.shouldVerifyDiagnostics())
    verifier.emplace(text,
                     &verifierContext.emplace(MLIRContext::Threading::DISABLED),
                     config.verifyDiagnosticsLevel());

  StringRef marker = format == Format::Text ? config.inputSplitMarker() : "";
  [[maybe_unused]] size_t linesBefore = 0;
  auto runChunk = [&](std::unique_ptr<MemoryBuffer> chunk, raw_ostream &os) {
#if LLVM_VERSION_MAJOR < 22
    // MLIR 21 parses only a whole input, so the chunk becomes one.
    if (!marker.empty()) {
      chunk = MemoryBuffer::getMemBufferCopy(
          std::string(linesBefore, '\n') + chunk->getBuffer().str(),
          text.getMemoryBuffer(text.getMainFileID())->getBufferIdentifier());
      linesBefore = chunk->getBuffer().count('\n');
      input = *chunk;
    }
#endif
    std::unique_ptr<MLIRContext> context = createContext(config, registry);
    if (failed(reserveOutputs(job, *context)))
      return failure();
    tracing::InstallDebugHandler debugging(*context, config.getDebugConfig());
    DiagnosticPrinter printer(context.get(),
                              job.input == "-" ? input.getBufferIdentifier()
                                               : job.input,
                              text, config);
    // The newest handler takes all diagnostics.
    if (verifier)
      context->getDiagEngine().registerHandler([&](Diagnostic &diagnostic) {
        verifierContext->getDiagEngine().emit(std::move(diagnostic));
      });
    ModuleRun module(job, *context, timing, printer);
    LogicalResult result = module.run(format, input, std::move(chunk), os);
    if (marker.empty()) {
      module.abandon();
      llvm::BuryPointer(std::move(context));
    }
    if (job.importOptions.keepGoing && printer.hasSeenError()) {
      isIncomplete = true;
      return result;
    }
    return success(verifier || (succeeded(result) && !printer.hasSeenError()));
  };
  LogicalResult result = splitAndProcessBuffer(
      std::move(file), runChunk, os, marker, config.outputSplitMarker());
  return verifier && failed(verifier->verify()) ? failure() : result;
}

static LogicalResult checkFormat(const Job &job, Format format,
                                 StringRef name) {
  if (format != Format::Text && job.config.shouldVerifyDiagnostics())
    return reportError(name, "--verify-diagnostics needs IR as text");
  if (format == Format::Model && job.inputKind == InputKind::Ir)
    return reportError(name, "expected IR, as text or bytecode; to rewrite an "
                             "ONNX model, use onnx-ir-opt --emit-onnx");
  for (StringRef flag : {"extract-node", "keep-functions", "separate-dims"})
    if (format != Format::Model && isFlagGiven(flag))
      return reportError(
          name, "--" + flag + " applies only where the input is an ONNX model");
  return success();
}

LogicalResult driver::run(const Job &job, const DialectRegistry &registry) {
  // A closed pipe or a full quota is then an error of `write`, like any other.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // The output must not get the descriptor of a closed standard error.
  (void)llvm::sys::Process::FixupStandardFileDescriptors();
  preferHugePages();

  if (failed(checkFlags(job)))
    return failure();
  if (job.input == "-" && llvm::sys::Process::StandardInIsUserInput())
    llvm::errs() << "(reading the standard input; --help shows the usage)\n";
  // Asking for a terminating null would copy a file that fills its last page.
  auto file = MemoryBuffer::getFileOrSTDIN(job.input, /*IsText=*/false,
                                           /*RequiresNullTerminator=*/false);
  if (!file)
    return reportError(job.input,
                       "cannot read the file: " + file.getError().message());
  std::unique_ptr<MemoryBuffer> input = std::move(*file);

  Format format = isBytecode(*input) ? Format::Bytecode : Format::Text;
  if (job.inputKind == InputKind::Model || isOnnxInput(*input))
    format = Format::Model;
  if (failed(checkFormat(job, format, input->getBufferIdentifier())) ||
      failed(checkOutputs(job, format == Format::Model)))
    return failure();
  if (format == Format::Text)
    input = copyForParser(*input);

  bool isIncomplete = false;
  // The exporter replaces its files itself.
  if (job.emitOnnx || job.consume)
    return process(job, registry, format, std::move(input), llvm::nulls(),
                   isIncomplete);
  auto report = [&](llvm::Error error) {
    return error ? reportError("", toString(std::move(error))) : success();
  };
  auto output =
      OutputFile::create(job.output, getPermissionsOfCopy(getPath(job.input)));
  if (!output)
    return report(output.takeError());
  if (failed(process(job, registry, format, std::move(input),
                     (*output)->getStream(), isIncomplete)))
    return failure();
  return failure(failed(report((*output)->commit())) || isIncomplete);
}
