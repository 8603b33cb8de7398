//===- StandardOps.cpp - Models without ONNX Runtime's operators ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Export/StandardOps.h"

#include "Transforms/Decompose/Decompose.h"
#include "Transforms/Steps.h"
#include "onnx-ir/Dialect/Ops/Core.h"

using namespace mlir;
using namespace mlir::onnx_ir;

static bool isOrtOp(Operation *op) {
  auto custom = dyn_cast<CustomOp>(op);
  if (!custom)
    return op->getName().stripDialect().starts_with("ort.");
  // Among ONNX's own operators, only ONNX Runtime's import as custom ops.
  StringRef domain = custom.getDomain();
  return domain.empty() || domain == "ai.onnx" || domain == "com.microsoft" ||
         domain.starts_with("com.microsoft.") || domain.starts_with("com.ms.");
}

static std::string explainRefusal(Operation *op, ShapeAnalysis &analysis,
                                  const PatternDriver &decomposer) {
  if (!decomposer.hasPatternFor(op->getName()))
    return "no decomposition of it is known";
  if (analysis.isContradictory(op))
    return "it fails whenever it runs";
  for (OpOperand &operand : op->getOpOperands()) {
    Type type = analysis.lookup(operand.get()).type;
    if (isa<RankedTensorType>(type) && getKnownElementType(type))
      continue;
    StringRef name = getValueName(operand.get());
    return llvm::formatv(
        "the {0} of {1} is not known",
        getKnownElementType(type) ? "rank" : "element type",
        name.empty() ? "operand " + std::to_string(operand.getOperandNumber())
                     : quoteName(name));
  }
  return "its decomposition does not cover this config with these operands";
}

LogicalResult onnx_ir::decomposeOrtOps(func::FuncOp function,
                                       ShapeAnalysis &analysis) {
  // A decomposition erases only what precedes its op, and may build simpler
  // operators of ONNX Runtime.
  PatternDriver decomposer(
      collectPatterns(function.getContext(), populateExportPatterns));
  GraphRewriter rewriter(function, analysis);
  SmallVector<Operation *> ops;
  do {
    ops.clear();
    function.walk([&](Operation *op) {
      if (isOrtOp(op))
        ops.push_back(op);
    });
    for (Operation *op : ops)
      if (failed(decomposer.apply(rewriter, op)))
        return emitNodeError(op) << "cannot be written in standard operators: "
                                 << explainRefusal(op, analysis, decomposer);
  } while (!ops.empty());
  return success();
}
