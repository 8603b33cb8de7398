//===- Einsum.cpp - Einsum as matrix products -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Ops/EinsumEquation.h"
#include "Transforms/Decompose/Decompose.h"
#include "onnx-ir/Dialect/Ops/Linear.h"

using namespace mlir;
using namespace mlir::onnx_ir;

using Labels = SmallVector<EinsumLabel>;

namespace {
/// A tensor whose axes have distinct labels.
struct Factor {
  bool has(EinsumLabel label) const {
    return llvm::is_contained(labels, label);
  }
  int64_t getAxis(EinsumLabel label) const {
    return llvm::find(labels, label) - labels.begin();
  }
  SmallVector<int64_t> getAxes(ArrayRef<EinsumLabel> chosen) const {
    return llvm::map_to_vector(
        chosen, [&](EinsumLabel label) { return getAxis(label); });
  }

  Expr value;
  Labels labels;
};
} // namespace

/// Keeps the diagonal of the axes that share a label.
static Factor takeDiagonals(Expr x, Labels labels) {
  for (int64_t second = labels.size(); second-- > 0;) {
    int64_t first = llvm::find(labels, labels[second]) - labels.begin();
    if (first == second)
      continue;
    auto perm = llvm::to_vector(llvm::seq<int64_t>(labels.size()));
    perm.erase(perm.begin() + second);
    perm.insert(perm.begin() + first, second);
    Expr size = x.size(first);
    x = x.transpose(perm).joinAxes(first).gather(size.iota() * (size + 1),
                                                 first);
    labels.erase(labels.begin() + second);
  }
  return {x, labels};
}

static Factor sumUnless(const Factor &factor,
                        function_ref<bool(EinsumLabel)> isKept) {
  Labels kept, summed;
  for (EinsumLabel label : factor.labels)
    (isKept(label) ? kept : summed).push_back(label);
  SmallVector<int64_t> axes = factor.getAxes(summed);
  return {factor.value.sum(axes).squeeze(axes), kept};
}

/// Gives `factor` the axes `batch`, then one for all `rows`, and one for all
/// `columns`.
static Expr toMatrices(const Factor &factor, const Labels &batch,
                       const Labels &rows, const Labels &columns) {
  Expr x = factor.value.transpose(factor.getAxes(
      llvm::to_vector(llvm::concat<const EinsumLabel>(batch, rows, columns))));
  int64_t axis = batch.size();
  for (size_t count : {rows.size(), columns.size()}) {
    if (count == 0)
      x = x.unsqueeze(axis);
    for (; count > 1; --count)
      x = x.joinAxes(axis);
    ++axis;
  }
  return x;
}

/// Multiplies two factors, and sums over the shared labels that are not needed.
static Factor contract(const Factor &a, const Factor &b,
                       function_ref<bool(EinsumLabel)> isNeeded) {
  // MatMul broadcasts only its batch axes, so sizes that may differ go there.
  Labels batch, rows, inner, columns;
  for (EinsumLabel label : a.labels) {
    if (!b.has(label))
      rows.push_back(label);
    else if (!isNeeded(label) &&
             a.value.dim(a.getAxis(label)) == b.value.dim(b.getAxis(label)))
      inner.push_back(label);
    else
      batch.push_back(label);
  }
  llvm::copy_if(b.labels, std::back_inserter(columns),
                [&](EinsumLabel label) { return !a.has(label); });

  Expr left = toMatrices(a, batch, rows, inner);
  Expr product = matmul(left, toMatrices(b, batch, inner, columns));
  if (rows.size() != 1 || columns.size() != 1)
    product = product.reshape(
        {product.sizes(llvm::to_vector(llvm::seq<int64_t>(batch.size()))),
         a.value.sizes(a.getAxes(rows)), b.value.sizes(b.getAxes(columns))});
  return {product,
          llvm::to_vector(llvm::concat<EinsumLabel>(batch, rows, columns))};
}

static Expr einsum(EinsumOp op, Expr first) {
  std::optional<EinsumEquation> equation =
      llvm::expectedToOptional(EinsumEquation::parse(op.getEquation()));
  std::optional<int64_t> rank = first.wrap(op.getResult()).rank();
  if (!equation)
    return first.getReplacement().refuse("its equation is malformed");
  if (!rank)
    return first.getReplacement().refuse("the rank of its result is not known");
  Labels output = equation->output.getLabels(*rank);

  // Runtimes multiply no narrow integers, which wrap as the cast back does.
  Type type = first.elementType();
  if (type.isInteger() && type.getIntOrFloatBitWidth() < 32)
    type = IntegerType::get(op.getContext(), 32);

  SmallVector<Factor> factors;
  DenseMap<EinsumLabel, size_t> lastUse;
  for (auto [term, operand] : llvm::zip(equation->inputs, op->getOperands())) {
    Expr x = first.wrap(operand).to(type);
    factors.push_back(takeDiagonals(x, term.getLabels(*x.rank())));
    for (EinsumLabel label : factors.back().labels)
      lastUse[label] = factors.size() - 1;
  }
  for (EinsumLabel label : output)
    lastUse[label] = factors.size();

  Factor result;
  for (size_t index = 0; index < factors.size(); ++index) {
    auto isNeeded = [&](EinsumLabel label) { return lastUse[label] > index; };
    Factor next = sumUnless(factors[index], [&](EinsumLabel label) {
      return isNeeded(label) || result.has(label);
    });
    result =
        index ? sumUnless(contract(result, next, isNeeded), isNeeded) : next;
  }
  return result.value.transpose(result.getAxes(output));
}

void composite::populateEinsumPatterns(RewritePatternSet &patterns) {
  addDecomposition<einsum, Needs::TypesAndRanks>(patterns);
}
