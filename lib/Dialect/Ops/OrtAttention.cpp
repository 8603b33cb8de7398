//===- OrtAttention.cpp - Rules of ONNX Runtime's attention ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/OrtAttention.h"

#include "Dialect/Ops/ExpectedShape.h"
#include "Dialect/Ops/Heads.h"
#include "Dialect/Ops/LayerChecks.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// The size of the last axis, or an unknown.
static Dim getWidth(Inference &in, Value value) {
  std::optional<Shape> shape = in.shape(value);
  return shape && !shape->empty() ? shape->back() : Dim();
}

/// Makes the default scale explicit.
template <typename OpT>
static void completeScale(OpT op, Dim headSize) {
  if (FloatAttr scale = getScoreScale(op.getContext(), headSize);
      scale && op.getScale() == 0)
    op.setScaleAttr(scale);
}

/// Checks what is added to the scores of `total` keys. A mask has too many
/// forms to teach a size, except at rank 3.
static LogicalResult checkMaskAndBias(Inference &in, Value mask, Value bias,
                                      AttentionSizes &sizes, Dim total) {
  if (std::optional<Shape> shape = in.shape(mask)) {
    if (shape->empty() || shape->size() > 4)
      return in.error() << "the mask must have rank 1 to 4, but is " << mask;
    if (shape->size() == 3 &&
        failed(matchShape(in, mask, "the mask",
                          {&sizes.batch, &sizes.queries, &total})))
      return failure();
  }
  Shape scores = {sizes.batch, sizes.queryHeads, sizes.queries, total};
  return unifyBroadcast(in, bias, "the attention bias", scores);
}

static LogicalResult matchCaches(Inference &in, Value keys, Value values,
                                 AttentionSizes &sizes, Dim &length) {
  return failure(failed(matchShape(in, keys, "the past keys",
                                   {&sizes.batch, &sizes.keyHeads, &length,
                                    &sizes.keySize})) ||
                 failed(matchShape(in, values, "the past values",
                                   {&sizes.batch, &sizes.keyHeads, &length,
                                    &sizes.valueSize})));
}

static LogicalResult setCaches(Inference &in, Value keys, Value values,
                               const AttentionSizes &sizes, Dim length) {
  return failure(failed(in.setShape(keys, {sizes.batch, sizes.keyHeads, length,
                                           sizes.keySize})) ||
                 failed(in.setShape(values, {sizes.batch, sizes.keyHeads,
                                             length, sizes.valueSize})));
}

//===----------------------------------------------------------------------===//
// Attention
//===----------------------------------------------------------------------===//

LogicalResult OrtAttentionOp::verify() {
  if (failed(verifyAtLeast(*this, "num_heads", 1)))
    return failure();
  ArrayRef<int64_t> widths = getQkvHiddenSizes().value_or(ArrayRef<int64_t>());
  if (widths.empty())
    return success();
  if (widths.size() != 3 || widths[0] != widths[1] ||
      llvm::any_of(widths, [&](int64_t width) {
        return width <= 0 || width % getNumHeads() != 0;
      }))
    return emitNodeError(*this)
           << "qkv_hidden_sizes must be three positive multiples of "
           << getNumHeads() << ", the first two equal, but is [" << widths
           << "]";
  return success();
}

std::array<Dim, 3> OrtAttentionOp::resolveWidths(Inference &in) {
  if (auto widths = getQkvHiddenSizes(); widths && !widths->empty())
    return {(*widths)[0], (*widths)[1], (*widths)[2]};
  Dim third = floorDiv(getWidth(in, getWeights()), 3);
  return {third, third, third};
}

LogicalResult OrtAttentionOp::infer(Inference &in) {
  AttentionSizes sizes;
  Dim &batch = sizes.batch, &length = sizes.queries;
  Dim heads = sizes.queryHeads = getNumHeads();
  auto [queryWidth, keyWidth, valueWidth] = resolveWidths(in);
  Dim features, width = queryWidth + keyWidth + valueWidth;
  if (failed(matchShape(in, getInput(), "the input",
                        {&batch, &length, &features})) ||
      failed(
          matchShape(in, getWeights(), "the weights", {&features, &width})) ||
      failed(matchShape(in, getBias(), "the bias", {&width})))
    return failure();
  if (isNeverMultiple(in, keyWidth, heads))
    return in.error() << "keys of width " << keyWidth << " do not divide into "
                      << heads << " heads";

  Dim two = 2, size = floorDiv(keyWidth, heads);
  Dim past = getPast() ? Dim() : 0;
  if (failed(matchShape(in, getPast(), "the past",
                        {&two, &batch, &heads, &past, &size})))
    return failure();
  // A shared buffer keeps its capacity, of which only a part is in use.
  bool isShared = getPast() && getPastPresentShareBuffer();
  Dim total = isShared ? Dim() : past + length;
  return failure(
      failed(checkMaskAndBias(in, getMaskIndex(), getAttentionBias(), sizes,
                              total)) ||
      failed(in.setShape(getOutput(), {batch, length, valueWidth})) ||
      failed(in.setShape(getPresent(),
                         {two, batch, heads, isShared ? past : total, size})));
}

void OrtAttentionOp::complete(Inference &in) {
  completeScale(*this, floorDiv(resolveWidths(in).front(), getNumHeads()));
}

//===----------------------------------------------------------------------===//
// MultiHeadAttention
//===----------------------------------------------------------------------===//

LogicalResult OrtMultiHeadAttentionOp::verify() {
  if (getValue() && !getKey())
    return emitNodeError(*this) << "value needs key";
  return failure(failed(verifyTogether(*this, getPastKey(), getPastValue(),
                                       "past_key and past_value")) ||
                 failed(verifyAtLeast(*this, "num_heads", 1)));
}

/// Reads the queries, keys and values, however they are packed.
static LogicalResult matchInputs(Inference &in, OrtMultiHeadAttentionOp op,
                                 AttentionSizes &sizes) {
  auto matchPacked = [&](Value operand, StringRef role, Dim count) {
    LogicalResult result = matchShape(
        in, operand, role,
        {&sizes.batch, &sizes.keys, &sizes.keyHeads, &count, &sizes.keySize});
    sizes.valueSize = sizes.keySize;
    return result;
  };
  auto &[batch, queryHeads, keyHeads, queries, keys, keySize, valueSize] =
      sizes;
  if (!op.getKey()) {
    LogicalResult result =
        matchPacked(op.getQuery(), "packed queries, keys and values", 3);
    queries = keys;
    return result;
  }
  if (failed(matchHeads(in, op.getQuery(), "the queries", HeadLayout::Joined,
                        batch, queryHeads, queries, keySize)))
    return failure();
  if (!op.getValue())
    return matchPacked(op.getKey(), "packed keys and values", 2);

  FailureOr<HeadLayout> layout =
      getHeadLayout(in, {op.getKey(), op.getValue()});
  return failure(failed(layout) ||
                 failed(matchHeads(in, op.getKey(), "the keys", *layout, batch,
                                   keyHeads, keys, keySize)) ||
                 failed(matchHeads(in, op.getValue(), "the values", *layout,
                                   batch, keyHeads, keys, valueSize)));
}

LogicalResult OrtMultiHeadAttentionOp::infer(Inference &in) {
  AttentionSizes sizes;
  Dim heads = sizes.queryHeads = sizes.keyHeads = getNumHeads();
  Dim past = getPastKey() ? Dim() : 0;
  if (failed(matchInputs(in, *this, sizes)) ||
      failed(matchCaches(in, getPastKey(), getPastValue(), sizes, past)))
    return failure();

  // Given the past's length, some runtimes keep the cache's capacity and others
  // let it grow.
  Dim total = getPastSequenceLength() ? Dim() : past + sizes.keys;
  Dim width = heads * (2 * sizes.keySize + sizes.valueSize);
  return failure(
      failed(matchShape(in, getBias(), "the bias", {&width})) ||
      failed(checkMaskAndBias(in, getKeyPaddingMask(), getAttentionBias(),
                              sizes, total)) ||
      failed(in.setShape(getOutput(), {sizes.batch, sizes.queries,
                                       heads * sizes.valueSize})) ||
      failed(setCaches(in, getPresentKey(), getPresentValue(), sizes, total)) ||
      failed(in.setShape(getQk(), {sizes.batch, heads, sizes.queries, total})));
}

void OrtMultiHeadAttentionOp::complete(Inference &in) {
  completeScale(
      *this, floorDiv(getWidth(in, getQuery()), getKey() ? getNumHeads() : 1));
}

//===----------------------------------------------------------------------===//
// GroupQueryAttention
//===----------------------------------------------------------------------===//

LogicalResult OrtGroupQueryAttentionOp::verify() {
  if (failed(verifyAtLeast(*this, "num_heads", 1)) ||
      failed(verifyAtLeast(*this, "kv_num_heads", 1)) ||
      failed(verifyTogether(*this, getKey(), getValue(), "key and value")) ||
      failed(verifyTogether(*this, getPastKey(), getPastValue(),
                            "past_key and past_value")) ||
      failed(verifyTogether(*this, getCosCache(), getSinCache(),
                            "cos_cache and sin_cache")))
    return failure();
  if (getNumHeads() % getKvNumHeads() != 0)
    return emitNodeError(*this) << getNumHeads() << " query heads cannot share "
                                << getKvNumHeads() << " key heads evenly";
  if (getDoRotary() && !getCosCache())
    return emitNodeError(*this) << "do_rotary needs cos_cache and sin_cache";
  return success();
}

/// How many heads lie side by side in the first input.
static Dim countInputHeads(OrtGroupQueryAttentionOp op) {
  return op.getNumHeads() + (op.getKey() ? 0 : 2) * Dim(op.getKvNumHeads());
}

/// The length of the new caches.
static Dim getPresentLength(Inference &in, OrtGroupQueryAttentionOp op,
                            Dim past) {
  Dim length = max(past, in.dim(op.getTotalSequenceLength()));
  return length.isUnknown() ? in.dataDependentSize(op.getPresentKey(), 2)
                            : length;
}

LogicalResult OrtGroupQueryAttentionOp::infer(Inference &in) {
  AttentionSizes sizes;
  sizes.queryHeads = getNumHeads();
  sizes.keyHeads = getKvNumHeads();
  Dim size, inputHeads = countInputHeads(*this);
  auto match = [&](Value operand, StringRef role, Dim &heads, Dim &length) {
    return matchHeads(in, operand, role, HeadLayout::Joined, sizes.batch, heads,
                      length, size);
  };
  if (failed(match(getQuery(), "the queries", inputHeads, sizes.queries)) ||
      failed(match(getKey(), "the keys", sizes.keyHeads, sizes.keys)) ||
      failed(match(getValue(), "the values", sizes.keyHeads, sizes.keys)))
    return failure();

  // Two elements of four bits share a byte.
  sizes.keySize = sizes.valueSize =
      ceilDiv(size, getKvCacheBitWidth() == 4 ? 2 : 1);
  Dim past = getPastKey() ? Dim() : 0;
  Shape angles(2);
  if (failed(matchCaches(in, getPastKey(), getPastValue(), sizes, past)) ||
      failed(unifyShape(in, getCosCache(), "the cosines", angles)) ||
      failed(matchShape(in, getHeadSink(), "the sinks", {&sizes.queryHeads})) ||
      failed(checkMaskAndBias(in, {}, getAttentionBias(), sizes, Dim())))
    return failure();
  if (in.facts().isLess(size, 2 * angles.back()) == true)
    return in.error() << "a head of size " << size << " has fewer pairs than "
                      << getCosCache() << " has angles";

  if (!getPastKey() && !hasQuantizedCache())
    for (Value cache : {getPresentKey(), getPresentValue()})
      in.setElementType(cache, in.elementType(getQuery()));
  return failure(
      failed(in.setShape(getOutput(), {sizes.batch, sizes.queries,
                                       sizes.queryHeads * size})) ||
      failed(setCaches(in, getPresentKey(), getPresentValue(), sizes,
                       getPresentLength(in, *this, past))) ||
      failed(in.setShape(getOutputQk(),
                         {sizes.batch, sizes.queryHeads, sizes.queries,
                          in.dim(getTotalSequenceLength())})));
}

void OrtGroupQueryAttentionOp::complete(Inference &in) {
  completeScale(*this,
                floorDiv(getWidth(in, getQuery()), countInputHeads(*this)));
}

//===----------------------------------------------------------------------===//
// RotaryEmbedding
//===----------------------------------------------------------------------===//

LogicalResult OrtRotaryEmbeddingOp::verify() {
  return failure(failed(verifyAtLeast(*this, "num_heads", 0)) ||
                 failed(verifyAtLeast(*this, "rotary_embedding_dim", 0)));
}

LogicalResult OrtRotaryEmbeddingOp::infer(Inference &in) {
  Shape angles(2);
  if (failed(getHeadLayout(in, {getInput()})) ||
      failed(unifyShape(in, getCosCache(), "the cosines", angles)) ||
      failed(unifyShape(in, getSinCache(), "the sines", angles)))
    return failure();
  std::optional<Shape> shape = in.shape(getInput());
  if (!shape)
    return success();
  // Below rank 2 there is one position, that of the first token.
  std::optional<Shape> positions = in.shape(getPositionIds());
  if (positions && positions->size() > 1 && !getIsPackedBatching() &&
      failed(matchShape(in, getPositionIds(), "the positions",
                        {&shape->front(), &shape->end()[-2]})))
    return failure();
  return in.setShape(getOutput(), *shape);
}
