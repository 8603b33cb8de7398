//===- onnx-ir-opt.cpp - Runs passes on a model or IR ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/Upstream/Models.h"
#include "driver/Diagnostics.h"
#include "driver/Driver.h"
#include "onnx-ir-opt/Upstream.h"
#include "onnx-ir/Conversion/Passes.h"
#include "onnx-ir/Interfaces/Registration.h"
#include "onnx-ir/Transforms/MemoryPlan.h"
#include "onnx-ir/Transforms/Passes.h"

#include "mlir/Debug/Counter.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "mlir/Transforms/Passes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Debug.h"
#include "llvm/Support/InitLLVM.h"

using namespace mlir;
using namespace mlir::onnx_ir;
namespace cl = llvm::cl;

static constexpr StringLiteral kOverview =
    R"(Runs passes on an ONNX model or on IR, as mlir-opt does.

  Show a model's inputs, outputs, ops and cost:
    onnx-ir-opt model.onnx --onnx-pipeline --summary
  Draw it:
    onnx-ir-opt model.onnx --onnx-pipeline --emit-dot | dot -Tsvg -o model.svg
  Show its final IR, without its weights:
    onnx-ir-opt model.onnx --onnx-pipeline --weights=reference
  Store it, with its weights:
    onnx-ir-opt model.onnx --onnx-pipeline --emit-bytecode -o model.mlirbc
  Simplify a model, and write it at another opset:
    onnx-ir-opt model.onnx --onnx-pipeline --emit-onnx --opset=18 -o new.onnx

  --help-hidden lists the passes and the flags of MLIR and LLVM too.
)";

static void registerUpstreamPasses(ArrayRef<char *> arguments) {
  // They would bury the tool's own, and no flag of a pass can be hidden.
  if (llvm::any_of(arguments, [](StringRef argument) {
        return llvm::is_contained({"-h", "-help", "--help"}, argument);
      }))
    return;
  mlir::registerTransformsPasses();
#ifdef ONNX_IR_ENABLE_LOWERINGS
  registerPassesForLoweredIr();
#endif
}

/// A released LLVM has no `--debug-only`, but has what `LLVM_DEBUG` calls.
static void registerDebugFlag() {
#ifndef NDEBUG
  if (cl::getRegisteredOptions().contains("debug-only"))
    return;
  static cl::opt<std::string> flag(
      "debug-only", cl::value_desc("names"),
      cl::desc("Print traces: onnx-rewrite, onnx-lower, or a plugin's"),
      cl::callback([](const std::string &list) {
        auto names = llvm::map_to_vector(
            llvm::split(list, ','), [](StringRef name) { return name.str(); });
        auto texts = llvm::map_to_vector(
            names, [](const std::string &name) { return name.c_str(); });
        llvm::setCurrentDebugTypes(texts.data(), texts.size());
        llvm::DebugFlag = true;
      }));
#endif
}

static void registerMlirOptFlags(DialectRegistry &registry) {
  MlirOptMainConfig::registerCLOptions(registry);
  registerPassManagerCLOptions();
  tracing::DebugCounter::registerCLOptions();

  // This tool has no IRDL or remarks, so it refuses their flags. It loads
  // plugins itself.
  auto options = llvm::make_second_range(cl::getRegisteredOptions());
  for (cl::Option *option : llvm::to_vector(options))
    if (option->ArgStr.starts_with("irdl") ||
        option->ArgStr.starts_with("remark") ||
        option->ArgStr.ends_with("-plugin"))
      option->removeArgument();
  cl::Option *emitBytecode = cl::getRegisteredOptions().lookup("emit-bytecode");
  emitBytecode->addCategory(driver::getCommonCategory());
}

/// Upstream's flags go on without a plugin that fails to load.
template <typename PluginT>
static PluginT loadPlugin(const std::string &path) {
  llvm::Expected<PluginT> plugin = PluginT::load(path);
  if (plugin)
    return *plugin;
  (void)driver::reportError(path, "cannot load the plugin: " +
                                      toString(plugin.takeError()));
  std::exit(EXIT_FAILURE);
}

int main(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv, /*InstallPipeSignalExitHandler=*/false);
  DialectRegistry registry;
  registry.insert<func::FuncDialect>();
  registerUpstreamInterfaces(registry);
  onnx_ir::registerTransformsPasses();
#ifdef ONNX_IR_ENABLE_LOWERINGS
  registerConversionPasses();
  registerLoweredDialects(registry);
  registerDialectsForLoweredIr(registry);
#endif
  registerUpstreamPasses(ArrayRef(argv, argc));
  registerDebugFlag();
  registerMlirOptFlags(registry);
  cl::list<std::string> dialectPlugins(
      "load-dialect-plugin", cl::desc("Load dialects from a plugin"),
      cl::callback([&](const std::string &path) {
        loadPlugin<DialectPlugin>(path).registerDialectRegistryCallbacks(
            registry);
      }));
  cl::list<std::string> passPlugins(
      "load-pass-plugin", cl::desc("Load passes from a plugin"),
      cl::callback([](const std::string &path) {
        loadPlugin<PassPlugin>(path).registerPassRegistryCallbacks();
      }));
  cl::opt<bool> emitOnnx("emit-onnx", cl::desc("Write an ONNX model, not IR"),
                         cl::cat(driver::getCommonCategory()));
  cl::opt<bool> emitParts(
      "emit-parts",
      cl::desc("Write each part as a model, beside the JSON file of -o"),
      cl::cat(driver::getCommonCategory()));
  cl::opt<std::string> explainShapes(
      "explain-shapes", cl::ValueOptional, cl::value_desc("value"),
      cl::desc("Write no IR, but where knowledge of sizes is lost, or where "
               "one value's sizes come from"),
      cl::cat(driver::getCommonCategory()));
  cl::opt<driver::ModelReport> summary(
      "summary", cl::ValueOptional, cl::init(driver::ModelReport::None),
      cl::desc("Write no IR, but the model's ports, ops, weights and cost"),
      cl::values(
          clEnumValN(driver::ModelReport::Summary, "", ""),
          clEnumValN(driver::ModelReport::JsonSummary, "json", "For scripts")),
      cl::cat(driver::getCommonCategory()));
  cl::opt<driver::ModelReport> memoryPlan(
      "memory-plan", cl::ValueOptional, cl::init(driver::ModelReport::None),
      cl::desc("Write no IR, but an offset in one arena for each value"),
      cl::values(clEnumValN(driver::ModelReport::MemoryPlan, "", ""),
                 clEnumValN(driver::ModelReport::JsonMemoryPlan, "json",
                            "For scripts")),
      cl::cat(driver::getCommonCategory()));
  cl::opt<int64_t> arenaAlignment(
      "arena-alignment", cl::init(MemoryPlan::kDefaultAlignment),
      cl::desc("What a memory plan's offsets are multiples of (default: 16)"),
      cl::value_desc("bytes"), cl::cat(driver::getCommonCategory()));
  cl::opt<bool> list("list",
                     cl::desc("Write no IR, but one short line for each op"),
                     cl::cat(driver::getCommonCategory()));
  cl::opt<bool> emitDot("emit-dot",
                        cl::desc("Write the graph for Graphviz, not IR"),
                        cl::cat(driver::getCommonCategory()));

  driver::Job job = driver::parseCommandLine(argc, argv, kOverview);
  job.emitOnnx = emitOnnx || emitParts;
  job.emitParts = emitParts;
  job.report =
      (memoryPlan.getNumOccurrences() != 0 ? memoryPlan : summary).getValue();
  if (list)
    job.report = driver::ModelReport::Listing;
  if (emitDot)
    job.report = driver::ModelReport::Dot;
  job.arenaAlignment = arenaAlignment;
  if (explainShapes.getNumOccurrences() != 0)
    job.explainShapes = explainShapes;
  job.config = MlirOptMainConfig::createFromCLOptions();
  // The input and the final IR are verified in any case.
  if (!driver::isFlagGiven("verify-each"))
    job.config.verifyPasses(false);

  if (job.config.shouldShowDialects()) {
    llvm::outs() << "Available Dialects: "
                 << llvm::join(registry.getDialectNames(), ",") << "\n";
    return EXIT_SUCCESS;
  }
  if (job.config.shouldListPasses()) {
    printRegisteredPasses();
    return EXIT_SUCCESS;
  }
  return asMainReturnCode(driver::run(job, registry));
}
