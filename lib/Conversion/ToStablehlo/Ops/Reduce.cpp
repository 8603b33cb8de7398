//===- Reduce.cpp - Reductions and running sums ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Reduce.h"
#include "Conversion/ToStablehlo/Lowering.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_stablehlo;

/// The sizes that are left where `isReduced` holds on run-time axes.
static Shape dropAxes(Lowering &l, const Tensor &x, ArrayRef<Tensor> isReduced,
                      int64_t rank) {
  Tensors sizes(rank, 1);
  Tensor numKept = 0;
  for (auto [size, isGone] : llvm::zip_equal(x.sizes, isReduced)) {
    for (auto [place, slot] : llvm::enumerate(sizes))
      slot = select(numKept == place, l.valueOf(size), slot);
    numKept = select(isGone, numKept, numKept + 1);
  }
  l.require(numKept == rank, "an axis is given twice");
  return llvm::map_to_vector<6>(
      sizes, [&](const Tensor &size) { return l.formulaOf(size); });
}

static Tensor getIdentity(Lowering &l, StringRef combiner, Type type) {
  if (combiner == "maximum" || combiner == "minimum")
    return l.getExtreme(type, /*isHighest=*/combiner == "minimum");
  return combiner == "multiply" ? 1 : 0;
}

template <typename OpT>
static void addReduction(Rules &rules, StringRef combiner) {
  rules.add<OpT>([combiner](Operation *any, Lowering &l) {
    auto op = cast<OpT>(any);
    Tensor x = l.widen(l.get(op.getData()));
    Tensors listed = l.getIntegers(op.getAxes());
    Tensors isReduced(x.rank(), listed.empty() && !op.getNoopWithEmptyAxes());
    for (const Tensor &given : listed) {
      // A scalar takes axis 0 or -1, as in ONNX Runtime.
      Tensor axis = l.resolveAxis(given, std::max<int64_t>(x.rank(), 1));
      for (auto [own, flag] : llvm::enumerate(isReduced))
        flag = flag | (axis == own);
    }

    // An axis that a run may reduce is split in two, of which one has size 1.
    Shape split, kept, left;
    SmallVector<int64_t> axes;
    for (auto [size, flag] : llvm::zip_equal(x.sizes, isReduced)) {
      Dim stays = flag.isSameAs(true) ? 1 : size, goes = size;
      if (flag.value) {
        stays = l.formulaOf(select(flag, 1, l.valueOf(size)));
        goes = l.formulaOf(select(flag, l.valueOf(size), 1));
      }
      kept.push_back(stays);
      if (!flag.isSameAs(true))
        split.push_back(left.emplace_back(stays));
      if (!flag.isSameAs(false)) {
        axes.push_back(llvm::size(split));
        split.push_back(goes);
      }
    }
    if (split.size() != x.sizes.size() && !op.getKeepdims())
      left = dropAxes(l, x, isReduced,
                      cast<ShapedType>(op.getReduced().getType()).getRank());
    Tensor totals = l.reduce(l.reshape(x, split), axes,
                             getIdentity(l, combiner, x.type()), combiner);
    return l.set(op.getReduced(),
                 l.reshape(totals, op.getKeepdims() ? kept : left));
  });
}

/// As in ONNX Runtime, a NaN wins only at the front.
static LogicalResult lowerArgMax(ArgMaxOp op, Lowering &l) {
  Tensor x = l.widen(l.get(op.getData()));
  int64_t axis = op.getAxis();
  SmallVector<int64_t> others = x.axes();
  others.erase(others.begin() + axis);
  Shape sizes = x.sizes;
  sizes[axis] = 1;
  l.require((l.valueOf(x.sizes[axis]) > 0) | (l.valueOf(product(sizes)) == 0),
            "the axis has no elements");
  Tensor positions = l.iota(x.sizes, axis),
         lowest = l.getExtreme(x.type(), false);
  // NOLINTNEXTLINE(misc-redundant-expression): it tells a NaN.
  Tensor isNaN = x.isFloat() ? x != x : false;
  Tensor best = l.reduce(select(isNaN & (positions > 0), lowest, x), axis,
                         lowest, "maximum");
  Tensor isBest = x == l.broadcastInDim(best, x.sizes, others);
  isBest = isBest | (isNaN & (positions == 0));
  bool wantsLast = op.getSelectLastIndex();
  Tensor none = wantsLast ? 0 : INT64_MAX;
  Tensor found = l.reduce(select(isBest, positions, none), axis, none,
                          wantsLast ? "maximum" : "minimum");
  return l.set(op.getReduced(),
               op.getKeepdims() ? l.reshape(found, sizes) : found);
}

/// Moves the elements along `axis` by `distance`, which is at most its size.
static Tensor shift(Lowering &l, const Tensor &x, int64_t axis,
                    const Tensor &distance) {
  Shape low(x.rank(), 0), high = low;
  low[axis] = distance.value ? x.sizes[axis] : l.formulaOf(distance);
  return l.slice(l.pad(x, 0, low, high), axis, l.valueOf(low[axis]) - distance,
                 x.sizes[axis]);
}

static Tensor sumPrefixes(Lowering &l, const Tensor &x, int64_t axis) {
  if (x.sizes[axis] == 0)
    return x;
  if (std::optional<int64_t> length = x.sizes[axis].getConstant()) {
    SmallVector<int64_t> window(x.rank(), 1), pads(2 * x.rank(), 0);
    window[axis] = *length;
    pads[2 * axis] = *length - 1;
    auto table = DenseIntElementsAttr::get(
        l.getTensorType({x.rank(), 2}, l.getI64Type()), pads);
    return l.emitWithBody(
        "reduce_window", {x, l.convert(0, x.type())}, 1, x.sizes,
        {l.getList("window_dimensions", window), {"padding", table}},
        [](ArrayRef<Tensor> pair) { return Tensors{pair[0] + pair[1]}; })[0];
  }
  // A window must be static. Each trip doubles the number of terms in a sum.
  return l.whileLoop(
      {l.materialize(1), x},
      [&](ArrayRef<Tensor> now) {
        return Tensors{now[0] < l.valueOf(x.sizes[axis])};
      },
      [&](ArrayRef<Tensor> now) {
        return Tensors{now[0] * 2, now[1] + shift(l, now[1], axis, now[0])};
      })[1];
}

static LogicalResult lowerCumSum(CumSumOp op, Lowering &l) {
  Tensor x = l.widen(l.get(op.getX())), result = x;
  Tensor wanted = l.resolveAxis(l.getInteger(op.getAxis()), x.rank());
  for (int64_t axis : x.axes()) {
    if ((wanted == axis).isSameAs(false))
      continue;
    Tensor sums =
        sumPrefixes(l, op.getReverse() ? l.reverse(x, axis) : x, axis);
    if (op.getExclusive())
      sums = shift(l, sums, axis, 1);
    result = select(wanted == axis,
                    op.getReverse() ? l.reverse(sums, axis) : sums, result);
  }
  return l.set(op.getY(), result);
}

namespace mlir::onnx_ir::to_stablehlo {
void populateReduceRules(Rules &rules) {
  addReduction<ReduceMaxOp>(rules, "maximum");
  addReduction<ReduceMinOp>(rules, "minimum");
  addReduction<ReduceProdOp>(rules, "multiply");
  addReduction<ReduceSumOp>(rules, "add");
  rules.add(lowerArgMax);
  rules.add(lowerCumSum);
}
} // namespace mlir::onnx_ir::to_stablehlo
