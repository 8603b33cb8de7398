//===- ToTosa.cpp - The pass that lowers to TOSA --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Conversion/ToTosa.h"

#include "Conversion/Common/RuleExtensions.h"
#include "Conversion/ToQuant/ToQuant.h"
#include "Conversion/ToTosa/Finish.h"
#include "Conversion/ToTosa/Transposes.h"
#include "Transforms/Steps.h"
#include "onnx-ir/Conversion/Backend.h"
#include "onnx-ir/Transforms/Passes.h"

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

namespace {
class TosaBackend : public Backend {
public:
  TosaBackend(const Rules &rules, const ConvertToTosaOptions &options)
      : rules(rules), options(options) {}

private:
  StringRef getName() const override { return "TOSA"; }

  /// Brings what may be integer layers to the form of `--onnx-to-quant`. Any
  /// QuantizeLinear or DequantizeLinear that is left is decomposed.
  LogicalResult beforeLegalizing(func::FuncOp graph) override {
    if (!options.fastPaths || !hasQuantizedOps(graph))
      return success();
    auto isKept = [&](Operation *op) { return rules.keeps(op); };
    // Inference and folding stop at the casts, so they must be done before.
    auto fold = [&](GraphRewriter &rewriter) {
      removeIdentities(rewriter);
      foldConstants(rewriter, limits);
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
    return op->getNumRegions() != 0 ||
           llvm::none_of(op->getResultTypes(), [](Type type) {
             auto tensor = dyn_cast<RankedTensorType>(type);
             return tensor && !tensor.hasStaticShape();
           });
  }

  OwningOpRef<func::FuncOp> lower(LoweringJob &job) override {
    Lowering lowering(job, options.narrowIntegers);
    OwningOpRef<func::FuncOp> function = lowering.lowerFunction();
    cancelTransposes(*function, lowering);
    return function;
  }

  LogicalResult finish(MutableArrayRef<LoweredGraph> all) override {
    for (LoweredGraph &each : all)
      tidy(*each.function);
    return success();
  }

  const Rules &rules;
  const ConvertToTosaOptions &options;
  FoldLimits limits{FoldConstantsPassOptions().foldCap};
};

struct ToTosaPass : onnx_ir::impl::ConvertToTosaBase<ToTosaPass> {
  using Base::Base;

  void runOnOperation() override {
    Rules rules;
    populateTosaRules(rules);
    RuleExtensions<Rules>::apply(&getContext(), rules);
    if (failed(lowerToTosa(getOperation(), std::move(rules),
                           {narrowIntegers, keepUnsupported,
                            llvm::to_vector(keep), fastPaths})))
      signalPassFailure();
  }
};
} // namespace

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
                         {options.keepUnsupported, options.fastPaths})))
    return failure();
  {
    ScopedDiagnosticHandler ignore(module.getContext(), [](Diagnostic &) {});
    if (succeeded(stateTarget(module, tosa::Level::eightK)))
      return success();
  }
  return stateTarget(module, tosa::Level::none);
}
