//===- Decompose.cpp - Composite ops as simpler ones ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Decompose/Decompose.h"

#include "onnx-ir/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::onnx_ir;

namespace mlir::onnx_ir {
#define GEN_PASS_DEF_DECOMPOSEPASS
#include "onnx-ir/Transforms/Passes.h.inc"
} // namespace mlir::onnx_ir

/// Each pattern is named after its op.
template <Reader reader = Reader::Backend>
static const Patterns &getPatterns() {
  static const Patterns patterns = [] {
    Patterns all;
    addActivationDecompositions(all, reader);
    addAttentionDecompositions(all);
    addEinsumDecompositions(all);
    addElementwiseDecompositions(all);
    addFeatureDecompositions(all);
    addLinearDecompositions(all);
    addLossDecompositions(all);
    addMathDecompositions(all);
    addMovementDecompositions(all);
    addNormalizationDecompositions(all, reader);
    addOrtAttentionDecompositions(all);
    addOrtLayerDecompositions(all);
    addPackingDecompositions(all);
    addOrtFusedDecompositions(all);
    addOrtPackedDecompositions(all);
    addOrtQuantizedDecompositions(all);
    addReduceDecompositions(all);
    addSamplingDecompositions(all);
    addSequenceDecompositions(all);
    // A rule counts only on the sizes that its op enforces.
    all.markBlindToSizes(all.getNames());
    return all;
  }();
  return patterns;
}

bool onnx_ir::hasDecomposition(Operation *op) {
  return getPatterns().hasPatternFor(op);
}

LogicalResult onnx_ir::decompose(Operation *op, ShapeAnalysis &analysis) {
  GraphRewriter rewriter(op->getParentOp(), analysis);
  return getPatterns<Reader::Runtime>().apply(rewriter, op);
}

void onnx_ir::decomposeAll(GraphRewriter &rewriter, const Disabled &kept) {
  getPatterns().applyToAll(rewriter, kept);
}

LogicalResult onnx_ir::verifyKept(Location loc, ArrayRef<std::string> names) {
  // A backend lists what it supports, whether that is composite or not.
  for (const std::string &name : names)
    if (!OperationName("onnx_ir." + name, loc.getContext()).isRegistered())
      return emitError(loc)
             << "cannot keep " << quoteName(name) << ", which is no operator";
  return success();
}

namespace {
struct DecomposePass : onnx_ir::impl::DecomposePassBase<DecomposePass> {
  using Base::Base;

  void runOnOperation() override {
    if (failed(verifyKept(getOperation()->getLoc(), keep)))
      return signalPassFailure();
    Disabled kept(llvm::from_range, keep);
    auto round = [&](GraphRewriter &rewriter) { decomposeAll(rewriter, kept); };
    if (failed(
            rewriteFunctions(getOperation(), {}, /*untilStable=*/true, round)))
      signalPassFailure();
  }
};
} // namespace
