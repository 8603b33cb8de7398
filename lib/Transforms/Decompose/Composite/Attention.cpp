//===- Attention.cpp - Attention as matrix products -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Attention.h"
#include "Dialect/Hints.h"
#include "Transforms/Decompose/Decompose.h"
#include "Transforms/Decompose/Spellings.h"
#include "Transforms/Heads.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/ControlFlow.h"
#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/Ops/Linear.h"
#include "onnx-ir/Dialect/Ops/Logic.h"
#include "onnx-ir/Dialect/Ops/Math.h"
#include "onnx-ir/Dialect/Ops/Normalization.h"
#include "onnx-ir/Dialect/Ops/Reduce.h"
#include "onnx-ir/Dialect/Ops/Shape.h"

using namespace mlir;
using namespace mlir::onnx_ir;

//===----------------------------------------------------------------------===//
// Heads
//===----------------------------------------------------------------------===//

/// Repeats each head, along `axis`, until there are as many as `like` has.
static Expr shareHeads(Expr x, Expr like, int64_t axis) {
  if (x.dim(axis) == like.dim(axis))
    return x;
  Replacement &r = x.getReplacement();
  Expr wanted = like.size(axis);
  Expr copies = (wanted / x.size(axis))
                    .concat(r.integers(SmallVector<int64_t>(3 - axis, 1)), 0);
  return x.unsqueeze(axis + 1).apply<ExpandOp>(copies).joinAxes(axis);
}

/// The keys or values for each head of `like`, in one node where that can be.
static Expr repeatHeads(Expr x, Expr like) {
  int64_t wanted = like.dim(1).getConstant().value_or(0);
  int64_t given = x.dim(1).getConstant().value_or(0);
  if (given == 0 || wanted == 0 || wanted > kMaxElements)
    return shareHeads(x, like, 1);
  auto heads = llvm::map_to_vector(
      llvm::seq(wanted), [&](int64_t head) { return head * given / wanted; });
  return x.gather(x.getReplacement().integers(heads), 1);
}

/// A runtime fuses only the products of single heads, so it gets the repeats.
template <Reader reader>
static Expr headsFor(Expr x, Expr query) {
  return reader == Reader::Backend || query.rank() == 3 ||
                 x.dim(1) == query.dim(1) || x.dim(1) == 1
             ? x
             : repeatHeads(x, query);
}

/// Multiplies each head of `x` by the head of `shared` that its group uses. The
/// heads of a group become rows of one product, so that no key or value is
/// copied. Rank 3 is a single head.
static Expr multiplyHeads(Expr x, Expr shared) {
  // A product broadcasts one head by itself.
  if (x.rank() == 3 || shared.dim(1) == x.dim(1) || shared.dim(1) == 1)
    return matmul(x, shared);
  Expr rows = x.size(2) * (x.size(1) / shared.size(1));
  Expr y =
      matmul(x.reshape({x.size(0), shared.size(1), rows, x.size(3)}), shared);
  return y.reshape({y.size(0), x.sizes({1, 2}), y.size(3)});
}

/// `scale`, or else one over the root of the head's size.
static Expr getScale(Expr query, std::optional<float> scale) {
  Expr one = query.scalar(1).widened();
  return scale ? one.scalar(*scale)
               : one / sqrt(query.size(-1).to(one.elementType()));
}

static Expr getScores(Expr query, Expr key, std::optional<float> scale) {
  if (std::abs(scale.value_or(1)) > 1 && query.elementType().isF16()) {
    // Each side takes the root of the scale, lest the product overflow.
    Expr root = sqrt(abs(getScale(query, scale)));
    query = query * (scale.value_or(1) < 0 ? -root : root);
    key = key * root;
  } else if (scale != 1) {
    query = query * getScale(query, scale);
  }
  return multiplyHeads(query, key.swapAxes(-2, -1));
}

//===----------------------------------------------------------------------===//
// Attention
//===----------------------------------------------------------------------===//

/// A mask's heads have no axis where the scores have none.
static Expr dropHeadAxis(Expr mask) {
  auto unsqueeze = mask.getDefiningOp<UnsqueezeOp>();
  if (unsqueeze && unsqueeze.getStaticAxes() == ArrayRef<int64_t>(1))
    return mask.wrap(unsqueeze.getData());
  return mask.squeeze(1);
}

/// The mask as a bias over all keys. Those beyond its end are hidden.
static Expr getMaskBias(Expr mask, Expr key) {
  bool coversKeys = mask.rank() == 0 || mask.dim(-1) == key.dim(-2);
  // Adding the bias broadcasts it anyway.
  auto expand = mask.getDefiningOp<ExpandOp>();
  if (expand && coversKeys && mask.wrap(expand.getInput()).rank())
    mask = mask.wrap(expand.getInput());
  if (key.rank() == 3 && mask.rank() == 4)
    mask = dropHeadAxis(mask);
  Expr bias = mask.elementType().isInteger(1)
                  ? where(mask, 0, key.scalar(-kInfinity))
                  : mask.to(key.elementType());
  if (coversKeys)
    return bias;
  int64_t rank = *mask.rank();
  Expr keys = key.size(-2);
  Expr missing = keys - mask.size(-1);
  Value none =
      mask.getReplacement().integers(SmallVector<int64_t>(2 * rank - 1));
  return bias.apply<PadOp>(
      {mask.wrap(none).concat(missing, 0), key.scalar(-kInfinity)});
}

/// What is added to the scores: minus infinity for a key that a query may not
/// see. Null if there is nothing to add.
static Expr getBias(AttentionOp op, Expr query, Expr key) {
  Expr bias;
  if (op.getAttnMask())
    bias = getMaskBias(key.wrap(op.getAttnMask()), key);
  if (!op.getIsCausal() && !op.getNonpadKvSeqlen() &&
      op.getLeftWindowSize() < 0 && op.getRightWindowSize() < 0)
    return bias;
  auto hide = [&](Expr isHidden) {
    Expr more = where(isHidden, getCausalFill(op, key), key.scalar(0));
    bias = bias ? bias + more : more;
  };

  // The queries come after the cache, or else end where the real keys do.
  Expr keyAt = key.size(-2).iota();
  Expr queryAt = query.size(-2).iota().unsqueeze(1);
  if (op.getPastKey())
    queryAt = queryAt + key.wrap(op.getPastKey()).size(2);
  if (op.getNonpadKvSeqlen()) {
    Expr count = key.wrap(op.getNonpadKvSeqlen()).unsqueeze({1, 2, 3});
    hide(keyAt > count - 1);
    if (!op.getPastKey())
      queryAt = queryAt + (count - query.size(2));
  }

  Replacement &r = key.getReplacement();
  if (op.getIsCausal())
    hide(keyAt > queryAt);
  else if (op.getRightWindowSize() >= 0)
    hide(keyAt - queryAt > r.integer(op.getRightWindowSize()));
  if (op.getLeftWindowSize() >= 0)
    hide(queryAt - keyAt > r.integer(op.getLeftWindowSize()));
  return bias;
}

/// Masks `scores` as the model did: by the Where in `bias`, and by the terms
/// that were added before and after it.
static Expr replaceScores(Expr scores, Expr bias, int depth = 0) {
  constexpr int kMaxTerms = 8;
  Inference &in = bias.getReplacement().in;
  if (auto sum = bias.getDefiningOp<AddOp>(); sum && depth < kMaxTerms)
    return replaceScores(scores, bias.wrap(sum.getA()), depth + 1) + sum.getB();

  auto isFill = [&](Value value) {
    std::optional<SmallVector<double>> numbers = in.floats(value);
    return numbers && numbers->size() == 1 && numbers->front() <= kHighestFill;
  };
  auto add = [&](Value term) {
    return isFilledWith(in, term, 0) ? scores : scores + term;
  };
  auto choice = bias.getDefiningOp<WhereOp>();
  if (choice && isFill(choice.getY()))
    return bias.wrap(choice.getCondition())
        .apply<WhereOp>({add(choice.getX()), choice.getY()});
  if (choice && isFill(choice.getX()))
    return where(bias.wrap(choice.getCondition()), choice.getX(),
                 add(choice.getY()));
  // The Where has been folded.
  Expr isReplaced = bias.apply<LessOrEqualOp>(bias.scalar(kHighestFill));
  return where(isReplaced, bias, scores + bias);
}

/// Whether operands of rank 3 are one head's, and meet nothing of rank 4.
static bool isSingleHead(AttentionOp op) {
  return op.getQNumHeads() == 1 && op.getKvNumHeads() == 1 &&
         !op.getPastKey() && !op.getPastValue() && !op.getNonpadKvSeqlen() &&
         op->getNumResults() == 1;
}

template <Reader reader>
static Outputs attention(AttentionOp op, Expr query) {
  Expr key = query.wrap(op.getK());
  Expr value = query.wrap(op.getV());
  bool areHeadsJoined = query.rank() == 3 && !isSingleHead(op);
  if (areHeadsJoined) {
    query = splitHeads(query, op.getQNumHeads().value_or(0)).swapAxes(1, 2);
    key = splitHeads(key, op.getKvNumHeads().value_or(0)).swapAxes(1, 2);
    value = splitHeads(value, op.getKvNumHeads().value_or(0)).swapAxes(1, 2);
  }
  if (op.getPastKey())
    key = key.wrap(op.getPastKey()).concat(key, 2);
  if (op.getPastValue())
    value = value.wrap(op.getPastValue()).concat(value, 2);

  Expr product = getScores(query, headsFor<reader>(key, query), op.getScale());
  float cap = op.getSoftcap();
  Expr capped = cap > 0 ? tanh(product / cap) * cap : product;
  Expr bias = getBias(op, query, key);
  Expr biased = capped;
  if (bias)
    biased = op->hasAttr(attr::kMaskReplaces) ? replaceScores(capped, bias)
                                              : capped + bias;
  Expr weights =
      biased.to(op.getSoftmaxPrecision().value_or(Type()))
          .apply<SoftmaxOp>({}, {{"axis", query.rank() == 3 ? 2 : 3}})
          .to(query.elementType());
  // A query that sees no key gives zeros, where Softmax gives NaN.
  if (op->hasAttr(attr::kZeroesNaN))
    weights = where(weights.apply<IsNaNOp>(), 0, weights);
  else if (!op->hasAttr(attr::kUnguarded) &&
           (op.getAttnMask() || op.getNonpadKvSeqlen() ||
            op.getLeftWindowSize() >= 0))
    weights = where(equal(bias.rank() == 0 ? bias : bias.max(-1), -kInfinity),
                    0, weights);

  Expr y = multiplyHeads(weights, headsFor<reader>(value, query));
  std::array stages = {product, capped, biased, weights};
  return {areHeadsJoined ? joinHeads(y.swapAxes(1, 2)) : y, key, value,
          stages[llvm::to_underlying(op.getQkMatmulOutputMode())]};
}

static Expr flexAttention(FlexAttentionOp op, Expr query) {
  Replacement &r = query.getReplacement();
  auto modify = [&](Region &modifier, Expr x) {
    return modifier.empty() ? x : x.wrap(inlineRegion(r, modifier, x).front());
  };
  query = query.widened();
  Expr key = query.wrap(op.getK()).widened();
  Expr scores = getScores(query, key, op.getScale())
                    .to(op.getSoftmaxPrecision().value_or(Type()));
  Expr weights =
      modify(op.getScoreMod(), scores).apply<SoftmaxOp>({}, {{"axis", 3}});
  weights = modify(op.getProbMod(), weights).to(query.elementType());
  return multiplyHeads(weights, query.wrap(op.getV()));
}

//===----------------------------------------------------------------------===//
// LinearAttention
//===----------------------------------------------------------------------===//

/// One token's step. For each sample and head the state is a matrix, the
/// queries and the value are rows, and the key and the decay are columns.
static Outputs updateState(LinearAttentionOp op, GraphBuilder &g,
                           ValueRange arguments) {
  Value state = arguments[0], queries = arguments[1];
  Value key = arguments[2], value = arguments[3];
  if (op.getDecay())
    state = g.op<MulOp>({state, arguments[4]});
  if (op.getBeta()) {
    Value recalled =
        g.op<ReduceSumOp>(g.op<MulOp>({state, key}), {{"axes", {2}}});
    value = g.op<MulOp>({arguments.back(), g.op<SubOp>({value, recalled})});
  }
  state = g.op<AddOp>({state, g.op<MulOp>({key, value})});
  Outputs yielded = {state, g.op<MatMulOp>({queries, state})};
  if (op.getStates())
    yielded.push_back(state);
  return yielded;
}

static Outputs linearAttention(LinearAttentionOp op, Expr query) {
  Replacement &r = query.getReplacement();
  auto wide = [&](Value operand) { return query.wrap(operand).widened(); };
  Expr value = splitHeads(wide(op.getValue()), op.getStateHeads());
  Expr key =
      shareHeads(splitHeads(wide(op.getKey()), op.getKvNumHeads()), value, 2);
  Expr queries = splitHeads(query.widened(), op.getQNumHeads());
  if (op.getVNumHeads() > 0)
    queries = shareHeads(queries, value, 2);
  std::optional<float> scale;
  if (op.getScale() != 0)
    scale = op.getScale();
  queries = queries * getScale(queries, scale);

  Expr state = op.getPastState() ? wide(op.getPastState())
                                 : key.sizes({0, 2, 3})
                                       .concat(value.size(3), 0)
                                       .filled(0, key.elementType());
  SmallVector<Value> inputs = {state, queries.splitAxis(2, value.size(2)),
                               key.unsqueeze(4), value.unsqueeze(3)};
  if (op.getDecay())
    inputs.push_back(
        splitHeads(exp(wide(op.getDecay())), op.getStateHeads()).unsqueeze(4));
  if (op.getBeta())
    inputs.push_back(wide(op.getBeta()).unsqueeze({3, 4}));

  for (Value &input : llvm::drop_begin(inputs))
    input = query.wrap(input).swapAxes(0, 1);
  ValueRange results = buildWithBody(
      r, ScanOp::getOperationName(), inputs,
      {{"num_scan_inputs", inputs.size() - 1}}, op->getNumResults(),
      [&](GraphBuilder &g, ValueRange arguments) {
        return updateState(op, g, arguments);
      });
  auto batchFirst = [&](Value steps) {
    return query.wrap(steps).swapAxes(0, 1);
  };
  Expr output =
      batchFirst(results[1])
          .reshape({query.sizes({0, 1}), value.size(3) * queries.size(2)});
  return {output, results.front(), batchFirst(results.back())};
}

//===----------------------------------------------------------------------===//
// RotaryEmbedding
//===----------------------------------------------------------------------===//

static Expr rotaryEmbedding(RotaryEmbeddingOp op, Expr input) {
  Replacement &r = input.getReplacement();
  bool areHeadsJoined = input.rank() == 3;
  Expr x = input.widened();
  if (areHeadsJoined)
    x = splitHeads(x, op.getNumHeads().value_or(0));

  auto byToken = [&](Value cache) {
    Expr rows = x.wrap(cache);
    if (op.getPositionIds())
      rows = rows.gather(op.getPositionIds());
    return rows.widened().unsqueeze(areHeadsJoined ? 2 : 1);
  };
  Expr cosine = byToken(op.getCosCache());
  Expr sine = byToken(op.getSinCache());

  int64_t turned = op.getRotaryEmbeddingDim();
  Expr end = turned ? x.wrap(r.integers(turned)) : x.size(3);
  bool isInterleaved = op.getInterleaved();
  Expr half = end / 2;
  Expr a = isInterleaved ? x.slice(3, {}, end, 2) : x.slice(3, {}, half);
  Expr b =
      isInterleaved ? x.slice(3, r.integers(1), end, 2) : x.slice(3, half, end);
  Expr real = a * cosine - b * sine;
  Expr imaginary = a * sine + b * cosine;

  Expr y = isInterleaved
               ? real.unsqueeze(4).concat(imaginary.unsqueeze(4), 4).joinAxes(3)
               : real.concat(imaginary, 3);
  if (turned && !(x.dim(3) == turned))
    y = y.concat(x.slice(3, end, {}), 3);
  return areHeadsJoined ? joinHeads(y) : y;
}

void composite::populateAttentionPatterns(RewritePatternSet &patterns) {
  addDecomposition<attention<Reader::Backend>, Needs::TypesAndRanks>(patterns);
  addDecomposition<flexAttention, Needs::TypesAndRanks>(patterns);
  addDecomposition<linearAttention, Needs::TypesAndRanks>(patterns);
  addDecomposition<rotaryEmbedding, Needs::TypesAndRanks>(patterns);
}

void onnx_ir::populateRuntimeAttentionPatterns(RewritePatternSet &patterns) {
  addDecomposition<attention<Reader::Runtime>, Needs::TypesAndRanks>(patterns);
}
