//===- ToStablehlo.cpp - The pass -----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToStablehlo/Lowering.h"
#include "onnx-ir/Conversion/Passes.h"
#include "onnx-ir/Conversion/WeightArguments.h"
#include "onnx-ir/Dialect/Dialect.h"

#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/Iterators.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_stablehlo;

namespace mlir::onnx_ir {
#define GEN_PASS_DEF_CONVERTTOSTABLEHLO
#include "onnx-ir/Conversion/Passes.h.inc"
} // namespace mlir::onnx_ir

namespace mlir::onnx_ir::to_stablehlo {
#define FAMILY(Name) void populate##Name##Rules(Rules &rules);
#include "Conversion/ToStablehlo/Families.inc"
} // namespace mlir::onnx_ir::to_stablehlo

static bool isStablehlo(Operation *op) {
  return op->getName().getDialectNamespace() == "stablehlo";
}

static bool is(Operation *op, StringRef name) {
  return isStablehlo(op) && op->getName().stripDialect() == name;
}

namespace {
struct SameOpInfo : llvm::DenseMapInfo<Operation *> {
  static unsigned getHashValue(Operation *op) {
    return OperationEquivalence::computeHash(
        op, OperationEquivalence::directHashValue,
        OperationEquivalence::ignoreHashValue,
        OperationEquivalence::IgnoreLocations);
  }
  static bool isEqual(Operation *lhs, Operation *rhs) {
    for (Operation *marker : {getEmptyKey(), getTombstoneKey()})
      if (lhs == marker || rhs == marker)
        return lhs == rhs;
    return OperationEquivalence::isEquivalentTo(
        lhs, rhs, OperationEquivalence::IgnoreLocations);
  }
};
} // namespace

/// Merges equal ops, and erases unused ones. Upstream's passes would need to
/// know the dialect.
static void tidy(func::FuncOp function) {
  function.walk<WalkOrder::PreOrder>([](Block *block) {
    DenseSet<Operation *, SameOpInfo> known;
    for (Operation &op : llvm::make_early_inc_range(*block)) {
      if (!isStablehlo(&op) || op.getNumRegions() != 0 || is(&op, "rng"))
        continue;
      if (auto [first, isNew] = known.insert(&op); !isNew) {
        op.replaceAllUsesWith(*first);
        op.erase();
      }
    }
  });
  function.walk<WalkOrder::PostOrder, ReverseIterator>([](Operation *op) {
    if (isStablehlo(op) ? op->getNumResults() != 0 && op->use_empty()
                        : isOpTriviallyDead(op))
      op->erase();
  });
}

/// XLA does not read resources.
static void inlineResources(func::FuncOp function) {
  function.walk([](Operation *op) {
    auto resource = op->getAttrOfType<DenseResourceElementsAttr>("value");
    if (resource && isStablehlo(op))
      op->setAttr("value", DenseElementsAttr::getFromRawBuffer(
                               resource.getType(), resource.getData()));
  });
}

/// Adds all that `root` is computed from, back to arguments and their sizes.
static void addSources(Value root, DenseSet<Value> &sources) {
  SmallVector<Value> open = {root};
  while (!open.empty()) {
    Value value = open.pop_back_val();
    Operation *op = value.getDefiningOp();
    if (sources.insert(value).second && op && !is(op, "get_dimension_size"))
      llvm::append_range(open, op->getOperands());
  }
}

/// The uses of values that the host gives. It adds their sources. An assertion
/// that would make one more argument static is erased.
static SmallVector<OpOperand *> findHostUses(func::FuncOp function,
                                             DenseSet<Value> &sources) {
  SmallVector<OpOperand *> uses;
  SmallVector<Operation *> assertions;
  function.walk([&](Operation *op) {
    if (!op->removeAttr(kForHost))
      return;
    if (op->getNumResults() == 0)
      return assertions.push_back(op);
    addSources(op->getResult(0), sources);
    llvm::append_range(uses, llvm::make_pointer_range(op->getUses()));
  });

  DenseSet<Value> late;
  for (Value argument : function.getArguments())
    if (!sources.contains(argument))
      late.insert(argument);
  auto isLate = [&](Value value) { return late.contains(value); };
  function.walk([&](Operation *op) {
    if (!is(op, "get_dimension_size") &&
        llvm::any_of(op->getOperands(), isLate))
      late.insert_range(op->getResults());
  });
  for (Operation *op : assertions) {
    if (isLate(op->getOperand(0))) {
      op->erase();
      continue;
    }
    addSources(op->getOperand(0), sources);
    uses.push_back(&op->getOpOperand(0));
  }
  return uses;
}

/// Moves the arithmetic on sizes that refinement cannot fold into a function of
/// its own, which a host runs first. Marks the arguments that it reads. Gives
/// null where there is no such arithmetic.
static func::FuncOp outlineSizes(func::FuncOp function) {
  DenseSet<Value> sources;
  SmallVector<OpOperand *> uses = findHostUses(function, sources);
  if (uses.empty())
    return nullptr;

  Location loc = function.getLoc();
  auto caller = OpBuilder::atBlockBegin(&function.front());
  auto callee = func::FuncOp::create(loc, (function.getName() + ".sizes").str(),
                                     caller.getFunctionType({}, {}));
  callee.setPrivate();
  Block *body = callee.addEntryBlock();
  auto b = OpBuilder::atBlockBegin(body);
  IRMapping inside;
  SmallVector<Value> operands;
  auto pass = [&](Value value, Value operand) {
    operands.push_back(operand);
    inside.map(value, body->addArgument(value.getType(), value.getLoc()));
  };
  for (BlockArgument argument : function.getArguments()) {
    if (!sources.contains(argument))
      continue;
    function.setArgAttr(argument.getArgNumber(), "onnx.static",
                        b.getUnitAttr());
    pass(argument, argument);
  }
  function.walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (llvm::none_of(op->getResults(),
                      [&](Value result) { return sources.contains(result); }))
      return;
    if (is(op, "get_dimension_size"))
      pass(op->getResult(0), caller.clone(*op)->getResult(0));
    else
      b.clone(*op, inside);
  });

  llvm::MapVector<Value, unsigned> places;
  SmallVector<Value> results;
  for (OpOperand *use : uses)
    if (places.try_emplace(use->get(), results.size()).second)
      results.push_back(inside.lookup(use->get()));
  func::ReturnOp::create(b, loc, results);
  callee.setFunctionType(b.getFunctionType(body->getArgumentTypes(),
                                           ValueRange(results).getTypes()));
  auto call = func::CallOp::create(caller, loc, callee, operands);
  for (OpOperand *use : uses)
    use->set(call.getResult(places[use->get()]));
  return callee;
}

namespace {
class StablehloBackend : public Backend {
public:
  StablehloBackend(Location loc, ConvertToStablehloOptions options)
      : loc(loc), options(std::move(options)) {}

private:
  StringRef getName() const override { return "StableHLO"; }

  OwningOpRef<func::FuncOp> lower(LoweringJob &job) override {
    return Lowering(job, options.padToBounds).lowerFunction();
  }

  LogicalResult finish(MutableArrayRef<LoweredGraph> all) override {
    for (auto &[graph, function] : all) {
      tidy(*function);
      if (func::FuncOp sizes = outlineSizes(*function)) {
        inlineResources(sizes);
        OpBuilder(graph).insert(sizes);
      }
      tidy(*function);
    }
    if (!options.weightsFile.empty() &&
        failed(moveWeightsToFile(all, options.weightsFile,
                                 options.minWeightBytes, loc)))
      return failure();
    for (LoweredGraph &each : all)
      inlineResources(*each.function);
    return success();
  }

  Location loc;
  ConvertToStablehloOptions options;
};

struct ToStablehloPass
    : onnx_ir::impl::ConvertToStablehloBase<ToStablehloPass> {
  using Base::Base;

  /// A running pass may not change its context. We register no dialect of that
  /// name, so that a parent project can have the real one.
  void getDependentDialects(DialectRegistry &registry) const override {
    Base::getDependentDialects(registry);
    registry.addExtension(+[](MLIRContext *context, BuiltinDialect *) {
      if (!context->getOrLoadDialect("stablehlo"))
        context->allowUnregisteredDialects();
    });
  }

  void runOnOperation() override {
    Rules rules;
#define FAMILY(Name) populate##Name##Rules(rules);
#include "Conversion/ToStablehlo/Families.inc"
    Location loc = getOperation().getLoc();
    StablehloBackend backend(loc, {weightsFile,
                                   minWeightBytes,
                                   fastPaths,
                                   padToBounds,
                                   keepUnsupported,
                                   {},
                                   {}});
    if (failed(addKeptOps(rules, keep, loc)) ||
        failed(lowerModule(getOperation(), backend, rules,
                           {keepUnsupported, fastPaths, only})))
      signalPassFailure();
  }
};
} // namespace
