//===- onnx-ir-status.cpp - Prints pages of the reference -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Signature.h"
#include "onnx-ir-status/Trials.h"
#include "onnx-ir/Transforms/Target.h"

#include "llvm/Support/CommandLine.h"

using namespace mlir;
using namespace mlir::onnx_ir;
namespace cl = llvm::cl;

static constexpr StringLiteral kStatusIntroduction =
    R"(<!-- Generated from the code. -->

# Status of each operator

Every version listed imports. `Upsample` and `Scatter` import as `Resize` and `ScatterElements`.

| Column | Says |
|---|---|
| Inferred | That inference checks its sizes and gives its results' types |
| Lifted | Which inputs move into the config when they are constant |
| Folded | That it is computed when its operands are constants |
| Decomposed | `yes` if `--onnx-decompose`, and export to an older opset, write it as simpler ops. `if refused` if only a [target](../kit.md#a-target) or a lowering that does not take it does so. `core` if it is in [the core](core.md) |
| Lowered | To which dialects a sample of it could be lowered, directly or through its decomposition. [linalg](../linalg.md#what-is-not-lowered), [TOSA](../tosa.md#what-is-not-lowered) and [StableHLO](../stablehlo.md#what-is-not-lowered) each refuse some types and forms |
)";

static constexpr StringLiteral kCoreIntroduction =
    R"(<!-- Generated from the code. -->

# The core

`--onnx-to-core` leaves only these {0} ops, and `--onnx-verify-core` checks that. Every value is then a ranked tensor of
numbers or booleans. The forms are written as in a [target](../kit.md#a-target). `check` is [the dialect's own](../kit.md#run-time-checks).

| Op | Forms |
|---|---|
)";

static void printCore(raw_ostream &os) {
  SmallVector<CoreOperator> core(getCoreOperators());
  llvm::sort(core, [](CoreOperator lhs, CoreOperator rhs) {
    return lhs.name.compare_insensitive(rhs.name) < 0;
  });
  os << llvm::formatv(kCoreIntroduction.data(), core.size());
  for (auto [name, condition] : core)
    os << "| " << name << " | "
       << (condition.empty()
               ? "All"
               : "`" + llvm::join(llvm::split(condition, '|'), "\\|") + "`")
       << " |\n";
}

static void printStatus(raw_ostream &os, ArrayRef<std::string> samples) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.loadDialect<OnnxIRDialect>();
  RewritePatternSet composites(&context), all(&context);
  populateDecomposePatterns(composites);
  populateLegalizePatterns(all);
  PatternDriver decomposer(std::move(composites)), legalizer(std::move(all));
  ConversionTarget core(context);
  addCoreOps(core, &context);
  status::LoweredOps lowered;
#ifdef ONNX_IR_ENABLE_LOWERINGS
  lowered = status::tryLowerings(context, samples);
#endif

  os << kStatusIntroduction;
  std::optional<StringRef> domain;
  for (const OpSignature &signature : OpSignature::getAll()) {
    if (std::exchange(domain, signature.domain) != signature.domain)
      os << "\n## " << (domain->empty() ? "ai.onnx" : *domain) << "\n\n"
         << "| Operator | Versions | Inferred | Lifted | Folded | Decomposed | "
            "Lowered |\n|---|---|---|---|---|---|---|\n";
    OperationName name(signature.opName, &context);
    SmallVector<StringRef> parameters, targets;
    for (const Field &field : signature.inputs)
      if (field.isParameter())
        parameters.push_back(field.name);
    if (lowered.linalg.contains(signature.opName))
      targets.push_back("linalg");
    if (lowered.tosa.contains(signature.opName))
      targets.push_back("TOSA");
    if (lowered.stablehlo.contains(signature.opName))
      targets.push_back("StableHLO");
    StringRef decomposed = core.getOpAction(name)           ? "core"
                           : decomposer.hasPatternFor(name) ? "yes"
                           : legalizer.hasPatternFor(name)  ? "if refused"
                                                            : "";
    os << llvm::formatv(
        "| {0} | {1:$[, ]} | {2} | {3} | {4} | {5} | {6} |\n",
        signature.onnxName,
        llvm::make_range(signature.versions.begin(), signature.versions.end()),
        name.hasInterface<InferenceOpInterface>() ? "yes" : "",
        llvm::join(parameters, ", "), signature.folds ? "yes" : "", decomposed,
        llvm::join(targets, ", "));
  }
}

int main(int argc, char **argv) {
  cl::opt<bool> core("core", cl::desc("Print the core, not the status page"));
  cl::list<std::string> samples(cl::Positional, cl::desc("<IR to lower>"));
  cl::ParseCommandLineOptions(argc, argv);
  if (core)
    printCore(llvm::outs());
  else
    printStatus(llvm::outs(), samples);
}
