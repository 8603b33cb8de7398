//===- ToTosa.cpp - The pass that lowers to TOSA --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Conversion/ToTosa.h"

#include "Conversion/Common/RuleExtensions.h"
#include "Conversion/ToQuant/ToQuant.h"
#include "Conversion/ToTosa/Finish.h"
#include "Conversion/ToTosa/Integer/Ends.h"
#include "Conversion/ToTosa/Pads.h"
#include "Conversion/ToTosa/Signs.h"
#include "Conversion/ToTosa/TosaTarget.h"
#include "Conversion/ToTosa/Transposes.h"
#include "Transforms/Partition/QuantizedUnits.h"
#include "Transforms/Steps.h"
#include "onnx-ir/Conversion/Backend.h"
#include "onnx-ir/Conversion/Trial.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Transforms/Passes.h"
#include "onnx-ir/Transforms/Target.h"

#include "mlir/Dialect/Quant/IR/Quant.h"
#include "mlir/Dialect/Tosa/Transforms/Passes.h"
#include "mlir/Pass/PassManager.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

namespace mlir::onnx_ir {
#define GEN_PASS_DEF_CONVERTTOTOSA
#include "onnx-ir/Conversion/Passes.h.inc"
} // namespace mlir::onnx_ir

namespace mlir::onnx_ir::to_tosa {
#define FAMILY(Name) void populate##Name##Rules(Rules &rules);
#include "Conversion/ToTosa/Families.inc"
} // namespace mlir::onnx_ir::to_tosa

void to_tosa::populateTosaRules(Rules &rules) {
#define FAMILY(Name) populate##Name##Rules(rules);
#include "Conversion/ToTosa/Families.inc"
}

void to_tosa::extendRules(MLIRContext *context,
                          std::function<void(Rules &)> populate) {
  RuleExtensions<Rules>::add(context, std::move(populate));
}

static bool hasDynamicResult(Operation *op) {
  return llvm::any_of(op->getResultTypes(), [](Type type) {
    auto tensor = dyn_cast<RankedTensorType>(type);
    return tensor && !tensor.hasStaticShape();
  });
}

static bool hasDynamicSizes(Operation *root) {
  WalkResult search = root->walk([](Operation *op) {
    return hasDynamicResult(op) ? WalkResult::interrupt()
                                : WalkResult::advance();
  });
  return search.wasInterrupted();
}

namespace {
class TosaBackend : public Backend {
public:
  TosaBackend(const Rules &rules, const ConvertToTosaOptions &options)
      : rules(rules), options(options) {}

private:
  StringRef getName() const override { return "TOSA"; }

  LogicalResult beforeLegalizing(func::FuncOp graph) override {
    if (!options.integerOnly)
      return options.fastPaths ? introduceCasts(graph) : success();
    names.record(graph);
    if (failed(introduceCasts(graph)))
      return failure();
    // A private function must stay as its callers know it.
    if (graph.isPublic())
      dropFloatEnds(graph);
    return success();
  }

  /// Brings what may be integer layers to the form of `--onnx-to-quant`. Any
  /// QuantizeLinear or DequantizeLinear that is left is decomposed.
  LogicalResult introduceCasts(func::FuncOp graph) {
    if (!hasQuantizedOps(graph))
      return success();
    auto isKept = [&](Operation *op) { return rules.keeps(op); };
    // Inference and folding stop at the casts, so they must be done before.
    auto fold = [&](GraphRewriter &rewriter) {
      removeIdentities(rewriter);
      do
        foldConstants(rewriter, limits);
      while (hasDynamicSizes(graph) && foldDequantizedSizes(rewriter));
    };
    auto mustStay = [&](Operation *op) {
      return isKept(op) || !llvm::all_of(op->getResultTypes(), [](Type type) {
               return isa<TensorType>(type) &&
                      cast<TensorType>(type).hasStaticShape();
             });
    };
    return failure(
        failed(expandQuantizedLayers(graph, isKept)) ||
        failed(rewriteFunctions(graph, {}, /*untilStable=*/true, fold)) ||
        failed(introduceQuantCasts(graph, mustStay)));
  }

  /// Decompositions compute with constants, and TOSA needs the results as such.
  void whileLegalizing(GraphRewriter &rewriter) override {
    foldConstants(rewriter, limits);
  }

  bool isWorthDecomposing(Operation *op) const override {
    return op->getNumRegions() != 0 || !hasDynamicResult(op);
  }

  OwningOpRef<func::FuncOp> lower(LoweringJob &job) override {
    Lowering lowering(job, options.narrowIntegers, options.integerOnly);
    OwningOpRef<func::FuncOp> function = lowering.lowerFunction();
    cancelSignChanges(*function, lowering);
    cancelTransposes(*function, lowering);
    flattenPads(*function, lowering);
    return function;
  }

  LogicalResult finish(MutableArrayRef<LoweredGraph> all) override {
    Refusals floats;
    for (LoweredGraph &each : all) {
      tidy(*each.function);
      if (options.integerOnly)
        names.refuseFloats(*each.function, floats);
    }
    return floats.empty()
               ? success()
               : floats.report(all.front().graph.getLoc(),
                               "cannot lower to TOSA with only integers");
  }

  const Rules &rules;
  const ConvertToTosaOptions &options;
  FoldLimits limits{FoldConstantsPassOptions().foldCap};
  NodeNames names;
};

struct ToTosaPass : onnx_ir::impl::ConvertToTosaBase<ToTosaPass> {
  using Base::Base;

  void runOnOperation() override {
    Rules rules;
    populateTosaRules(rules);
    RuleExtensions<Rules>::apply(&getContext(), rules);
    if (failed(
            lowerToTosa(getOperation(), std::move(rules),
                        {narrowIntegers, keepUnsupported, llvm::to_vector(keep),
                         fastPaths, integerOnly, llvm::to_vector(only)})))
      signalPassFailure();
  }
};

/// Asks the lowering itself which ops it takes.
class TosaTarget {
public:
  TosaTarget(MLIRContext *context, bool integerOnly)
      : trial(context, backend, rules) {
    options.integerOnly = integerOnly;
    populateTosaRules(rules);
    RuleExtensions<Rules>::apply(context, rules);
  }

  std::string findObstacle(Operation *op) {
    if (!options.integerOnly)
      return trial.findObstacle(op);
    // Only a whole layer has no floats. A DQ is judged with each of its
    // readers.
    if (isDequantize(op) &&
        !llvm::all_of(op->getUsers(), llvm::IsaPred<YieldOp>))
      return "";
    return trial.findObstacle(findQuantizedUnit(op));
  }

private:
  Rules rules;
  ConvertToTosaOptions options;
  TosaBackend backend{rules, options};
  TrialLowering trial;
};
} // namespace

void onnx_ir::registerTosaTargets(MLIRContext *context) {
  for (bool integerOnly : {false, true}) {
    auto create = [=]() -> ObstacleFinder {
      return [target = std::make_shared<TosaTarget>(context, integerOnly)](
                 Operation *op) { return target->findObstacle(op); };
    };
    registerTarget(context, integerOnly ? "tosa-integer" : "tosa", create,
                   {quant::QuantDialect::getDialectNamespace(),
                    tosa::TosaDialect::getDialectNamespace()});
  }
}

/// Fails unless upstream's validation accepts the module at that level.
static LogicalResult stateTarget(ModuleOp module, tosa::Level level) {
  module->setAttr(tosa::TargetEnvAttr::name, getTarget(module, level));
  PassManager validation(module.getContext());
  validation.enableVerifier(false);
  validation.addPass(tosa::createTosaValidation());
  return validation.run(module);
}

LogicalResult to_tosa::lowerToTosa(ModuleOp module, Rules rules,
                                   const ConvertToTosaOptions &options) {
  TosaBackend backend(rules, options);
  if (failed(addKeptOps(rules, options.keep, module.getLoc())) ||
      failed(lowerModule(module, backend, rules,
                         {options.keepUnsupported, options.fastPaths,
                          options.only, /*leavesHost=*/true})))
    return failure();
  {
    ScopedDiagnosticHandler ignore(module.getContext(), [](Diagnostic &) {});
    if (succeeded(stateTarget(module, tosa::Level::eightK)))
      return success();
  }
  return stateTarget(module, tosa::Level::none);
}
