//===- Inferrer.cpp - Runs the ops' rules over a function -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Inferrer.h"

#include "Dialect/Parts.h"
#include "Dialect/Records.h"
#include "onnx-ir/Dialect/Ops/Call.h"
#include "onnx-ir/Dialect/Ops/Core.h"

#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::onnx_ir;

Inferrer::Inferrer(MLIRContext *context, func::FuncOp function,
                   const InferenceOptions &options)
    : context(context), function(function), options(options) {
  if (!function)
    return;
  if (auto declared =
          function->getAttrOfType<DictionaryAttr>(attr::kDeclaredTypes))
    for (NamedAttribute entry : declared)
      if (auto type = dyn_cast<TypeAttr>(entry.getValue()))
        declaredTypes[entry.getName().data()] = type.getValue();
  premises = Premises(getRelations(function->getAttr(attr::kPremises)));
}

bool Inferrer::presume(Operation *op, const DimRelation &premise) {
  // A check would also fail the runs that never enter the op's region.
  return function && getScope(op).region == &function.getBody() &&
         !function->hasAttr(attr::kDetached) && premises.add(premise);
}

//===----------------------------------------------------------------------===//
// Values and scopes
//===----------------------------------------------------------------------===//

static bool isParameterUse(OpOperand &use) {
  const OpSignature *signature = OpSignature::get(use.getOwner());
  return signature &&
         llvm::any_of(llvm::enumerate(signature->inputs), [&](auto input) {
           return input.value().isParameter() &&
                  llvm::is_contained(cast<OnnxOpInterface>(use.getOwner())
                                         .getOnnxInput(input.index()),
                                     use.get());
         });
}

static bool isWeight(ConstantOp op) {
  Type type = getElementTypeOrSelf(op.getType());
  return getNodeName(op.getLoc()).empty() && !getValueName(op).empty() &&
         !type.isInteger(64) && !type.isInteger(32) && !type.isInteger(1) &&
         (op->use_empty() || !llvm::all_of(op->getUses(), isParameterUse));
}

Inferrer::Entry &Inferrer::addEntry(Value value) {
  auto *entry = new (entryAllocator.Allocate()) Entry;
  entries[value.getImpl()] = entry;
  entry->info.type = value.getType();
  auto constant = value.getDefiningOp<ConstantOp>();
  if (constant && !(options.opaqueWeights && isWeight(constant)))
    entry->info.constant =
        llvm::expectedToOptional(TensorData::get(constant.getValue()));
  return *entry;
}

/// Another region may come to have the same address.
void Inferrer::forgetScope(Region &region) {
  auto scope = scopes.find(&region);
  if (scope == scopes.end())
    return;
  for (Dim size : scope->second->sizes)
    size.walkSymbols([&](Dim symbol) {
      if (symbolHomes.lookup(symbol) == &region)
        symbolHomes.erase(symbol);
    });
  scopes.erase(scope);
  lastScope = nullptr;
}

void Inferrer::forget(Operation *op) {
  auto forgetValue = [&](Value value) {
    // The allocator keeps the entry, but its data can go.
    if (auto found = entries.find(value.getImpl()); found != entries.end()) {
      found->second->info = {};
      entries.erase(found);
    }
  };
  llvm::for_each(op->getResults(), forgetValue);
  for (Region &region : op->getRegions()) {
    forgetScope(region);
    llvm::for_each(region.getArguments(), forgetValue);
  }
  contradictions.erase(op);
  warnings.erase(op);
}

Inferrer::Scope &Inferrer::getScope(Region *region) {
  if (lastScope && lastScope->region == region)
    return *lastScope;
  if (auto found = scopes.find(region); found != scopes.end())
    return *(lastScope = found->second.get());
  if (region && isa_and_present<PartOp>(region->getParentOp()))
    return getScope(region->getParentOp());
  auto scope = std::make_unique<Scope>();
  scope->region = region;
  scope->number = numScopes++;
  if (function && region && region != &function.getBody())
    scope->facts = getScope(region->getParentRegion()).facts;
  return *(scopes[region] = std::move(scope));
}

//===----------------------------------------------------------------------===//
// Symbols
//===----------------------------------------------------------------------===//

Dim Inferrer::makeSymbol(const Twine &stem, bool isNumbered) {
  if (!takenNames) {
    takenNames.emplace();
    auto take = [&](Dim symbol) { takenNames->insert(symbol.getSymbolName()); };
    DenseSet<Type> types;
    function->walk([&](Operation *op) {
      types.insert_range(op->getResultTypes());
      for (Region &region : op->getRegions())
        types.insert_range(region.getArgumentTypes());
      if (auto yield = dyn_cast<YieldOp>(op))
        walkSymbols(getRelations(yield.getRelationsAttr()), take);
    });
    for (Type type : types)
      walkSymbols(type, take);
    walkSymbols(getRelations(function->getAttr(attr::kAssumptions)), take);
    walkSymbols(premises.getAll(), take);
  }
  std::string name = stem.str();
  if (isNumbered || takenNames->contains(name)) {
    do
      name = (stem + Twine(nextSymbol++)).str();
    while (takenNames->contains(name));
  }
  takenNames->insert(name);
  return context->getLoadedDialect<OnnxIRDialect>()->getDimContext().getSymbol(
      name);
}

Dim Inferrer::getSymbolFor(Value value, int64_t axis) {
  std::optional<Shape> claimed = getShape(value.getType());
  if (claimed && static_cast<size_t>(axis) < claimed->size() &&
      !(*claimed)[axis].isUnknown())
    return (*claimed)[axis];
  if (!function)
    return {};
  auto &symbols = getEntry(value).symbols;
  for (auto [symbolAxis, symbol] : symbols)
    if (symbolAxis == axis)
      return symbol;
  return symbols.emplace_back(axis, makeSymbol("u", /*isNumbered=*/true))
      .second;
}

/// Calls an unnamed axis after its input, as in `pixels_0`.
void Inferrer::nameInputAxes() {
  for (BlockArgument argument : function.getArguments()) {
    std::string stem = getValueName(argument).str();
    std::replace_if(
        stem.begin(), stem.end(), [](char c) { return !llvm::isAlnum(c); },
        '_');
    if (stem.empty() || llvm::isDigit(stem.front()))
      stem = "input" +
             (stem.empty() ? llvm::utostr(argument.getArgNumber()) : stem);
    for (auto [axis, size] :
         llvm::enumerate(getShape(argument.getType()).value_or(Shape())))
      if (size.isUnknown())
        getEntry(argument).symbols.emplace_back(
            axis, makeSymbol(stem + "_" + Twine(axis), /*isNumbered=*/false));
  }
}

bool Inferrer::isVisibleOutside(Dim dim, Region &region) const {
  bool isVisible = true;
  dim.walkSymbols([&](Dim symbol) {
    Region *home = symbolHomes.lookup(symbol);
    isVisible &= home && home->isProperAncestor(&region);
  });
  return isVisible;
}

//===----------------------------------------------------------------------===//
// One value
//===----------------------------------------------------------------------===//

/// Takes from `claimed` what `type` leaves open, sizes of a known rank aside.
static Type fillGaps(Type type, Type claimed) {
  if (isa<UnknownType>(type))
    return claimed;
  if (!isa<TensorType>(type) || !isa<TensorType>(claimed))
    return type;
  Type elementType = getKnownElementType(type);
  if (elementType &&
      (isa<RankedTensorType>(type) || isa<UnrankedTensorType>(claimed)))
    return type;
  std::optional<Shape> shape = getShape(type);
  if (!elementType)
    elementType = getElementTypeOrSelf(claimed);
  if (!shape)
    shape = getShape(claimed);
  return shape ? Type(getTensorType(*shape, elementType))
               : UnrankedTensorType::get(elementType);
}

void Inferrer::applyDeclaredType(Value result, Type &type) {
  if (declaredTypes.empty())
    return;
  Operation *op = result.getDefiningOp();
  Type declared = declaredTypes.lookup(getValueName(result).data());
  if (!declared || !op || op->getParentOp() != function)
    return;
  auto warn = [&] {
    llvm::raw_string_ostream(warnings[op] = "")
        << "the model declares " << quoteName(getValueName(result)) << " as "
        << declared << ", but it is " << type;
  };
  if (!areCompatible(type, declared))
    return warn();

  // Runtimes enforce element types, but a shape may be that of one traced run.
  std::optional<Shape> sizes = getShape(declared);
  type = fillGaps(type,
                  options.trustDeclaredTypes ? declared : dropShapes(declared));
  if (!sizes || !options.trustDeclaredTypes)
    return;
  Shape shape = *getShape(type);
  for (auto [size, declaredSize] : llvm::zip_equal(shape, *sizes)) {
    if (declaredSize.isUnknown())
      continue;
    if (size.isUnknown() && getEntry(result).loss == KnowledgeLoss::None)
      getEntry(result).loss = KnowledgeLoss::Limit;
    if (size.isSymbol() && !symbolHomes.contains(size))
      size = declaredSize;
    else if (!getInference(op).unify(size, declaredSize))
      return warn();
  }
  type = getTensorType(shape, getElementTypeOrSelf(type));
}

/// The least value of its one symbol at which `size` is not negative, if that
/// is above what is known. For `past + seq - 14`, it is that of the whole.
static std::optional<DimRelation> findLeastValue(Dim size,
                                                 const DimFacts &facts) {
  llvm::SmallDenseSet<Dim> symbols;
  size.walkSymbols([&](Dim symbol) { symbols.insert(symbol); });
  if (symbols.empty() || size.isSymbol())
    return std::nullopt;
  auto isNegativeAt = [&](int64_t value) {
    Dim result = size.substitute([&](Dim) { return value; });
    return result.getConstant().value_or(0) < 0;
  };
  if (symbols.size() > 1) {
    if (!isNegativeAt(0) || facts.isLess(size, 0))
      return std::nullopt;
    return DimRelation{0, DimRelation::Kind::LessOrEqual, size};
  }
  Dim symbol = *symbols.begin();
  std::optional<int64_t> known = facts.getBounds(symbol).lower;
  if (!known || !isNegativeAt(*known))
    return std::nullopt;
  // Most sizes grow with their symbol, so bisection finds the receptive field.
  // Where the prover cannot confirm it, a few trials do.
  constexpr int64_t kMaxField = 1 << 24, kMaxTrials = 64;
  if (*known > kMaxField)
    return std::nullopt;
  auto candidates = llvm::seq(*known, *known + kMaxField);
  int64_t least = *known + (llvm::partition_point(candidates, isNegativeAt) -
                            candidates.begin());
  DimFacts below = facts;
  if (failed(
          below.assume({symbol, DimRelation::Kind::LessOrEqual, least - 1})) ||
      below.isLess(size, 0) != true)
    for (least = *known; least < *known + kMaxTrials && isNegativeAt(least);)
      ++least;
  return DimRelation{least, DimRelation::Kind::LessOrEqual, symbol};
}

/// Declares the symbols of a size, and learns from its not being negative.
void Inferrer::noteSize(Dim size, Scope &scope) {
  size.walkSymbols([&](Dim symbol) {
    symbolHomes.try_emplace(symbol, scope.region);
    if (symbolHomes[symbol] == scope.region)
      scope.facts.declare(symbol);
  });
  std::optional<DimRelation> bound = findLeastValue(size, scope.facts);
  if (function && bound)
    (void)scope.learn(*bound);
}

void Inferrer::noteSizes(Type type, Scope &scope) {
  if (auto tensor = dyn_cast<RankedTensorType>(type))
    for (Dim size : getFormulas(tensor))
      if (scope.sizes.insert(size).second)
        noteSize(size, scope);
}

/// Completes what a rule has said of `value` from the IR, and with new symbols.
void Inferrer::finish(Value value, KnowledgeLoss lossIfAny) {
  Entry &entry = getEntry(value);
  Type &type = entry.info.type;
  // The rule may have given the reason already.
  if (entry.loss != KnowledgeLoss::None)
    lossIfAny = entry.loss;
  if (!isa<RankedTensorType, SequenceType, OptionalType, MapType>(type))
    entry.loss = lossIfAny;
  type = fillGaps(type, value.getType());
  applyDeclaredType(value, type);

  auto tensor = dyn_cast<RankedTensorType>(type);
  if (!tensor || tensor.hasStaticShape())
    return;
  ArrayRef<Dim> formulas = getFormulas(tensor);
  if (formulas.size() != tensor.getNumDynamicDims() ||
      llvm::any_of(formulas, [](Dim size) { return size.isUnknown(); })) {
    entry.loss = lossIfAny;
    Shape shape = *getShape(type);
    for (auto [axis, size] : llvm::enumerate(shape))
      if (size.isUnknown())
        size = getSymbolFor(value, axis);
    type = getTensorType(shape, tensor.getElementType());
  }

  Scope &scope = getScope(value.getParentRegion());
  if (isa<OpResult>(value) && entry.loss != KnowledgeLoss::None)
    type = mapDims(type, [&](Dim size) { return scope.facts.simplify(size); });
  noteSizes(type, scope);
}

//===----------------------------------------------------------------------===//
// One op
//===----------------------------------------------------------------------===//

std::string Inferrer::inferOp(Operation *op) {
  if (isa<ConstantOp>(op)) {
    applyDeclaredType(op->getResult(0), getEntry(op->getResult(0)).info.type);
    return "";
  }
  if (isa<PartOp>(op))
    return inferPart(op);
  contradictions.erase(op);

  // Trusted types make a result depend on its name.
  if (!function || options.trustDeclaredTypes)
    return runRule(op);
  const Scope &scope = getScope(op);
  std::optional<InferenceCache::Question> question =
      InferenceCache::getQuestion(op, getInference(op),
                                  {scope.number, scope.relations.size()});
  if (!question)
    return runRule(op);

  Entry &entry = getEntry(op->getResult(0));
  if (const ValueInfo *known = inferenceCache.lookup(*question)) {
    entry.info = *known;
    entry.loss = KnowledgeLoss::None;
    finish(op->getResult(0), KnowledgeLoss::Limit);
    return "";
  }
  std::string objection = runRule(op);
  // What a rule leaves open is filled for its one value.
  if (objection.empty() && entry.loss == KnowledgeLoss::None &&
      !warnings.contains(op))
    inferenceCache.record(std::move(*question), entry.info);
  return objection;
}

std::string Inferrer::runRule(Operation *op) {
  auto clearResults = [&] {
    for (Value result : op->getResults()) {
      Entry &entry = getEntry(result);
      entry.info = ValueInfo(UnknownType::get(context));
      entry.loss = KnowledgeLoss::None;
    }
  };
  clearResults();

  Inference in = getInference(op);
  const OpSignature *signature = OpSignature::get(op);
  auto rule = dyn_cast<InferenceOpInterface>(op);
  bool hasFailed = (signature && failed(checkTypes(in, *signature))) ||
                   (rule && failed(rule.infer(in)));
  KnowledgeLoss loss =
      rule && !isa<CustomOp>(op) ? KnowledgeLoss::Limit : KnowledgeLoss::NoRule;
  if (hasFailed) {
    loss = KnowledgeLoss::Contradiction;
    contradictions.insert(op);
    clearResults();
    if (signature)
      (void)checkTypes(in, *signature);
    if (in.objection.empty())
      in.objection = "the operands do not fit";
  }
  for (Value result : op->getResults())
    finish(result, loss);
  if (hasFailed)
    return std::move(in.objection);
  if (rule)
    inferContents(op, signature);
  return "";
}

//===----------------------------------------------------------------------===//
// Regions
//===----------------------------------------------------------------------===//

void Inferrer::learnRecorded(Scope &scope, ArrayRef<DimRelation> relations) {
  // Later symbols are solved for, and their numbers tell which those are.
  SmallVector<Dim> symbols;
  walkSymbols(relations, [&](Dim symbol) { symbols.push_back(symbol); });
  llvm::sort(symbols, [](Dim lhs, Dim rhs) {
    return lhs.getSymbolName().compare_numeric(rhs.getSymbolName()) < 0;
  });
  for (Dim symbol : symbols)
    scope.facts.declare(symbol);

  // `inferFunction` reports assumptions that contradict each other.
  if (function && scope.region == &function.getBody())
    for (const DimRelation &relation :
         getRelations(function->getAttr(attr::kAssumptions)))
      (void)scope.facts.assume(relation);
  for (const DimRelation &relation : relations)
    (void)scope.learn(relation);
}

void Inferrer::enterRegion(Region &region, ArrayRef<ValueInfo> arguments) {
  bool isBody = function && &region == &function.getBody();
  // A nested region starts afresh: its last visit may have been a guess.
  SmallVector<DimRelation, 0> relations;
  if (isBody)
    relations = getScope(&region).relations;
  if (YieldOp yield = getYield(region); yield && relations.empty())
    llvm::append_range(relations, getRelations(yield.getRelationsAttr()));
  forgetScope(region);

  for (auto [argument, info] : llvm::zip(region.getArguments(), arguments)) {
    getEntry(argument).info = info;
    finish(argument, KnowledgeLoss::Limit);
  }
  Scope &scope = getScope(&region);
  if (!isBody || relations.empty())
    return learnRecorded(scope, relations);

  FactCache::Sources sources{function,
                             {},
                             function->getAttr(attr::kAssumptions),
                             std::move(relations)};
  for (Value argument : region.getArguments())
    sources.arguments.push_back(getEntry(argument).info.type);
  FactCache &cache = FactCache::get(context);
  if (std::optional<RegionFacts> known = cache.lookup(sources)) {
    static_cast<RegionFacts &>(scope) = std::move(*known);
    return;
  }
  learnRecorded(scope, sources.relations);
  cache.record(std::move(sources), scope);
}

/// A part's ops are inferred as if they stood in its place.
std::string Inferrer::inferPart(Operation *part) {
  auto passOn = [&](ValueRange sources, ValueRange values) {
    for (auto [source, value] : llvm::zip_equal(sources, values))
      getEntry(value).info = getEntry(source).info;
  };
  Block &body = part->getRegion(0).front();
  passOn(part->getOperands(), body.getArguments());
  std::string first;
  for (Operation &op : body.without_terminator())
    if (std::string objection = inferOp(&op);
        first.empty() && !objection.empty())
      first = describeNode(&op) + ": " + objection;
  passOn(body.back().getOperands(), part->getResults());
  return first;
}

SmallVector<ValueInfo, 0> Inferrer::inferRegion(Region &region,
                                                ArrayRef<ValueInfo> arguments) {
  enterRegion(region, arguments);
  // The region may never run, so an objection is no error.
  for (Operation &op : region.front().without_terminator())
    inferOp(&op);

  const DimFacts &facts = getScope(&region).facts;
  auto leave = [&](Dim dim) {
    if (!isVisibleOutside(dim, region))
      dim = facts.simplify(dim);
    return isVisibleOutside(dim, region) ? dim : Dim();
  };
  SmallVector<ValueInfo, 0> yielded;
  for (Value value : region.front().back().getOperands()) {
    ValueInfo &info = yielded.emplace_back(getEntry(value).info);
    info.type = mapDims(info.type, leave);
    info.length = leave(info.length);
    if (info.elements)
      for (Element &element : *info.elements)
        element = {leave(element.value), leave(element.divisor)};
    if (info.items)
      for (Type &item : *info.items)
        item = mapDims(item, leave);
  }
  return yielded;
}

//===----------------------------------------------------------------------===//
// Writing back
//===----------------------------------------------------------------------===//

bool Inferrer::updateTypes(Operation *root) {
  bool changed = false;
  auto update = [&](Value value) {
    Entry *entry = entries.lookup(value.getImpl());
    if (!entry || entry->info.type == value.getType())
      return;
    value.setType(entry->info.type);
    changed = true;
  };
  root->walk([&](Operation *op) {
    llvm::for_each(op->getResults(), update);
    for (Region &region : op->getRegions())
      llvm::for_each(region.getArguments(), update);
    if (auto yield = dyn_cast<YieldOp>(op);
        yield && !isa<PartOp>(op->getParentOp())) {
      ArrayRef<DimRelation> relations = getScope(op).relations;
      if (relations.size() > getRelations(yield.getRelationsAttr()).size()) {
        yield.setRelationsAttr(RelationsAttr::get(context, relations));
        changed = true;
      }
    }
  });
  if (premises.takeNews())
    function->setAttr(attr::kPremises,
                      RelationsAttr::get(context, premises.getAll()));
  return changed;
}

/// Keeps what is declared of the values whose ranks no rule has given: from a
/// custom op on all of it, since no tool can know better, and else the rank.
void Inferrer::recordUnprovenTypes() {
  NamedAttrList types;
  DenseSet<Value> opaque;
  for (Operation &op : function.front()) {
    for (Value result : op.getResults()) {
      if (isa<RankedTensorType>(result.getType()))
        continue;
      if (isa<CustomOp>(op) ||
          llvm::any_of(op.getOperands(),
                       [&](Value operand) { return opaque.contains(operand); }))
        opaque.insert(result);
      StringRef name = getValueName(result);
      auto declared = dyn_cast_if_present<RankedTensorType>(
          declaredTypes.lookup(name.data()));
      if (!declared)
        continue;
      if (!opaque.contains(result))
        declared =
            getTensorType(Shape(declared.getRank()), declared.getElementType());
      types.append(name, TypeAttr::get(declared));
    }
  }
  if (!types.empty() && !types.findDuplicate())
    function->setAttr(attr::kUnprovenTypes, types.getDictionary(context));
}

bool Inferrer::updateFunction() {
  if (!function)
    return false;
  bool changed = updateTypes(function);
  Block &body = function.front();
  function.setType(FunctionType::get(context, body.getArgumentTypes(),
                                     body.back().getOperandTypes()));
  if (!declaredTypes.empty())
    recordUnprovenTypes();
  declaredTypes.clear();
  return function->removeAttr(attr::kDeclaredTypes) || changed;
}
