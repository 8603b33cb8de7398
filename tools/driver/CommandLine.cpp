//===- CommandLine.cpp - The flags of every tool --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "driver/Diagnostics.h"
#include "driver/Driver.h"
#include "driver/SteeringFlags.h"

#include "Dialect/Signature.h"

#include "mlir/IR/AsmState.h"
#include "mlir/Support/Timing.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::driver;
namespace cl = llvm::cl;

cl::OptionCategory &driver::getCommonCategory() {
  // Categories are listed by name.
  static cl::OptionCategory category("Files and models");
  return category;
}

namespace {
/// Names a flag of one letter. LLVM would let it group, and so take a misspelt
/// `--onnx-pipeline` for `-o` and more letters.
struct UngroupedName {
  void apply(cl::Option &option) const { option.ArgStr = name; }
  StringRef name;
};

struct CommonFlags {
  cl::cat common{getCommonCategory()};

  cl::opt<std::string> input{cl::Positional, cl::desc("<input file>"),
                             cl::init("-"), common};
  cl::opt<std::string> output{
      UngroupedName{"o"},
      cl::desc("The output file, which is replaced only on success"),
      cl::value_desc("file"), cl::init("-"), common};
  cl::opt<WeightsMode> weights{
      "weights", cl::desc("How IR stores large weights"),
      cl::values(
          clEnumValN(WeightsMode::Embed, "embed", "In the output (default)"),
          clEnumValN(WeightsMode::Reference, "reference",
                     "By file, offset and length")),
      common};
  cl::list<std::string> externalDataDirs{
      "external-data-dir",
      cl::desc("A folder, besides the input's own, in which weights may lie"),
      cl::value_desc("folder"), common};
  cl::list<std::string> keepFunctions{
      "keep-functions", cl::desc("Leave these local functions as calls"),
      cl::value_desc("names"), cl::CommaSeparated, common};
  cl::opt<bool> separateDims{
      "separate-dims",
      cl::desc("Do not assume that input axes of one name are equal"), common};
  cl::opt<bool> keepGoing{
      "keep-going",
      cl::desc("Report every error, and write the IR as far as it got"),
      common};
  cl::opt<std::string> extractNode{
      "extract-node",
      cl::desc("Write this node and what feeds it as a small model in text"),
      cl::value_desc("name"), common};
  cl::opt<int> opset{
      "opset", cl::desc("The opset to export at (default: the model's own)"),
      cl::value_desc("N"), common};
  cl::opt<bool> externalData{
      "external-data",
      cl::desc("Export the weights to OUTPUT.data, also below 2 GB"), common};
  cl::opt<bool> standardOps{
      "standard-ops",
      cl::desc("Export ONNX Runtime's operators as standard ones"), common};
};
} // namespace

void driver::printVersion(raw_ostream &os) {
  os << "onnx-ir " ONNX_IR_VERSION ", on MLIR " LLVM_VERSION_STRING "\n";
  llvm::MapVector<StringRef, int> newestOpsets;
  for (const OpSignature &signature : OpSignature::getAll()) {
    int &newest = newestOpsets[signature.domain];
    newest = std::max(newest, signature.versions.back());
  }
  os << "Opsets:\n";
  for (auto [domain, newest] : newestOpsets)
    os << "  " << (domain.empty() ? "ai.onnx" : domain)
       << (newest > 1 ? " 1 to " : " ") << newest << "\n";
}

/// Leaves the flags of LLVM and MLIR to `--help-hidden`, but for those that
/// choose passes. `cl::HideUnrelatedOptions` would hide them there too.
static void hideUpstreamFlags() {
  for (cl::Option *option :
       llvm::make_second_range(cl::getRegisteredOptions())) {
    StringRef name = option->ArgStr;
    bool choosesPasses = !option->hasArgStr() || name == "pass-pipeline" ||
                         name == "list-passes";
    bool isUpstream =
        name == "color" ||
        llvm::is_contained(option->Categories, &cl::getGeneralCategory());
    if (isUpstream && !choosesPasses &&
        option->getOptionHiddenFlag() == cl::NotHidden)
      option->setHiddenFlag(cl::Hidden);
  }
}

Job driver::parseCommandLine(int argc, char **argv, StringRef overview) {
  static CommonFlags flags;
  registerSteeringFlags();
  registerAsmPrinterCLOptions();
  registerMLIRContextCLOptions();
  registerDefaultTimingManagerCLOptions();
  hideUpstreamFlags();
  cl::SetVersionPrinter(printVersion);
  cl::ParseCommandLineOptions(argc, argv, overview);

  Job job;
  job.input = flags.input;
  job.output = flags.output;
  job.weights = flags.weights;
  job.importOptions.externalDataDirs = flags.externalDataDirs;
  job.importOptions.warnOfDefaults = !isFlagGiven("freeze-defaults");
  job.importOptions.keepFunctions = flags.keepFunctions;
  job.importOptions.separateDims = flags.separateDims;
  job.importOptions.keepGoing = flags.keepGoing;
  if (flags.extractNode.getNumOccurrences() != 0)
    job.extractedNode = flags.extractNode;
  job.exportOptions.externalData = flags.externalData;
  job.exportOptions.standardOps = flags.standardOps;
  if (flags.opset.getNumOccurrences() != 0)
    job.exportOptions.opset = flags.opset;
  return job;
}

bool driver::isFlagGiven(StringRef name) {
  cl::Option *option = cl::getRegisteredOptions().lookup(name);
  return option && option->getNumOccurrences() != 0;
}

LogicalResult driver::checkFlags(const Job &job) {
  const MlirOptMainConfig &config = job.config;
  bool emitBytecode = config.shouldEmitBytecode();
  bool emitReport = job.explainShapes || job.report != ModelReport::None;
  bool emitIr = !job.emitOnnx && !emitReport && !job.extractedNode;
  bool emitPlan = job.report == ModelReport::MemoryPlan ||
                  job.report == ModelReport::JsonMemoryPlan;
  struct Requirement {
    StringRef flag;
    bool isMet;
    StringRef output;
  };
  for (auto [flag, isMet, output] : std::initializer_list<Requirement>{
           {"opset", job.emitOnnx, "an ONNX model"},
           {"external-data", job.emitOnnx, "an ONNX model"},
           {"standard-ops", job.emitOnnx, "an ONNX model"},
           {"emit-onnx", !job.emitParts, "one model"},
           {"weights", emitIr || job.weights == WeightsMode::Embed, "IR"},
           {"emit-bytecode", emitIr, "IR"},
           {"explain-shapes", !job.emitOnnx, "text"},
           {"summary",
            !job.emitOnnx && !job.explainShapes && !emitPlan &&
                job.report != ModelReport::Listing &&
                job.report != ModelReport::Dot,
            "a summary"},
           {"memory-plan", emitPlan && !job.emitOnnx && !job.explainShapes,
            "a memory plan"},
           {"arena-alignment", emitPlan, "a memory plan"},
           {"list",
            job.report == ModelReport::Listing && !job.emitOnnx &&
                !job.explainShapes,
            "a listing"},
           {"emit-dot", !job.emitOnnx && !job.explainShapes, "a drawing"},
           {"keep-going", emitIr, "IR"},
           {"extract-node", !job.emitOnnx && !emitReport, "a model in text"},
           {"split-input-file", emitIr || config.shouldVerifyDiagnostics(),
            "IR"},
           {"emit-bytecode-version", emitBytecode, "bytecode"},
           {"elide-resource-data-from-bytecode", emitBytecode, "bytecode"}})
    if (!isMet && isFlagGiven(flag))
      return reportError("", "--" + flag +
                                 " applies only where the output is " + output);

  if (job.arenaAlignment <= 0 || !llvm::isPowerOf2_64(job.arenaAlignment))
    return reportError("", "--arena-alignment expects a power of 2");
  for (const std::string &folder : job.importOptions.externalDataDirs)
    if (!llvm::sys::fs::is_directory(folder))
      return reportError(folder, "--external-data-dir expects a folder");
  if ((job.emitOnnx || emitBytecode) && job.output == "-" &&
      llvm::outs().is_displayed())
    return reportError("", "the output is binary; name a file with -o");
  return success();
}
