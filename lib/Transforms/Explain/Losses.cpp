//===- Losses.cpp - Where knowledge of sizes is lost ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Explain/Losses.h"

#include "Dialect/Signature.h"
#include "onnx-ir/Dialect/Ops/ControlFlow.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Dialect/Ops/Shape.h"

using namespace mlir;
using namespace mlir::onnx_ir;

static void merge(Losses::Causes &into, ArrayRef<unsigned> others) {
  llvm::append_range(into, others);
  llvm::sort(into);
  into.erase(llvm::unique(into), into.end());
}

/// Whether a type lacks something that no symbol stands for.
static bool isVague(Type type) {
  bool hasUnknownSize = false;
  mapDims(type, [&](Dim size) {
    hasUnknownSize |= size.isUnknown();
    return size;
  });
  return hasUnknownSize ||
         type.walk([](Type part) {
               return isa<UnknownType, UnrankedTensorType>(part)
                          ? WalkResult::interrupt()
                          : WalkResult::advance();
             })
             .wasInterrupted();
}

/// The operands of `op`, and what its regions yield.
static SmallVector<Value> getSources(Operation *op) {
  SmallVector<Value> sources(op->getOperands());
  for (Region &region : op->getRegions())
    if (!region.empty())
      llvm::append_range(sources, region.front().back().getOperands());
  return sources;
}

Losses::Losses(func::FuncOp function, const ShapeAnalysis &analysis)
    : analysis(analysis) {
  for (Value argument : function.getArguments()) {
    Type type = analysis.lookup(argument).type;
    data.insert(argument);
    for (Dim size : getShape(type).value_or(Shape()))
      size.walkSymbols([&](Dim symbol) { symbolCauses[symbol]; });
    if (isVague(type)) {
      causes[argument].push_back(origins.size());
      origins.push_back({argument, KnowledgeLoss::NoRule, {}});
    }
  }
  for (Operation &op : function.front())
    visit(&op);
}

bool Losses::hasKnownContents(Value value) const {
  const ValueInfo &info = analysis.lookup(value);
  return info.constant ||
         (info.elements && llvm::none_of(*info.elements, [](Element element) {
            return element.value.isUnknown();
          }));
}

/// The values on whose contents the sizes of `value` depend.
SmallVector<Value> Losses::getDecidingValues(Value value, Operation *op) const {
  if (auto branch = dyn_cast<IfOp>(op))
    return {branch.getCond()};
  if (auto loop = dyn_cast<LoopOp>(op)) {
    SmallVector<Value> deciding = {loop.getM(), loop.getCond(),
                                   loop.getBody().front().back().getOperand(0)};
    llvm::erase(deciding, Value());
    return deciding;
  }
  if (analysis.getLoss(value) == KnowledgeLoss::DataDependent)
    return op->getOperands();

  SmallVector<Value> deciding;
  if (const OpSignature *signature = OpSignature::get(op))
    for (auto [index, field] : llvm::enumerate(signature->inputs))
      for (Value operand : cast<OnnxOpInterface>(op).getOnnxInput(index))
        if (field.isParameter() ||
            isa_and_present<StringType>(
                getKnownElementType(analysis.lookup(operand).type)))
          deciding.push_back(operand);
  return deciding;
}

/// Why `op` knows less of `value` than its operands' formulas would allow.
Losses::Causes Losses::findOwnCauses(Value value, Operation *op) {
  Origin origin{value, analysis.getLoss(value), {}};
  if (origin.reason != KnowledgeLoss::NoRule &&
      origin.reason != KnowledgeLoss::Contradiction) {
    Causes inherited;
    for (Value operand : op->getOperands()) {
      merge(inherited, vagueSizes.lookup(operand));
      if (isVague(analysis.lookup(operand).type))
        merge(inherited, getCauses(operand));
    }
    SmallVector<Value> sources = getSources(op);
    for (Value yielded : llvm::drop_begin(sources, op->getNumOperands()))
      merge(inherited, getCauses(yielded));
    if (!inherited.empty())
      return inherited;

    SmallVector<Value> deciding = getDecidingValues(value, op);
    const auto *found = llvm::find_if(
        deciding, [&](Value operand) { return data.contains(operand); });
    origin.data = found == deciding.end() ? Value() : *found;
    origin.reason =
        origin.data ? KnowledgeLoss::DataDependent : KnowledgeLoss::Limit;
  }
  origins.push_back(origin);
  return {static_cast<unsigned>(origins.size() - 1)};
}

/// `ofOp` holds the op's own causes, once one of its values has needed them.
void Losses::blame(Value value, Operation *op, Causes &ofOp) {
  auto getOwnCauses = [&] {
    return ofOp.empty() ? ofOp = findOwnCauses(value, op) : ofOp;
  };
  Type type = analysis.lookup(value).type;
  Causes found = isVague(type) ? getOwnCauses() : Causes();
  mapDims(type, [&](Dim size) {
    size.walkSymbols([&](Dim symbol) {
      if (!symbolCauses.contains(symbol))
        symbolCauses.try_emplace(symbol, getOwnCauses());
      merge(found, symbolCauses[symbol]);
    });
    return size;
  });
  if (!found.empty())
    causes[value] = std::move(found);
}

void Losses::traceContents(Operation *op) {
  bool readsSizes = isa<ShapeOp, SizeOp>(op);
  bool isData = op->getNumRegions() == 0 && !isMemoryEffectFree(op);
  Causes vague;
  for (Value source : getSources(op)) {
    isData |= !readsSizes && data.contains(source);
    merge(vague, readsSizes ? getCauses(source) : vagueSizes.lookup(source));
  }
  bool readsFormulas =
      readsSizes && getShape(analysis.lookup(op->getOperand(0)).type);
  for (Value result : op->getResults()) {
    if (hasKnownContents(result) || readsFormulas)
      continue;
    if (isData)
      data.insert(result);
    else if (!vague.empty())
      vagueSizes[result] = vague;
  }
}

void Losses::visit(Operation *op) {
  if (isa<ConstantOp>(op))
    return;
  // What changes from trip to trip is data, if anything that enters the op is.
  bool takesData =
      op->getNumRegions() > 0 &&
      op->walk([&](Operation *nested) {
          return llvm::any_of(nested->getOperands(),
                              [&](Value v) { return data.contains(v); })
                     ? WalkResult::interrupt()
                     : WalkResult::advance();
        }).wasInterrupted();
  Causes ofOp;
  for (Region &region : op->getRegions()) {
    if (takesData)
      data.insert_range(region.getArguments());
    for (Value argument : region.getArguments())
      blame(argument, op, ofOp);
    for (Operation &nested : region.getOps())
      visit(&nested);
  }

  traceContents(op);
  for (Value result : op->getResults()) {
    blame(result, op, ofOp);
    ++numValues;
    numDetermined += !causes.contains(result);
    for (unsigned cause : getCauses(result))
      ++origins[cause].cost;
  }
}
