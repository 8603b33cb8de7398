//===- ChannelsLast.cpp - Images with their channels last -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToLinalg/ChannelsLast.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

/// Tells a layer's transpose from the model's, until `keepChannelsLast` ends.
static constexpr StringLiteral kMark = "onnx.channels_first";

/// The permutation that moves the channels last.
static SmallVector<int64_t> getOrder(int64_t rank) {
  auto order = llvm::to_vector(llvm::seq(rank));
  std::rotate(order.begin() + 1, order.begin() + 2, order.end());
  return order;
}

/// Takes a list with an entry for each axis.
template <typename Range>
static auto reorder(Range &&range) {
  auto list = llvm::to_vector(range);
  std::rotate(list.begin() + 1, list.begin() + 2, list.end());
  return list;
}

Tensor to_linalg::moveChannelsLast(Emitter &e, const Tensor &image) {
  return e.transpose(image, getOrder(image.rank()));
}

Tensor to_linalg::moveChannelsFirst(Emitter &e, const Tensor &image) {
  Tensor moved =
      e.transpose(image, invertPermutationVector(getOrder(image.rank())));
  moved.value.getDefiningOp()->setAttr(kMark, e.getUnitAttr());
  return moved;
}

/// `value` with its channels last, or a null if no layer has made it so.
static Value findSource(Value value) {
  auto transpose = value.getDefiningOp<linalg::TransposeOp>();
  return transpose && transpose->hasAttr(kMark) ? transpose.getInput()
                                                : Value();
}

namespace {
/// Makes an op read the sources of its operands. An op that changes its layout
/// too is followed by a transpose, which its users meet in their turn.
class Sinker {
public:
  explicit Sinker(Emitter &e) : e(e) {}

  void sink(linalg::TransposeOp op);
  void sink(linalg::GenericOp op);
  void sink(tensor::ExtractOp op);
  void sink(tensor::DimOp op);
  void sink(tensor::CastOp op);
  void sink(tensor::PadOp op);
  void sink(tensor::ExtractSliceOp op);
  void sink(tensor::ConcatOp op);

private:
  Tensor wrap(Value value) {
    return e.wrap(value, getElementTypeOrSelf(value));
  }
  void replace(Operation *op, Value source);

  Emitter &e;
};
} // namespace

static RankedTensorType getReorderedType(Value value) {
  auto type = cast<RankedTensorType>(value.getType());
  return type.clone(reorder(type.getShape()));
}

void Sinker::replace(Operation *op, Value source) {
  Value result = op->getResult(0);
  source = e.castTo(source, getReorderedType(result));
  result.replaceAllUsesWith(moveChannelsFirst(e, wrap(source)).value);
}

void Sinker::sink(linalg::TransposeOp op) {
  Value source = findSource(op.getInput());
  if (!source)
    return;
  SmallVector<int64_t> both = applyPermutation(
      invertPermutationVector(getOrder(op.getPermutation().size())),
      op.getPermutation());
  Value result = op->getResult(0);
  if (isIdentityPermutation(both))
    return result.replaceAllUsesWith(e.castTo(source, result.getType()));
  op.getInputMutable().set(source);
  op.setPermutation(both);
  op->removeAttr(kMark);
}

void Sinker::sink(linalg::GenericOp op) {
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  bool followsImage = false;
  for (auto [input, map] : llvm::zip(op.getInputsMutable(), maps)) {
    if (Value source = findSource(input.get())) {
      followsImage |= map.isIdentity();
      input.set(source);
      map = AffineMap::get(map.getNumDims(), 0, reorder(map.getResults()),
                           e.getContext());
    }
  }
  op.setIndexingMapsAttr(e.getAffineMapArrayAttr(maps));
  if (!followsImage || op.getNumResults() != 1 || !maps.back().isIdentity())
    return;
  auto init = op.getOutputs().front().getDefiningOp<tensor::EmptyOp>();
  if (!init)
    return;

  // The loops are reordered as the result's axes are.
  SmallVector<int64_t> renumbered =
      invertPermutationVector(getOrder(op.getNumLoops()));
  AffineMap oldLoops = AffineMap::getPermutationMap(renumbered, e.getContext());
  for (AffineMap &map : llvm::drop_end(maps))
    map = map.compose(oldLoops);
  auto moved = cast<linalg::GenericOp>(e.clone(*op));
  moved.setIndexingMapsAttr(e.getAffineMapArrayAttr(maps));
  moved.walk(
      [&](linalg::IndexOp index) { index.setDim(renumbered[index.getDim()]); });
  e.setInsertionPoint(moved);
  Value empty = tensor::EmptyOp::create(e, reorder(init.getMixedSizes()),
                                        init.getType().getElementType());
  moved.getOutputsMutable().assign(empty);
  moved.getResult(0).setType(empty.getType());
  e.setInsertionPoint(op);
  replace(op, moved.getResult(0));
}

void Sinker::sink(tensor::ExtractOp op) {
  if (Value source = findSource(op.getTensor())) {
    op.getTensorMutable().set(source);
    op.getIndicesMutable().assign(reorder(op.getIndices()));
  }
}

void Sinker::sink(tensor::DimOp op) {
  Value source = findSource(op.getSource());
  std::optional<int64_t> axis = op.getConstantIndex();
  if (!source || !axis)
    return;
  int64_t rank = cast<ShapedType>(source.getType()).getRank();
  op.replaceAllUsesWith(e.createOrFold<tensor::DimOp>(
      source, invertPermutationVector(getOrder(rank))[*axis]));
}

void Sinker::sink(tensor::CastOp op) {
  // A cast that adds formulas belongs to an op that stays.
  auto type = dyn_cast<RankedTensorType>(op.getType());
  if (Value source = findSource(op.getSource());
      source && type && !type.getEncoding())
    replace(op, source);
}

void Sinker::sink(tensor::PadOp op) {
  Value source = findSource(op.getSource());
  if (Value element = op.getConstantPaddingValue(); source && element)
    replace(op, tensor::PadOp::create(e, getReorderedType(op), source,
                                      reorder(op.getMixedLowPad()),
                                      reorder(op.getMixedHighPad()), element));
}

void Sinker::sink(tensor::ExtractSliceOp op) {
  Value source = findSource(op.getSource());
  if (source && op.getType().getRank() == op.getSourceType().getRank())
    replace(op, tensor::ExtractSliceOp::create(e, source,
                                               reorder(op.getMixedOffsets()),
                                               reorder(op.getMixedSizes()),
                                               reorder(op.getMixedStrides())));
}

void Sinker::sink(tensor::ConcatOp op) {
  if (llvm::none_of(op.getInputs(), findSource))
    return;
  SmallVector<Value> parts;
  for (Value input : op.getInputs()) {
    Value source = findSource(input);
    parts.push_back(source ? source : moveChannelsLast(e, wrap(input)).value);
  }
  int64_t axis = invertPermutationVector(getOrder(op.getRank()))[op.getDim()];
  replace(op, tensor::ConcatOp::create(e, getReorderedType(op), axis, parts));
}

void to_linalg::keepChannelsLast(func::FuncOp function) {
  auto isMarked = [](linalg::TransposeOp op) {
    return op->hasAttr(kMark) ? WalkResult::interrupt() : WalkResult::advance();
  };
  if (!function.walk(isMarked).wasInterrupted())
    return;

  Emitter e(function.getLoc(), function.getContext());
  Sinker sinker(e);
  // What is replaced stays until the unused ops are removed.
  function.walk([&](Operation *op) {
    e.setLoc(op->getLoc());
    e.setInsertionPoint(op);
    TypeSwitch<Operation *>(op)
        .Case<linalg::TransposeOp, linalg::GenericOp, tensor::ExtractOp,
              tensor::DimOp, tensor::CastOp, tensor::PadOp,
              tensor::ExtractSliceOp, tensor::ConcatOp>(
            [&](auto known) { sinker.sink(known); });
  });
  function.walk([](linalg::TransposeOp op) { op->removeAttr(kMark); });
}
