//===- Pipeline.cpp - Makes the final IR ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/ContextState.h"
#include "Transforms/Steps.h"
#include "onnx-ir/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::onnx_ir;

namespace mlir::onnx_ir {
#define GEN_PASS_DEF_PIPELINEPASS
#include "onnx-ir/Transforms/Passes.h.inc"
} // namespace mlir::onnx_ir

namespace {
struct PipelineExtensions : DialectInterface::Base<PipelineExtensions> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PipelineExtensions)
  explicit PipelineExtensions(Dialect *dialect) : Base(dialect) {}

  SmallVector<std::function<void(RewritePatternSet &)>, 0> populators;
};

struct PipelinePass : onnx_ir::impl::PipelinePassBase<PipelinePass> {
  using Base::Base;

  void runOnOperation() override;
};
} // namespace

void onnx_ir::extendPipeline(
    MLIRContext *context, std::function<void(RewritePatternSet &)> populate) {
  getOrAddState<PipelineExtensions>(context).populators.push_back(
      std::move(populate));
}

LogicalResult onnx_ir::verifyDisabled(Location loc,
                                      ArrayRef<std::string> disabled,
                                      ArrayRef<RewritePatternSet *> patterns,
                                      ArrayRef<StringLiteral> steps) {
  SmallVector<StringRef> known(steps);
  for (RewritePatternSet *set : patterns)
    for (const auto &pattern : set->getNativePatterns())
      known.push_back(pattern->getDebugName());
  for (StringRef name : disabled) {
    if (llvm::is_contained(known, name))
      continue;
    llvm::sort(known);
    known.erase(llvm::unique(known), known.end());
    return emitError(loc) << "no rewrite is called " << quoteName(name)
                          << "; there are " << llvm::join(known, ", ");
  }
  return success();
}

/// A class's pattern is named like "(anonymous namespace)::Fuse", which no
/// option could spell.
static StringRef dropNamespaces(StringRef name) {
  size_t last = name.take_until([](char c) { return c == '<'; }).rfind("::");
  return last == StringRef::npos ? name : name.drop_front(last + 2);
}

void PipelinePass::runOnOperation() {
  MLIRContext *context = &getContext();
  auto simplifications = collectPatterns(context, populateSimplifyPatterns);
  auto recompositions = collectPatterns(context, populateRecomposePatterns);
  RewritePatternSet additions(context);
  if (auto *extensions = findState<PipelineExtensions>(context))
    for (const auto &populate : extensions->populators)
      populate(additions);
  for (auto &pattern : additions.getNativePatterns())
    pattern->setDebugName(dropNamespaces(pattern->getDebugName()));
  if (failed(verifyDisabled(getOperation()->getLoc(), disable,
                            {&simplifications, &recompositions, &additions},
                            Simplifier::getStepNames())))
    return signalPassFailure();

  bool isExtended = !additions.getNativePatterns().empty();
  FoldLimits limits(foldCap);
  Simplifier simplifier(std::move(simplifications), disable);
  PatternDriver recomposer(std::move(recompositions), disable);
  PatternDriver extension(std::move(additions), disable);
  auto round = [&](GraphRewriter &rewriter) {
    removeIdentities(rewriter);
    foldConstants(rewriter, limits);
    liftConstants(rewriter);
    simplifier.run(rewriter);
    // Each layer gets constants of its own, which would cost a whole round.
    if (recomposer.sweep(rewriter))
      simplifier.mergeDuplicates(rewriter);
    // So they meet final IR, and take no op from a layer yet to be recomposed.
    if (isExtended && !rewriter.hasChanged())
      extension.sweep(rewriter);
  };
  if (failed(rewriteFunctions(getOperation(), {trustDeclaredTypes, keepWeights},
                              /*untilStable=*/true, round)))
    signalPassFailure();
}
