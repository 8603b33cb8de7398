//===- SizeSources.cpp - Tensors that give a formula ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Interfaces/SizeSources.h"

#include "onnx-ir/Conversion/Interface.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using namespace mlir::onnx_ir;

static bool isIsolated(Operation *op) {
  return !op || op->hasTrait<OpTrait::IsIsolatedFromAbove>();
}

SizeSources::SizeSources(Operation *op, bool (*canCombine)(const DimTree &))
    : op(op), canCombine(canCombine) {
  Region *body = op->getParentRegion();
  while (body && !isIsolated(body->getParentOp()))
    body = body->getParentRegion();
  if (!body)
    return;
  add(body->getArguments());
  // A lowered argument's type has no formulas.
  if (auto function =
          dyn_cast_if_present<FunctionOpInterface>(body->getParentOp()))
    for (BlockArgument argument : body->getArguments())
      add(argument,
          function.getArgAttr(argument.getArgNumber(), lowered::kDims));
}

bool SizeSources::add(Value tensor, Attribute formulas) {
  auto type = dyn_cast<RankedTensorType>(tensor.getType());
  auto dims = dyn_cast_if_present<DimsAttr>(formulas);
  if (!type || !dims || dims.getDims().size() != type.getNumDynamicDims())
    return false;
  size_t numKnown = axes.size();
  ArrayRef<Dim> rest = dims.getDims();
  for (int64_t axis : llvm::seq(type.getRank()))
    if (type.isDynamicDim(axis))
      if (Dim formula = rest.consume_front();
          !formula.isUnknown() && !formula.isConstant())
        axes[formula].push_back({tensor, axis});
  return axes.size() != numKnown;
}

bool SizeSources::add(ValueRange values) {
  bool hasNews = false;
  for (Value value : values)
    if (auto type = dyn_cast<RankedTensorType>(value.getType()))
      hasNews |= add(value, type.getEncoding());
  return hasNews;
}

ArrayRef<TensorAxis> SizeSources::getAxes(const DimTree &formula) const {
  auto found = axes.find(formula.getValue());
  return found == axes.end() ? ArrayRef<TensorAxis>() : found->second;
}

bool SizeSources::suffice(const DimTree &formula) const {
  if (formula.leaf.isConstant() || !getAxes(formula).empty())
    return true;
  return formula.kind != DimTree::Kind::Leaf &&
         (!canCombine || canCombine(formula)) &&
         llvm::all_of(formula.operands,
                      [&](const DimTree &part) { return suffice(part); });
}

bool SizeSources::searchBackwards(const DimTree &formula) {
  auto completes = [&](ValueRange values) {
    return add(values) && suffice(formula);
  };
  for (Operation *user = op; user->getBlock(); user = user->getParentOp()) {
    for (Operation *earlier = user->getPrevNode(); earlier;
         earlier = earlier->getPrevNode())
      if (completes(earlier->getResults()))
        return true;
    if (completes(user->getBlock()->getArguments()))
      return true;
    if (isIsolated(user->getParentOp()))
      break;
  }
  return false;
}

bool SizeSources::find(const DimTree &formula) {
  if (formula.getValue().isUnknown())
    return false;
  return suffice(formula) || (add(op->getOperands()) && suffice(formula)) ||
         searchBackwards(formula);
}
