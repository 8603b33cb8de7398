//===- onnx-ir-status.cpp - Prints the status page ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Signature.h"
#include "Transforms/Decompose/Decompose.h"

#ifdef ONNX_IR_ENABLE_LOWERINGS
#include "onnx-ir/Conversion/ToLinalg.h"
#include "onnx-ir/Conversion/ToTosa.h"
#endif

#include "mlir/IR/OwningOpRef.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;
using namespace mlir::onnx_ir;

static constexpr StringLiteral kIntroduction =
    R"(<!-- Generated from the code. -->

# Status of each operator

Every version listed imports. `Upsample` and `Scatter` import as `Resize` and `ScatterElements`.

| Column | Says |
|---|---|
| Inferred | That a rule checks its sizes and infers its results |
| Lifted | Which inputs move into the config when they are constant |
| Folded | That it is computed when its operands are constants |
| Decomposed | That `--onnx-decompose`, and export to an older opset, can write it as simpler ops |
| Lowered | To which upstream dialects it is lowered, directly or through its decomposition. [linalg](../linalg.md#what-is-not-lowered) and [TOSA](../tosa.md#what-is-not-lowered) each refuse some types and forms |
)";

/// The operator in the decomposition of `name` that a lowering may lack. All
/// other decompositions end in arithmetic, data movement and loops.
[[maybe_unused]] static StringRef getRarestPart(StringRef name) {
  return llvm::StringSwitch<StringRef>(name)
      .Case("Bernoulli", "RandomUniformLike")
      .Case("SequenceMap", "SequenceInsert")
      .Case("CausalConvWithState", "Conv")
      .Case("FusedConv", "Conv")
      .Case("LRN", "AveragePool")
      .Case("QLinearAveragePool", "AveragePool")
      .Case("NhwcMaxPool", "MaxPool")
      .Case("QLinearConv", "QLinearConv")
      .Case("DynamicQuantizeMatMul", "MatMulInteger")
      .Case("MatMulIntegerToFloat", "MatMulInteger")
      .Case("QGemm", "MatMulInteger")
      .Case("DequantizeLinear", "DequantizeLinear")
      .Case("GatherBlockQuantized", "DequantizeLinear")
      .Case("MatMulNBits", "DequantizeLinear")
      .Case("DynamicQuantizeLinear", "QuantizeLinear")
      .Case("QuantizeLinear", "QuantizeLinear")
      .StartsWith("QLinear", "QuantizeLinear")
      .Default("Add");
}

static SmallVector<StringRef> getLowerings(const OpSignature &signature,
                                           bool isDecomposed) {
  SmallVector<StringRef> targets;
  [[maybe_unused]] auto check = [&](StringRef target, const auto &rules) {
    std::string part = ("onnx_ir." + getRarestPart(signature.onnxName)).str();
    if (!rules.find(signature.opName).empty() ||
        (isDecomposed && !rules.find(part).empty()))
      targets.push_back(target);
  };
#ifdef ONNX_IR_ENABLE_LOWERINGS
  to_linalg::Rules linalg;
  to_linalg::populateLinalgRules(linalg);
  check("linalg", linalg);
  to_tosa::Rules tosa;
  to_tosa::populateTosaRules(tosa);
  check("TOSA", tosa);
#endif
  return targets;
}

static void printRow(const OpSignature &signature, MLIRContext &context,
                     raw_ostream &os) {
  OwningOpRef<Operation *> op = Operation::create(
      OperationState(UnknownLoc::get(&context), signature.opName));
  RewritePatternSet patterns(&context);
  populateDecomposePatterns(patterns);
  bool isDecomposed =
      PatternDriver(std::move(patterns)).hasPatternFor(op.get()->getName());
  SmallVector<StringRef> parameters;
  for (const Field &field : signature.inputs)
    if (field.isParameter())
      parameters.push_back(field.name);

  auto mark = [](bool isSo) { return isSo ? "yes" : ""; };
  os << "| " << signature.onnxName << " | ";
  llvm::interleaveComma(signature.versions, os);
  os << " | " << mark(isa<InferenceOpInterface>(*op)) << " | "
     << llvm::join(parameters, ", ") << " | " << mark(signature.folds) << " | "
     << mark(isDecomposed) << " | "
     << llvm::join(getLowerings(signature, isDecomposed), ", ") << " |\n";
}

int main() {
  MLIRContext context;
  context.loadDialect<OnnxIRDialect>();
  raw_ostream &os = llvm::outs() << kIntroduction;
  std::optional<StringRef> domain;
  for (const OpSignature &signature : OpSignature::getAll()) {
    if (std::exchange(domain, signature.domain) != signature.domain)
      os << "\n## " << (domain->empty() ? "ai.onnx" : *domain) << "\n\n"
         << "| Operator | Versions | Inferred | Lifted | Folded | Decomposed | "
            "Lowered |\n|---|---|---|---|---|---|---|\n";
    printRow(signature, context, os);
  }
}
