//===- Finish.cpp - The last steps of the lowering ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToTosa/Finish.h"

#include "onnx-ir/Conversion/Backend.h"

#include "mlir/IR/Dominance.h"
#include "mlir/Transforms/CSE.h"
#include "mlir/Transforms/RegionUtils.h"

#include <set>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

//===----------------------------------------------------------------------===//
// Tidying
//===----------------------------------------------------------------------===//

/// Some operands must be constants, so those are copied and not passed.
static void copyConstantsInto(Region &region) {
  SetVector<Value> used;
  getUsedValuesDefinedAbove(region, region, used);
  auto builder = OpBuilder::atBlockBegin(&region.front());
  for (Value value : used)
    if (isa_and_present<tosa::ConstOp, tosa::ConstShapeOp>(
            value.getDefiningOp()))
      replaceAllUsesInRegionWith(
          value, builder.clone(*value.getDefiningOp())->getResult(0), region);
}

static void isolate(Operation *op) {
  for (Region &region : op->getRegions())
    copyConstantsInto(region);
  SetVector<Value> used;
  getUsedValuesDefinedAbove(op->getRegions(), used);
  op->insertOperands(op->getNumOperands(), used.getArrayRef());
  for (Region &region : op->getRegions())
    for (Value value : used)
      replaceAllUsesInRegionWith(
          value, region.addArgument(value.getType(), value.getLoc()), region);

  // A loop hands all of its operands on to the next trip, and gives them back.
  auto loop = dyn_cast<tosa::WhileOp>(op);
  if (!loop || used.empty())
    return;
  Block &body = loop.getBodyGraph().front();
  Operation *yield = body.getTerminator();
  yield->insertOperands(yield->getNumOperands(),
                        body.getArguments().take_back(used.size()));
  OpBuilder builder(op);
  auto longer = tosa::WhileOp::create(builder, op->getLoc(),
                                      op->getOperandTypes(), op->getOperands());
  longer.getCondGraph().takeBody(loop.getCondGraph());
  longer.getBodyGraph().takeBody(loop.getBodyGraph());
  op->replaceAllUsesWith(longer.getResults().drop_back(used.size()));
  op->erase();
}

/// Arm's tools name an output by its value, so each needs one of its own.
static void separateResults(func::FuncOp function) {
  Operation *end = function.front().getTerminator();
  OpBuilder builder(end);
  DenseSet<Value> taken(llvm::from_range, function.getArguments());
  for (OpOperand &result : end->getOpOperands())
    if (Value value = result.get(); !taken.insert(value).second)
      result.set(tosa::IdentityOp::create(builder, end->getLoc(),
                                          value.getType(), value));
}

void to_tosa::tidy(func::FuncOp function) {
  removeUnused(function);
  IRRewriter rewriter(function.getContext());
  DominanceInfo dominance;
  eliminateCommonSubExpressions(rewriter, dominance, function);
  function.walk([](Operation *op) {
    if (isa<tosa::IfOp, tosa::WhileOp>(op))
      isolate(op);
  });
  removeUnused(function);
  separateResults(function);
}

//===----------------------------------------------------------------------===//
// The target
//===----------------------------------------------------------------------===//

namespace {
struct Needs {
  void addOp(Operation *op);
  void addValue(Value value);

  std::set<tosa::Profile> profiles;
  std::set<tosa::Extension> extensions;
};
} // namespace

void Needs::addValue(Value value) {
  Type type = getElementTypeOrSelf(value);
  if (isa<FloatType>(type))
    profiles.insert(tosa::Profile::pro_fp);
  // Both profiles have booleans, and constants such as the shift of a product.
  else if (type.isInteger() && !type.isInteger(1) &&
           !value.getDefiningOp<tosa::ConstOp>())
    profiles.insert(tosa::Profile::pro_int);

  if (type.isBF16())
    extensions.insert(tosa::Extension::bf16);
  if (type.isInteger(64))
    extensions.insert(tosa::Extension::int64);
  if (type.isInteger(16) && !value.getDefiningOp<tosa::ConstOp>())
    extensions.insert(tosa::Extension::int16);
}

void Needs::addOp(Operation *op) {
  for (Value operand : op->getOperands())
    addValue(operand);
  for (Value result : op->getResults())
    addValue(result);
  if (isa<tosa::IfOp, tosa::WhileOp>(op))
    extensions.insert(tosa::Extension::controlflow);
  if (auto rescale = dyn_cast<tosa::RescaleOp>(op))
    if (rescale.getRoundingMode() == tosa::RoundingMode::DOUBLE_ROUND)
      extensions.insert(tosa::Extension::doubleround);
}

tosa::TargetEnvAttr to_tosa::getTarget(Operation *root, tosa::Level level) {
  Needs needs;
  // The host of a partitioned model, or another part, may be in any dialect.
  root->walk([&](Operation *op) {
    if (isa_and_present<tosa::TosaDialect>(op->getDialect()))
      needs.addOp(op);
  });
  // MLIR 22 cannot parse an empty list.
  if (needs.profiles.empty())
    needs.profiles.insert(tosa::Profile::pro_int);
  if (needs.extensions.empty())
    needs.extensions.insert(tosa::Extension::controlflow);
  auto version = needs.extensions.count(tosa::Extension::int64)
                     ? tosa::SpecificationVersion::V_1_1_DRAFT
                     : tosa::SpecificationVersion::V_1_0;
  return tosa::TargetEnvAttr::get(root->getContext(), version, level,
                                  llvm::to_vector(needs.profiles),
                                  llvm::to_vector(needs.extensions));
}
