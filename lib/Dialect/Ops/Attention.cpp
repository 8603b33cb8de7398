//===- Attention.cpp - Attention and positions ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Attention.h"

#include "Dialect/Ops/ExpectedShape.h"
#include "Dialect/Ops/Heads.h"
#include "Dialect/Ops/LayerChecks.h"
#include "onnx-ir/Dialect/Ops/Core.h"

using namespace mlir;
using namespace mlir::onnx_ir;

//===----------------------------------------------------------------------===//
// Heads
//===----------------------------------------------------------------------===//

/// Reads the first three operands of `op` into `sizes`.
static LogicalResult matchQueriesKeysValues(Inference &in, Operation *op,
                                            HeadLayout layout,
                                            AttentionSizes &sizes) {
  auto &[batch, queryHeads, keyHeads, queries, keys, keySize, valueSize] =
      sizes;
  if (failed(matchHeads(in, op->getOperand(0), "the queries", layout, batch,
                        queryHeads, queries, keySize)) ||
      failed(matchHeads(in, op->getOperand(1), "the keys", layout, batch,
                        keyHeads, keys, keySize)) ||
      failed(matchHeads(in, op->getOperand(2), "the values", layout, batch,
                        keyHeads, keys, valueSize)))
    return failure();
  if (isNeverMultiple(in, queryHeads, keyHeads))
    return in.error() << queryHeads << " query heads cannot share " << keyHeads
                      << " key heads evenly";
  return success();
}

/// The size of each head of `operand`, if that is a positive constant.
static std::optional<int64_t> getHeadSize(Inference &in, Value operand,
                                          std::optional<int64_t> heads) {
  std::optional<Shape> shape = in.shape(operand);
  if (!shape)
    return std::nullopt;
  Dim size = shape->size() == 4 ? shape->back()
                                : floorDiv(shape->back(), heads.value_or(0));
  return size == 0 ? std::nullopt : size.getConstant();
}

/// `1 / sqrt(head size)`, and null where that is known only at run time.
static FloatAttr getDefaultScale(Inference &in, Value queries,
                                 std::optional<int64_t> heads) {
  std::optional<int64_t> size = getHeadSize(in, queries, heads);
  return getScoreScale(queries.getContext(), size.value_or(0));
}

//===----------------------------------------------------------------------===//
// Attention
//===----------------------------------------------------------------------===//

LogicalResult AttentionOp::verify() {
  return failure(failed(verifyTogether(*this, getPastKey(), getPastValue(),
                                       "past_key and past_value")) ||
                 failed(verifyAtLeast(*this, "q_num_heads", 0)) ||
                 failed(verifyAtLeast(*this, "kv_num_heads", 0)) ||
                 failed(verifyAtLeast(*this, "left_window_size", -1)) ||
                 failed(verifyAtLeast(*this, "right_window_size", -1)) ||
                 failed(verifyPrecision(*this, "softmax_precision")));
}

/// A mask broadcasts to the scores, except that it may cover fewer keys.
static LogicalResult checkMask(Inference &in, Value mask, Shape scores) {
  std::optional<Shape> shape = in.shape(mask);
  if (shape && !shape->empty() &&
      in.facts().isLess(scores.back(), shape->back()) != true)
    scores.back() = shape->back();
  return unifyBroadcast(in, mask, "the mask", scores);
}

LogicalResult AttentionOp::infer(Inference &in) {
  FailureOr<HeadLayout> layout = getHeadLayout(in, {getQ(), getK(), getV()});
  if (failed(layout))
    return failure();
  AttentionSizes sizes;
  auto &[batch, queryHeads, keyHeads, queries, keys, keySize, valueSize] =
      sizes;
  if (*layout == HeadLayout::Joined) {
    queryHeads = getQNumHeads().value_or(0);
    keyHeads = getKvNumHeads().value_or(0);
    if (queryHeads == 0 || keyHeads == 0)
      return in.error() << "inputs of rank 3 need q_num_heads and kv_num_heads";
  }

  Dim past = getPastKey() ? Dim() : 0;
  if (failed(matchQueriesKeysValues(in, *this, *layout, sizes)) ||
      failed(matchShape(in, getPastKey(), "the past keys",
                        {&batch, &keyHeads, &past, &keySize})) ||
      failed(matchShape(in, getPastValue(), "the past values",
                        {&batch, &keyHeads, &past, &valueSize})) ||
      failed(matchShape(in, getNonpadKvSeqlen(), "the key counts", {&batch})))
    return failure();

  Dim total = past + keys;
  Shape scores = {batch, queryHeads, queries, total};
  if (failed(checkMask(in, getAttnMask(), scores)) ||
      failed(in.setShape(getQkMatmulOutput(), scores)) ||
      failed(in.setShape(getPresentKey(), {batch, keyHeads, total, keySize})) ||
      failed(
          in.setShape(getPresentValue(), {batch, keyHeads, total, valueSize})))
    return failure();
  if (*layout == HeadLayout::Joined)
    return in.setShape(getY(), {batch, queries, queryHeads * valueSize});
  if (*layout == HeadLayout::Split)
    return in.setShape(getY(), {batch, queryHeads, queries, valueSize});
  return success();
}

void AttentionOp::complete(Inference &in) {
  if (!getScale())
    setScaleAttr(getDefaultScale(in, getQ(), getQNumHeads()));
  if (Type type = in.elementType(getQ()); !getSoftmaxPrecision() &&
                                          isa_and_present<FloatType>(type) &&
                                          type.getIntOrFloatBitWidth() >= 16)
    setSoftmaxPrecision(type);
}

//===----------------------------------------------------------------------===//
// FlexAttention
//===----------------------------------------------------------------------===//

LogicalResult FlexAttentionOp::verifyRegions() {
  for (auto [name, region] :
       llvm::zip_equal(std::array{"score_mod", "prob_mod"}, getRegions())) {
    if (region->empty())
      continue;
    Block &block = region->front();
    if (block.getNumArguments() != 1 || block.empty() ||
        !isa<YieldOp>(block.back()) || block.back().getNumOperands() != 1)
      return emitNodeError(*this) << name << " must take and yield one value";
  }
  return verifyPrecision(*this, "softmax_precision");
}

/// The element type in the regions, and null where it is not known.
static Type getScoreType(Inference &in, FlexAttentionOp op) {
  if (std::optional<Type> given = op.getSoftmaxPrecision())
    return *given;
  Type type = in.elementType(op.getQ());
  return !type || type.isF64() ? type : Float32Type::get(op.getContext());
}

LogicalResult FlexAttentionOp::infer(Inference &in) {
  AttentionSizes sizes;
  if (failed(matchQueriesKeysValues(in, *this, HeadLayout::Split, sizes)))
    return failure();

  Type element = getScoreType(in, *this);
  Type scores =
      getTensorType({sizes.batch, sizes.queryHeads, sizes.queries, sizes.keys},
                    element ? element : UnknownType::get(getContext()));
  for (Region *region : getRegions()) {
    if (region->empty())
      continue;
    Type yielded = in.inferRegion(*region, ValueInfo(scores)).front().type;
    if (!areCompatible(yielded, scores))
      return in.error() << "a modifier must yield " << scores << ", but yields "
                        << yielded;
  }
  return in.setShape(
      getY(), {sizes.batch, sizes.queryHeads, sizes.queries, sizes.valueSize});
}

void FlexAttentionOp::complete(Inference &in) {
  if (!getScale())
    setScaleAttr(getDefaultScale(in, getQ(), std::nullopt));
  if (Type type = getScoreType(in, *this))
    setSoftmaxPrecision(type);
}

//===----------------------------------------------------------------------===//
// LinearAttention
//===----------------------------------------------------------------------===//

LogicalResult LinearAttentionOp::verify() {
  if (failed(verifyAtLeast(*this, "q_num_heads", 1)) ||
      failed(verifyAtLeast(*this, "kv_num_heads", 1)) ||
      failed(verifyAtLeast(*this, "v_num_heads", 0)))
    return failure();
  if (getVNumHeads() > 0 && getQNumHeads() != getKvNumHeads())
    return emitNodeError(*this) << "v_num_heads needs as many query heads as "
                                   "key heads, but there are "
                                << getQNumHeads() << " and " << getKvNumHeads();
  for (int64_t heads : {getQNumHeads(), getStateHeads()})
    if (heads % getKvNumHeads() != 0)
      return emitNodeError(*this) << heads << " heads cannot share "
                                  << getKvNumHeads() << " key heads evenly";

  UpdateRule rule = getUpdateRule();
  for (auto [name, operand, partialRule] :
       {std::tuple("decay", getDecay(), UpdateRule::Gated),
        std::tuple("beta", getBeta(), UpdateRule::Delta)}) {
    bool isNeeded = rule == partialRule || rule == UpdateRule::GatedDelta;
    if (isNeeded == !operand)
      return emitNodeError(*this)
             << "the rule " << stringifyUpdateRule(rule)
             << (isNeeded ? " needs " : " takes no ") << name;
  }
  return success();
}

/// A gate has `heads` values for each token, or else `otherWidth`.
static LogicalResult matchGate(Inference &in, Value gate, StringRef role,
                               Dim &batch, Dim &length, Dim heads,
                               Dim otherWidth) {
  Dim width;
  if (failed(matchShape(in, gate, role, {&batch, &length, &width})))
    return failure();
  if (in.facts().isEqual(width, heads) == false &&
      in.facts().isEqual(width, otherWidth) == false)
    return in.error() << role << " must have " << heads << " or " << otherWidth
                      << " values per token, but is " << gate;
  return success();
}

LogicalResult LinearAttentionOp::infer(Inference &in) {
  Dim batch, length, keySize, valueSize;
  auto match = [&](Value operand, StringRef role, Dim heads, Dim &size) {
    return matchHeads(in, operand, role, HeadLayout::Joined, batch, heads,
                      length, size);
  };
  Dim heads = getStateHeads();
  if (failed(match(getQuery(), "the queries", getQNumHeads(), keySize)) ||
      failed(match(getKey(), "the keys", getKvNumHeads(), keySize)) ||
      failed(match(getValue(), "the values", heads, valueSize)) ||
      failed(matchShape(in, getPastState(), "the state",
                        {&batch, &heads, &keySize, &valueSize})) ||
      failed(matchGate(in, getDecay(), "the decay", batch, length, heads,
                       heads * keySize)) ||
      failed(matchGate(in, getBeta(), "beta", batch, length, heads, 1)))
    return failure();

  if (!getPastState())
    for (Value state : getResults().drop_front())
      in.setElementType(state, in.elementType(getQuery()));
  Dim width = max(heads, getQNumHeads()) * valueSize;
  return failure(failed(in.setShape(getOutput(), {batch, length, width})) ||
                 failed(in.setShape(getPresentState(),
                                    {batch, heads, keySize, valueSize})) ||
                 failed(in.setShape(
                     getStates(), {batch, length, heads, keySize, valueSize})));
}

void LinearAttentionOp::complete(Inference &in) {
  if (FloatAttr scale = getDefaultScale(in, getQuery(), getQNumHeads());
      scale && getScale() == 0)
    setScaleAttr(scale);
}

//===----------------------------------------------------------------------===//
// RotaryEmbedding
//===----------------------------------------------------------------------===//

LogicalResult RotaryEmbeddingOp::verify() {
  return failure(failed(verifyAtLeast(*this, "num_heads", 0)) ||
                 failed(verifyAtLeast(*this, "rotary_embedding_dim", 0)));
}

/// Checks the tables of angles against the `tokens` and the number of `pairs`
/// that are turned in each head.
static LogicalResult checkAngles(Inference &in, RotaryEmbeddingOp op,
                                 Shape tokens, Dim pairs) {
  Value positions = op.getPositionIds();
  Shape table(positions ? 2 : 3);
  if (failed(unifyShape(in, op.getCosCache(), "the cosines", table)) ||
      failed(unifyShape(in, op.getSinCache(), "the sines", table)))
    return failure();
  // Runtimes accept a table that is wider than a partial rotation needs.
  if (in.facts().isLess(table.back(), pairs) == true)
    return in.error() << pairs << " pairs are turned, but " << op.getCosCache()
                      << " has " << table.back() << " angles";
  if (positions)
    return unifyBroadcast(in, positions, "the positions", tokens);
  tokens.push_back(table.back());
  return unifyBroadcast(in, op.getCosCache(), "the cosines", tokens);
}

LogicalResult RotaryEmbeddingOp::infer(Inference &in) {
  FailureOr<HeadLayout> layout = getHeadLayout(in, {getX()});
  if (failed(layout))
    return failure();
  Dim batch, heads, length, size;
  if (*layout == HeadLayout::Joined) {
    heads = getNumHeads().value_or(0);
    if (heads == 0)
      return in.error() << "an input of rank 3 needs num_heads";
  }
  if (failed(matchHeads(in, getX(), "the input", *layout, batch, heads, length,
                        size)))
    return failure();

  Dim turned = getRotaryEmbeddingDim() > 0 ? getRotaryEmbeddingDim() : size;
  if (isNeverMultiple(in, turned, 2) || in.facts().isLess(size, turned) == true)
    return in.error() << "cannot turn " << turned
                      << " elements in pairs, in heads of " << size;
  if (failed(checkAngles(in, *this, {batch, length}, floorDiv(turned, 2))))
    return failure();
  return in.setShapeLike(getY(), getX());
}

void RotaryEmbeddingOp::complete(Inference &in) {
  std::optional<Shape> shape = in.shape(getX());
  if (shape && shape->size() == 4 && (*shape)[1].isConstant())
    setNumHeads((*shape)[1].getConstant());
  // ONNX Runtime takes a rotary_embedding_dim only along with num_heads.
  if (getRotaryEmbeddingDim() == 0 && getNumHeads() > 0)
    setRotaryEmbeddingDim(getHeadSize(in, getX(), getNumHeads()).value_or(0));
}
