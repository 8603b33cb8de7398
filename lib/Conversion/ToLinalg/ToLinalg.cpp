//===- ToLinalg.cpp - The pass that lowers to linalg ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Conversion/ToLinalg.h"

#include "Conversion/Common/RuleExtensions.h"
#include "Conversion/ToLinalg/BlockWeights.h"
#include "Conversion/ToLinalg/Convolutions.h"
#include "Conversion/ToLinalg/Panels.h"
#include "Conversion/ToLinalg/RandomState.h"
#include "Conversion/ToLinalg/Safeguards.h"
#include "onnx-ir/Conversion/WeightArguments.h"
#include "onnx-ir/Dialect/Ops/Cast.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

namespace mlir::onnx_ir {
#define GEN_PASS_DEF_CONVERTTOLINALG
#include "onnx-ir/Conversion/Passes.h.inc"
} // namespace mlir::onnx_ir

namespace mlir::onnx_ir::to_linalg {
#define FAMILY(Name) void populate##Name##Rules(Rules &rules);
#include "Conversion/ToLinalg/Families.inc"
} // namespace mlir::onnx_ir::to_linalg

void to_linalg::populateLinalgRules(Rules &rules) {
#define FAMILY(Name) populate##Name##Rules(rules);
#include "Conversion/ToLinalg/Families.inc"
}

void to_linalg::extendRules(MLIRContext *context,
                            std::function<void(Rules &)> populate) {
  RuleExtensions<Rules>::add(context, std::move(populate));
}

static void addSafeguards(func::FuncOp function) {
  requireDoubles(function);
  truncateBeforeCasts(function);
  isolateCarriedTensors(function);
  separateTransposedImages(function);
  fuseWidenedWeights(function);
  materializeWidenedTables(function);
  removeUnused(function);
}

namespace {
class LinalgBackend : public Backend {
public:
  LinalgBackend(Location loc, const Rules &rules,
                const ConvertToLinalgOptions &options)
      : loc(loc), rules(rules), options(options) {}

private:
  StringRef getName() const override { return "linalg"; }

  LogicalResult beforeLegalizing(func::FuncOp graph) override {
    graph.walk([&](Operation *op) {
      if (isa<CastOp, CastLikeOp>(op))
        statedCasts.insert(op->getLoc());
    });
    return options.fastPaths ? fuseBlockWeights(graph, rules) : success();
  }

  OwningOpRef<func::FuncOp> lower(LoweringJob &job) override {
    OwningOpRef<func::FuncOp> function =
        Lowering(job, statedCasts).lowerFunction();
    if (!options.direct)
      addSafeguards(*function);
    return function;
  }

  LogicalResult finish(MutableArrayRef<LoweredGraph> all) override {
    if (options.weightsFile.empty())
      return success();
    return moveWeightsToFile(all, options.weightsFile, options.minWeightBytes,
                             loc);
  }

  Location loc;
  const Rules &rules;
  const ConvertToLinalgOptions &options;
  DenseSet<Location> statedCasts;
};

struct ToLinalgPass : onnx_ir::impl::ConvertToLinalgBase<ToLinalgPass> {
  using Base::Base;

  void runOnOperation() override {
    Rules rules;
    populateLinalgRules(rules);
    if (direct)
      populateDirectConvRules(rules);
    // Arguments would be gathered again in each run.
    else if (packWeights && weightsFile.empty())
      populatePanelRules(rules);
    RuleExtensions<Rules>::apply(&getContext(), rules);
    if (failed(lowerToLinalg(getOperation(), std::move(rules),
                             {keepUnsupported, llvm::to_vector(keep),
                              weightsFile, minWeightBytes, fastPaths,
                              packWeights, direct, llvm::to_vector(only)})))
      signalPassFailure();
  }
};
} // namespace

LogicalResult to_linalg::lowerToLinalg(ModuleOp module, Rules rules,
                                       const ConvertToLinalgOptions &options) {
  LinalgBackend backend(module.getLoc(), rules, options);
  LoweringOptions common = {options.keepUnsupported, options.fastPaths,
                            options.only};
  // The weights become arguments of the one function that a user calls.
  common.inlinesParts = !options.weightsFile.empty();
  if (failed(addKeptOps(rules, options.keep, module.getLoc())) ||
      failed(lowerModule(module, backend, rules, common)))
    return failure();
  defineRandomState(module);
  return success();
}
