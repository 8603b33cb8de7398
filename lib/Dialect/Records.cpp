//===- Records.cpp - What passes record in the IR -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Records.h"

#include "onnx-ir/Dialect/Names.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Dialect/SizeFacts.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;
using namespace mlir::onnx_ir;

YieldOp onnx_ir::getYield(Region &region) {
  return dyn_cast<YieldOp>(region.front().back());
}

ArrayRef<DimRelation> onnx_ir::getRelations(Attribute attribute) {
  auto relations = dyn_cast_if_present<RelationsAttr>(attribute);
  return relations ? relations.getRelations() : ArrayRef<DimRelation>();
}

SmallVector<DimRelation> onnx_ir::getUnenforcedRelations(Operation *function) {
  SmallVector<DimRelation> relations;
  for (StringRef name : {attr::kAssumptions, attr::kPremises})
    llvm::append_range(relations, getRelations(function->getAttr(name)));
  return relations;
}

Type onnx_ir::getTypeOnTrust(Value value) {
  auto type = dyn_cast<UnrankedTensorType>(value.getType());
  if (!type)
    return value.getType();
  Operation *function = value.getParentBlock()->getParentOp();
  auto types = function->getAttrOfType<DictionaryAttr>(attr::kUnprovenTypes);
  auto declared = types ? types.getAs<TypeAttr>(getValueName(value)) : nullptr;
  std::optional<Shape> shape =
      declared ? getShape(declared.getValue()) : std::nullopt;
  return shape ? Type(getTensorType(*shape, type.getElementType())) : type;
}

Type onnx_ir::dropShapes(Type type) {
  auto drop = [](RankedTensorType tensor) -> Type {
    return UnrankedTensorType::get(tensor.getElementType());
  };
  // A replacer is slow to set up.
  auto tensor = dyn_cast<RankedTensorType>(type);
  return tensor ? drop(tensor) : type.replace(drop);
}

ArrayRef<Dim> onnx_ir::getFormulas(RankedTensorType type) {
  auto encoding = dyn_cast_if_present<DimsAttr>(type.getEncoding());
  return encoding ? encoding.getDims() : ArrayRef<Dim>();
}

void onnx_ir::walkSymbols(Type type, function_ref<void(Dim)> visit) {
  mapDims(type, [&](Dim dim) {
    dim.walkSymbols(visit);
    return dim;
  });
}

void onnx_ir::walkSymbols(ArrayRef<DimRelation> relations,
                          function_ref<void(Dim)> visit) {
  for (const DimRelation &relation : relations) {
    relation.lhs.walkSymbols(visit);
    relation.rhs.walkSymbols(visit);
  }
}

std::string onnx_ir::quoteRelation(const DimRelation &relation) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  relation.print(stream);
  return quoteName(text);
}

FailureOr<DimFacts> onnx_ir::assumeAll(Location loc,
                                       ArrayRef<DimRelation> assumptions) {
  DimFacts facts;
  for (auto [index, relation] : llvm::enumerate(assumptions)) {
    if (succeeded(facts.assume(relation)))
      continue;
    InFlightDiagnostic error = emitError(loc)
                               << "the assumption " << quoteRelation(relation);
    if (failed(DimFacts().assume(relation)))
      return error << " can never hold";
    return error << " contradicts "
                 << llvm::join(
                        llvm::map_to_vector(assumptions.take_front(index),
                                            quoteRelation),
                        ", ");
  }
  return facts;
}

DimFacts onnx_ir::getRecordedFacts(Region &region) {
  DimFacts facts;
  // A relation fails only in a region that no run completes.
  auto assume = [&](Attribute relations) {
    for (const DimRelation &relation : getRelations(relations))
      (void)facts.assume(relation);
  };
  if (auto function = dyn_cast_if_present<func::FuncOp>(region.getParentOp())) {
    for (Type type : function.getArgumentTypes())
      walkSymbols(type, [&](Dim symbol) { facts.declare(symbol); });
    assume(function->getAttr(attr::kAssumptions));
  } else if (region.getParentOp() && region.getParentRegion()) {
    facts = getRecordedFacts(*region.getParentRegion());
  }
  if (region.hasOneBlock() && !region.front().empty())
    if (YieldOp yield = getYield(region))
      assume(yield.getRelationsAttr());
  return facts;
}

DimBounds onnx_ir::getSizeBounds(Value value, int64_t axis) {
  Shape shape = getShape(value.getType()).value_or(Shape());
  DimBounds bounds;
  if (static_cast<size_t>(axis) < shape.size())
    bounds = getRecordedFacts(*value.getParentRegion()).getBounds(shape[axis]);
  return {std::max<int64_t>(bounds.lower.value_or(0), 0), bounds.upper};
}
