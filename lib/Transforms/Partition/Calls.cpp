//===- Calls.cpp - Parts apart from their host ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Partition/Calls.h"

#include "Dialect/Parts.h"
#include "Transforms/Steer/Steering.h"
#include "onnx-ir/Conversion/Interface.h"
#include "onnx-ir/Dialect/Ops/Core.h"

#include "llvm/ADT/StringSet.h"

using namespace mlir;
using namespace mlir::onnx_ir;

bool onnx_ir::isGraph(func::FuncOp function) {
  return function.getBody().hasOneBlock() && getYield(function.getBody());
}

//===----------------------------------------------------------------------===//
// Detaching
//===----------------------------------------------------------------------===//

namespace {
/// A part that gets a tensor of `(h + 1) // 2` rows has no value for `h`, and
/// so could check no relation on it. Each such formula becomes one symbol,
/// which has the formula's text as its name. So every claim stays true.
class SizeLocalizer {
public:
  explicit SizeLocalizer(func::FuncOp function);

  /// Whether a formula of `type` has to become a symbol.
  bool affects(Type type) const;
  void run();

private:
  bool isGiven(Dim size) const;
  Dim localize(Dim size);
  void walkValues(function_ref<void(Value)> visit);

  func::FuncOp function;
  DenseSet<Dim> given;
  llvm::StringSet<> taken;
  DenseMap<Dim, Dim> symbols;
};
} // namespace

SizeLocalizer::SizeLocalizer(func::FuncOp function) : function(function) {
  for (Type type : function.getArgumentTypes())
    given.insert_range(getShape(type).value_or(Shape()));
}

bool SizeLocalizer::isGiven(Dim size) const {
  bool areAllGiven = true;
  size.walkSymbols([&](Dim symbol) { areAllGiven &= given.contains(symbol); });
  return areAllGiven;
}

bool SizeLocalizer::affects(Type type) const {
  return llvm::any_of(getShape(type).value_or(Shape()), [&](Dim size) {
    return !size.isSymbol() && !isGiven(size);
  });
}

Dim SizeLocalizer::localize(Dim size) {
  if (size.isSymbol() || isGiven(size))
    return size;
  auto [entry, isNew] = symbols.try_emplace(size);
  if (isNew) {
    // An input's axis may be named "n + 1" without being that.
    std::string name = size.str();
    while (!taken.insert(name).second)
      name = "(" + name + ")";
    entry->second = function.getContext()
                        ->getLoadedDialect<OnnxIRDialect>()
                        ->getDimContext()
                        .getSymbol(name);
  }
  return entry->second;
}

void SizeLocalizer::walkValues(function_ref<void(Value)> visit) {
  function.walk([&](Block *block) {
    llvm::for_each(block->getArguments(), visit);
    for (Operation &op : *block)
      llvm::for_each(op.getResults(), visit);
  });
}

void SizeLocalizer::run() {
  walkValues([&](Value value) {
    walkSymbols(value.getType(),
                [&](Dim symbol) { taken.insert(symbol.getSymbolName()); });
  });
  walkValues([&](Value value) {
    value.setType(
        mapDims(value.getType(), [&](Dim size) { return localize(size); }));
  });
  // The ops teach the others again, in the new symbols.
  function.walk([&](YieldOp yield) {
    auto relations = llvm::filter_to_vector(
        getRelations(yield.getRelationsAttr()),
        [&](const DimRelation &relation) {
          return isGiven(relation.lhs) && isGiven(relation.rhs);
        });
    setRelations(yield, yield.getRelationsAttrName(), relations);
  });
  updateSignature(function);
}

void onnx_ir::detach(func::FuncOp function) {
  SizeLocalizer localizer(function);
  if (Attribute group = function->removeAttr(attr::kPart)) {
    function->setAttr(lowered::kPart, group);
    function->setAttr(attr::kDetached, UnitAttr::get(function.getContext()));
    return localizer.run();
  }
  if (!function->removeAttr(attr::kHost))
    return;
  // A size that depends on data may have its symbol only inside a part.
  bool isAffected = false;
  function.walk([&](func::CallOp call) {
    for (Type type : call.getResultTypes())
      isAffected |= localizer.affects(type);
  });
  if (isAffected)
    localizer.run();
}

bool onnx_ir::isDetachedPart(func::FuncOp function) {
  return function->hasAttr(lowered::kPart);
}

//===----------------------------------------------------------------------===//
// Casts
//===----------------------------------------------------------------------===//

void onnx_ir::walkDetachedCalls(
    ModuleOp module, function_ref<void(func::CallOp, func::FuncOp)> visit) {
  llvm::StringMap<func::FuncOp> parts;
  for (auto function : module.getOps<func::FuncOp>())
    if (isDetachedPart(function))
      parts[function.getName()] = function;
  if (parts.empty())
    return;
  SmallVector<func::CallOp> calls;
  for (auto function : module.getOps<func::FuncOp>())
    function.walk([&](func::CallOp call) { calls.push_back(call); });
  for (func::CallOp call : calls)
    if (func::FuncOp callee = parts.lookup(call.getCallee()))
      visit(call, callee);
}

static bool isPlainCast(Operation *op) {
  return isa_and_present<UnrealizedConversionCastOp>(op) &&
         op->getNumOperands() == 1 && op->getNumResults() == 1;
}

void onnx_ir::loosenCalls(ModuleOp module) {
  walkDetachedCalls(module, [](func::CallOp call, func::FuncOp callee) {
    if (!isGraph(callee) && !isGraph(call->getParentOfType<func::FuncOp>()))
      return;
    for (OpOperand &use : call->getOpOperands()) {
      Operation *cast = use.get().getDefiningOp();
      if (!isPlainCast(cast))
        continue;
      use.set(cast->getOperand(0));
      if (cast->use_empty())
        cast->erase();
    }
    for (Value result : call.getResults()) {
      for (Operation *cast :
           llvm::filter_to_vector(result.getUsers(), isPlainCast)) {
        result.setType(cast->getResult(0).getType());
        cast->getResult(0).replaceAllUsesWith(result);
        cast->erase();
      }
    }
  });
}

void onnx_ir::tightenCall(func::CallOp call, func::FuncOp callee,
                          CastBuilder cast) {
  OpBuilder builder(call);
  Location loc = builder.getUnknownLoc();
  for (auto [use, type] :
       llvm::zip(call->getOpOperands(), callee.getArgumentTypes()))
    if (use.get().getType() != type)
      use.set(cast(builder, loc, type, use.get()));

  builder.setInsertionPointAfter(call);
  for (auto [result, type] :
       llvm::zip(call.getResults(), callee.getResultTypes())) {
    Type wanted = result.getType();
    if (wanted == type)
      continue;
    auto uses = llvm::to_vector(llvm::make_pointer_range(result.getUses()));
    result.setType(type);
    Value converted = cast(builder, loc, wanted, result);
    for (OpOperand *use : uses)
      use->set(converted);
  }
}

void onnx_ir::tightenCalls(ModuleOp module) {
  walkDetachedCalls(module, [](func::CallOp call, func::FuncOp callee) {
    tightenCall(call, callee,
                [](OpBuilder &builder, Location loc, Type type, Value value) {
                  return UnrealizedConversionCastOp::create(builder, loc, type,
                                                            value)
                      .getResult(0);
                });
  });
}
