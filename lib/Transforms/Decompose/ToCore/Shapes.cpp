//===- Shapes.cpp - Operators that read or change a shape -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Decompose/Decompose.h"
#include "Transforms/Decompose/ToCore/SizeLists.h"
#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/Ops/Logic.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_core;

static Expr countElements(SizeOp, Expr x) {
  return x.sizes().apply<ReduceProdOp>({}, {{"keepdims", false}});
}

static Expr constantOfShape(ConstantOfShapeOp op, Expr first) {
  Replacement &r = first.getReplacement();
  llvm::Expected<TensorData> fill = op.getFill();
  if (!fill)
    return r.refuse(toString(fill.takeError()));
  return first.wrap(r.constant(fill->reshape({})))
      .apply<ExpandOp>(r.operand(op.getInput()));
}

//===----------------------------------------------------------------------===//
// Reshapes
//===----------------------------------------------------------------------===//

/// Gives `x` the shape of `result`, if a constant can say that. A -1 stands for
/// one dynamic size, unless it is beside a 0.
static Expr reshapeByConstant(Expr x, Value result) {
  std::optional<Shape> shape = x.getReplacement().in.shape(result);
  if (!shape)
    return {};
  auto entries = llvm::map_to_vector(
      *shape, [](Dim size) { return size.getConstant().value_or(-1); });
  if (llvm::count(entries, -1) > 1 || llvm::is_contained(entries, 0))
    return {};
  return x.apply<ReshapeOp>({}, {{"shape", entries}});
}

static Expr flatten(FlattenOp op, Expr x) {
  if (Expr matrix = reshapeByConstant(x, op.getOutput()))
    return matrix;
  return x.reshape({multiplySizes(x, 0, op.getAxis()),
                    multiplySizes(x, op.getAxis(), kMaxRank)});
}

/// The constant axes of a list, from the front. An empty list gives nothing.
static std::optional<SmallVector<int64_t>>
getConstantAxes(Inference &in, Parameter list, int64_t rank) {
  std::optional<SmallVector<int64_t>> axes = in.ints(list);
  if (!axes || axes->empty())
    return std::nullopt;
  for (int64_t &axis : *axes)
    axis += axis < 0 ? rank : 0;
  return axes;
}

/// For each of `rank` axes, 1 if it is among the `count` that are listed at run
/// time, and else 0.
static Expr markAxes(Replacement &r, Parameter list, int64_t count,
                     int64_t rank) {
  Expr axes = readList(r, list, count);
  Expr limit(r, r.integers(rank));
  axes = where(axes < 0, axes + limit, axes);
  axes = axes.requiring((axes > -1).apply<AndOp>(axes < limit),
                        "an axis is out of range");
  Expr marks = equal(axes.unsqueeze(1), limit.iota())
                   .to(axes.elementType())
                   .apply<ReduceSumOp>({}, {{"axes", 0}, {"keepdims", false}});
  return marks.requiring(marks < 2, "an axis is listed twice");
}

/// For each axis, how many up to it have no mark.
static Expr countUnmarked(Expr marks) {
  return (marks.scalar(1) - marks).apply<CumSumOp>(marks.scalar(0));
}

/// Finds in each run which of its axes `x` keeps.
static Expr squeezeAtRunTime(SqueezeOp op, Expr x, int64_t rank) {
  Replacement &r = x.getReplacement();
  Expr sizes = x.sizes(), isOne = equal(sizes, 1).to(sizes.elementType());
  Expr marks = isOne;
  // As in ONNX Runtime, an empty list is the same as none.
  std::optional<SmallVector<Dim>> listed = r.in.dims(op.getAxes());
  if (op.getAxes() && !(listed && listed->empty())) {
    marks = markAxes(r, op.getAxes(), *x.rank() - rank, *x.rank());
    marks = marks.requiring(equal(marks * isOne, marks),
                            "a listed axis must have the size 1");
  }
  x = x.requiring(equal(marks.sum(0), *x.rank() - rank),
                  "the output must have " + Twine(rank) + " axes");

  // Each axis that stays follows all those up to which fewer have stayed.
  Expr places = x.wrap(r.integers(rank)).iota() + 1;
  Expr sources =
      (countUnmarked(marks).unsqueeze(1) < places)
          .to(sizes.elementType())
          .apply<ReduceSumOp>({}, {{"axes", 0}, {"keepdims", false}});
  return x.reshape(sizes.gather(minimum(sources, *x.rank() - 1)));
}

static Expr squeeze(SqueezeOp op, Expr x) {
  Replacement &r = x.getReplacement();
  std::optional<Shape> shape = r.in.shape(op.getSqueezed());
  if (!shape)
    return r.refuse("the rank of its output is not known");
  int64_t rank = llvm::size(*shape);
  if (rank > x.rank())
    return r.refuse("its output is declared with more axes than its input");
  std::optional<SmallVector<int64_t>> axes =
      getConstantAxes(r.in, op.getAxes(), *x.rank());
  if (!axes)
    return x.rank() == 0 ? x : squeezeAtRunTime(op, x, rank);

  // A -1 would take up a size that is not 1.
  if (llvm::all_of(*axes, [&](int64_t axis) { return x.dim(axis) == 1; }))
    if (Expr squeezed = reshapeByConstant(x, op.getSqueezed()))
      return squeezed;
  SmallVector<int64_t> kept = x.axesFrom(0);
  llvm::erase_if(kept,
                 [&](int64_t axis) { return llvm::is_contained(*axes, axis); });
  return x.reshape(x.sizes(kept));
}

static Expr unsqueeze(UnsqueezeOp op, Expr x) {
  Replacement &r = x.getReplacement();
  std::optional<Shape> shape = r.in.shape(op.getExpanded());
  if (!shape)
    return r.refuse("the rank of its output is not known");
  int64_t rank = llvm::size(*shape);
  if (rank < x.rank())
    return r.refuse("its output is declared with fewer axes than its input");

  // The place of each size in a list that has a 1 before those of `x`.
  Expr sources;
  if (auto axes = getConstantAxes(r.in, op.getAxes(), rank)) {
    if (Expr expanded = reshapeByConstant(x, op.getExpanded()))
      return expanded;
    int64_t numOld = 0;
    SmallVector<int64_t> places;
    for (int64_t axis : llvm::seq(rank))
      places.push_back(llvm::is_contained(*axes, axis) ? 0 : ++numOld);
    sources = x.wrap(r.integers(places));
  } else {
    Expr marks = markAxes(r, op.getAxes(), rank - *x.rank(), rank);
    sources = where(marks > 0, 0, countUnmarked(marks));
  }
  return x.reshape(x.wrap(r.integers(1)).concat(x.sizes(), 0).gather(sources));
}

void to_core::populateShapesPatterns(RewritePatternSet &patterns) {
  addDecomposition<constantOfShape, Needs::Nothing>(patterns);
  addDecomposition<countElements, Needs::Nothing>(patterns);
  addDecomposition<flatten, Needs::Nothing>(patterns);
  addDecomposition<squeeze, Needs::Ranks>(patterns);
  addDecomposition<unsqueeze, Needs::Ranks>(patterns);
}
