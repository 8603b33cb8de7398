//===- Simplify.cpp - Removes the exporters' clutter ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Simplify/Simplify.h"

#include "Transforms/Steps.h"
#include "onnx-ir/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::onnx_ir;

namespace mlir::onnx_ir {
#define GEN_PASS_DEF_SIMPLIFYPASS
#include "onnx-ir/Transforms/Passes.h.inc"
} // namespace mlir::onnx_ir

static const Patterns &getPatterns() {
  static const Patterns patterns = [] {
    Patterns all;
    addControlFlowSimplifications(all);
    addElementwiseSimplifications(all);
    addFusions(all);
    addLayoutSimplifications(all);
    addReshapeSimplifications(all);
    return all;
  }();
  return patterns;
}

/// The rewrites that look at a whole graph, in the order in which they run.
static constexpr std::pair<StringLiteral, void (*)(GraphRewriter &)> kSweeps[] =
    {
        {"rebuild-sizes", rebuildSizes},
        {"merge-constants", mergeEqualConstants},
        {"cse", mergeEqualOps},
};

SmallVector<StringRef> onnx_ir::getSimplificationNames() {
  SmallVector<StringRef> names = getPatterns().getNames();
  llvm::append_range(names, llvm::make_first_range(kSweeps));
  return names;
}

void onnx_ir::simplify(GraphRewriter &rewriter, const Disabled &disabled) {
  // A dead use would keep a value from counting as used once.
  removeDeadCode(rewriter);
  getPatterns().applyToAll(rewriter, disabled);
  for (auto [name, sweep] : kSweeps)
    if (!disabled.contains(name))
      sweep(rewriter);
  removeDeadCode(rewriter);
}

namespace {
struct SimplifyPass : onnx_ir::impl::SimplifyPassBase<SimplifyPass> {
  using Base::Base;

  void runOnOperation() override {
    FailureOr<Disabled> disabled = parseDisabled(
        getOperation()->getLoc(), disable, getSimplificationNames());
    if (failed(disabled))
      return signalPassFailure();

    InferenceOptions options;
    options.opaqueWeights = keepWeights;
    auto round = [&](GraphRewriter &rewriter) {
      removeIdentities(rewriter);
      simplify(rewriter, *disabled);
    };
    if (failed(rewriteFunctions(getOperation(), options, /*untilStable=*/true,
                                round)))
      signalPassFailure();
  }
};
} // namespace
