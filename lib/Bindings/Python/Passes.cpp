//===- Passes.cpp - Passes, and their calls of Python ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Bindings/Python/Views.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Transforms/Target.h"

#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"

#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::python;
using namespace nanobind::literals;

/// A name, the domain and the operator of a pattern's last op, and the function
/// that matches and builds. See `_rewrite.py`.
using Rewrite = std::tuple<std::string, std::string, std::string, nb::callable>;

struct python::Callbacks {
  /// Holds back what `body` throws, since that must not unwind MLIR's frames.
  /// The passes then run to their end without Python.
  void call(Model &model, function_ref<void()> body) {
    if (exception)
      return;
    nb::gil_scoped_acquire gil;
    try {
      body();
    } catch (...) {
      exception = std::current_exception();
    }
    model.serials.clear();
  }

  std::vector<Rewrite> rewrites;
  nb::object target = nb::none();
  std::exception_ptr exception = nullptr;
  size_t numRewritten = 0;
};

//===----------------------------------------------------------------------===//
// Rewrites
//===----------------------------------------------------------------------===//

/// Whether `value` is among the nearest that `op` is computed from. That spares
/// asking for the order of ops, which MLIR renews for a whole block at a time.
static bool isNearSource(Value value, Operation *op) {
  constexpr size_t kMaxSearched = 64;
  llvm::SmallSetVector<Operation *, 16> sources;
  sources.insert(op);
  for (size_t next = 0; next < std::min(sources.size(), kMaxSearched); ++next)
    for (Value operand : sources[next]->getOperands())
      if (Operation *producer = operand.getDefiningOp())
        sources.insert(producer);
  return sources.contains(value.getDefiningOp());
}

static void checkIsAvailable(Value value, Replacement &r) {
  Operation *matched = &*r.rewriter.getInsertionPoint();
  Operation *producer = value.getDefiningOp();
  Operation *user = value.getParentBlock()->findAncestorOpInBlock(*matched);
  if (user && producer != user &&
      (!producer || r.rewriter.isNew(producer) ||
       isNearSource(value, matched) || producer->isBeforeInBlock(user)))
    return;
  throw ModelError(describeValue(value) + " is not computed before " +
                   describeNode(matched) + ", so it cannot help to replace it");
}

Operation *python::buildInRewrite(Model &model, NodeRequest request) {
  Replacement &r = *model.replacement;
  for (Value value : request.getValues())
    checkIsAvailable(value, r);
  if (request.name.empty() && request.opType != "Constant")
    request.name = getNodeName(r.getLoc());
  Operation *op = check(request.build(r.rewriter));
  llvm::Error error = verifyOp(op);
  if (!error)
    error = checkCanRun(op, toString(r.rewriter.getAnalysis().inferOp(op)));
  if (error)
    r.rewriter.eraseOp(op);
  check(std::move(error));
  return op;
}

static bool contradict(Type lhs, Type rhs, const DimFacts &facts) {
  return !areCompatible(lhs, rhs) ||
         llvm::any_of(llvm::zip(getShape(lhs).value_or(Shape()),
                                getShape(rhs).value_or(Shape())),
                      [&](auto sizes) {
                        auto [one, other] = sizes;
                        return facts.isEqual(one, other) == false;
                      });
}

/// Gives null for a result that has no use and no replacement.
static Value toReplacement(Model &model, Value result, nb::handle given) {
  InputRequest input = toInput(given, model);
  if (input.data)
    input.value =
        buildInRewrite(model, check(NodeRequest::getConstant(input, result)))
            ->getResult(0);
  if (!input.value && !result.use_empty())
    throw ModelError("the replacement gives nothing for " +
                     describeValue(result));
  if (!input.value)
    return {};
  checkIsAvailable(input.value, *model.replacement);
  if (contradict(result.getType(), input.value.getType(),
                 model.replacement->in.facts()))
    throw ModelError(llvm::formatv("{0} is {1}, but its replacement is {2}",
                                   describeValue(result), result.getType(),
                                   input.value.getType()));
  return input.value;
}

/// Erases the ops that were built in vain. No pass would erase a custom one.
static void eraseLeftovers(Replacement &r, Operation *op,
                           ArrayRef<Value> values) {
  for (Operation *built = op->getPrevNode(); r.rewriter.isNew(built);) {
    Operation *next = std::exchange(built, built->getPrevNode());
    if (next->use_empty() && llvm::none_of(values, [&](Value value) {
          return value && value.getDefiningOp() == next;
        }))
      r.rewriter.eraseOp(next);
  }
}

static LogicalResult apply(Model &model, const Rewrite &rewrite, Operation *op,
                           Replacement &r) {
  std::optional<SmallVector<Value>> values;
  SetVector<Operation *> customOps;
  llvm::SaveAndRestore<Replacement *> offer(model.replacement, &r);
  model.callbacks->call(model, [&] {
    nb::object outcome = std::get<nb::callable>(rewrite)(
        OpView(model, op),
        OpFactory(model, op->getBlock(), /*isForRewrite=*/true));
    if (outcome.is_none())
      return;
    SmallVector<Value> given;
    for (auto [index, result] : llvm::enumerate(op->getResults()))
      given.push_back(toReplacement(model, result, outcome[0][index]));
    for (const OpView &view : nb::cast<std::vector<OpView>>(outcome[1]))
      if (Operation *inner = view.getIn(model);
          isa<CustomOp>(inner) && inner != op && inner->getNumRegions() == 0 &&
          !r.rewriter.isNew(inner))
        customOps.insert(inner);
    values = given;
  });
  if (!values)
    return failure();

  eraseLeftovers(r, op, *values);
  (void)r.replaceWith(*values);
  for (Operation *inner : customOps)
    if (inner->use_empty())
      r.rewriter.eraseWithInputs(inner);
  ++model.callbacks->numRewritten;
  return success();
}

static void populate(Model &model, RewritePatternSet &patterns) {
  for (const Rewrite &rewrite : model.callbacks->rewrites) {
    const auto &[name, domain, opType, function] = rewrite;
    const OpSignature *signature = OpSignature::get(domain, opType);
    addPattern(patterns, name,
               signature ? signature->opName : CustomOp::getOperationName(),
               [&model, &rewrite](Operation *op, Replacement &r) {
                 return apply(model, rewrite, op, r);
               });
  }
}

//===----------------------------------------------------------------------===//
// Targets
//===----------------------------------------------------------------------===//

static std::string askTarget(Model &model, Operation *op) {
  bool isTaken = true;
  model.callbacks->call(model, [&] {
    isTaken = bool(nb::bool_(model.callbacks->target(OpView(model, op))));
  });
  return isTaken ? "" : "the target's function refuses it";
}

void python::registerCallbacks(Model &model) {
  extendPipeline(&model.context, [&model](RewritePatternSet &patterns) {
    populate(model, patterns);
  });
  registerTarget(&model.context, "python", [&model]() -> ObstacleFinder {
    if (model.callbacks->target.is_none())
      return nullptr;
    return [&model](Operation *op) { return askTarget(model, op); };
  });
}

//===----------------------------------------------------------------------===//
// Running
//===----------------------------------------------------------------------===//

/// Runs `action` on a copy, which shares the weights, and keeps it on success.
static void transform(Model &model, Callbacks &callbacks,
                      function_ref<LogicalResult(ModuleOp)> action) {
  llvm::SaveAndRestore offer(model.callbacks, &callbacks);
  // The callbacks must not reach the original, whose views survive a failure.
  DenseMap<const void *, uint64_t> serials;
  serials.swap(model.serials);
  llvm::scope_exit restore([&] { model.serials = std::move(serials); });
  OwningOpRef<ModuleOp> copy;
  attempt(
      model,
      [&] {
        copy = model.module->clone();
        return action(*copy);
      },
      &callbacks.exception);
  serials.clear();
  model.editor.reset();
  model.module = std::move(copy);
}

static void run(Model &model, const std::string &pipeline,
                std::vector<Rewrite> rewrites, nb::object target) {
  Access access(model, Access::Kind::Exclusive);
  PassManager passes(&model.context, ModuleOp::getOperationName(),
                     PassManager::Nesting::Implicit);
  std::string message;
  llvm::raw_string_ostream messageStream(message);
  if (failed(parsePassPipeline(pipeline, passes, messageStream)))
    throw nb::value_error(StringRef(message).trim().str().c_str());
  Callbacks callbacks{std::move(rewrites), std::move(target)};
  transform(model, callbacks, [&](ModuleOp copy) { return passes.run(copy); });
}

static size_t rewrite(Model &model, std::vector<Rewrite> rewrites) {
  Access access(model, Access::Kind::Exclusive);
  Callbacks callbacks{std::move(rewrites)};
  transform(model, callbacks, [&](ModuleOp copy) {
    RewritePatternSet patterns(&model.context);
    populate(model, patterns);
    return applyPatterns(copy, std::move(patterns));
  });
  return callbacks.numRewritten;
}

void python::definePasses(nb::class_<Model> &model) {
  model.def("run", run, "passes"_a, "rewrites"_a, "target"_a.none())
      .def("rewrite", rewrite, "rewrites"_a);
}
