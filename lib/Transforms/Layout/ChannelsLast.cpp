//===- ChannelsLast.cpp - Puts the channels last --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/ChannelsLast.h"

#include "Transforms/Layout/Channels.h"
#include "Transforms/Layout/Permute.h"
#include "onnx-ir/Dialect/Ops/Conv.h"
#include "onnx-ir/Dialect/Ops/Image.h"
#include "onnx-ir/Dialect/Ops/OrtQuantized.h"
#include "onnx-ir/Dialect/Ops/Pool.h"
#include "onnx-ir/Transforms/Decomposition.h"
#include "onnx-ir/Transforms/Layout.h"

using namespace mlir;
using namespace mlir::onnx_ir;

template <typename StandardOp, typename NhwcOp>
static Expr slideChannelsLast(StandardOp op, Expr x) {
  Replacement &r = x.getReplacement();
  if (op->getNumResults() != 1)
    return r.refuse("its indices count in the layout that it has");
  if (x.rank() < 3)
    return r.refuse("it has no spatial axis");
  SmallVector<Value> others(op->getOperands().drop_front());
  SmallVector<Setting> config = getSharedConfig<NhwcOp>(op);
  if (std::is_same_v<NhwcOp, OrtQLinearConvOp>)
    config.emplace_back("channels_last", true);
  Expr y = moveChannelsLast(x).template apply<NhwcOp>(others, config);
  return y.rank() == x.rank() ? moveChannelsFirst(y)
                              : r.refuse("the rank of its result is not known");
}

static LogicalResult resizeChannelsLast(ResizeOp op, Replacement &r) {
  std::optional<Shape> from = r.in.shape(op.getX()), to = r.in.shape(op.getY());
  if (getLaidOutOperands(op).empty() || from->size() < 3)
    return r.refuse("it has no spatial axis, or its axes are not known");
  // This also tells one whose channels are last already.
  if (!((*from)[1] == (*to)[1]) || from->back() == to->back())
    return r.refuse("it resizes its second axis, or not its last");
  if (op.getMode() == Interpolation::Cubic ||
      (op.getMode() == Interpolation::Linear && from->size() != 4))
    return r.refuse("runtimes interpolate so only with the channels first");
  auto perm = llvm::to_vector(llvm::seq<int64_t>(from->size()));
  std::rotate(perm.begin() + 1, perm.end() - 1, perm.end());
  return computeBeforeTranspose(op, perm, r);
}

void onnx_ir::populateChannelsLastPatterns(RewritePatternSet &patterns) {
  constexpr Needs kNeeds = Needs::TypesAndRanks;
  addDecomposition<slideChannelsLast<AveragePoolOp, NhwcAveragePoolOp>, kNeeds>(
      patterns);
  addDecomposition<slideChannelsLast<ConvOp, NhwcConvOp>, kNeeds>(patterns);
  addDecomposition<slideChannelsLast<ConvTransposeOp, NhwcConvTransposeOp>,
                   kNeeds>(patterns);
  addDecomposition<slideChannelsLast<MaxPoolOp, NhwcMaxPoolOp>, kNeeds>(
      patterns);
  addDecomposition<slideChannelsLast<QLinearConvOp, OrtQLinearConvOp>, kNeeds>(
      patterns);
  addPattern(patterns, "Resize", resizeChannelsLast)
      .addDebugLabels(kBlindToSizes);
}
