//===- Export.cpp - Chooses the opsets, and writes a model ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Export/Export.h"

#include "Dialect/Refusal.h"
#include "Dialect/WeightFiles.h"
#include "Export/Draft.h"
#include "Export/Files.h"
#include "Export/FitOpsets.h"
#include "Export/Flattening.h"
#include "Export/GraphWriter.h"
#include "Export/Metadata.h"
#include "Export/ModelBuilder.h"
#include "Export/SizeChecks.h"
#include "Export/StandardOps.h"
#include "onnx-ir/Dialect/Ops/Call.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Dialect/ShapeAnalysis.h"
#include "onnx-ir/Transforms/Partition.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using llvm::Error;
using llvm::Expected;

using Built = std::unique_ptr<ModelBuilder>;

/// The function named "main", or else the only one.
static func::FuncOp getMainFunction(ModuleOp module) {
  auto functions = module.getOps<func::FuncOp>();
  if (llvm::hasSingleElement(functions))
    return *functions.begin();
  return module.lookupSymbol<func::FuncOp>("main");
}

static LogicalResult checkIsGraph(ModuleOp module) {
  func::FuncOp function = getMainFunction(module);
  if (!function || !function.getBody().hasOneBlock())
    return emitError(module.getLoc(), "cannot export: expected a function of "
                                      "one block that is named 'main' or is "
                                      "the only one");
  for (Type type : function.getArgumentTypes())
    if (!isValueType(type))
      return function.emitError("cannot export: a graph cannot take ") << type;
  WalkResult result = function.getBody().walk([](Operation *op) -> WalkResult {
    if (OpSignature::get(op) ||
        isa<CallOp, CheckOp, CustomOp, YieldOp, func::ReturnOp>(op))
      return checkNotRefused(op);
    return emitError(op->getLoc())
           << "cannot export '" << op->getName() << "': it is no ONNX operator";
  });
  return failure(result.wasInterrupted());
}

/// The lowest opset that has a node for each op that any opset has one for.
static int getLowestDirectOpset(func::FuncOp function, TargetOpsets opsets) {
  ShapeAnalysis analysis(function.getContext());
  int lowest = kOldestOpset;
  int newest = getNewestOpset("");
  function.walk([&](OnnxOpInterface op) {
    if (isa<ConstantOp>(*op))
      return;
    for (int opset = lowest; opset <= newest; ++opset) {
      opsets.set("", opset);
      NodePlan node;
      if (planNode(op, opsets, analysis, node).isFit()) {
        lowest = opset;
        return;
      }
    }
  });
  return lowest;
}

static Expected<Built> buildAsItIs(ModuleOp module, const TargetOpsets &opsets,
                                   ShapeAnalysis &analysis) {
  func::FuncOp function = getMainFunction(module);
  auto builder = std::make_unique<ModelBuilder>(function.getArgumentTypes());
  writeModelMetadata(module->getAttrOfType<DictionaryAttr>(attr::kModel),
                     *builder);
  if (Error error = writeMainGraph(function, opsets, analysis, *builder))
    return error;
  return builder;
}

/// Infers a function again, without repeating the warnings.
static FailureOr<ShapeAnalysis> reanalyze(func::FuncOp function) {
  ScopedDiagnosticHandler quiet(
      function.getContext(), [](Diagnostic &diagnostic) {
        return success(diagnostic.getSeverity() != DiagnosticSeverity::Error);
      });
  return ShapeAnalysis::run(function);
}

/// Finds the commonest obstacle quickly: an operator that is too new.
static bool lacksOperator(func::FuncOp function, const TargetOpsets &opsets,
                          ShapeAnalysis &analysis) {
  WalkResult result = function.walk([&](Operation *op) {
    const OpSignature *signature = OpSignature::get(op);
    if (!signature || opsets.getVersion(*signature) != 0)
      return WalkResult::advance();
    NodePlan node;
    return planNode(op, opsets, analysis, node).isFit()
               ? WalkResult::advance()
               : WalkResult::interrupt();
  });
  return result.wasInterrupted();
}

/// Builds the model of an inferred module, from a rewritten copy if need be.
static Expected<Built> buildAt(ModuleOp module, const TargetOpsets &opsets) {
  ShapeAnalysis typesAlone(module.getContext());
  bool needsChecks = needsSizeChecks(getMainFunction(module));
  if (!needsChecks &&
      !lacksOperator(getMainFunction(module), opsets, typesAlone)) {
    Expected<Built> built = buildAsItIs(module, opsets, typesAlone);
    if (!built.errorIsA<Obstacle>())
      return built;
    consumeError(built.takeError());
  }

  OwningOpRef<ModuleOp> copy = module.clone();
  func::FuncOp function = getMainFunction(*copy);
  FailureOr<ShapeAnalysis> analysis = reanalyze(function);
  if (failed(analysis))
    return llvm::createStringError("the graph contradicts itself");
  analysis->updateTypes();
  if (opsets.get("") < 13)
    restoreFlatteningOps(function, *analysis);
  Block &body = function.front();
  if (Error error = fitOpsets(body, opsets, *analysis))
    return error;
  // Only now is it known what the nodes themselves enforce.
  if (needsChecks) {
    Operation *lastOld = body.back().getPrevNode();
    addSizeChecks(function, *analysis);
    if (Error error = fitOpsets(body, opsets, *analysis, lastOld))
      return error;
  }
  return buildAsItIs(*copy, opsets, *analysis);
}

static InFlightDiagnostic refuse(const Obstacle &obstacle,
                                 const TargetOpsets &opsets) {
  InFlightDiagnostic diagnostic = emitError(obstacle.loc);
  diagnostic << obstacle.subject << ": cannot be written at opset "
             << opsets.get(obstacle.domain);
  if (!obstacle.domain.empty())
    diagnostic << " of " << obstacle.domain;
  diagnostic << ": " << obstacle.reason;
  return diagnostic;
}

/// Builds the model with the lowest opsets, from `first` on, that can say it.
/// With `isPinned`, a higher one of the default domain is only reported.
static Built buildFrom(ModuleOp module, const TargetOpsets &first,
                       bool isPinned) {
  TargetOpsets opsets = first;
  // The node that holds out longest is the one to name.
  std::optional<Obstacle> last;
  while (true) {
    Expected<Built> built = buildAt(module, opsets);
    if (built && isPinned && last) {
      refuse(*last, first) << "; the lowest opset that would do is "
                           << opsets.get("");
      return nullptr;
    }
    if (built)
      return std::move(*built);

    std::optional<Obstacle> obstacle;
    if (Error error = handleErrors(
            built.takeError(), [&](const Obstacle &met) { obstacle = met; })) {
      emitError(module.getLoc(), toString(std::move(error)));
      return nullptr;
    }
    StringRef domain = obstacle->domain;
    if (opsets.get(domain) >= getNewestOpset(domain)) {
      refuse(*obstacle, first) << "; no later opset would do";
      return nullptr;
    }
    opsets.set(domain, opsets.get(domain) + 1);
    if (domain.empty())
      last = obstacle;
  }
}

/// Gives null after a diagnostic.
static Built build(ModuleOp module, const ExportOptions &options) {
  std::optional<int> opset = options.opset;
  int newest = getNewestOpset("");
  if (opset && (*opset < kOldestOpset || *opset > newest)) {
    emitError(module.getLoc())
        << "cannot export at opset " << *opset << ": expected one from "
        << kOldestOpset << " to " << newest;
    return nullptr;
  }
  OwningOpRef<ModuleOp> whole;
  if (isPartitioned(module)) {
    whole = module.clone();
    inlineParts(module = *whole);
  }
  if (failed(checkIsGraph(module)))
    return nullptr;

  OwningOpRef<ModuleOp> inferred;
  if (options.standardOps ||
      getMainFunction(module)->hasAttr(attr::kDeclaredTypes)) {
    inferred = module.clone();
    module = *inferred;
    FailureOr<ShapeAnalysis> analysis =
        ShapeAnalysis::run(getMainFunction(module));
    if (failed(analysis))
      return nullptr;
    analysis->updateTypes();
    if (options.standardOps &&
        failed(decomposeOrtOps(getMainFunction(module), *analysis)))
      return nullptr;
  }

  TargetOpsets opsets(module->getAttrOfType<DictionaryAttr>(attr::kModel));
  if (opset)
    opsets.set("", *opset);
  else if (opsets.has(""))
    opsets.set("", std::max<int64_t>(opsets.get(""), kOldestOpset));
  else
    opsets.set("", getLowestDirectOpset(getMainFunction(module), opsets));
  return buildFrom(module, opsets, /*isPinned=*/opset.has_value());
}

static LogicalResult report(ModuleOp module, Error error) {
  if (!error)
    return success();
  return emitError(module.getLoc(), toString(std::move(error)));
}

LogicalResult onnx_ir::exportModel(ModuleOp module, StringRef path,
                                   const ExportOptions &options) {
  Built built = build(module, options);
  if (!built)
    return failure();
  return report(module,
                writeToFiles(*built, path,
                             WeightFiles::get(module.getContext()), options));
}

LogicalResult onnx_ir::exportModel(ModuleOp module, raw_ostream &os,
                                   const ExportOptions &options) {
  Built built = build(module, options);
  if (!built)
    return failure();
  return report(module, writeToStream(*built, os, options));
}
