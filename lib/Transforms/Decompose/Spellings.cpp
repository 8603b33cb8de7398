//===- Spellings.cpp - Recomposed ops as exporters spell them -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Decompose/Spellings.h"

#include "Dialect/Hints.h"
#include "Transforms/Heads.h"
#include "onnx-ir/Dialect/Ops/Attention.h"
#include "onnx-ir/Dialect/Ops/Indexing.h"
#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/Ops/Matrix.h"
#include "onnx-ir/Dialect/Ops/Normalization.h"
#include "onnx-ir/Dialect/Ops/Shape.h"
#include "onnx-ir/Transforms/Decomposition.h"

using namespace mlir;
using namespace mlir::onnx_ir;

static constexpr StringLiteral kNotRecomposed = "the model had the node itself";

//===----------------------------------------------------------------------===//
// RotaryEmbedding
//===----------------------------------------------------------------------===//

/// An `OpT` of `x` that an earlier layer has built and `isWanted` takes, or
/// else the one that `build` gives.
template <typename OpT>
static Expr findOrBuild(Expr x, Operation *layer,
                        function_ref<bool(OpT)> isWanted,
                        function_ref<Value()> build) {
  for (Operation *user : x.getUsers())
    if (auto op = dyn_cast<OpT>(user);
        op && op->getOperand(0) == x && op->getBlock() == layer->getBlock() &&
        isWanted(op) && op->isBeforeInBlock(layer))
      return x.wrap(op);
  return x.wrap(build());
}

/// The table that holds each of `angles` twice, as the elements' pairs lie.
static Expr doubleAngles(RotaryEmbeddingOp op, Expr angles) {
  Replacement &r = angles.getReplacement();
  bool isInterleaved = op.getInterleaved();
  int64_t turned = op.getRotaryEmbeddingDim();
  if (auto slice = angles.getDefiningOp<SliceOp>();
      slice && slice.getStaticAxes() == ArrayRef<int64_t>(2) &&
      slice.getStaticStarts() == ArrayRef<int64_t>(int64_t{0}) &&
      slice.getStaticSteps() == ArrayRef<int64_t>(isInterleaved ? 2 : 1) &&
      angles.wrap(slice.getData()).dim(2) == turned &&
      holdsAnglesTwice(r.in, slice.getData(), isInterleaved))
    return angles.wrap(slice.getData());

  if (!isInterleaved)
    return findOrBuild<ConcatOp>(
        angles, op,
        [&](ConcatOp both) {
          return both.getAxis() == 2 && both.getNumOperands() == 2 &&
                 both.getOperand(1) == angles;
        },
        [&] { return angles.concat(angles, 2); });
  auto indices = llvm::map_to_vector(llvm::seq(turned),
                                     [](int64_t index) { return index / 2; });
  return findOrBuild<GatherOp>(
      angles, op,
      [&](GatherOp both) {
        return both.getAxis() == 2 &&
               angles.wrap(both.getIndices()).rank() == 1 &&
               r.in.ints(both.getIndices()) == indices;
      },
      [&] { return angles.gather(r.integers(indices), 2); });
}

/// Gives `table` an axis for the heads.
static Expr forAllHeads(RotaryEmbeddingOp op, Expr table, int64_t axis) {
  if (auto squeeze = table.getDefiningOp<SqueezeOp>();
      squeeze && squeeze.getStaticAxes() == ArrayRef(axis))
    return table.wrap(squeeze.getData());
  if (axis == 1 && table.dim(0) == 1)
    return table;
  return findOrBuild<UnsqueezeOp>(
      table, op,
      [&](UnsqueezeOp wider) {
        return wider.getStaticAxes() == ArrayRef(axis);
      },
      [&] { return table.unsqueeze(axis); });
}

/// `x * cos + cat(-b, a) * sin`.
static Expr rotaryEmbedding(RotaryEmbeddingOp op, Expr x) {
  Replacement &r = x.getReplacement();
  int64_t turned = op.getRotaryEmbeddingDim();
  if (!op->hasAttr(attr::kRecomposed) || op.getPositionIds() ||
      !(x.wrap(op.getCosCache()).dim(2) * 2 == turned))
    return r.refuse(kNotRecomposed);
  if (op.getInterleaved() && turned > kMaxElements)
    return r.refuse("its heads are too long to list their angles");
  // The Attention that follows then finds its heads split.
  bool areHeadsJoined = x.rank() == 3;
  bool swapsHeads =
      areHeadsJoined && op->hasOneUse() && isa<AttentionOp>(*op->user_begin());
  if (areHeadsJoined)
    x = splitHeads(x, op.getNumHeads().value_or(0));
  if (swapsHeads)
    x = x.swapAxes(1, 2);

  auto getTable = [&](Value angles) {
    return forAllHeads(op, doubleAngles(op, x.wrap(angles)),
                       areHeadsJoined && !swapsHeads ? 2 : 1);
  };
  auto cut = [&](int64_t start, int64_t end, int64_t step = 1) {
    return x.apply<SliceOp>({}, {{"starts", {start}},
                                 {"ends", {end}},
                                 {"axes", {3}},
                                 {"steps", {step}}});
  };
  Expr cosine = getTable(op.getCosCache());
  Expr sine = getTable(op.getSinCache());
  bool isPartial = !(x.dim(3) == turned);
  Expr straight = (isPartial ? cut(0, turned) : x) * cosine;
  Expr a = op.getInterleaved() ? cut(0, turned, 2) : cut(0, turned / 2);
  Expr b = op.getInterleaved() ? cut(1, turned, 2) : cut(turned / 2, turned);
  Expr across = op.getInterleaved()
                    ? (-b).unsqueeze(4)
                          .concat(a.unsqueeze(4), 4)
                          .apply<ReshapeOp>({}, {{"shape", {0, 0, 0, turned}}})
                    : (-b).concat(a, 3);
  Expr y = straight + across * sine;
  if (isPartial)
    y = y.concat(cut(turned, INT64_MAX), 3);
  if (swapsHeads)
    y = y.swapAxes(1, 2);
  return areHeadsJoined ? joinHeads(y) : y;
}

//===----------------------------------------------------------------------===//
// GroupNormalization
//===----------------------------------------------------------------------===//

/// An InstanceNormalization of the groups.
static Expr groupNorm(GroupNormalizationOp op, Expr x) {
  Replacement &r = x.getReplacement();
  if (!op->hasAttr(attr::kRecomposed) || x.rank() < 2)
    return r.refuse(kNotRecomposed);
  int64_t groups = op.getNumGroups();
  auto vector = RankedTensorType::get(groups, x.elementType());
  Shape shape = *r.in.shape(x);
  Dim size = floorDiv(product(ArrayRef(shape).drop_front()), groups);
  bool isStatic = size.getConstant().value_or(0) > 0;
  Expr y =
      x.apply<ReshapeOp>(
           {}, {{"shape", {0, groups, isStatic ? *size.getConstant() : -1}}})
          .apply<InstanceNormalizationOp>(
              {r.constant(TensorData::fromFloats(vector, 1.0)),
               r.constant(TensorData::fromFloats(vector, 0.0))},
              {{"epsilon", op.getEpsilon()}});

  auto target = llvm::map_to_vector(
      shape, [](Dim extent) { return extent.getConstant().value_or(0); });
  y = y.apply<ReshapeOp>(isStatic ? r.integers(target) : Value(x.sizes()));
  auto trailing = llvm::to_vector(llvm::seq<int64_t>(1, *x.rank() - 1));
  if (!isFilledWith(r.in, op.getScale(), 1))
    y = y * x.wrap(op.getScale()).unsqueeze(trailing);
  if (!isFilledWith(r.in, op.getBias(), -0.0))
    y = y + x.wrap(op.getBias()).unsqueeze(trailing);
  return y;
}

//===----------------------------------------------------------------------===//
// Causal masks
//===----------------------------------------------------------------------===//

/// The mask of `op`, with the keys after each query hidden too.
static Value buildCausalMask(AttentionOp op, Replacement &r) {
  Expr query(r, op.getQ()), mask(r, op.getAttnMask());
  Value sizes;
  if (auto expand = mask ? mask.getDefiningOp<ExpandOp>() : ExpandOp();
      expand && r.in.dims(expand.getShape()) ==
                    SmallVector<Dim>{mask.dim(-2), mask.dim(-1)}) {
    sizes = r.operand(expand.getShape());
    mask = mask.wrap(expand.getInput());
  } else {
    sizes = getScoreSizes(r, query, op.getK(), op.getPastKey());
  }
  Expr first(r, r.integer(1));
  if (op.getPastKey())
    first = query.wrap(op.getPastKey()).sizes().gather(r.integer(2)) + first;

  double fill = getCausalFill(op, query);
  auto hide = [&](double number, Type type) {
    return query.wrap(sizes).filled(number, type).apply<TriluOp>(first);
  };
  if (op->hasAttr(attr::kMaskReplaces))
    return where(hide(1, r.getBuilder().getI1Type()), fill, query.scalar(0));
  Expr bias = hide(fill, query.elementType());
  return mask ? mask + bias : bias;
}

/// Gives `op` a mask in the place of `is_causal`, and the later layers too.
static LogicalResult spellCausalMask(AttentionOp op, Replacement &r) {
  if (!op->hasAttr(attr::kRecomposed) || !op.getIsCausal())
    return r.refuse("it had no causal mask");
  if (failed(requireKnown(op, r, Needs::TypesAndRanks)))
    return failure();
  auto describeMask = [&](AttentionOp layer) {
    auto length = [&](Value x) { return x ? Expr(r, x).dim(-2) : Dim(0); };
    return std::tuple(layer.getIsCausal(), Value(layer.getAttnMask()),
                      layer->getDiscardableAttrDictionary(),
                      r.in.elementType(layer.getQ()), length(layer.getQ()),
                      length(layer.getK()), length(layer.getPastKey()));
  };
  auto wanted = describeMask(op);
  Value mask = buildCausalMask(op, r);
  auto giveMask = [&](AttentionOp layer) {
    layer.setIsCausal(false);
    layer.getAttnMaskMutable().assign(mask);
    layer->removeAttr(attr::kFiniteFill);
  };
  for (Operation *next = op->getNextNode(); next; next = next->getNextNode())
    if (auto layer = dyn_cast<AttentionOp>(next);
        layer && describeMask(layer) == wanted)
      r.rewriter.modifyOpInPlace(layer, [&] { giveMask(layer); });
  AttentionOp masked = r.copy(op);
  giveMask(masked);
  return r.replaceWith(SmallVector<Value>(masked->getResults()));
}

void onnx_ir::populateExporterSpellings(RewritePatternSet &patterns) {
  addDecomposition<groupNorm, Needs::TypesAndRanks>(patterns);
  addDecomposition<rotaryEmbedding, Needs::TypesAndRanks>(patterns);
  addPattern(patterns, "Attention", spellCausalMask)
      .addDebugLabels(kBlindToSizes);
  populateRuntimeAttentionPatterns(patterns);
}
