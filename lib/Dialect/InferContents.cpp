//===- InferContents.cpp - The contents of small tensors ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// One evaluator per op serves three ends: it computes constants, it stands in
// for a whole splat, and it moves the formulas of shape tensors.

#include "Dialect/Inferrer.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// Inference computes no tensor with more elements, and reads none. Larger ones
/// are weights, which are the fold pass's business.
static constexpr int64_t kMaxEvaluatedElements = 1024;

namespace {
/// Lets an evaluator see other values for a while.
class StandIns {
public:
  explicit StandIns(Inferrer &inferrer) : inferrer(inferrer) {}
  StandIns(const StandIns &) = delete;
  ~StandIns() {
    for (auto &[value, info] : llvm::reverse(saved))
      inferrer.getEntry(value).info = std::move(info);
  }

  void set(Value value, RankedTensorType type) {
    saved.emplace_back(
        value, std::exchange(inferrer.getEntry(value).info, ValueInfo(type)));
  }
  void set(Value value, const TensorData &data) {
    set(value, data.getType());
    inferrer.getEntry(value).info.constant = data;
  }

private:
  Inferrer &inferrer;
  SmallVector<std::pair<Value, ValueInfo>, 0> saved;
};
} // namespace

/// The number of elements of a static type of known elements, if it is one.
static std::optional<int64_t> getStaticSize(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  if (!tensor || !tensor.hasStaticShape() || !getKnownElementType(type))
    return std::nullopt;
  return product(*getShape(type)).getConstant();
}

/// The operands from which an op that moves data copies its results.
static SmallVector<Value> getMovedOperands(Operation *op,
                                           const OpSignature &signature) {
  SmallVector<Value> moved;
  for (auto [index, field] : llvm::enumerate(signature.inputs)) {
    if (field.typeVariable.empty() ||
        field.typeVariable != signature.outputs.front().typeVariable)
      continue;
    if (field.isParameter() && getStored(op, field))
      return {};
    llvm::append_range(moved, cast<OnnxOpInterface>(op).getOnnxInput(index));
  }
  return moved;
}

/// Each copy of a string takes memory that no count of elements shows.
static bool holdsLongString(const TensorData &data) {
  constexpr size_t kMaxCopiedLength = 64;
  if (!isa<StringType>(data.getElementType()))
    return false;
  TensorData stored = data.isSplat() ? data.reshape({}) : data;
  return llvm::any_of(
      cantFail(stored.getVector<StringRef>()),
      [&](StringRef text) { return text.size() > kMaxCopiedLength; });
}

bool Inferrer::evaluate(Operation *op) {
  auto rule = dyn_cast<InferenceOpInterface>(op);
  Inference in = getInference(op);
  if (!rule || isContradictory(op) || !isMemoryEffectFree(op) ||
      !llvm::all_of(op->getOperands(),
                    [&](Value v) { return in.info(v).constant.has_value(); }) ||
      !llvm::all_of(op->getResults(),
                    [&](Value v) { return getStaticSize(in.type(v)); }))
    return false;

  // An evaluator may count on the element types that its op lists.
  if (const OpSignature *signature = OpSignature::get(op))
    for (auto [index, field] : llvm::enumerate(signature->inputs))
      for (Value operand : cast<OnnxOpInterface>(op).getOnnxInput(index))
        if (!field.allows(in.type(operand), kAnyVersion))
          return false;

  // It may count on its rule's sizes too, but not on those that were claimed.
  if (llvm::any_of(op->getResults(), [&](Value result) {
        return getEntry(result).loss != KnowledgeLoss::None &&
               isa<OnnxOpInterface>(op);
      }))
    return false;
  if (llvm::any_of(op->getOperands(),
                   [&](Value v) { return holdsLongString(in.data(v)); }))
    return false;
  return succeeded(rule.evaluate(in)) &&
         llvm::all_of(op->getResults(), [&](Value result) {
           return in.info(result).constant.has_value();
         });
}

bool Inferrer::evaluateSplat(Operation *op, const OpSignature &signature) {
  Inference in = getInference(op);
  SmallVector<Value> sources = signature.isElementwise
                                   ? SmallVector<Value>(op->getOperands())
                                   : getMovedOperands(op, signature);
  if (sources.empty() || !llvm::all_of(sources, [&](Value source) {
        const std::optional<TensorData> &data = in.info(source).constant;
        return data && data->size() > 0 &&
               (data->isSplat() || data->size() == 1);
      }))
    return false;

  TensorData element = in.data(sources.front()).reshape({});
  if (signature.isElementwise) {
    Value result = op->getResult(0);
    StandIns standIns(*this);
    for (Value source : sources)
      standIns.set(source, in.data(source).reshape({}));
    standIns.set(result, RankedTensorType::get({}, in.elementType(result)));
    if (op->getNumResults() != 1 || !evaluate(op))
      return false;
    element = in.data(result);
  } else if (!llvm::all_of(sources, [&](Value source) {
               return in.data(source).reshape({}).isIdenticalTo(element);
             })) {
    return false;
  }
  for (Value result : op->getResults())
    (void)in.setConstant(result,
                         element.broadcastTo(in.staticType(result).getShape()));
  return true;
}

/// Evaluates the op on tensors of positions in a table of the operands'
/// elements.
void Inferrer::moveElements(Operation *op, const OpSignature &signature) {
  Inference in = getInference(op);
  SmallVector<Value> moved = getMovedOperands(op, signature);
  auto isKnown = [&](Value value) {
    return in.info(value).elements || in.info(value).constant;
  };
  auto isSmall = [&](Value value) {
    return getStaticSize(in.type(value)).value_or(INT64_MAX) <= kMaxElements;
  };
  if (llvm::none_of(moved, isKnown) || !llvm::all_of(moved, isSmall) ||
      !llvm::all_of(op->getResults(), isSmall))
    return;
  // An operand that is also an index cannot have a stand-in.
  llvm::SmallDenseSet<Value> isMoved(llvm::from_range, moved);
  size_t numUses = llvm::count_if(
      op->getOperands(), [&](Value value) { return isMoved.contains(value); });
  if (numUses != moved.size())
    return;

  SmallVector<Element> table;
  SmallVector<TensorData> positions;
  auto getPositionType = [&](Value value) {
    return in.staticType(value).clone(IntegerType::get(context, 64));
  };
  for (Value operand : moved) {
    int64_t first = table.size();
    llvm::append_range(table, *in.elements(operand));
    positions.push_back(TensorData::fromInts(
        getPositionType(operand),
        llvm::to_vector(llvm::seq<int64_t>(first, table.size()))));
  }

  SmallVector<SmallVector<int64_t>> picks;
  {
    StandIns standIns(*this);
    for (auto [operand, data] : llvm::zip_equal(moved, positions))
      standIns.set(operand, data);
    for (Value result : op->getResults())
      standIns.set(result, getPositionType(result));
    if (!evaluate(op))
      return;
    for (Value result : op->getResults())
      picks.push_back(in.data(result).getInts());
  }
  for (auto [result, picked] : llvm::zip_equal(op->getResults(), picks))
    (void)in.setElements(result, llvm::map_to_vector(picked, [&](int64_t i) {
                           return table[i];
                         }));
}

void Inferrer::inferContents(Operation *op, const OpSignature *signature) {
  Inference in = getInference(op);
  int64_t largest = 0;
  bool isDone = true;
  for (Value result : op->getResults()) {
    std::optional<int64_t> size = getStaticSize(in.type(result));
    if (size == 0 && !isa<StringType>(in.elementType(result)))
      (void)in.setConstant(result,
                           TensorData::fromBytes(in.staticType(result), {}));
    if (!size)
      return;
    largest = std::max(largest, *size);
    isDone &= in.info(result).constant.has_value();
  }
  if (isDone || (signature && !signature->hasEvaluator))
    return;

  for (Value operand : op->getOperands())
    if (const std::optional<TensorData> &data = in.info(operand).constant)
      largest = std::max(largest, data->size());
  if (largest <= kMaxEvaluatedElements && evaluate(op))
    return;
  if (signature && (signature->isElementwise || signature->movesData) &&
      !evaluateSplat(op, *signature) && signature->movesData)
    moveElements(op, *signature);
}
