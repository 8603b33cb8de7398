//===- Steering.cpp - What the steering passes share ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Steer/Steering.h"

#include "Dialect/Inferrer.h"
#include "Dialect/UnknownName.h"
#include "onnx-ir/Dialect/Ops/ControlFlow.h"
#include "onnx-ir/Dialect/Ops/Core.h"

#include "mlir/IR/AttrTypeSubElements.h"

using namespace mlir;
using namespace mlir::onnx_ir;

//===----------------------------------------------------------------------===//
// Names
//===----------------------------------------------------------------------===//

FailureOr<func::FuncOp> onnx_ir::findMainGraph(Operation *root) {
  SmallVector<func::FuncOp> graphs;
  root->walk<WalkOrder::PreOrder>([&](func::FuncOp function) {
    if (function.getBody().hasOneBlock())
      graphs.push_back(function);
    return WalkResult::skip();
  });
  for (func::FuncOp graph : graphs)
    if (graphs.size() == 1 || graph.getName() == "main")
      return graph;
  return emitError(root->getLoc(),
                   "expected one function, or one that is called @main");
}

InFlightDiagnostic onnx_ir::reportUnknownName(Location loc, StringRef kind,
                                              StringRef name,
                                              ArrayRef<StringRef> known) {
  return emitError(loc, describeUnknownName(kind, name, known));
}

StringRef onnx_ir::getOutputName(func::FuncOp function, unsigned index) {
  auto name = function.getResultAttrOfType<StringAttr>(index, attr::kName);
  return name ? name.getValue() : "";
}

SymbolSet onnx_ir::getSymbols(TypeRange types) {
  SymbolSet symbols;
  for (Type type : types)
    walkSymbols(type, [&](Dim symbol) { symbols.insert(symbol); });
  return symbols;
}

void onnx_ir::nameInputAxes(func::FuncOp function) {
  Inferrer inferrer(function.getContext(), function, {});
  inferrer.nameInputAxes();
  for (BlockArgument input : function.getArguments()) {
    std::optional<Shape> shape = getShape(input.getType());
    if (!shape)
      continue;
    for (auto [axis, size] : llvm::enumerate(*shape))
      size = inferrer.getSymbolFor(input, axis);
    input.setType(getTensorType(*shape, getElementTypeOrSelf(input)));
  }
  updateSignature(function);
}

//===----------------------------------------------------------------------===//
// Types and relations
//===----------------------------------------------------------------------===//

void onnx_ir::updateSignature(func::FuncOp function) {
  Block &body = function.front();
  function.setType(FunctionType::get(function.getContext(),
                                     body.getArgumentTypes(),
                                     body.back().getOperandTypes()));
}

void onnx_ir::setRelations(Operation *op, StringRef name,
                           ArrayRef<DimRelation> relations) {
  if (relations.empty())
    op->removeAttr(name);
  else
    op->setAttr(name, RelationsAttr::get(op->getContext(), relations));
}

/// Applies `map` to the ranked tensor types in a type or an attribute.
static AttrTypeReplacer
getTensorReplacer(std::function<Type(RankedTensorType)> map) {
  AttrTypeReplacer replacer;
  replacer.addReplacement([map = std::move(map)](RankedTensorType type) {
    return std::pair(map(type), WalkResult::skip());
  });
  return replacer;
}

/// Visits the results of `op`, and the arguments of its regions.
static void forEachValue(Operation *op, function_ref<void(Value)> visit) {
  llvm::for_each(op->getResults(), visit);
  for (Region &region : op->getRegions())
    llvm::for_each(region.getArguments(), visit);
}

Dim onnx_ir::substitute(Dim size, const SizeBindings &bindings) {
  return size.substitute(
      [&](Dim symbol) { return bindings.lookup_or(symbol, symbol); });
}

DimRelation onnx_ir::substitute(const DimRelation &relation,
                                const SizeBindings &bindings) {
  return {substitute(relation.lhs, bindings), relation.kind,
          substitute(relation.rhs, bindings)};
}

static bool goesWithoutSaying(const DimRelation &relation) {
  auto [lhs, kind, rhs] = relation;
  if (lhs.isUnknown() || rhs.isUnknown())
    return true;
  return kind == DimRelation::Kind::Equal
             ? lhs == rhs
             : DimFacts().isLessOrEqual(lhs, rhs).value_or(false);
}

static void substituteRelations(Operation *op, StringRef name,
                                const SizeBindings &bindings) {
  SmallVector<DimRelation> relations;
  for (const DimRelation &relation : getRelations(op->getAttr(name)))
    relations.push_back(substitute(relation, bindings));
  llvm::erase_if(relations, goesWithoutSaying);
  setRelations(op, name, relations);
}

void onnx_ir::substituteSizes(func::FuncOp function,
                              const SizeBindings &bindings) {
  AttrTypeReplacer replacer = getTensorReplacer([&](RankedTensorType type) {
    return mapDims(type, [&](Dim size) { return substitute(size, bindings); });
  });
  function.walk([&](Operation *op) {
    forEachValue(op, [&](Value value) {
      value.setType(replacer.replace(value.getType()));
    });
    if (auto yield = dyn_cast<YieldOp>(op))
      substituteRelations(op, yield.getRelationsAttrName(), bindings);
  });
  substituteRelations(function, attr::kAssumptions, bindings);
  substituteRelations(function, attr::kPremises, bindings);
  for (StringRef name : {attr::kDeclaredTypes, attr::kUnprovenTypes})
    if (Attribute declared = function->getAttr(name))
      function->setAttr(name, replacer.replace(declared));
  updateSignature(function);
}

/// Whether `value` has its type from the model, since no rule gives one.
static bool hasDeclaredType(Value value) {
  auto result = dyn_cast<OpResult>(value);
  if (!result)
    return isa<CustomOp>(value.getParentBlock()->getParentOp());
  Operation *op = result.getOwner();
  auto like = op->getAttrOfType<DenseI64ArrayAttr>(attr::kResultLike);
  return isa<CustomOp>(op) && (!like || like[result.getResultNumber()] < 0);
}

/// Whether the type of `value` owes nothing to the graph's inputs.
static bool hasFixedType(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  if (!argument)
    return isa<ConstantOp>(value.getDefiningOp()) ||
           !isa<InferenceOpInterface>(value.getDefiningOp());
  // A loop's body decides the ranks of the trip's number and the condition.
  Operation *op = argument.getOwner()->getParentOp();
  return isa<func::FuncOp>(op) ||
         (isa<LoopOp>(op) && argument.getArgNumber() < 2);
}

void onnx_ir::forgetInference(func::FuncOp function, Declared kept) {
  SymbolSet symbols = getSymbols(function.front().getArgumentTypes());
  auto keepIfOnInputs = [&](Dim size) {
    return size.substitute(
        [&](Dim symbol) { return symbols.contains(symbol) ? symbol : Dim(); });
  };
  AttrTypeReplacer inferred = getTensorReplacer(dropShapes);
  AttrTypeReplacer declared =
      getTensorReplacer([&](RankedTensorType type) -> Type {
        if (kept == Declared::Sizes)
          return mapDims(type, keepIfOnInputs);
        if (kept == Declared::Ranks)
          return getTensorType(Shape(type.getRank()), type.getElementType());
        return dropShapes(type);
      });

  function.walk([&](Operation *op) {
    forEachValue(op, [&](Value value) {
      if (!hasFixedType(value))
        value.setType((hasDeclaredType(value) ? declared : inferred)
                          .replace(value.getType()));
    });
    if (auto yield = dyn_cast<YieldOp>(op))
      yield.removeRelationsAttr();
  });

  SmallVector<DimRelation> assumptions(
      getRelations(function->getAttr(attr::kAssumptions)));
  llvm::erase_if(assumptions, [&](const DimRelation &relation) {
    return keepIfOnInputs(relation.lhs).isUnknown() ||
           keepIfOnInputs(relation.rhs).isUnknown();
  });
  setRelations(function, attr::kAssumptions, assumptions);

  // Inference finds the premises again, but not those of ops that are gone.
  if (!function->hasAttr(attr::kReliesOnSizes))
    function->removeAttr(attr::kPremises);

  // The attribute also tells that the function is yet to be inferred.
  Attribute types = function->removeAttr(attr::kUnprovenTypes);
  if (!types)
    types = function->getAttr(attr::kDeclaredTypes);
  function->setAttr(attr::kDeclaredTypes,
                    types ? declared.replace(types)
                          : DictionaryAttr::get(function.getContext()));
  updateSignature(function);
}
