//===- DimsFuzzer.cpp - Parses size expressions ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dims/DimFacts.h"

#include "llvm/Support/raw_ostream.h"

using namespace mlir::onnx_ir;

/// What is printed must parse as the same formula.
static void checkRoundTrip(DimContext &context, Dim dim) {
  for (DimSyntax syntax : {DimSyntax::Python, DimSyntax::Mlir}) {
    llvm::Expected<Dim> parsed = context.parse(dim.str(syntax), syntax);
    if (parsed && parsed->isIdenticalTo(dim))
      continue;
    llvm::errs() << "finding: " << dim.str(syntax) << " is read back as "
                 << (parsed ? parsed->str(syntax)
                            : toString(parsed.takeError()))
                 << "\n";
    std::abort();
  }
}

static void checkRelations(DimContext &context,
                           llvm::ArrayRef<DimRelation> relations) {
  DimFacts facts;
  for (const DimRelation &relation : relations) {
    checkRoundTrip(context, facts.simplify(relation.lhs));
    (void)facts.getBounds(relation.rhs);
    (void)facts.assume(relation);
  }
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  llvm::StringRef text(reinterpret_cast<const char *>(data), size);
  DimSyntax syntax =
      text.consume_front("#") ? DimSyntax::Mlir : DimSyntax::Python;
  DimContext context;
  if (auto dims = llvm::expectedToOptional(context.parseList(text, syntax)))
    for (Dim dim : *dims)
      checkRoundTrip(context, dim);
  else if (auto relations = llvm::expectedToOptional(
               DimRelation::parseList(context, text, syntax)))
    checkRelations(context, *relations);
  return 0;
}
