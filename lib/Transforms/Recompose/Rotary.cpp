//===- Rotary.cpp - Recomposes RotaryEmbedding ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Hints.h"
#include "Transforms/Heads.h"
#include "Transforms/Recompose/FormulaReader.h"
#include "Transforms/Recompose/Recompose.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/Attention.h"
#include "onnx-ir/Dialect/Ops/Indexing.h"
#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/Ops/Math.h"
#include "onnx-ir/Dialect/Ops/Shape.h"

using namespace mlir;
using namespace mlir::onnx_ir;

//===----------------------------------------------------------------------===//
// Parts of a head
//===----------------------------------------------------------------------===//

namespace {
/// Some evenly spaced positions of the last axis of `source`.
struct Part {
  Part take(int64_t first, int64_t stride, int64_t count) const {
    return {source, start + first * step, count == 1 ? 1 : step * stride,
            count};
  }
  /// The first or second element of each pair.
  Part takeSide(int64_t side, bool isInterleaved) const {
    return isInterleaved ? take(side, 2, size / 2)
                         : take(side * (size / 2), 1, size / 2);
  }
  bool operator==(const Part &other) const {
    return source &&
           std::tie(source, start, step, size) ==
               std::tie(other.source, other.start, other.step, other.size);
  }

  /// Null where the axis is not static.
  Value source;
  int64_t start = 0, step = 1, size = 0;
};

/// The two tensors that hold the first and the second element of each pair.
struct Pairs {
  Value first, second;
  bool isInterleaved;
};
} // namespace

static Shape getSizes(Inference &in, Value value) {
  return in.shape(value).value_or(Shape());
}

/// Whether both have a last axis, and agree on all others.
static bool haveSameRows(ArrayRef<Dim> lhs, ArrayRef<Dim> rhs) {
  return !lhs.empty() && !rhs.empty() && lhs.drop_back() == rhs.drop_back();
}

static Part readPart(Inference &in, Value value, int depth = 0);

/// Reads `x.reshape(..., -1, 2)[..., side]`.
static Part readSideOfPairs(Inference &in, Value value, int depth) {
  Shape shape = getSizes(in, value), pairs = shape;
  pairs.push_back(2);
  Part side;
  if (auto squeeze = value.getDefiningOp<SqueezeOp>()) {
    side = readPart(in, squeeze.getData(), depth);
  } else if (auto gather = value.getDefiningOp<GatherOp>()) {
    std::optional<int64_t> index = in.dim(gather.getIndices()).getConstant();
    if (index && gather.getAxis() == llvm::size(shape))
      side = {gather.getData(), *index & 1, 1, 1};
  }
  auto reshape =
      side.size == 1 ? side.source.getDefiningOp<ReshapeOp>() : ReshapeOp();
  if (!reshape || !(getSizes(in, reshape) == pairs) ||
      !haveSameRows(getSizes(in, reshape.getData()), shape))
    return {};
  return readPart(in, reshape.getData(), depth).takeSide(side.start, true);
}

/// Follows `value` back through the ops that cut only its last axis.
static Part readPart(Inference &in, Value value, int depth) {
  constexpr int kMaxDepth = 4;
  Shape shape = getSizes(in, value);
  int64_t size = shape.empty() ? 0 : shape.back().getConstant().value_or(0);
  if (size == 0)
    return {};
  Part whole = {value, 0, 1, size}, part;
  Operation *op = value.getDefiningOp();
  if (!op || ++depth > kMaxDepth)
    return whole;

  int64_t last = llvm::size(shape) - 1;
  if (auto slice = dyn_cast<SliceOp>(op);
      slice && slice.getStaticAxes() == ArrayRef(last)) {
    Part all = readPart(in, slice.getData(), depth);
    auto starts = slice.getStaticStarts(), steps = slice.getStaticSteps();
    if (starts && steps && steps->front() > 0 && starts->front() >= -all.size)
      part = all.take(starts->front() + (starts->front() < 0 ? all.size : 0),
                      steps->front(), size);
  } else if (auto split = dyn_cast<SplitOp>(op);
             split && split.getAxis() == last && split.getStaticSplit()) {
    ArrayRef<int64_t> before = split.getStaticSplit()->take_front(
        cast<OpResult>(value).getResultNumber());
    part = readPart(in, split.getInput(), depth)
               .take(llvm::sum_of(before), 1, size);
  } else if (isa<GatherOp, SqueezeOp>(op)) {
    part = readSideOfPairs(in, value, depth);
  }
  return part.source ? part : whole;
}

/// Reads `cat(first, second)`, or `stack(first, second).flatten()`, on the last
/// axis of rank 4. A Concat may have further parts.
static std::optional<Pairs> readPairs(FormulaReader &read, Value value) {
  auto reshape = read.inner<ReshapeOp>(value);
  auto concat = read.inner<ConcatOp>(reshape ? reshape.getData() : value);
  if (!concat || concat.getNumOperands() < 2 ||
      concat.getAxis() != (reshape ? 4 : 3))
    return std::nullopt;
  Shape shape = getSizes(read.in, value);
  if (shape.size() != 4)
    return std::nullopt;
  if (!reshape)
    return Pairs{concat.getOperand(0), concat.getOperand(1), false};

  auto unstack = [&](Value part) {
    auto unsqueeze = read.inner<UnsqueezeOp>(part);
    return unsqueeze && unsqueeze.getStaticAxes() == ArrayRef<int64_t>(4) &&
                   haveSameRows(getSizes(read.in, unsqueeze.getData()), shape)
               ? unsqueeze.getData()
               : Value();
  };
  Pairs pairs = {unstack(concat.getOperand(0)), unstack(concat.getOperand(1)),
                 true};
  return pairs.first && pairs.second && concat.getNumOperands() == 2
             ? std::optional(pairs)
             : std::nullopt;
}

//===----------------------------------------------------------------------===//
// Building
//===----------------------------------------------------------------------===//

/// The axis of the heads of `x`, which is the one that `table` lacks.
static std::optional<int64_t> findHeadAxis(Expr x, Expr table) {
  Shape sizes = getSizes(x.getReplacement().in, table);
  if (x.rank() != 4 || sizes.empty() || sizes.size() > 4)
    return std::nullopt;
  sizes.insert(sizes.begin(), 4 - sizes.size(), 1);
  for (int64_t axis : {1, 2})
    if (sizes[axis] == 1 && sizes[3 - axis] == x.dim(3 - axis) &&
        (sizes[0] == 1 || sizes[0] == x.dim(0)) &&
        x.dim(axis).getConstant().value_or(0) > 0)
      return axis;
  return std::nullopt;
}

/// Makes `table` batch x length x angles.
static Expr dropHeadAxis(Expr table, int64_t axis) {
  auto unsqueeze = table.getDefiningOp<UnsqueezeOp>();
  if (table.rank() == 4 && unsqueeze &&
      unsqueeze.getStaticAxes() == ArrayRef(axis))
    return table.wrap(unsqueeze.getData());
  int64_t missing = 4 - *table.rank();
  if (axis == 1 && missing > 0)
    return table.unsqueeze(llvm::to_vector(llvm::seq(missing - 1)));
  return table.unsqueeze(llvm::to_vector(llvm::seq(missing))).squeeze(axis);
}

/// Turns the first `turned` elements of each head of `x`, of rank 4. The op
/// takes heads that follow the length only in one axis with their elements.
static Value buildRotation(Expr x, int64_t headAxis, ArrayRef<Value> tables,
                           int64_t turned, bool isInterleaved) {
  int64_t heads = *x.dim(headAxis).getConstant();
  Replacement &r = x.getReplacement();
  Value y = r.op<RotaryEmbeddingOp>(
      {headAxis == 1 ? x : joinHeads(x), tables[0], tables[1]},
      {{"num_heads", heads},
       {"rotary_embedding_dim", turned},
       {"interleaved", isInterleaved}});
  hintIf(true, y, attr::kRecomposed);
  hintIf(!x.elementType().isF32(), y, attr::kNarrow);
  if (headAxis == 1)
    return y;
  return r.op<ReshapeOp>(y,
                         {{"shape", {0, 0, heads, *x.dim(3).getConstant()}}});
}

/// Null where the tables do not hold an angle for each token and each pair.
static Value turnByTables(Expr x, Expr cosine, Expr sine, bool isInterleaved) {
  Replacement &r = x.getReplacement();
  std::optional<int64_t> axis = findHeadAxis(x, cosine);
  if (!axis || !(getSizes(r.in, cosine) == getSizes(r.in, sine)))
    return {};
  int64_t size = *x.dim(3).getConstant();
  auto prepare = [&](Expr table) -> Value {
    table = dropHeadAxis(table, *axis);
    if (table.dim(2) == size / 2)
      return table;
    return r.op<SliceOp>(table, {{"starts", {0}},
                                 {"ends", {isInterleaved ? size : size / 2}},
                                 {"axes", {2}},
                                 {"steps", {isInterleaved ? 2 : 1}}});
  };
  return buildRotation(x, *axis, {prepare(cosine), prepare(sine)}, size,
                       isInterleaved);
}

//===----------------------------------------------------------------------===//
// The spellings
//===----------------------------------------------------------------------===//

/// The factors of a product that has no other use, in both orders.
static SmallVector<std::pair<Value, Value>, 2> getFactors(FormulaReader &read,
                                                          Value value) {
  auto product = read.inner<MulOp>(value);
  if (!product)
    return {};
  return {{product.getA(), product.getB()}, {product.getB(), product.getA()}};
}

/// `x * cos + cat(-b, a) * sin`, where `a` and `b` are the sides of the pairs
/// of `x`, and the tables hold each angle twice.
static LogicalResult recomposeSum(AddOp op, Replacement &r) {
  FormulaReader read(r.in, op);
  if (!read.inner<MulOp>(op.getA()) || !read.inner<MulOp>(op.getB()))
    return r.refuse("it is no sum of two products");
  if (!read.hasFusableType())
    return r.refuse("it computes in neither float32 nor a 16-bit float");
  for (unsigned side : {1, 0}) {
    for (auto [turned, sine] : getFactors(read, op.getOperand(side))) {
      std::optional<Pairs> pairs = readPairs(read, turned);
      auto negation = pairs ? read.inner<NegOp>(pairs->first) : NegOp();
      if (!negation)
        continue;
      bool isInterleaved = pairs->isInterleaved;
      for (auto [x, cosine] : getFactors(read, op.getOperand(1 - side))) {
        Part head = readPart(r.in, x);
        if (head.size % 2 != 0 ||
            !(readPart(r.in, pairs->second) ==
              head.takeSide(0, isInterleaved)) ||
            !(readPart(r.in, negation.getX()) ==
              head.takeSide(1, isInterleaved)) ||
            !(Expr(r, turned).dim(3) == head.size))
          continue;
        if (!(Expr(r, cosine).dim(-1) == head.size) ||
            !holdsAnglesTwice(r.in, cosine, isInterleaved) ||
            !holdsAnglesTwice(r.in, sine, isInterleaved))
          return r.refuse("the two elements of a pair may have two angles");
        Value y = turnByTables({r, x}, {r, cosine}, {r, sine}, isInterleaved);
        return y ? r.replaceWith(y)
                 : r.refuse("the tables have no row for each token");
      }
    }
  }
  return r.refuse("neither product turns the other's factor by a right angle");
}

/// The tensor whose pairs are `a` and `b`, or null.
static Value findHead(Replacement &r, Value a, Value b, bool isInterleaved) {
  Part first = readPart(r.in, a);
  Part head = {first.source, first.start, 1, 2 * first.size};
  if (!(first == head.takeSide(0, isInterleaved)) ||
      !(readPart(r.in, b) == head.takeSide(1, isInterleaved)))
    return {};
  if (Expr(r, head.source).dim(-1) == head.size)
    return head.source;
  return r.op<SliceOp>(head.source, {{"starts", {head.start}},
                                     {"ends", {head.start + head.size}},
                                     {"axes", {-1}}});
}

/// `cat(a * cos - b * sin, b * cos + a * sin)`.
static LogicalResult recomposePairs(Operation *op, Replacement &r) {
  FormulaReader read(r.in, op);
  std::optional<Pairs> pairs = readPairs(read, op->getResult(0));
  auto real = pairs ? read.inner<SubOp>(pairs->first) : SubOp();
  auto imaginary = real ? read.inner<AddOp>(pairs->second) : AddOp();
  if (!imaginary)
    return r.refuse("it pairs no difference with a sum");
  if (!read.hasFusableType())
    return r.refuse("it computes in neither float32 nor a 16-bit float");
  auto hasTerm = [&](Value x, Value table) {
    return llvm::any_of(imaginary->getOperands(), [&](Value term) {
      return llvm::is_contained(getFactors(read, term), std::pair(x, table));
    });
  };
  for (auto [a, cosine] : getFactors(read, real.getA())) {
    for (auto [b, sine] : getFactors(read, real.getB())) {
      if (!hasTerm(b, cosine) || !hasTerm(a, sine) ||
          !(Expr(r, cosine).dim(-1) == Expr(r, a).dim(-1)))
        continue;
      Value x = findHead(r, a, b, pairs->isInterleaved);
      Value y =
          x ? turnByTables({r, x}, {r, cosine}, {r, sine}, pairs->isInterleaved)
            : Value();
      if (!y)
        continue;
      SmallVector<Value> rest;
      if (isa<ConcatOp>(op))
        rest = op->getOperands().drop_front(2);
      return r.replaceWith(Expr(r, y).concat(rest, 3));
    }
  }
  return r.refuse("it turns no pairs of one tensor by an angle for each token");
}

/// `cat(rotate(x[..., :n]), x[..., n:])`.
static LogicalResult absorbRest(ConcatOp op, Replacement &r) {
  if (op.getNumOperands() != 2 || op.getAxis() != 3)
    return r.refuse("it does not join two parts of each head");
  FormulaReader read(r.in, op);
  Value turned = op.getOperand(0);
  Value joined =
      read.inner<ReshapeOp>(turned) ? findJoinedHeads(r.in, turned) : Value();
  auto rotation = read.inner<RotaryEmbeddingOp>(joined ? joined : turned);
  if (!rotation || !rotation->hasAttr(attr::kRecomposed))
    return r.refuse("its first part is no recomposed RotaryEmbedding");

  Value input =
      joined ? findSplitHeads(r.in, rotation.getX()) : rotation.getX();
  Part first = input ? readPart(r.in, input) : Part();
  Expr x(r, first.source);
  int64_t size = Expr(r, op).dim(3).getConstant().value_or(0);
  if (!x || !(getSizes(r.in, x) == getSizes(r.in, op)) ||
      (joined && !(x.dim(2) == rotation.getNumHeads().value_or(0))) ||
      !(first == Part{x, 0, 1, first.size}) ||
      !(readPart(r.in, op.getOperand(1)) ==
        Part{x, first.size, 1, size - first.size}))
    return r.refuse("its second part is not the rest of the turned heads");
  return r.replaceWith(buildRotation(
      x, joined ? 2 : 1, {rotation.getCosCache(), rotation.getSinCache()},
      rotation.getRotaryEmbeddingDim(), rotation.getInterleaved()));
}

void onnx_ir::populateRotaryRecompositions(RewritePatternSet &patterns) {
  addPattern(patterns, "recompose-rotary", recomposeSum);
  addPattern<ConcatOp, ReshapeOp>(patterns, "recompose-rotary", recomposePairs);
  addPattern(patterns, "recompose-rotary", absorbRest);
}
