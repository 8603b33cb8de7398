//===- OrtAttention.cpp - ONNX Runtime's attention as standard ops --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/OrtAttention.h"

#include "Transforms/Decompose/Decompose.h"
#include "onnx-ir/Dialect/Ops/Activation.h"
#include "onnx-ir/Dialect/Ops/Attention.h"
#include "onnx-ir/Dialect/Ops/Indexing.h"
#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/Ops/Logic.h"
#include "onnx-ir/Dialect/Ops/Normalization.h"
#include "onnx-ir/Dialect/Ops/Reduce.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// The score of a hidden key. Unlike minus infinity, it never leads to NaN.
static constexpr double kLowestScore = std::numeric_limits<float>::lowest();

//===----------------------------------------------------------------------===//
// Heads
//===----------------------------------------------------------------------===//

namespace {
struct Projections {
  Expr query, key, value;
};
} // namespace

static Expr integer(Expr context, int64_t number) {
  return context.wrap(context.getReplacement().integers(number));
}

static Expr toInt64(Expr x) {
  return x.to(x.getReplacement().rewriter.getI64Type());
}

/// From batch x length x (heads * size) to batch x heads x length x size.
static Expr toHeads(Expr x, int64_t heads) {
  return x.splitAxis(2, integer(x, heads)).transpose({0, 2, 1, 3});
}

static Expr fromHeads(Expr x) { return x.transpose({0, 2, 1, 3}).joinAxes(2); }

/// Cuts an axis in three, at `first` and at `second`.
static Projections cut(Expr x, int64_t axis, Expr first, Expr second) {
  return {x.slice(axis, {}, first), x.slice(axis, first, second),
          x.slice(axis, second, {})};
}

/// Multiplies each head of `lhs` by the head of `rhs` that its group shares.
static Expr multiplyHeads(Expr lhs, Expr rhs) {
  if (lhs.dim(1) == rhs.dim(1))
    return matmul(lhs, rhs);
  Expr groups = lhs.splitAxis(1, rhs.size(1));
  return matmul(groups, rhs.unsqueeze(2)).joinAxes(1);
}

/// The scaled products of queries and keys, in `f32`.
static Expr getScores(Expr query, Expr key, float scale) {
  Expr product = multiplyHeads(query.widened(), key.transpose({0, 1, 3, 2}));
  if (scale != 0)
    return product * scale;
  return product / sqrt(query.size(3).to(product.elementType()));
}

static Expr softmax(Expr scores) {
  return scores.apply<SoftmaxOp>({}, {{"axis", 3}});
}

//===----------------------------------------------------------------------===//
// Attention and MultiHeadAttention
//===----------------------------------------------------------------------===//

/// Where a mask of rank 1 hides a key. It holds each sample's end, and, if it
/// has twice as many elements, then each sample's start.
static Expr isOutOfBounds(Expr mask, Expr key) {
  mask = toInt64(mask);
  Expr keyAt = key.size(2).iota();
  auto isPast = [&](Expr ends) {
    return keyAt > ends.unsqueeze({1, 2, 3}) - 1;
  };
  if (mask.dim(0) == key.dim(0))
    return isPast(mask);
  Expr batch = key.size(0);
  Expr twice = batch * 2;
  Expr second = mask.concat(mask, 0).slice(0, batch, twice);
  Expr starts = second * equal(mask.size(0), twice);
  Expr isEarly = keyAt < starts.unsqueeze({1, 2, 3});
  return isEarly.apply<OrOp>(isPast(mask.slice(0, {}, batch)));
}

static Expr isMasked(Expr mask, Expr key) {
  if (mask.rank() == 1)
    return isOutOfBounds(mask, key);
  Expr isZero = mask < 1;
  if (mask.rank() == 3)
    return isZero.unsqueeze(1);
  // A single column is a placeholder that hides nothing.
  if (!(mask.dim(1) == key.dim(2)))
    isZero = isZero.apply<AndOp>(mask.size(1) > 1);
  return isZero.unsqueeze({1, 2});
}

/// Gives the output and the scores. The first `past` keys come from a cache.
template <typename OpT>
static std::pair<Expr, Expr> attend(OpT op, Projections heads, Value mask,
                                    Expr past) {
  auto [query, key, value] = heads;
  Expr scores = getScores(query, key, op.getScale());
  Expr zero = scores.scalar(0);
  Expr bias;
  if (mask)
    bias = where(isMasked(key.wrap(mask), key), op.getMaskFilterValue(), zero);
  if (op.getUnidirectional()) {
    // The last query sees all keys, even if they outnumber the queries.
    Expr queryAt = query.size(2).iota().unsqueeze(1);
    Expr isLast = equal(queryAt, query.size(2) - 1);
    Expr last = where(isLast, key.size(2), queryAt + past);
    bias = where(key.size(2).iota() > last, kLowestScore, bias ? bias : zero);
  }
  if (Value extra = op.getAttentionBias())
    bias = bias ? bias + extra : key.wrap(extra);
  if (bias)
    scores = scores + bias;
  return {fromHeads(multiplyHeads(softmax(scores), value)), scores};
}

static Outputs attention(OrtAttentionOp op, Expr input) {
  Expr mask = input.wrap(op.getMaskIndex());
  Replacement &r = input.getReplacement();
  if (op.getDoRotary())
    return r.refuse("it rotates its queries and keys");
  if (op.getPastPresentShareBuffer())
    return r.refuse("its past and present share a buffer");
  if (mask && mask.rank() == 4)
    return r.refuse("its mask has rank 4");
  Expr projected = matmul(input, op.getWeights());
  if (op.getBias())
    projected = projected + op.getBias();
  std::optional<int64_t> known =
      op.resolveWidths(input.getReplacement().in).front().getConstant();
  Expr width = known ? integer(input, *known) : projected.size(2) / 3;
  Projections heads = cut(projected, 2, width, width * 2);
  auto &[query, key, value] = heads;
  for (Expr *part : {&query, &key, &value})
    *part = toHeads(*part, op.getNumHeads());

  Expr past = input.wrap(op.getPast());
  if (past) {
    key = past.gather(input.getReplacement().integer(0)).concat(key, 2);
    value = past.gather(input.getReplacement().integer(1)).concat(value, 2);
  }
  Expr output =
      attend(op, heads, mask, past ? past.size(3) : integer(input, 0)).first;
  if (!op.getPresent())
    return {output};
  return {output, key.unsqueeze(0).concat(value.unsqueeze(0), 0)};
}

/// Takes packed inputs apart, with their heads side by side.
static Projections unpack(OrtMultiHeadAttentionOp op, Expr query) {
  auto part = [&](Value packed, int64_t index) {
    return query.wrap(packed)
        .gather(query.getReplacement().integer(index), 3)
        .joinAxes(2);
  };
  if (!op.getKey())
    return {part(query, 0), part(query, 1), part(query, 2)};
  if (!op.getValue())
    return {query, part(op.getKey(), 0), part(op.getKey(), 1)};
  return {query, query.wrap(op.getKey()), query.wrap(op.getValue())};
}

static Outputs multiHeadAttention(OrtMultiHeadAttentionOp op, Expr first) {
  Expr mask = first.wrap(op.getKeyPaddingMask());
  if (op.getPastSequenceLength() || op.getCacheIndirection())
    return first.getReplacement().refuse("its cache is a shared buffer");
  if (mask && mask.rank() == 4)
    return first.getReplacement().refuse("its mask has rank 4");
  Projections heads = unpack(op, first);
  auto &[query, key, value] = heads;
  Projections biases;
  if (Expr bias = first.wrap(op.getBias())) {
    Expr width = query.size(2);
    biases = cut(bias, 0, width, width * 2);
  }
  // Keys and values that come as heads have had their bias.
  auto prepare = [&](Expr x, Expr bias, Value past) {
    if (x.rank() == 3)
      x = toHeads(bias ? x + bias : x, op.getNumHeads());
    return past ? x.wrap(past).concat(x, 2) : x;
  };
  query = prepare(query, biases.query, {});
  key = prepare(key, biases.key, op.getPastKey());
  value = prepare(value, biases.value, op.getPastValue());

  Expr past = first.wrap(op.getPastKey());
  auto [output, scores] =
      attend(op, heads, mask, past ? past.size(2) : integer(first, 0));
  return {output, key, value, scores.to(first.elementType())};
}

//===----------------------------------------------------------------------===//
// RotaryEmbedding
//===----------------------------------------------------------------------===//

/// Turns as many pairs of each head as the tables have angles.
template <typename OpT>
static Expr rotate(OpT op, Expr x, int64_t heads, Value positions,
                   bool isInterleaved) {
  Dim size = floorDiv(x.dim(-1), x.rank() == 3 ? heads : 1);
  Dim turned = 2 * x.wrap(op.getCosCache()).dim(1);
  std::optional<int64_t> part = turned == size ? 0 : turned.getConstant();
  if (!part || turned == 0)
    return x.getReplacement().refuse(
        "it is not known how much of each head turns");
  return x.apply<RotaryEmbeddingOp>(
      {op.getCosCache(), op.getSinCache(), positions},
      {{"num_heads", heads},
       {"rotary_embedding_dim", *part},
       {"interleaved", isInterleaved}});
}

/// The positions of batch x length `tokens` that all start at `first`.
static Expr countFrom(Expr first, Expr tokens) {
  Expr row = tokens.gather(integer(tokens, 1)).iota() + first;
  return row.apply<ExpandOp>(tokens);
}

static Expr rotaryEmbedding(OrtRotaryEmbeddingOp op, Expr x) {
  Dim turned = 2 * x.wrap(op.getCosCache()).dim(1);
  Dim heads = x.rank() == 4 ? x.dim(1) : Dim(op.getNumHeads());
  if (heads == 0 && op.getRotaryEmbeddingDim() == 0)
    heads = floorDiv(x.dim(2), turned);
  // ONNX Runtime misreads tables that are not as wide as the turned part.
  Dim wanted = op.getRotaryEmbeddingDim();
  if (wanted == 0)
    wanted = floorDiv(x.dim(-1), x.rank() == 3 ? heads : 1);
  Replacement &r = x.getReplacement();
  if (op.getIsPackedBatching())
    return r.refuse("its batch is packed");
  if (!heads.isConstant() || heads == 0)
    return r.refuse("its number of heads is not known");
  if (!(turned == wanted))
    return r.refuse("its tables may not be as wide as the part that turns");

  Expr positions = x.wrap(op.getPositionIds());
  if (positions.rank() < 2)
    positions = countFrom(positions, x.sizes({0, -2}));
  return rotate(op, x, *heads.getConstant(), positions, op.getInterleaved());
}

//===----------------------------------------------------------------------===//
// GroupQueryAttention
//===----------------------------------------------------------------------===//

static Projections getHeads(OrtGroupQueryAttentionOp op, Expr query) {
  int64_t heads = op.getNumHeads(), shared = op.getKvNumHeads();
  if (op.getKey())
    return {toHeads(query, heads), toHeads(query.wrap(op.getKey()), shared),
            toHeads(query.wrap(op.getValue()), shared)};
  Expr first = integer(query, heads);
  Expr second = first + integer(query, shared);
  Expr all = query.splitAxis(2, second + integer(query, shared));
  return cut(all.transpose({0, 2, 1, 3}), 1, first, second);
}

/// A cache of `capacity` rows. Each sample keeps as many rows of `past` as
/// `kept` says, which is batch x 1. Then come `fresh`, and zeros.
static Expr updateCache(Expr past, Expr fresh, Expr kept, Expr capacity) {
  Expr one = integer(fresh, 1);
  Expr blank = fresh.sizes({0, 1})
                   .concat({one, fresh.size(3)}, 0)
                   .filled(0, fresh.elementType());
  Expr rows = past ? past.concat({fresh, blank}, 2) : fresh.concat(blank, 2);
  Expr at = capacity.iota();
  Expr source = minimum(at - kept, fresh.size(2));
  if (past)
    source = where(at < kept, at, source + past.size(2));
  Expr indices = source.unsqueeze({1, 3}).apply<ExpandOp>(
      fresh.size(1).concat({one, one}, 0));
  return rows.apply<GatherNDOp>(indices, {{"batch_dims", 2}});
}

/// Gives the attention's weights, and the scores that `qk_output` asks for.
/// `queryAt` is the place of each query among the keys.
static std::pair<Expr, Expr> weigh(OrtGroupQueryAttentionOp op, Expr query,
                                   Expr key, Expr queryAt) {
  Expr scores = getScores(query, key, op.getScale());
  if (float cap = op.getSoftcap(); cap > 0)
    scores = tanh(scores / cap) * cap;
  if (op.getAttentionBias())
    scores = scores + op.getAttentionBias();

  Expr age = queryAt.unsqueeze({1, 3}) - key.size(2).iota();
  Expr isHidden = age < 0;
  if (int64_t window = op.getLocalWindowSize(); window > 0)
    isHidden = isHidden.apply<OrOp>(age > integer(age, window - 1));
  Expr visible = where(isHidden, kLowestScore, scores);
  Expr weights = softmax(visible);

  // A sink is one more score, whose weight is thrown away.
  Expr sink = key.wrap(op.getHeadSink());
  if (sink || op.getSmoothSoftmax() == 1) {
    Expr top = visible.max(3);
    Expr lead = log(exp(visible - top).sum(3)) + top;
    if (sink)
      lead = lead - sink.unsqueeze({1, 2});
    weights = weights * lead.apply<SigmoidOp>();
  }
  return {weights,
          op.getQkOutput() == 1 ? where(isHidden, 0, scores) : weights};
}

static Outputs groupQueryAttention(OrtGroupQueryAttentionOp op, Expr first) {
  Replacement &r = first.getReplacement();
  if (op.hasQuantizedCache())
    return r.refuse("its cache is quantised");
  if (op.getLocalWindowSize() == 0)
    return r.refuse("its window is empty");
  if (op.getOutputQk() && op.getQkOutput() != 1 && op.getQkOutput() != 2)
    return r.refuse("qk_output does not say which scores it gives");
  Expr one = integer(first, 1);
  Expr length = first.size(1);
  Expr total =
      toInt64(first.wrap(r.operand(op.getTotalSequenceLength()))).reshape(one);
  // A first prompt starts its cache afresh, and may be padded at its end.
  Expr isPrompt = equal(total, length);
  Expr lengths =
      toInt64(first.wrap(op.getSeqlensK())).reshape({first.size(0), one}) + 1;
  Expr kept = where(isPrompt, 0, lengths - length);
  Expr queryAt = kept + length.iota();

  auto [query, key, value] = getHeads(op, first);
  if (op.getDoRotary()) {
    Expr positions = queryAt;
    if (Expr given = first.wrap(op.getPositionIds())) {
      Expr start = given.slice(0, {}, one).slice(1, {}, one);
      positions = where(isPrompt, queryAt + start, given.slice(1, {}, length));
    }
    bool isInterleaved = op.getRotaryInterleaved();
    query = rotate(op, query, op.getNumHeads(), positions, isInterleaved);
    key = rotate(op, key, op.getKvNumHeads(), positions, isInterleaved);
    if (!query || !key)
      return {};
  }

  Expr pastKey = first.wrap(op.getPastKey());
  Expr capacity = pastKey ? maximum(pastKey.size(2), total) : total;
  Expr keys = updateCache(pastKey, key, kept, capacity);
  Expr values =
      updateCache(first.wrap(op.getPastValue()), value, kept, capacity);
  // The bias and the scores cover only the part of a cache that is in use.
  auto inUse = [&](Expr cache) {
    bool isCut = op.getAttentionBias() || op.getOutputQk();
    return isCut ? cache.slice(2, {}, total) : cache;
  };
  auto [weights, shown] = weigh(op, query, inUse(keys), queryAt);
  return {fromHeads(multiplyHeads(weights, inUse(values))), keys, values,
          shown};
}

void composite::populateOrtAttentionPatterns(RewritePatternSet &patterns) {
  addDecomposition<attention, Needs::TypesAndRanks>(patterns);
  addDecomposition<multiHeadAttention, Needs::TypesAndRanks>(patterns);
  addDecomposition<groupQueryAttention, Needs::TypesAndRanks>(patterns);
  addDecomposition<rotaryEmbedding, Needs::TypesAndRanks>(patterns);
}
