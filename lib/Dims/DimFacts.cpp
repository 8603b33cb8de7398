//===- DimFacts.cpp - What is known about symbols -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dims/DimFacts.h"

#include "Dims/FactBase.h"

#include "llvm/ADT/DenseMap.h"

#include <mutex>

namespace mlir::onnx_ir {
using namespace detail;

namespace {
/// A formula with the facts applied: for the prover, and for the user.
struct Forms {
  Dim resolved;
  Dim presented;
};

/// What has been worked out from the facts. Each layer of a model asks the
/// same.
struct Answers {
  using Comparisons =
      llvm::SmallDenseMap<std::pair<Dim, Dim>, std::optional<bool>>;

  llvm::SmallDenseMap<Dim, Forms> forms;
  llvm::SmallDenseMap<Dim, DimBounds> bounds;
  Comparisons equal, lessOrEqual;
};
} // namespace

struct detail::DimFactsImpl {
  FactBase base;
  /// Copies on several threads may share the answers. One needs others.
  std::recursive_mutex mutex;
  Answers answers;
};

using SharedFacts = std::shared_ptr<DimFactsImpl>;

/// Gives the answer that `table` holds for `question`, or else what `compute`
/// gives, which must not ask that table.
template <typename Table, typename Compute>
static auto recall(const SharedFacts &impl, Table Answers::*table,
                   typename Table::key_type question, Compute compute) {
  if (!impl)
    return compute();
  std::scoped_lock lock(impl->mutex);
  auto [entry, isNew] = (impl->answers.*table).try_emplace(question);
  if (isNew)
    entry->second = compute();
  return entry->second;
}

static Forms getForms(const SharedFacts &impl, Dim dim) {
  if (!impl || impl->base.isEmpty() || !DimStorage::get(dim))
    return {dim, dim};
  if (const Atom *atom = getAtom(dim); atom && impl->base.isFreeSymbol(atom))
    return {dim, dim};
  return recall(impl, &Answers::forms, dim, [&] {
    Budget budget;
    Dim resolved = impl->base.resolve(dim, budget);
    Dim presented = FactBase::present(resolved);
    return Forms{resolved, presented.isUnknown() ? dim : presented};
  });
}

static FactBase &getUnsharedBase(SharedFacts &impl) {
  if (impl.use_count() != 1) {
    auto copy = std::make_shared<DimFactsImpl>();
    if (impl)
      copy->base = impl->base;
    impl = std::move(copy);
  }
  return impl->base;
}

static Dim resolve(const SharedFacts &impl, Dim dim) {
  return getForms(impl, dim).resolved;
}

static Prover getProver(const SharedFacts &impl) {
  return Prover(impl && !impl->base.isEmpty() ? &impl->base : nullptr);
}

void DimFacts::declare(Dim symbol) {
  // Unsharing would lose the answers.
  if (symbol.isSymbol() && !(impl && impl->base.isDeclared(getAtom(symbol))))
    getUnsharedBase(impl).declare(getAtom(symbol));
}

llvm::LogicalResult DimFacts::assume(const DimRelation &relation) {
  auto [lhs, kind, rhs] = relation;
  if (lhs.isUnknown() || rhs.isUnknown() ||
      resolve(impl, lhs) == resolve(impl, rhs))
    return llvm::success();
  if (kind == DimRelation::Kind::LessOrEqual)
    if (std::optional<bool> holds = isLessOrEqual(lhs, rhs))
      return llvm::success(*holds);
  FactBase &base = getUnsharedBase(impl);
  impl->answers = Answers();
  return base.assume(relation);
}

Dim DimFacts::simplify(Dim dim) const { return getForms(impl, dim).presented; }

DimBounds DimFacts::getBounds(Dim dim) const {
  if (!DimStorage::get(dim))
    return {dim.getConstant(), dim.getConstant()};
  auto narrow = [](const Bound &bound) -> std::optional<int64_t> {
    if (!bound || !fitsInt64(*bound))
      return std::nullopt;
    return static_cast<int64_t>(*bound);
  };
  return recall(impl, &Answers::bounds, dim, [&] {
    Range range = getProver(impl).getRange(Polynomial(resolve(impl, dim)));
    return DimBounds{narrow(range.lower), narrow(range.upper)};
  });
}

std::optional<bool> DimFacts::isEqual(Dim lhs, Dim rhs) const {
  if (lhs.isUnknown() || rhs.isUnknown())
    return std::nullopt;
  if (lhs == rhs || (lhs.isConstant() && rhs.isConstant()))
    return lhs == rhs;
  return recall(impl, &Answers::equal, {lhs, rhs},
                [&]() -> std::optional<bool> {
                  Polynomial difference = Polynomial(resolve(impl, lhs)) -
                                          Polynomial(resolve(impl, rhs));
                  Prover prover = getProver(impl);
                  if (prover.isNonZero(difference))
                    return false;
                  if (prover.isNonNegative(difference) &&
                      prover.isNonNegative(-difference))
                    return true;
                  return std::nullopt;
                });
}

std::optional<bool> DimFacts::isLess(Dim lhs, Dim rhs) const {
  std::optional<bool> opposite = isLessOrEqual(/*lhs=*/rhs, /*rhs=*/lhs);
  return opposite ? std::optional(!*opposite) : std::nullopt;
}

std::optional<bool> DimFacts::isLessOrEqual(Dim lhs, Dim rhs) const {
  if (lhs.isUnknown() || rhs.isUnknown())
    return std::nullopt;
  if (lhs.isConstant() && rhs.isConstant())
    return lhs.getConstant() <= rhs.getConstant();
  return recall(impl, &Answers::lessOrEqual, {lhs, rhs},
                [&]() -> std::optional<bool> {
                  Dim left = resolve(impl, lhs), right = resolve(impl, rhs);
                  Prover prover = getProver(impl);
                  if (prover.isAtMost(left, right))
                    return true;
                  if (prover.isPositive(Polynomial(left) - Polynomial(right)))
                    return false;
                  return std::nullopt;
                });
}

} // namespace mlir::onnx_ir
