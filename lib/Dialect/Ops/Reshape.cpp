//===- Reshape.cpp - Ops that change only the shape -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Ops/Movement.h"
#include "Dialect/Ops/Operands.h"
#include "Dialect/Premises.h"
#include "onnx-ir/Dialect/Ops/Shape.h"

#include "llvm/ADT/SmallSet.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::movement;

//===----------------------------------------------------------------------===//
// Reshape
//===----------------------------------------------------------------------===//

/// Removes the factors that two products share, and that `mayCancel` accepts.
static void cancelFactors(Shape &lhs, Shape &rhs,
                          function_ref<bool(Dim)> mayCancel) {
  llvm::erase_if(lhs, [&](Dim factor) {
    auto *match = llvm::find(rhs, factor);
    if (match == rhs.end() || !mayCancel(factor))
      return false;
    rhs.erase(match);
    return true;
  });
}

namespace {
/// Turns the entries of a Reshape's `shape` into sizes.
class ReshapeRule {
public:
  ReshapeRule(ReshapeOp op, Inference &in, ArrayRef<Dim> entries)
      : op(op), in(in), entries(entries), input(in.shape(op.getData())),
        count(input ? product(*input) : Dim()) {}

  FailureOr<Shape> run();

private:
  LogicalResult checkEntries();
  bool isFactorOfCount(Dim entry) const;
  bool mayBeMinusOne(Dim entry) const;
  bool isPositive(Dim size) const { return in.facts().isLess(0, size) == true; }
  Dim getStatedSize(size_t axis);
  FailureOr<Dim> divideCount(Shape divisors);
  LogicalResult requireSameCount(Shape sizes);

  ReshapeOp op;
  Inference &in;
  ArrayRef<Dim> entries;
  std::optional<Shape> input;
  Dim count;
};
} // namespace

LogicalResult ReshapeRule::checkEntries() {
  if (llvm::count(entries, Dim(-1)) > 1)
    return in.error() << "expected at most one -1 in the shape, but found "
                      << entries;
  for (auto [axis, entry] : llvm::enumerate(entries)) {
    if (in.facts().isLess(entry, -1) == true)
      return in.error() << "expected no entry below -1 in the shape, but found "
                        << entry;
    if (entry == 0 && !op.getAllowzero() && input && axis >= input->size())
      return in.error() << "the 0 in the shape copies axis " << axis
                        << ", which " << op.getData() << " does not have";
  }
  return success();
}

/// Only for an empty tensor can such an entry be 0, and copy another size.
bool ReshapeRule::isFactorOfCount(Dim entry) const {
  Dim rest = floorDiv(count, entry);
  return rest * entry == count && in.facts().isLessOrEqual(rest, 0) != true;
}

bool ReshapeRule::mayBeMinusOne(Dim entry) const {
  if (entry.isConstant())
    return entry == -1;
  return !llvm::is_contained(entries, Dim(-1)) &&
         in.facts().isEqual(entry, -1) != false && !isFactorOfCount(entry);
}

/// The size of `axis` in the runs where its entry is not -1. In the others this
/// is not positive.
Dim ReshapeRule::getStatedSize(size_t axis) {
  Dim entry = entries[axis];
  if (op.getAllowzero() || (input && axis >= input->size()) ||
      in.facts().isEqual(entry, 0) == false)
    return entry;
  Dim copied = input ? (*input)[axis] : Dim();
  if (entry == 0)
    return copied;
  if (entry.isUnknown() || entry == copied)
    return entry;

  DimFacts ifZero = in.facts();
  if (failed(ifZero.assume({entry, DimRelation::Kind::Equal, 0})) ||
      ifZero.isEqual(copied, 0) == true)
    return entry;
  // The exact formula would hide the size, for the sake of an empty tensor.
  // Without a -1 to take up the difference, such a run mostly fails anyway.
  bool paysOff = !llvm::is_contained(entries, Dim(-1)) || !feedsOnlyOutputs(op);
  if (isFactorOfCount(entry) && paysOff &&
      in.presumeAtMost(min(copied, 1), entry))
    return entry;
  Dim magnitude = mayBeMinusOne(entry) ? max(entry, -entry) : entry;
  return entry + copied * (1 - min(magnitude, 1));
}

/// The size that remains beside `divisors`, none of which is 0.
FailureOr<Dim> ReshapeRule::divideCount(Shape divisors) {
  if (!input)
    return Dim();
  Shape dividends = *input;
  cancelFactors(dividends, divisors, [](Dim size) { return !(size == 0); });
  Dim dividend = product(dividends), divisor = product(divisors);
  if (divisor == 0)
    return in.error() << "a -1 beside a size of 0 could stand for any size, in "
                      << entries;
  if (in.facts().isEqual(floorMod(dividend, divisor), 0) == false)
    return in.error() << "the " << count << " elements of " << op.getData()
                      << " do not fit the shape " << entries;
  return floorDiv(dividend, divisor);
}

LogicalResult ReshapeRule::requireSameCount(Shape sizes) {
  if (!input)
    return success();
  Shape before = *input;
  Dim newCount = product(sizes);
  cancelFactors(before, sizes, [&](Dim size) { return isPositive(size); });
  Dim lhs = product(before), rhs = product(sizes);
  // An equation between two products of symbols simplifies nothing.
  bool isUseful =
      lhs.isConstant() || rhs.isConstant() || lhs.isSymbol() || rhs.isSymbol();
  if (isUseful ? in.requireEqual(lhs, rhs)
               : in.facts().isEqual(lhs, rhs) != false)
    return success();
  return in.error() << "the shape " << entries << " takes " << newCount
                    << " elements, but " << op.getData() << " has " << count;
}

FailureOr<Shape> ReshapeRule::run() {
  if (failed(checkEntries()))
    return failure();

  Shape sizes, settled;
  SmallVector<size_t> open;
  for (auto [axis, entry] : llvm::enumerate(entries)) {
    sizes.push_back(getStatedSize(axis));
    if (mayBeMinusOne(entry))
      open.push_back(axis);
    else
      settled.push_back(sizes.back());
  }
  if (open.empty())
    return failed(requireSameCount(sizes)) ? FailureOr<Shape>() : sizes;

  if (open.size() == 1 &&
      (entries[open[0]] == -1 || isPositive(product(settled)))) {
    FailureOr<Dim> rest = divideCount(settled);
    if (failed(rest))
      return failure();
    sizes[open[0]] = *rest;
    return sizes;
  }

  // Only the run decides which entry is -1, if any. That one counts as 1 here.
  for (size_t axis : open)
    settled.push_back(max(sizes[axis], -entries[axis]));
  Dim rest = floorDiv(count, max(product(settled), 1));
  for (size_t axis : open)
    sizes[axis] = max(sizes[axis], -entries[axis] * rest);
  return sizes;
}

LogicalResult ReshapeOp::infer(Inference &in) {
  std::optional<SmallVector<Dim>> entries = in.dims(getShape());
  if (!entries)
    return success();
  FailureOr<Shape> shape = ReshapeRule(*this, in, *entries).run();
  return failed(shape) ? failure() : in.setShape(getResult(), *shape);
}

LogicalResult ReshapeOp::evaluate(Inference &in) {
  return setReshaped(in, getResult(), in.data(getData()));
}

//===----------------------------------------------------------------------===//
// Flatten
//===----------------------------------------------------------------------===//

LogicalResult FlattenOp::infer(Inference &in) {
  std::optional<Shape> shape = in.shape(getInput());
  if (!shape)
    return in.setShape(getOutput(), {getAxis() == 0 ? Dim(1) : Dim(), Dim()});
  int64_t rank = shape->size();
  if (getAxis() < -rank || getAxis() > rank)
    return in.error() << "expected an axis from " << -rank << " to " << rank
                      << " for " << getInput() << ", but found " << getAxis();
  int64_t axis = countFromFront(in, getInput(), getAxis());
  ArrayRef<Dim> sizes = *shape;
  return in.setShape(getOutput(), {product(sizes.take_front(axis)),
                                   product(sizes.drop_front(axis))});
}

LogicalResult FlattenOp::evaluate(Inference &in) {
  return setReshaped(in, getOutput(), in.data(getInput()));
}

void FlattenOp::complete(Inference &in) {
  setAxis(countFromFront(in, getInput(), getAxis()));
}

//===----------------------------------------------------------------------===//
// Squeeze and Unsqueeze
//===----------------------------------------------------------------------===//

/// The axes that `op` removes from `shape`, where its parameter does not list
/// them but they follow from which sizes can be 1.
static std::optional<SmallVector<int64_t>>
deduceSqueezedAxes(SqueezeOp op, Inference &in, ArrayRef<Dim> shape) {
  SmallVector<int64_t> candidates;
  bool areCertain = true;
  for (auto [axis, size] : llvm::enumerate(shape)) {
    std::optional<bool> isOne = in.facts().isEqual(size, 1);
    areCertain &= isOne.has_value();
    if (isOne != false)
      candidates.push_back(axis);
  }
  // As in ONNX Runtime, an empty list is the same as none.
  std::optional<SmallVector<Dim>> listed = in.dims(op.getAxes());
  bool removesAll = !op.getAxes() || (listed && listed->empty());
  if (removesAll ? areCertain : listed && listed->size() == candidates.size())
    return candidates;
  return std::nullopt;
}

static std::optional<SmallVector<int64_t>>
getSqueezedAxes(SqueezeOp op, Inference &in, ArrayRef<Dim> shape) {
  std::optional<SmallVector<int64_t>> axes = in.ints(op.getAxes());
  if (!axes || axes->empty())
    return deduceSqueezedAxes(op, in, shape);
  // ONNX Runtime drops an axis once, however often it is listed.
  llvm::SmallSet<int64_t, 8> seen;
  SmallVector<int64_t> distinct;
  for (int64_t axis : *axes)
    if (seen.insert(countFromFront(in, op.getData(), axis)).second)
      distinct.push_back(axis);
  return distinct;
}

LogicalResult SqueezeOp::infer(Inference &in) {
  std::optional<Shape> shape = in.shape(getData());
  if (!shape)
    return success();
  std::optional<SmallVector<int64_t>> listed =
      getSqueezedAxes(*this, in, *shape);
  if (!listed) {
    std::optional<SmallVector<Dim>> unknown = in.dims(getAxes());
    if (!unknown || unknown->empty())
      return success();
    if (failed(in.requireRankAtLeast(getData(), unknown->size())))
      return failure();
    return in.setRank(getResult(), shape->size() - unknown->size());
  }

  FailureOr<SmallVector<int64_t>> axes = in.axes(*listed, shape->size());
  if (failed(axes))
    return failure();
  Shape kept;
  for (auto [axis, size] : llvm::enumerate(*shape)) {
    if (!llvm::is_contained(*axes, static_cast<int64_t>(axis)))
      kept.push_back(size);
    else if (!in.requireEqual(size, 1))
      return in.error() << "axis " << axis << " must have size 1, but in "
                        << getData() << " it has " << size;
  }
  return in.setShape(getResult(), kept);
}

LogicalResult SqueezeOp::evaluate(Inference &in) {
  return setReshaped(in, getResult(), in.data(getData()));
}

/// The canonical form of valid axes whose order means nothing.
static SmallVector<int64_t> sortAxes(Inference &in, ArrayRef<int64_t> axes,
                                     Value value) {
  SmallVector<int64_t> sorted = llvm::map_to_vector(
      axes, [&](int64_t axis) { return countFromFront(in, value, axis); });
  llvm::sort(sorted);
  return sorted;
}

void SqueezeOp::complete(Inference &in) {
  std::optional<Shape> shape = in.shape(getData());
  if (!shape || getDynamicAxes())
    return;
  if (auto axes = getSqueezedAxes(*this, in, *shape))
    setStaticAxes(sortAxes(in, *axes, getData()));
}

LogicalResult UnsqueezeOp::infer(Inference &in) {
  std::optional<Shape> shape = in.shape(getData());
  std::optional<SmallVector<Dim>> added = in.dims(getAxes());
  if (!shape || !added)
    return success();
  int64_t rank = shape->size() + added->size();
  if (failed(in.setRank(getResult(), rank)))
    return failure();
  std::optional<SmallVector<int64_t>> listed = in.ints(getAxes());
  if (!listed) {
    bool allOnes = llvm::all_of(*shape, [](Dim size) { return size == 1; });
    return in.setShape(getResult(), Shape(rank, allOnes ? Dim(1) : Dim()));
  }

  FailureOr<SmallVector<int64_t>> axes = in.axes(*listed, rank);
  if (failed(axes))
    return failure();
  llvm::sort(*axes);
  for (int64_t axis : *axes)
    shape->insert(shape->begin() + axis, 1);
  return in.setShape(getResult(), *shape);
}

LogicalResult UnsqueezeOp::evaluate(Inference &in) {
  return setReshaped(in, getResult(), in.data(getData()));
}

void UnsqueezeOp::complete(Inference &in) {
  if (std::optional<ArrayRef<int64_t>> axes = getStaticAxes())
    setStaticAxes(sortAxes(in, *axes, getResult()));
}
