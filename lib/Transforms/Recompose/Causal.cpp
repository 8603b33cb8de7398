//===- Causal.cpp - Finds causal masks ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Hints.h"
#include "Transforms/Fills.h"
#include "Transforms/Heads.h"
#include "Transforms/Recompose/Recompose.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/Attention.h"
#include "onnx-ir/Dialect/Ops/Cast.h"
#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/Ops/Logic.h"
#include "onnx-ir/Dialect/Ops/Matrix.h"
#include "onnx-ir/Dialect/Ops/Shape.h"
#include "onnx-ir/Transforms/Expr.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// The most ops that are followed in a row.
static constexpr int kMaxDepth = 12;

namespace {
/// Consecutive integers from `first` on, along the rows or along the columns.
struct Positions {
  Dim first;
  bool areColumns;
};

/// Matrices that hold one number where `column - row <= diagonal`, and another
/// above that.
struct Triangle {
  template <typename Fn>
  Triangle map(Fn fn) const {
    return {diagonal, fn(below), fn(above)};
  }

  Dim diagonal;
  double below, above;
};

/// Reads masks of queries x keys.
class MaskReader {
public:
  MaskReader(Inference &in, Dim queries, Dim keys)
      : in(in), queries(queries), keys(keys) {}

  std::optional<Triangle> readTriangle(Value value, int depth = 0) const;
  bool coversScores(Value value) const {
    Shape shape = in.shape(value).value_or(Shape());
    return shape.size() >= 2 && shape.end()[-2] == queries &&
           shape.back() == keys;
  }

private:
  std::optional<Positions> readPositions(Value value) const;
  std::optional<Triangle> readComparison(Operation *op) const;

  Inference &in;
  Dim queries, keys;
};
} // namespace

std::optional<Positions> MaskReader::readPositions(Value value) const {
  Shape shape = in.shape(value).value_or(Shape());
  Dim count = product(shape), offset = 0;
  Type type = in.elementType(value);
  bool areColumns = !shape.empty() && shape.back() == keys && count == keys;
  bool areRows =
      shape.size() >= 2 && shape.end()[-2] == queries && count == queries;
  if (!type || !type.isInteger(64) || areColumns == areRows)
    return std::nullopt;
  for (int i = 0; i < kMaxDepth; ++i) {
    Operation *op = value.getDefiningOp();
    if (auto range = dyn_cast_if_present<RangeOp>(op))
      return in.dim(range.getDelta()) == 1
                 ? std::optional(
                       Positions{in.dim(range.getStart()) + offset, areColumns})
                 : std::nullopt;
    if (!isa_and_present<AddOp, ReshapeOp, UnsqueezeOp>(op))
      break;
    unsigned side = isa<AddOp>(op) && in.dim(op->getOperand(1)).isUnknown();
    if (isa<AddOp>(op))
      offset = offset + in.dim(op->getOperand(1 - side));
    value = op->getOperand(side);
  }
  return std::nullopt;
}

std::optional<Triangle> MaskReader::readComparison(Operation *op) const {
  std::optional<Positions> lower = readPositions(op->getOperand(0));
  std::optional<Positions> higher = readPositions(op->getOperand(1));
  if (!lower || !higher || lower->areColumns == higher->areColumns)
    return std::nullopt;
  if (isa<GreaterOp, GreaterOrEqualOp>(op))
    std::swap(lower, higher);
  // It holds where the index into `lower` exceeds the other by at most this.
  Dim lead = higher->first - lower->first - isa<GreaterOp, LessOp>(op);
  return lower->areColumns ? Triangle{lead, 1, 0} : Triangle{-lead - 1, 0, 1};
}

std::optional<Triangle> MaskReader::readTriangle(Value value, int depth) const {
  Operation *op = value.getDefiningOp();
  if (!op || op->getNumOperands() == 0 || depth > kMaxDepth ||
      !coversScores(value))
    return std::nullopt;
  if (isa<GreaterOp, GreaterOrEqualOp, LessOp, LessOrEqualOp>(op))
    return readComparison(op);
  if (auto trilu = dyn_cast<TriluOp>(op)) {
    std::optional<double> kept = findFillNumber(in, trilu.getInput());
    Dim k = trilu.getK() ? in.dim(trilu.getK()) : 0;
    if (!kept)
      return std::nullopt;
    return trilu.getUpper() ? Triangle{k - 1, 0, *kept} : Triangle{k, *kept, 0};
  }

  if (!isa<CastOp, EqualOp, ExpandOp, NotOp, ReshapeOp, UnsqueezeOp, WhereOp>(
          op))
    return std::nullopt;
  std::optional<Triangle> input = readTriangle(op->getOperand(0), depth + 1);
  if (!input || isa<ExpandOp, ReshapeOp, UnsqueezeOp>(op))
    return input;
  if (isa<NotOp>(op))
    return input->map([](double x) { return x == 0 ? 1.0 : 0.0; });
  if (auto cast = dyn_cast<CastOp>(op))
    return cast.getTo().isInteger(1) ? std::optional(input->map([](double x) {
      return x != 0 ? 1.0 : 0.0;
    }))
                                     : std::nullopt;
  std::optional<double> second = findFillNumber(in, op->getOperand(1));
  std::optional<double> last = findFillNumber(in, op->getOperands().back());
  if (!second || !last)
    return std::nullopt;
  if (isa<EqualOp>(op))
    return input->map([&](double x) { return x == *last ? 1.0 : 0.0; });
  return input->map([&](double x) { return x != 0 ? *second : *last; });
}

static Dim getLength(Expr x) { return x ? x.dim(-2) : Dim(0); }

static MaskReader makeReader(AttentionOp op, Replacement &r) {
  return {r.in, getLength({r, op.getQ()}),
          getLength({r, op.getPastKey()}) + getLength({r, op.getK()})};
}

/// Builds a copy of `op` with another mask, or with none for null.
static AttentionOp copyWithMask(AttentionOp op, Replacement &r, Value mask) {
  if (mask && !makeReader(op, r).coversScores(mask))
    mask = r.op<ExpandOp>(
        {mask, getScoreSizes(r, op.getQ(), op.getK(), op.getPastKey())});
  AttentionOp copy = r.copy(op);
  if (mask)
    copy.getAttnMaskMutable().assign(mask);
  else
    copy.getAttnMaskMutable().clear();
  return copy;
}

/// What remains of `mask` once the keys after each query are hidden anyway, or
/// null. `isCausal` takes a tensor, with its values for seen and hidden keys.
static Value
dropCausalPart(Replacement &r, Value mask,
               function_ref<bool(Value, double, double)> isCausal) {
  if (auto sum = mask.getDefiningOp<AddOp>())
    for (unsigned side : {0, 1})
      if (isCausal(sum.getOperand(side), 0, -kInfinity))
        return sum.getOperand(1 - side);
  auto choice = mask.getDefiningOp<WhereOp>();
  auto both = choice ? choice.getCondition().getDefiningOp<AndOp>() : AndOp();
  // A finite fill would tie with the padding's, where a query sees no key.
  if (!both || findFillNumber(r.in, choice.getY()) != -kInfinity ||
      findFillNumber(r.in, choice.getX()) != 0.0)
    return {};
  for (unsigned side : {0, 1})
    if (isCausal(both.getOperand(side), 1, 0))
      return r.op<WhereOp>(
          {both.getOperand(1 - side), choice.getX(), choice.getY()});
  return {};
}

static LogicalResult absorbCausalMask(AttentionOp op, Replacement &r) {
  Value mask = op.getAttnMask();
  if (!mask || op.getIsCausal() || !op->hasAttr(attr::kRecomposed))
    return r.refuse("it is no recomposed Attention with a plain mask");
  Expr query(r, op.getQ());
  Dim past = getLength({r, op.getPastKey()});
  MaskReader read = makeReader(op, r);
  auto isCausal = [&](Value value, double seen, double hidden) {
    std::optional<Triangle> triangle = read.readTriangle(value);
    return triangle && triangle->below == seen && triangle->above == hidden &&
           r.in.facts().isEqual(triangle->diagonal, past) == true;
  };
  double lowest = getLowest(query.elementType());
  bool isFinite = lowest != -kInfinity && isCausal(mask, 0, lowest);
  Value rest;
  if (!isFinite && !isCausal(mask, 0, -kInfinity)) {
    if (!op->hasAttr(attr::kMaskReplaces) && read.coversScores(mask))
      rest = dropCausalPart(r, mask, isCausal);
    if (!rest)
      return r.refuse("its mask is not known to hide the keys after a query");
  }

  AttentionOp causal = copyWithMask(op, r, rest);
  causal.setIsCausal(true);
  hintIf(isFinite, causal.getY(), attr::kFiniteFill);
  return r.replaceWith(SmallVector<Value>(causal->getResults()));
}

/// Adding 0 changes no score but -0, which Softmax takes for 0.
static LogicalResult dropIdleMask(AttentionOp op, Replacement &r) {
  Value mask = op.getAttnMask();
  if (!mask || !op->hasAttr(attr::kRecomposed))
    return r.refuse("it is no recomposed Attention with a mask");
  auto isIdle = [&](Value term) { return findFillNumber(r.in, term) == 0.0; };
  Value rest;
  if (auto sum = mask.getDefiningOp<AddOp>();
      sum && !op->hasAttr(attr::kMaskReplaces) &&
      llvm::any_of(sum->getOperands(), isIdle))
    rest = isIdle(sum.getA()) ? sum.getB() : sum.getA();
  else if (!isIdle(mask))
    return r.refuse("no term of its mask is known to be 0");
  AttentionOp plain = copyWithMask(op, r, rest);
  if (!op.getIsCausal())
    plain->removeAttr(attr::kMaskReplaces);
  return r.replaceWith(SmallVector<Value>(plain->getResults()));
}

void onnx_ir::populateMaskRecompositions(RewritePatternSet &patterns) {
  addPattern(patterns, "recompose-attention", dropIdleMask);
  addPattern(patterns, "recompose-causal", absorbCausalMask);
}
