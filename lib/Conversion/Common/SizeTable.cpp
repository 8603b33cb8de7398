//===- SizeTable.cpp - Computes size formulas -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Conversion/SizeTable.h"

#include "Dialect/Records.h"
#include "onnx-ir/Dialect/Ops/Core.h"

using namespace mlir;
using namespace mlir::onnx_ir;

SmallVector<DimRelation> onnx_ir::getRelationsToCheck(Region &region) {
  SmallVector<DimRelation> relations;
  if (auto graph = dyn_cast<func::FuncOp>(region.getParentOp()))
    relations = getUnenforcedRelations(graph);
  auto yield = cast<YieldOp>(region.front().back());
  llvm::append_range(relations, getRelations(yield.getRelationsAttr()));
  return relations;
}

std::string onnx_ir::explainRelation(const DimRelation &relation) {
  return "the sizes must satisfy " + quoteRelation(relation);
}
