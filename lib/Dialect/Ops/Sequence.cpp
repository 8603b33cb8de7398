//===- Sequence.cpp - Sequences and optionals -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Sequence.h"

#include "Dialect/Ops/Operands.h"

using namespace mlir;
using namespace mlir::onnx_ir;

using Items = SmallVector<Type, 0>;

/// The longest sequence whose tensors are followed one by one.
static constexpr int64_t kMaxItems = 256;

//===----------------------------------------------------------------------===//
// Shared rules
//===----------------------------------------------------------------------===//

/// The type of a tensor of which the shape, or the element type, may be
/// unknown.
static Type makeItemType(Operation *op, const std::optional<Shape> &shape,
                         Type elementType) {
  if (!elementType)
    elementType = UnknownType::get(op->getContext());
  return shape ? Type(getTensorType(*shape, elementType))
               : UnrankedTensorType::get(elementType);
}

/// The type that all tensors of `sequence` have.
static Type getCommonItem(Inference &in, Value sequence) {
  if (auto type = dyn_cast<SequenceType>(in.type(sequence)))
    return type.getElementType();
  return UnknownType::get(sequence.getContext());
}

/// The type of each tensor of `sequence`, if it has a small, fixed length.
static std::optional<Items> getItems(Inference &in, Value sequence) {
  const ValueInfo &info = in.info(sequence);
  std::optional<int64_t> length = info.length.getConstant();
  if (info.items || !length || *length < 0 || *length > kMaxItems)
    return info.items;
  return Items(*length, getCommonItem(in, sequence));
}

static LogicalResult setSequence(Inference &in, Value result, Type commonItem,
                                 Dim length) {
  ValueInfo info(SequenceType::get(commonItem));
  info.length = length;
  return in.setInfo(result, info);
}

/// Types `result` as a sequence of `items`, whose element type is given.
static LogicalResult setItems(Inference &in, Value result, Items items,
                              Type elementType) {
  Operation *op = result.getDefiningOp();
  Type common;
  for (Type &item : items) {
    item = makeItemType(op, getShape(item), elementType);
    common = common ? joinTypes(common, item) : item;
  }
  ValueInfo info(SequenceType::get(
      common ? common : makeItemType(op, std::nullopt, elementType)));
  info.length = static_cast<int64_t>(items.size());
  if (items.size() <= kMaxItems)
    info.items = std::move(items);
  return in.setInfo(result, std::move(info));
}

/// Counts a negative position from the end, and objects to one that is out of
/// range. The place after the last tensor is in range if `mayAppend`.
static FailureOr<Dim> getIndex(Inference &in, Value sequence, Dim position,
                               bool mayAppend = false) {
  Dim length = in.info(sequence).length;
  if (in.facts().isLess(position, -length) == true ||
      in.facts().isLess(position, mayAppend ? length + 1 : length) == false)
    return in.error() << "position " << position << " is out of range, since "
                      << sequence << " holds " << length << " tensors";
  std::optional<bool> isNegative = in.facts().isLess(position, 0);
  if (!isNegative)
    return Dim();
  return *isNegative ? position + length : position;
}

/// Makes a negative position count from the start, where the length is fixed.
template <typename Op>
static void completePosition(Inference &in, Op op) {
  std::optional<int64_t> position = op.getStaticPosition();
  Dim length = in.info(op.getInputSequence()).length;
  if (position && *position < 0 && length.isConstant())
    op.setStaticPosition(*position + *length.getConstant());
}

//===----------------------------------------------------------------------===//
// Making and changing sequences
//===----------------------------------------------------------------------===//

LogicalResult SequenceEmptyOp::infer(Inference &in) {
  return setItems(in, getOutput(), {},
                  getDtype().value_or(Float32Type::get(getContext())));
}

void SequenceEmptyOp::complete(Inference &in) {
  setDtype(getKnownElementType(getCommonItem(in, getOutput())));
}

LogicalResult SequenceConstructOp::infer(Inference &in) {
  Items items;
  Type elementType;
  for (Value input : getInputs()) {
    items.push_back(in.type(input));
    if (!elementType)
      elementType = in.elementType(input);
  }
  return setItems(in, getOutputSequence(), std::move(items), elementType);
}

LogicalResult SequenceInsertOp::infer(Inference &in) {
  Value sequence = getInputSequence();
  Type common = getCommonItem(in, sequence), added = in.type(getTensor());
  Type held = getKnownElementType(common), given = getKnownElementType(added);
  if (held && given && held != given)
    return in.error() << sequence << " holds tensors of " << held << ", but "
                      << getTensor() << " holds " << given;
  Type elementType = held ? held : given;

  Dim length = in.info(sequence).length;
  FailureOr<Dim> index = length;
  if (getPosition())
    index = getIndex(in, sequence, in.dim(getPosition()), /*mayAppend=*/true);
  if (failed(index))
    return failure();
  std::optional<Items> items = getItems(in, sequence);
  if (items && (index->isConstant() || items->empty())) {
    items->insert(items->begin() + index->getConstant().value_or(0), added);
    return setItems(in, getOutputSequence(), std::move(*items), elementType);
  }
  common = makeItemType(*this, getShape(joinTypes(common, added)), elementType);
  return setSequence(in, getOutputSequence(), common, length + 1);
}

void SequenceInsertOp::complete(Inference &in) { completePosition(in, *this); }

LogicalResult SequenceEraseOp::infer(Inference &in) {
  Value sequence = getInputSequence();
  FailureOr<Dim> index =
      getIndex(in, sequence, getPosition() ? in.dim(getPosition()) : -1);
  if (failed(index))
    return failure();
  Type common = getCommonItem(in, sequence);
  std::optional<Items> items = getItems(in, sequence);
  if (!items || !index->isConstant())
    return setSequence(in, getOutputSequence(), common,
                       in.info(sequence).length - 1);
  items->erase(items->begin() + *index->getConstant());
  return setItems(in, getOutputSequence(), std::move(*items),
                  getKnownElementType(common));
}

void SequenceEraseOp::complete(Inference &in) {
  if (!getPosition())
    setStaticPosition(-1);
  completePosition(in, *this);
}

//===----------------------------------------------------------------------===//
// SplitToSequence
//===----------------------------------------------------------------------===//

static std::optional<Shape> getSplitShape(Inference &in, SplitToSequenceOp op) {
  if (!op.getSplit())
    return Shape();
  if (TypedAttr lifted = op.getStaticSplitAttr())
    return getShape(lifted.getType());
  return in.shape(op.getDynamicSplit());
}

/// The size of all parts but the last. Nothing unless `split` is a scalar.
static std::optional<Dim> getChunkSize(Inference &in, SplitToSequenceOp op) {
  std::optional<Shape> shape = getSplitShape(in, op);
  if (!shape || !shape->empty())
    return std::nullopt;
  return op.getSplit() ? in.dim(op.getSplit()) : 1;
}

/// The type of a part that has `size` entries along the axis.
static Type getPartType(Inference &in, SplitToSequenceOp op, Dim size) {
  std::optional<Shape> shape = in.shape(op.getInput());
  std::optional<bool> dropsAxis = false;
  if (!op.getKeepdims() && !getSplitShape(in, op))
    dropsAxis = std::nullopt;
  else if (auto chunk = getChunkSize(in, op); chunk && !op.getKeepdims())
    dropsAxis = in.facts().isEqual(*chunk, 1);

  if (!shape || !dropsAxis)
    return makeItemType(op, std::nullopt, in.elementType(op.getInput()));
  Dim *entry = shape->begin() + *in.axis(op.getAxis(), shape->size());
  // No run reaches a negative size, so nothing is claimed of it.
  *entry = size.getConstant().value_or(0) < 0 ? Dim() : size;
  if (*dropsAxis)
    shape->erase(entry);
  return makeItemType(op, shape, in.elementType(op.getInput()));
}

static FailureOr<Dim> getSizeToSplit(Inference &in, SplitToSequenceOp op) {
  std::optional<Shape> shape = in.shape(op.getInput());
  if (!shape)
    return Dim();
  FailureOr<int64_t> axis = in.axis(op.getAxis(), shape->size());
  if (failed(axis))
    return failure();
  return (*shape)[*axis];
}

/// The size of the part at `index`, where `total` is cut into chunks.
static Dim getSizeOfChunk(Dim total, Dim chunk, Dim index) {
  return chunk == 1 || floorMod(total, chunk) == 0
             ? chunk
             : min(chunk, total - index * chunk);
}

static LogicalResult setParts(Inference &in, SplitToSequenceOp op,
                              ArrayRef<Dim> sizes) {
  Items items;
  for (Dim size : sizes)
    items.push_back(getPartType(in, op, size));
  return setItems(in, op.getOutputSequence(), std::move(items),
                  in.elementType(op.getInput()));
}

static LogicalResult inferChunks(Inference &in, SplitToSequenceOp op, Dim total,
                                 Dim chunk) {
  if (in.facts().isLess(chunk, 1) == true)
    return in.error() << "a scalar 'split' must be positive, but is " << chunk;
  Dim length = ceilDiv(total, chunk);
  int64_t count = length.getConstant().value_or(0);
  if (count < 1 || count > kMaxItems)
    return setSequence(in, op.getOutputSequence(),
                       getPartType(in, op, getSizeOfChunk(total, chunk, {})),
                       length);
  Shape sizes(count, chunk);
  sizes.back() = total - (count - 1) * chunk;
  return setParts(in, op, sizes);
}

LogicalResult SplitToSequenceOp::infer(Inference &in) {
  FailureOr<Dim> total = getSizeToSplit(in, *this);
  if (failed(total))
    return failure();
  if (std::optional<Dim> chunk = getChunkSize(in, *this))
    return inferChunks(in, *this, *total, *chunk);

  std::optional<Shape> splitShape = getSplitShape(in, *this);
  if (splitShape && splitShape->size() > 1)
    return in.error() << "'split' must be a scalar or a vector, but is "
                      << ArrayRef<Dim>(*splitShape);
  std::optional<SmallVector<Dim>> sizes = in.dims(getSplit());
  if (!splitShape || !sizes)
    return setSequence(in, getOutputSequence(), getPartType(in, *this, {}),
                       splitShape ? splitShape->front() : Dim());
  for (Dim size : *sizes)
    if (in.facts().isLess(size, 0) == true)
      return in.error() << "'split' holds the negative size " << size;
  if (!in.requireEqual(sum(*sizes), *total))
    return in.error() << "the parts add up to " << sum(*sizes) << ", but "
                      << getInput() << " has " << *total << " on axis "
                      << getAxis();
  return setParts(in, *this, *sizes);
}

void SplitToSequenceOp::complete(Inference &in) {
  setAxis(countFromFront(in, getInput(), getAxis()));
  if (!getStaticSplitAttr())
    return;
  // Runtimes agree on `keepdims` only where there is no `split`.
  if (getChunkSize(in, *this).value_or(Dim()) == 1)
    removeStaticSplitAttr();
  else
    setKeepdims(true);
}

//===----------------------------------------------------------------------===//
// Reading sequences
//===----------------------------------------------------------------------===//

static Type getItemAt(Inference &in, Value sequence, Dim index) {
  const std::optional<Items> &items = in.info(sequence).items;
  if (items && index.isConstant())
    return (*items)[*index.getConstant()];
  // A chunk's size follows from its index, however many chunks there are.
  auto split = sequence.getDefiningOp<SplitToSequenceOp>();
  if (!split || index.isUnknown())
    return getCommonItem(in, sequence);
  std::optional<Dim> chunk = getChunkSize(in, split);
  FailureOr<Dim> total = getSizeToSplit(in, split);
  if (!chunk || failed(total))
    return getCommonItem(in, sequence);
  return getPartType(in, split, getSizeOfChunk(*total, *chunk, index));
}

LogicalResult SequenceAtOp::infer(Inference &in) {
  FailureOr<Dim> index =
      getIndex(in, getInputSequence(), in.dim(getPosition()));
  if (failed(index))
    return failure();
  return in.setInfo(getTensor(), getItemAt(in, getInputSequence(), *index));
}

void SequenceAtOp::complete(Inference &in) { completePosition(in, *this); }

LogicalResult SequenceLengthOp::infer(Inference &in) {
  if (failed(in.setShape(getLength(), {})))
    return failure();
  return in.setElements(getLength(), {in.info(getInputSequence()).length});
}

/// Merges the sizes of `item` into `joined`, which adds them up along `axis`.
static LogicalResult joinItem(Inference &in, Shape &joined, const Shape &item,
                              std::optional<int64_t> axis) {
  bool fits = joined.size() == item.size();
  for (int64_t i = 0, rank = item.size(); fits && i < rank; ++i)
    fits = i == axis || in.unify(joined[i], item[i]);
  if (!fits)
    return in.error() << "cannot join " << ArrayRef<Dim>(joined) << " and "
                      << ArrayRef<Dim>(item);
  if (axis)
    joined[*axis] = joined[*axis] + item[*axis];
  return success();
}

LogicalResult ConcatFromSequenceOp::infer(Inference &in) {
  const ValueInfo &sequence = in.info(getInputSequence());
  if (sequence.length == 0)
    return in.error() << getInputSequence() << " holds no tensor to join";
  Type common = getCommonItem(in, getInputSequence());
  in.setElementType(getConcatResult(), getKnownElementType(common));

  Items items = sequence.items.value_or(Items{common});
  const Type *ranked = llvm::find_if(items, llvm::IsaPred<RankedTensorType>);
  if (ranked == items.end())
    return success();
  Shape shape = *getShape(*ranked);
  size_t rank = shape.size();
  FailureOr<int64_t> axis = in.axis(getAxis(), rank + getNewAxis());
  if (failed(axis))
    return failure();
  auto summedAxis = getNewAxis() ? std::nullopt : std::optional(*axis);
  for (const Type &item : items)
    if (&item != ranked &&
        failed(joinItem(in, shape, getShape(item).value_or(Shape(rank)),
                        summedAxis)))
      return failure();

  if (getNewAxis())
    shape.insert(shape.begin() + *axis, sequence.length);
  else if (!sequence.items)
    shape[*axis] = shape[*axis] * sequence.length;
  return in.setShape(getConcatResult(), shape);
}

void ConcatFromSequenceOp::complete(Inference &in) {
  setAxis(countFromFront(in, getConcatResult(), getAxis()));
}

//===----------------------------------------------------------------------===//
// Optionals
//===----------------------------------------------------------------------===//

LogicalResult OptionalOp::verify() {
  if (!getInput() && !getType_())
    return emitNodeError(*this) << "an empty optional needs a 'type'";
  return success();
}

LogicalResult OptionalOp::infer(Inference &in) {
  ValueInfo optional(OptionalType::get(
      getInput() ? in.type(getInput())
                 : mapDims(*getType_(), [](Dim) { return Dim(); })));
  optional.length = getInput() ? 1 : 0;
  return in.setInfo(getOutput(), optional);
}

LogicalResult OptionalGetElementOp::infer(Inference &in) {
  const ValueInfo &input = in.info(getInput());
  auto optional = dyn_cast<OptionalType>(input.type);
  if (!optional)
    return in.setInfo(getOutput(), input);
  if (input.length == 0)
    return in.error() << getInput() << " is an empty optional";
  return in.setInfo(getOutput(), optional.getElementType());
}

LogicalResult OptionalHasElementOp::infer(Inference &in) {
  Dim count = getInput() ? 1 : 0;
  if (getInput() && isa<OptionalType, UnknownType>(in.type(getInput())))
    count = in.info(getInput()).length;
  if (failed(in.setShape(getOutput(), {})))
    return failure();
  return in.setElements(getOutput(), {count});
}
