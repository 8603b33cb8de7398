//===- InferFunction.cpp - Inference of a function's body -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// What an op teaches can sharpen the ops before it. So the body is visited
// again while that teaches more, but a rule runs again only if it can say more.

#include "Dialect/Inferrer.h"
#include "Dialect/Records.h"
#include "Dialect/Refusal.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// An op is seldom sharpened twice.
static constexpr unsigned kMaxVisits = 3;

/// Starts a visit, and gives whether its facts are those that the last ended
/// with. They are learned anew, and may then be solved for other symbols.
bool Inferrer::enterBody() {
  Region &body = function.getBody();
  DimFacts before = getScope(&body).facts;
  size_t numBefore = getScope(&body).relations.size();
  symbolHomes.clear();
  enterRegion(body, llvm::to_vector_of<ValueInfo, 0>(body.getArgumentTypes()));
  const Scope &scope = getScope(&body);
  return scope.relations.size() == numBefore &&
         llvm::all_of(scope.relations, [&](const DimRelation &relation) {
           return scope.facts.simplify(relation.lhs) ==
                  before.simplify(relation.lhs);
         });
}

/// Infers `op` if it `isStale`, which is to say that it has not seen all facts,
/// or if it may read one of the `news`. Adds the results that change to those.
std::string Inferrer::inferAgain(Operation *op, bool isStale,
                                 DenseSet<Value> &news) {
  if (!isStale && op->getNumRegions() == 0 &&
      llvm::none_of(op->getOperands(),
                    [&](Value operand) { return news.contains(operand); })) {
    for (Value result : op->getResults())
      noteSizes(getEntry(result).info.type, getScope(op));
    return "";
  }
  SmallVector<ValueInfo, 1> before;
  for (Value result : op->getResults())
    before.push_back(getEntry(result).info);
  std::string objection = inferOp(op);
  // A sequence is always news, since rules look past it to what makes it.
  for (auto [result, info] : llvm::zip_equal(op->getResults(), before))
    if (!isSameTensor(info, getEntry(result).info))
      news.insert(result);
  return objection;
}

static LogicalResult checkIsGraph(func::FuncOp function) {
  if (!function.getBody().hasOneBlock())
    return function.emitError("expected a function of one block");
  for (Type type : function.getArgumentTypes())
    if (!isValueType(type))
      return function.emitError("a graph cannot take ") << type;
  if (function
          .walk([](Operation *op) -> WalkResult { return checkNotRefused(op); })
          .wasInterrupted())
    return failure();
  return assumeAll(function.getLoc(),
                   getRelations(function->getAttr(attr::kAssumptions)));
}

LogicalResult Inferrer::inferFunction(bool keepGoing) {
  if (failed(checkIsGraph(function)))
    return failure();

  entries.reserve(function.getNumArguments() +
                  function.front().getOperations().size());
  nameInputAxes();
  DenseSet<Operation *> objectors;
  // The last op that has taught something. Those after it have seen all facts.
  Operation *teacher = nullptr;
  for (unsigned visit = 0; visit < kMaxVisits; ++visit) {
    Operation *lastStale = enterBody() ? teacher : nullptr;
    teacher = nullptr;
    bool isStale = true;
    DenseSet<Value> news;
    const Scope &scope = getScope(&function.getBody());
    for (Operation &op : function.front().without_terminator()) {
      size_t numKnown = scope.relations.size();
      std::string objection =
          visit == 0 ? inferOp(&op) : inferAgain(&op, isStale || teacher, news);
      isStale &= &op != lastStale;
      if (scope.relations.size() != numKnown)
        teacher = &op;
      if (objection.empty() || !objectors.insert(&op).second)
        continue;
      emitNodeError(&op) << objection;
      if (!keepGoing)
        return failure();
    }
    if (!teacher)
      break;
  }
  for (auto &[op, warning] : warnings.takeVector())
    emitNodeWarning(op) << warning;
  return success(objectors.empty());
}
