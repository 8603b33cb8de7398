//===- DimFacts.cpp - What is known about symbols -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dims/DimFacts.h"

#include "Dims/FactBase.h"

#include <mutex>

namespace mlir::onnx_ir {
using namespace detail;

struct detail::DimFactsImpl {
  /// A formula with the facts applied: for the prover, and for the user.
  struct Forms {
    Dim resolved;
    Dim presented;
  };

  Forms getForms(Dim dim);

  FactBase base;
  /// Copies on several threads may share the cache.
  std::mutex mutex;
  llvm::DenseMap<Dim, Forms> cache;
};

using SharedFacts = std::shared_ptr<DimFactsImpl>;

DimFactsImpl::Forms DimFactsImpl::getForms(Dim dim) {
  if (base.isEmpty() || !DimStorage::get(dim))
    return {dim, dim};
  std::scoped_lock lock(mutex);
  auto [entry, isNew] = cache.try_emplace(dim);
  if (isNew) {
    Dim resolved = base.resolve(dim);
    Dim presented = FactBase::present(resolved);
    entry->second = {resolved, presented.isUnknown() ? dim : presented};
  }
  return entry->second;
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
  return impl ? impl->getForms(dim).resolved : dim;
}

static Prover getProver(const SharedFacts &impl) {
  return Prover(impl && !impl->base.isEmpty() ? &impl->base : nullptr);
}

void DimFacts::declare(Dim symbol) {
  if (symbol.isSymbol())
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
  impl->cache.clear();
  return base.assume(relation);
}

Dim DimFacts::simplify(Dim dim) const {
  return impl ? impl->getForms(dim).presented : dim;
}

DimBounds DimFacts::getBounds(Dim dim) const {
  if (!DimStorage::get(dim))
    return {dim.getConstant(), dim.getConstant()};
  Range range = getProver(impl).getRange(Polynomial(resolve(impl, dim)));
  auto narrow = [](const Bound &bound) -> std::optional<int64_t> {
    if (!bound || !fitsInt64(*bound))
      return std::nullopt;
    return static_cast<int64_t>(*bound);
  };
  return {narrow(range.lower), narrow(range.upper)};
}

std::optional<bool> DimFacts::isEqual(Dim lhs, Dim rhs) const {
  if (lhs.isUnknown() || rhs.isUnknown())
    return std::nullopt;
  if (lhs == rhs || (lhs.isConstant() && rhs.isConstant()))
    return lhs == rhs;
  Polynomial difference =
      Polynomial(resolve(impl, lhs)) - Polynomial(resolve(impl, rhs));
  Prover prover = getProver(impl);
  if (prover.isNonZero(difference))
    return false;
  if (prover.isNonNegative(difference) && prover.isNonNegative(-difference))
    return true;
  return std::nullopt;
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
  lhs = resolve(impl, lhs);
  rhs = resolve(impl, rhs);
  Prover prover = getProver(impl);
  if (prover.isAtMost(lhs, rhs))
    return true;
  if (prover.isPositive(Polynomial(lhs) - Polynomial(rhs)))
    return false;
  return std::nullopt;
}

} // namespace mlir::onnx_ir
