//===- Inlining.cpp - Inlines a graph that `func.call` runs ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A symbol means one size in its function. A call has the types of its callee,
// so a symbol that is the size of an argument means the same in the caller. All
// others get new names there. A part shares all symbols with its host.

#include "Dialect/Ops/Branching.h"
#include "Dialect/Parts.h"
#include "Dialect/Records.h"
#include "Interfaces/Models.h"
#include "onnx-ir/Dialect/Ops/Training.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Transforms/InliningUtils.h"

using namespace mlir;
using namespace mlir::onnx_ir;

using Symbols = llvm::SmallDenseSet<Dim>;

/// The symbols that are the whole size of an argument's axis.
static Symbols getInputSymbols(func::FuncOp function) {
  Symbols symbols;
  for (Type type : function.getArgumentTypes())
    for (Dim size : getShape(type).value_or(Shape()))
      if (size.isSymbol())
        symbols.insert(size);
  return symbols;
}

/// Applies `map` to each formula of `op` itself.
static void mapFormulas(Operation *op, function_ref<Dim(Dim)> map) {
  auto mapTypes = [&](ValueRange values) {
    for (Value value : values)
      value.setType(mapDims(value.getType(), map));
  };
  mapTypes(op->getResults());
  for (Region &region : op->getRegions())
    mapTypes(region.getArguments());
  auto yield = dyn_cast<YieldOp>(op);
  if (!yield || !yield.getRelationsAttr())
    return;
  SmallVector<DimRelation> relations;
  for (auto [lhs, kind, rhs] : getRelations(yield.getRelationsAttr()))
    relations.push_back({map(lhs), kind, map(rhs)});
  yield.setRelationsAttr(RelationsAttr::get(op->getContext(), relations));
}

static Symbols getAllSymbols(Operation *root) {
  Symbols symbols;
  auto add = [&](Dim symbol) { symbols.insert(symbol); };
  walkSymbols(getUnenforcedRelations(root), add);
  root->walk([&](Operation *op) {
    mapFormulas(op, [&](Dim formula) {
      formula.walkSymbols(add);
      return formula;
    });
  });
  return symbols;
}

static void renameLocalSymbols(Block &inlined, func::FuncOp callee,
                               Operation *caller, DimContext &dims) {
  Symbols shared = getInputSymbols(callee);
  std::optional<Symbols> taken;
  DenseMap<Dim, Dim> renamed;
  unsigned number = 0;
  auto rename = [&](Dim symbol) {
    if (shared.contains(symbol))
      return symbol;
    if (!taken)
      taken = getAllSymbols(caller);
    bool isSize = symbol.getBounds().lower.has_value();
    Dim &fresh = renamed[symbol];
    while (fresh.isUnknown() || taken->contains(fresh)) {
      std::string name = "u" + std::to_string(number++);
      fresh = isSize ? dims.getSymbol(name) : dims.getSignedSymbol(name);
    }
    return fresh;
  };
  inlined.walk([&](Operation *op) {
    mapFormulas(op, [&](Dim formula) { return formula.substitute(rename); });
  });
}

/// Has the caller answer for what the callee's types and rewrites rest on.
static void passOnConditions(func::FuncOp callee, Operation *caller) {
  for (StringRef name : {attr::kAssumptions, attr::kPremises}) {
    SmallVector<DimRelation> all(getRelations(caller->getAttr(name)));
    for (const DimRelation &relation : getRelations(callee->getAttr(name)))
      if (llvm::none_of(all, [&](const DimRelation &known) {
            return known.isIdenticalTo(relation);
          }))
        all.push_back(relation);
    if (!all.empty())
      caller->setAttr(name, RelationsAttr::get(caller->getContext(), all));
  }
  for (StringRef name : {attr::kRewritten, attr::kReliesOnSizes})
    if (Attribute flag = callee->getAttr(name))
      caller->setAttr(name, flag);
}

/// Whether `passOnConditions` and `dissolveYield` lose nothing that is to be
/// checked, and ask nothing of a run that does not reach `destination`.
static bool canPassOnConditions(func::FuncOp callee, Region &destination) {
  if (callee->hasAttr(attr::kReliesOnSizes) &&
      getYield(callee.getBody()).getRelationsAttr() &&
      !(destination.hasOneBlock() && getYield(destination)))
    return false;
  SmallVector<DimRelation> conditions = getUnenforcedRelations(callee);
  if (conditions.empty())
    return true;
  auto caller = dyn_cast<func::FuncOp>(destination.getParentOp());
  if (!caller || !destination.hasOneBlock())
    return false;
  Symbols inner = getInputSymbols(callee), outer = getInputSymbols(caller);
  bool areOfInputs = true;
  walkSymbols(conditions, [&](Dim symbol) {
    areOfInputs &= inner.contains(symbol) && outer.contains(symbol);
  });
  return areOfInputs;
}

namespace {
struct Inlining : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;
  using DialectInlinerInterface::handleTerminator;
  using DialectInlinerInterface::isLegalToInline;

  /// A graph has one block.
  bool isLegalToInline(Region *, Region *source, bool,
                       IRMapping &) const final {
    return source->hasOneBlock();
  }

  bool isLegalToInline(Operation *op, Region *destination, bool,
                       IRMapping &) const final {
    // Only a yield lets this interface rename the symbols. A Gradient refers to
    // values by name, and the inliner drops those.
    auto callee = op->getParentOfType<func::FuncOp>();
    if (!callee || !callee.getBody().hasOneBlock() || isa<GradientOp>(op))
      return false;
    YieldOp yield = getYield(callee.getBody());
    if (!yield)
      return getAllSymbols(op).empty();
    return op != yield || canPassOnConditions(callee, *destination);
  }

  /// The inlined ops are in a block of their own, right after the call.
  void handleTerminator(Operation *op, ValueRange results) const final {
    Block *inlined = op->getBlock();
    Operation *call = &inlined->getPrevNode()->back();
    auto callee =
        cast<func::FuncOp>(cast<CallOpInterface>(call).resolveCallable());
    Operation *caller = call->getParentOfType<FunctionOpInterface>();
    if (!caller)
      caller = call->getParentOp();
    if (callee->hasAttr(attr::kPart))
      caller->removeAttr(attr::kHost);
    else
      renameLocalSymbols(*inlined, callee, caller,
                         cast<OnnxIRDialect>(getDialect())->getDimContext());
    passOnConditions(callee, caller);

    IRRewriter rewriter(op->getContext());
    Block *rest = inlined->getNextNode();
    dissolveYield(rewriter, cast<YieldOp>(op),
                  rest->empty() ? call : &rest->back(), results);
  }
};
} // namespace

void onnx_ir::attachInlining(OnnxIRDialect &dialect) {
  dialect.addInterface<Inlining>();
}
