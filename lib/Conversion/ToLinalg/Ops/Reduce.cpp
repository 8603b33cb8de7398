//===- Reduce.cpp - Reductions and running sums ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Reduce.h"

#include "Conversion/ToLinalg/Ordering.h"
#include "Conversion/ToLinalg/Sums.h"
#include "onnx-ir/Conversion/ToLinalg/Lowering.h"
#include "onnx-ir/Dialect/Ops/Math.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

namespace {
enum class Reducer : uint8_t { Max, Min, Prod, Sum };

/// Any of the reductions, which differ only in how they combine elements.
class Reduction {
public:
  template <typename OpT>
  Reduction(OpT op, Reducer reducer, Lowering &l)
      : l(l), reducer(reducer), data(l.getUnrounded(op.getData())),
        axes(op.getAxes()), result(op.getReduced()),
        keepsDims(op.getKeepdims()), emptyMeansNone(op.getNoopWithEmptyAxes()),
        takesPowers(op.getData().template getDefiningOp<ExpOp>()) {}

  LogicalResult lower();

private:
  Scalar getIdentity();
  Scalar combine(Scalar element, Scalar partial);
  bool isSumOfAttention(ArrayRef<int64_t> reduced) const;
  LogicalResult lowerWithKnownAxes(ArrayRef<int64_t> stated);
  Scalar readAxesAsBits();
  Scalars dropAxes(ArrayRef<Scalar> isReduced);
  Tensor reduceAnyAxes(ArrayRef<Scalar> kept, ArrayRef<Scalar> folded);
  LogicalResult lowerWithRunTimeAxes();

  Lowering &l;
  Reducer reducer;
  Tensor data;
  Parameter axes;
  Value result;
  bool keepsDims;
  bool emptyMeansNone;
  bool takesPowers;
};
} // namespace

Scalar Reduction::getIdentity() {
  Type type = getComputeType(data.elementType);
  if (reducer == Reducer::Max || reducer == Reducer::Min)
    return getWorst(l, type, reducer == Reducer::Max);
  return l.convert(reducer == Reducer::Prod ? 1 : 0, type);
}

Scalar Reduction::combine(Scalar element, Scalar partial) {
  element = l.widen(element);
  switch (reducer) {
  case Reducer::Max:
    return max(element, partial);
  case Reducer::Min:
    return min(element, partial);
  case Reducer::Prod:
    return element * partial;
  default:
    return element + partial;
  }
}

/// Whether this is the sum in a Softmax over keys, which backends recognise
/// only as one reduction. The product with the values has a running sum of the
/// same length anyway. Where the keys are dynamic, so are the queries.
bool Reduction::isSumOfAttention(ArrayRef<int64_t> reduced) const {
  constexpr int64_t kMaxKeys = 4096;
  if (!takesPowers || data.rank() < 3 || reduced != ArrayRef(data.rank() - 1))
    return false;
  std::optional<int64_t> keys = data.sizes.back().getConstant();
  return keys ? *keys <= kMaxKeys : !data.sizes.end()[-2].isLiteral();
}

LogicalResult Reduction::lowerWithKnownAxes(ArrayRef<int64_t> stated) {
  SmallVector<int64_t> reduced;
  for (int64_t axis : llvm::seq(data.rank())) {
    if (stated.empty() ? emptyMeansNone
                       : !llvm::is_contained(stated, axis) &&
                             !llvm::is_contained(stated, axis - data.rank()))
      continue;
    reduced.push_back(axis);
  }
  if (reduced.empty())
    return l.set(result, data);
  auto step = [&](Scalar x, Scalar partial) { return combine(x, partial); };
  Tensor totals = reducer == Reducer::Sum && !isSumOfAttention(reduced)
                      ? sum(l, data, reduced)
                      : l.reduce(data, reduced, getIdentity(), step);
  return l.set(result, l.reshape(totals, l.sizesOf(result)));
}

/// A scalar takes axis 0 or -1, as in ONNX Runtime.
Scalar Reduction::readAxesAsBits() {
  Tensor list = l.get(axes.getOperand());
  Scalar count = product(list.sizes);
  auto addAxis = [&](Scalar i, const State &state) {
    Scalar number = l.toIndex(l.extract(list, delinearize(i, list.sizes)));
    Axis axis = Axis::resolve(l, number, std::max<int64_t>(data.rank(), 1));
    return State{{state.scalars[0] | (Scalar(1) << axis.getPosition())}};
  };
  Scalar initial = emptyMeansNone ? 0 : select(count == 0, -1, 0);
  return l.forLoop(0, count, {{initial}}, addAxis).scalars[0];
}

Scalars Reduction::dropAxes(ArrayRef<Scalar> isReduced) {
  Scalars sizes(cast<ShapedType>(result.getType()).getRank(), 1);
  Scalar numKept = 0;
  for (auto [size, isGone] : llvm::zip_equal(data.sizes, isReduced)) {
    sizes = Axis(select(isGone, -1, numKept)).replace(sizes, size);
    numKept = numKept + select(isGone, 0, 1);
  }
  l.require(numKept == sizes.size(), "an axis is given twice");
  return sizes;
}

/// On each axis, either `kept` or `folded` has the size of the data, and the
/// other has 1.
Tensor Reduction::reduceAnyAxes(ArrayRef<Scalar> kept,
                                ArrayRef<Scalar> folded) {
  auto read = [&](ArrayRef<Scalar> at, Scalar number) {
    Scalars source = delinearize(number, folded);
    for (auto [index, own] : llvm::zip_equal(source, at))
      index = index + own;
    return l.widen(l.extract(data, source));
  };
  Scalar identity = getIdentity(), count = product(folded);
  if (reducer == Reducer::Sum && !isShortSum(count, identity.getType()))
    return sumTerms(l, kept, identity.getType(), count, read);

  Scalars loops(kept);
  loops.push_back(count);
  Access output = {l.fill(kept, identity.getType(), identity),
                   l.getLoops(kept.size())};
  auto step = [&](ArrayRef<Scalar> partial, ArrayRef<Scalar> at) {
    return Scalars{combine(read(at.drop_back(), at.back()), partial[0])};
  };
  return l.generic(loops, {}, output, step).front();
}

LogicalResult Reduction::lowerWithRunTimeAxes() {
  if (data.rank() >= 64)
    return l.refuse("'axes' must be constant for a rank above 63");
  Scalar bits = readAxesAsBits();
  Scalars isReduced, kept, folded;
  for (auto [axis, size] : llvm::enumerate(data.sizes)) {
    isReduced.push_back(((bits >> axis) & 1) != 0);
    kept.push_back(select(isReduced.back(), 1, size));
    folded.push_back(select(isReduced.back(), size, 1));
  }
  Tensor totals = reduceAnyAxes(kept, folded);
  return l.set(result,
               keepsDims ? totals : l.reshape(totals, dropAxes(isReduced)));
}

LogicalResult Reduction::lower() {
  if (std::optional<SmallVector<int64_t>> stated = l.getInts(axes))
    return lowerWithKnownAxes(*stated);
  Tensor list = l.get(axes.getOperand());
  if (!list || product(list.sizes).isSameAs(0))
    return lowerWithKnownAxes({});
  return lowerWithRunTimeAxes();
}

template <typename OpT, Reducer reducer>
static LogicalResult lowerReduction(OpT op, Lowering &l) {
  return Reduction(op, reducer, l).lower();
}

static LogicalResult lowerCumSum(CumSumOp op, Lowering &l) {
  Tensor x = l.get(op.getX());
  Axis axis = Axis::resolve(l, l.index(op.getAxis()), x.rank());
  Tensor sums = sumPrefixes(l, l.convert(x, getComputeType(x.elementType)),
                            axis, op.getReverse());
  if (!op.getExclusive())
    return l.set(op.getY(), sums);
  Scalar last = axis.pick(x.sizes) - 1;
  return l.set(op.getY(), l.generate(x.sizes, [&](ArrayRef<Scalar> at) {
    Scalar wanted = axis.pick(at) + (op.getReverse() ? 1 : -1);
    Scalar source = clamp(wanted, 0, last);
    return select(source == wanted, l.extract(sums, axis.replace(at, source)),
                  0);
  }));
}

namespace mlir::onnx_ir::to_linalg {
void populateReduceRules(Rules &rules) {
  rules.add(lowerCumSum);
  rules.add(lowerReduction<ReduceMaxOp, Reducer::Max>);
  rules.add(lowerReduction<ReduceMinOp, Reducer::Min>);
  rules.add(lowerReduction<ReduceProdOp, Reducer::Prod>);
  rules.add(lowerReduction<ReduceSumOp, Reducer::Sum>);
}
} // namespace mlir::onnx_ir::to_linalg
