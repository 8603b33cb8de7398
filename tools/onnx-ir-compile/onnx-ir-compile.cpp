//===- onnx-ir-compile.cpp - A model as an object and a header ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "driver/CodegenFlags.h"
#include "driver/Diagnostics.h"
#include "onnx-ir-compile/Linker.h"

#include "Codegen/Stages.h"
#include "Dialect/WeightFiles.h"
#include "Support/Content.h"
#include "Support/OutputFile.h"
#include "onnx-ir/Codegen/Compile.h"
#include "onnx-ir/Dialect/Dialect.h"
#include "onnx-ir/Dialect/Names.h"

#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using driver::reportError;
namespace cl = llvm::cl;
namespace path = llvm::sys::path;

static constexpr StringLiteral kOverview =
    R"(Compiles an ONNX model to an object file or a shared library, and a C header.

  Write model.o and model.h, for this machine:
    onnx-ir-compile model.onnx -o model.o
  For a microcontroller:
    onnx-ir-compile model.onnx -o model.o --target=thumbv7em-none-eabihf --cpu=cortex-m7
)";

namespace {
struct Flags : driver::CodegenFlags {
  cl::opt<std::string> output{
      "o", cl::desc("The object file, or a shared library (.so, .dylib)"),
      cl::value_desc("file"), common};
  cl::opt<std::string> header{
      "header", cl::desc("The header (default: the output's name with .h)"),
      cl::value_desc("file"), common};
  cl::opt<std::string> name{
      "name",
      cl::desc("The start of each name in the header (default: the header's)"),
      cl::value_desc("name"), common};
  cl::opt<std::string> weightsFile{
      "weights-file",
      cl::desc("Write the weights here, for the caller to map, and not into "
               "the object"),
      cl::value_desc("file"), common};
  cl::opt<std::string> target{
      "target", cl::desc("LLVM's target (default: this machine's)"),
      cl::value_desc("triple"), common};
  cl::opt<std::string> cpu{
      "cpu",
      cl::desc("LLVM's processor (default: native, or with --target any)"),
      cl::value_desc("name"), common};
  cl::opt<std::string> features{"features",
                                cl::desc("LLVM's features to add or to remove"),
                                cl::value_desc("+a,-b"), common};
  cl::opt<std::string> linker{
      "linker",
      cl::desc("The C compiler, with any flags, that links a shared library "
               "(cc)"),
      cl::value_desc("command"), cl::init("cc"), common};

  bool isShared() const {
    StringRef file = path::filename(output);
    return file.ends_with(".so") || file.contains(".so.") ||
           file.ends_with(".dylib");
  }
};
} // namespace

static void registerTargets() {
#define TARGET(NAME)                                                           \
  LLVMInitialize##NAME##TargetInfo();                                          \
  LLVMInitialize##NAME##Target();                                              \
  LLVMInitialize##NAME##TargetMC();                                            \
  LLVMInitialize##NAME##AsmPrinter();
#include "Targets.inc"
}

/// A code generator gives up so on a mix of features that it cannot serve.
static void reportFatalError(void *, const char *reason, bool) {
  (void)reportError("", "LLVM cannot compile for this target: " +
                            StringRef(reason).trim());
  llvm::sys::RunInterruptHandlers();
  llvm::sys::Process::Exit(EXIT_FAILURE, /*NoCleanup=*/true);
}

static bool isForeign(StringRef target) {
  llvm::Triple host(llvm::sys::getProcessTriple());
  llvm::Triple triple(llvm::Triple::normalize(target));
  return !target.empty() &&
         (triple.getArch() != host.getArch() || triple.getOS() != host.getOS());
}

static LogicalResult completeFlags(Flags &flags) {
  if (flags.output.empty())
    return reportError("", "name the object or the shared library with -o");
  bool hasLinker = driver::isFlagGiven("linker");
  if (hasLinker && !flags.isShared())
    return reportError("", "--linker applies only to a shared library");
  if (!hasLinker && flags.isShared() && isForeign(flags.target))
    return reportError("", "a shared library for another target needs "
                           "--linker, with a C compiler for that target");

  if (flags.header.empty()) {
    if (OutputFile::isStream(flags.output))
      return reportError("", "the output is no file, so name the header with "
                             "--header");
    SmallString<128> header(flags.output);
    path::replace_extension(header, "h");
    flags.header = header.str().str();
  }
  if (flags.name.empty())
    flags.name = path::stem(flags.header).str();
  return success();
}

static llvm::Error reserve(WeightFiles &files, StringRef file,
                           Content content) {
  if (files.holds(file, WeightFiles::Role::Input))
    return llvm::createStringError("the output would replace " +
                                   quoteName(file) + ", which is the input");
  if (llvm::Error error = files.checkIsNoData(file))
    return error;
  if (llvm::Error error = checkExtension(file, content))
    return error;
  return files.reserveOutput(file);
}

static LogicalResult compile(const Flags &flags, ModuleOp module,
                             TimingScope &timing) {
  auto check = [](llvm::Error error) {
    return error ? reportError("", toString(std::move(error))) : success();
  };
  WeightFiles &files = WeightFiles::get(module.getContext());
  llvm::sys::fs::perms permissions = files.getOutputPermissions();
  auto open = [&](StringRef name, std::unique_ptr<OutputFile> &file) {
    return check(OutputFile::create(name, permissions).moveInto(file));
  };
  bool hasWeightsFile = !flags.weightsFile.empty();
  Linker linker(flags.output);
  std::unique_ptr<OutputFile> object, header, weights;
  if (failed(check(reserve(files, flags.output, Content::MachineCode))) ||
      failed(check(reserve(files, flags.header, Content::Header))) ||
      (hasWeightsFile && (failed(check(reserve(files, flags.weightsFile,
                                               Content::CompiledWeights))) ||
                          failed(open(flags.weightsFile, weights)))) ||
      (flags.isShared() && failed(check(linker.prepare(flags.linker)))) ||
      failed(open(flags.isShared() ? linker.getObjectPath()
                                   : flags.output.getValue(),
                  object)) ||
      failed(open(flags.header, header)))
    return failure();

  CompileOptions options;
  options.name = flags.name;
  options.target = flags.target;
  options.cpu = flags.cpu;
  options.features = flags.features;
  options.threads = flags.threads;
  options.plainLoops = flags.plainLoops;
  if (failed(compileModel(module, options,
                          {object->getStream(), header->getStream(),
                           weights ? &weights->getStream() : nullptr},
                          &timing)))
    return failure();

  // The files go together, so none replaces an earlier one before all are
  // whole.
  TimingScope scope = timing.nest("Output");
  return failure(failed(check(header->flush())) ||
                 (weights && failed(check(weights->flush()))) ||
                 failed(check(object->commit())) ||
                 (flags.isShared() &&
                  failed(check(linker.link(flags.threads > 1, permissions)))) ||
                 failed(check(header->commit())) ||
                 (weights && failed(check(weights->commit()))));
}

int main(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv, /*InstallPipeSignalExitHandler=*/false);
  Flags flags;
  if (failed(flags.parse(argc, argv, kOverview)) ||
      failed(completeFlags(flags)))
    return EXIT_FAILURE;
  registerTargets();
  llvm::install_fatal_error_handler(reportFatalError);

  driver::Job job = flags.makeJob([&](ModuleOp module, TimingScope &timing) {
    return compile(flags, module, timing);
  });
  job.importOptions.warnOfDefaults = !driver::isFlagGiven("freeze-defaults");
  DialectRegistry registry;
  registry.insert<OnnxIRDialect>();
  codegen::registerUpstreamDialects(registry);
  return asMainReturnCode(driver::run(job, registry));
}
