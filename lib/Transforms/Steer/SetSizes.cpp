//===- SetSizes.cpp - Fixes sizes and records assumptions -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Partition/OpenParts.h"
#include "Transforms/Steer/SizeOptions.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Dialect/ShapeAnalysis.h"
#include "onnx-ir/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::onnx_ir;

namespace mlir::onnx_ir {
#define GEN_PASS_DEF_SETSIZESPASS
#include "onnx-ir/Transforms/Passes.h.inc"
} // namespace mlir::onnx_ir

namespace {
/// Applies what the user knows of sizes to one function.
///
/// To put a size in the place of a symbol keeps every claim and every rewrite
/// true. Any other change of an input's shape is an override, which does not.
class SizeSetter {
public:
  explicit SizeSetter(func::FuncOp function)
      : function(function), loc(function.getLoc()) {}

  LogicalResult run(ArrayRef<std::string> inputShapes,
                    ArrayRef<std::string> dims,
                    ArrayRef<std::string> relations);

private:
  LogicalResult readShapes(ArrayRef<std::string> texts);
  void bindSymbols();
  LogicalResult setShapes();
  LogicalResult addAssumption(const DimRelation &relation);
  LogicalResult fixDeterminedSizes();
  LogicalResult checkLearnedRelations();
  LogicalResult checkDefaults();

  SymbolSet getGraphSymbols();

  func::FuncOp function;
  Location loc;
  SmallVector<InputShape> shapes;
  /// What the new shapes put in the place of the inputs' symbols.
  SizeBindings bindings;
  /// The symbols of the main graph, once it has the new shapes.
  SymbolSet symbols;
  SmallVector<DimRelation> assumptions;
  /// The yield's relations as they were, and as they read now.
  SmallVector<std::pair<DimRelation, DimRelation>> learned;
};
} // namespace

SymbolSet SizeSetter::getGraphSymbols() {
  llvm::SetVector<Type> types;
  types.insert_range(function.getArgumentTypes());
  for (Operation &op : function.front())
    types.insert_range(op.getResultTypes());
  return getSymbols(types.getArrayRef());
}

LogicalResult SizeSetter::readShapes(ArrayRef<std::string> texts) {
  llvm::SetVector<Type> types;
  function.walk([&](Block *block) {
    types.insert_range(block->getArgumentTypes());
    for (Operation &op : *block)
      types.insert_range(op.getResultTypes());
  });
  SymbolSet inner = getSymbols(types.getArrayRef());
  inner.set_subtract(getSymbols(function.getArgumentTypes()));

  DenseSet<Value> seen;
  for (StringRef text : texts) {
    FailureOr<InputShape> given = parseInputShape(function, text);
    if (failed(given))
      return failure();
    if (!seen.insert(given->input).second)
      return emitError(loc) << "input " << quoteName(getValueName(given->input))
                            << " is given two shapes";
    Type type = getTensorType(given->shape, UnknownType::get(loc.getContext()));
    for (Dim symbol : getSymbols(type))
      if (inner.contains(symbol))
        return emitError(loc) << quoteName(symbol.getSymbolName())
                              << " already names a size inside the graph";
    shapes.push_back(std::move(*given));
  }
  return success();
}

/// Axes that share a name are equal, unless the user gives them two sizes.
void SizeSetter::bindSymbols() {
  SmallVector<Dim> split;
  for (const auto &[input, shape] : shapes) {
    std::optional<Shape> old = getShape(input.getType());
    if (!old || old->size() != shape.size())
      continue;
    for (auto [oldSize, size] : llvm::zip_equal(*old, shape))
      if (oldSize.isSymbol() &&
          !(bindings.try_emplace(oldSize, size).first->second == size))
        split.push_back(oldSize);
  }
  for (Dim symbol : split)
    bindings.erase(symbol);
}

LogicalResult SizeSetter::setShapes() {
  bindSymbols();
  substituteSizes(function, bindings);

  std::optional<Declared> kept;
  for (auto &[input, shape] : shapes) {
    Type old = input.getType();
    Type type = getTensorType(shape, getElementTypeOrSelf(old));
    input.setType(type);
    auto ranked = dyn_cast<RankedTensorType>(old);
    if (!ranked || type == old)
      continue;
    if (function->hasAttr(attr::kRewritten))
      return emitError(loc)
             << "cannot change input " << quoteName(getValueName(input))
             << " from " << old << " to " << type
             << ", since earlier rewrites may have relied on its shape; start "
                "from the model";
    kept = ranked.getShape().size() == shape.size()
               ? kept.value_or(Declared::Ranks)
               : Declared::Nothing;
  }
  updateSignature(function);
  if (kept) {
    forgetInference(function, *kept);
    learned.clear();
  }
  nameInputAxes(function);
  return success();
}

/// A symbol that a new shape has replaced still stands for its size.
LogicalResult SizeSetter::addAssumption(const DimRelation &relation) {
  SymbolSet used;
  walkSymbols(relation, [&](Dim symbol) { used.insert(symbol); });
  for (Dim symbol : used) {
    if (symbols.contains(symbol))
      continue;
    auto bound = bindings.find(symbol);
    if (bound == bindings.end()) {
      SmallVector<StringRef> names;
      for (Dim known : llvm::concat<const Dim>(
               symbols, llvm::make_first_range(std::as_const(bindings))))
        names.push_back(known.getSymbolName());
      return reportUnknownName(loc, "symbol", symbol.getSymbolName(), names);
    }
    assumptions.push_back({symbol, DimRelation::Kind::Equal, bound->second});
  }
  assumptions.push_back(relation);
  return success();
}

/// Records the assumptions, with a number for each symbol that they decide.
LogicalResult SizeSetter::fixDeterminedSizes() {
  FailureOr<DimFacts> facts = assumeAll(loc, assumptions);
  if (failed(facts))
    return failure();
  SizeBindings fixed;
  walkSymbols(assumptions, [&](Dim symbol) {
    if (auto [lower, upper] = facts->getBounds(symbol); lower && lower == upper)
      fixed[symbol] = *lower;
  });
  for (auto &[before, now] : learned)
    now = substitute(substitute(before, bindings), fixed);
  for (auto [symbol, size] : bindings)
    if (!symbols.contains(symbol))
      fixed[symbol] = substitute(size, fixed);

  SmallVector<DimRelation> distinct;
  for (const DimRelation &relation : assumptions)
    if (llvm::none_of(distinct, [&](const DimRelation &other) {
          return other.isIdenticalTo(relation);
        }))
      distinct.push_back(relation);
  setRelations(function, attr::kAssumptions, distinct);
  substituteSizes(function, fixed);
  return success();
}

/// The node that taught a relation will object itself, unless it is gone.
LogicalResult SizeSetter::checkLearnedRelations() {
  FailureOr<DimFacts> facts =
      assumeAll(loc, getRelations(function->getAttr(attr::kAssumptions)));
  if (failed(facts))
    return failure();
  for (const auto &[before, now] : learned) {
    if (succeeded(facts->assume(now)))
      continue;
    forgetInference(function);
    if (!function->hasAttr(attr::kRewritten))
      return success();
    if (failed(ShapeAnalysis::run(function)))
      return failure();
    return emitError(loc) << "the sizes contradict " << quoteRelation(before)
                          << ", which a node required that has since been "
                             "simplified away";
  }
  return success();
}

LogicalResult SizeSetter::checkDefaults() {
  for (BlockArgument input : function.getArguments()) {
    auto value = function.getArgAttrOfType<TypedAttr>(input.getArgNumber(),
                                                      attr::kDefault);
    if (value && !areCompatible(value.getType(), input.getType()))
      return emitError(loc)
             << "input " << quoteName(getValueName(input)) << " would be "
             << input.getType() << ", but its default is " << value.getType();
  }
  return success();
}

LogicalResult SizeSetter::run(ArrayRef<std::string> inputShapes,
                              ArrayRef<std::string> dims,
                              ArrayRef<std::string> relations) {
  if (auto yield = dyn_cast<YieldOp>(function.front().back()))
    for (Attribute relations : {Attribute(yield.getRelationsAttr()),
                                function->getAttr(attr::kPremises)})
      for (const DimRelation &relation : getRelations(relations))
        learned.emplace_back(relation, relation);
  nameInputAxes(function);
  if (failed(readShapes(inputShapes)) || failed(setShapes()))
    return failure();

  symbols = getGraphSymbols();
  llvm::append_range(assumptions,
                     getRelations(function->getAttr(attr::kAssumptions)));
  for (StringRef text : dims)
    if (FailureOr<DimRelation> relation = parseFixedSize(function, text);
        failed(relation) || failed(addAssumption(*relation)))
      return failure();
  for (StringRef text : relations) {
    auto list = parseAssumptions(function, text);
    if (failed(list) || llvm::any_of(*list, [&](const DimRelation &relation) {
          return failed(addAssumption(relation));
        }))
      return failure();
  }
  return failure(failed(fixDeterminedSizes()) || failed(checkDefaults()) ||
                 failed(checkLearnedRelations()));
}

namespace {
struct SetSizesPass : onnx_ir::impl::SetSizesPassBase<SetSizesPass> {
  using Base::Base;

  void runOnOperation() override {
    OpenParts open(getOperation());
    FailureOr<func::FuncOp> function = findMainGraph(getOperation());
    if (failed(function) ||
        failed(SizeSetter(*function).run(inputShapes, dims, assumptions)))
      signalPassFailure();
  }
};
} // namespace
