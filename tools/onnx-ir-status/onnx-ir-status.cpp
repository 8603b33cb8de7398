//===- onnx-ir-status.cpp - Prints the status page ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Signature.h"
#include "Transforms/Decompose/Decompose.h"

#include "mlir/IR/OwningOpRef.h"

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
| Lowered | To which upstream dialects it is lowered. The project has no such lowering |
)";

static void printRow(const OpSignature &signature, MLIRContext &context,
                     raw_ostream &os) {
  OwningOpRef<Operation *> op = Operation::create(
      OperationState(UnknownLoc::get(&context), signature.opName));
  SmallVector<StringRef> parameters;
  for (const Field &field : signature.inputs)
    if (field.isParameter())
      parameters.push_back(field.name);

  auto mark = [](bool isSo) { return isSo ? "yes" : ""; };
  os << "| " << signature.onnxName << " | ";
  llvm::interleaveComma(signature.versions, os);
  os << " | " << mark(isa<InferenceOpInterface>(*op)) << " | "
     << llvm::join(parameters, ", ") << " | " << mark(signature.folds) << " | "
     << mark(hasDecomposition(*op)) << " | |\n";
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
