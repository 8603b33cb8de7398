//===- Polyline.cpp - Piecewise linear formulas ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dims/Polyline.h"

#include "llvm/ADT/STLExtras.h"

#include <set>

namespace mlir::onnx_ir::detail {

Integer Polyline::evaluate(const Integer &x) const {
  Integer value = offset + slope * x;
  for (const auto &[bend, weight] : bends)
    value += weight * std::min(x, bend);
  return value;
}

bool Polyline::add(const Polyline &other, const Integer &weight) {
  if (variable && other.variable && variable != other.variable)
    return false;
  variable = variable ? variable : other.variable;
  offset += other.offset * weight;
  slope += other.slope * weight;
  for (const auto &[bend, otherWeight] : other.bends)
    if ((bends[bend] += otherWeight * weight) == 0)
      bends.erase(bend);
  return true;
}

Polyline Polyline::getNegativePart() const {
  // The result bends only where this does, or beside a root of a segment.
  std::set<Integer> points;
  auto addSegment = [&](const Integer &x) {
    Integer value = evaluate(x), rise = evaluate(x + 1) - value;
    Integer root = rise == 0 ? x : x + floorDiv(-value, rise);
    points.insert({x, root, root + 1});
  };
  addSegment(bends.empty() ? Integer(0) : bends.begin()->first - 1);
  for (const Integer &bend : llvm::make_first_range(bends))
    addSegment(bend);

  auto clip = [&](const Integer &x) {
    return std::min(evaluate(x), Integer(0));
  };
  Polyline part;
  part.variable = variable;
  for (const Integer &x : points)
    if (Integer weight = 2 * clip(x) - clip(x - 1) - clip(x + 1); weight != 0)
      part.bends[x] = weight;
  const Integer &last = *points.rbegin();
  part.slope = clip(last + 1) - clip(last);
  part.offset = clip(last) - part.evaluate(last);
  return part;
}

std::optional<Polyline>
Polyline::getMinimum(llvm::ArrayRef<Polynomial> values) {
  std::optional<Polyline> least = get(values.front());
  for (const Polynomial &value : values.drop_front()) {
    std::optional<Polyline> excess = least ? get(value) : std::nullopt;
    if (!excess || !excess->add(*least, Integer(-1)))
      return std::nullopt;
    least->add(excess->getNegativePart(), Integer(1));
  }
  return least;
}

std::optional<Polyline> Polyline::get(const Polynomial &value) {
  Polyline sum;
  sum.offset = value.getConstantTerm();
  for (const Term &term : value.getTerms()) {
    if (term.factors.empty())
      continue;
    const Atom *atom = term.getLinearAtom();
    if (!atom)
      return std::nullopt;
    std::optional<Polyline> part;
    if (atom->kind == AtomKind::Min) {
      part = getMinimum(llvm::to_vector_of<Polynomial, 2>(atom->operands));
    } else {
      part.emplace().variable = atom;
      part->slope = 1;
    }
    if (!part || !sum.add(*part, term.coefficient))
      return std::nullopt;
  }
  return sum;
}

Bound Polyline::getLeast(const Range &domain) const {
  Integer firstSlope = slope;
  for (const Integer &weight : llvm::make_second_range(bends))
    firstSlope += weight;
  if ((!domain.lower && firstSlope > 0) || (!domain.upper && slope < 0))
    return std::nullopt;

  auto evaluateInDomain = [&](Integer x) {
    x = std::max(x, domain.lower.value_or(x));
    return evaluate(std::min(x, domain.upper.value_or(x)));
  };
  Integer least = std::min(evaluateInDomain(domain.lower.value_or(Integer(0))),
                           evaluateInDomain(domain.upper.value_or(Integer(0))));
  for (const Integer &bend : llvm::make_first_range(bends))
    least = std::min(least, evaluateInDomain(bend));
  return least;
}

Dim Polyline::getFormula() const {
  if (!variable)
    return intern(offset);
  Polynomial sum = Polynomial(variable) * slope + offset;
  for (const auto &[bend, weight] : bends) {
    Dim clipped = min(intern(variable), intern(bend));
    if (clipped.isUnknown())
      return {};
    sum = sum + Polynomial(clipped) * weight;
  }
  return intern(sum);
}

} // namespace mlir::onnx_ir::detail
