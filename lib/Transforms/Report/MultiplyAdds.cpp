//===- MultiplyAdds.cpp - The arithmetic of a model -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Report/MultiplyAdds.h"

#include "Dialect/Ops/EinsumEquation.h"
#include "Dialect/Signature.h"
#include "onnx-ir/Dialect/Ops/Call.h"
#include "onnx-ir/Dialect/Ops/Core.h"

#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::onnx_ir;

namespace {
/// Counts for one ONNX op. It goes by the names of fields, so that a rule
/// serves an operator's quantised and fused variants too.
class OpCounter {
public:
  OpCounter(const ModelView &model, Operation *op, const OpSignature &signature)
      : model(model), op(op), signature(signature) {}

  /// Gives nothing where sizes do not decide the count.
  std::optional<Dim> count() const;

private:
  std::optional<Dim> countMatMul() const;
  std::optional<Dim> countConv() const;
  std::optional<Dim> countAttention() const;
  std::optional<Dim> countProjectedAttention() const;
  std::optional<Dim> countRecurrent() const;
  std::optional<Dim> countEinsum() const;

  /// Null where the op has no such input. Operators differ in a name's case.
  Value getInput(StringRef name) const;
  bool isSet(StringRef flag) const;
  /// A negative axis counts from the end.
  Dim getSize(Value value, int64_t axis) const;
  Dim countElements(Value value, size_t firstAxis = 0) const;

  const ModelView &model;
  Operation *op;
  const OpSignature &signature;
};
} // namespace

Value OpCounter::getInput(StringRef name) const {
  for (auto [index, field] : llvm::enumerate(signature.inputs))
    if (field.name.equals_insensitive(name))
      for (Value operand : cast<OnnxOpInterface>(op).getOnnxInput(index))
        return operand;
  return {};
}

bool OpCounter::isSet(StringRef flag) const {
  const Field *field = signature.findStored(flag);
  auto value = dyn_cast_if_present<BoolAttr>(field ? getStored(op, *field)
                                                   : Attribute());
  return value && value.getValue();
}

Dim OpCounter::getSize(Value value, int64_t axis) const {
  Shape shape = getShape(model.getType(value)).value_or(Shape());
  int64_t rank = shape.size();
  if (axis < -rank || axis >= rank)
    return {};
  return shape[axis < 0 ? axis + rank : axis];
}

Dim OpCounter::countElements(Value value, size_t firstAxis) const {
  std::optional<Shape> shape = getShape(model.getType(value));
  if (!shape || shape->size() < firstAxis)
    return {};
  return product(ArrayRef(*shape).drop_front(firstAxis));
}

std::optional<Dim> OpCounter::countMatMul() const {
  Value lhs = op->getOperand(0);
  std::optional<Shape> shape = getShape(model.getType(lhs));
  int64_t innerAxis = -1;
  if (isSet("transA") && shape && shape->size() > 1)
    innerAxis = isSet("transBatchA") ? 0 : -2;
  return countElements(op->getResult(0)) * getSize(lhs, innerAxis);
}

std::optional<Dim> OpCounter::countConv() const {
  // One filter makes each output. Transposed, one spreads each input.
  Value positions = op->getResult(0);
  if (signature.onnxName.ends_with("ConvTranspose"))
    positions = op->getOperand(0);
  Value filters = getInput("W");
  return countElements(positions) *
         countElements(filters ? filters : getInput("weight"), 1);
}

std::optional<Dim> OpCounter::countAttention() const {
  Value key =
      getInput(signature.onnxName == "MultiHeadAttention" ? "key" : "K");
  std::optional<Shape> shape = key ? getShape(model.getType(key)) : Shape();
  // Packed keys and a cache of fixed capacity have other layouts.
  if (!key || (shape && shape->size() > 4) || getInput("past_sequence_length"))
    return std::nullopt;
  Value past = getInput("past_key");
  Dim keys = getSize(key, -2) + (past ? getSize(past, -2) : Dim(0));
  // Each element of the queries and of the result meets each key's position.
  return keys *
         (countElements(op->getOperand(0)) + countElements(op->getResult(0)));
}

std::optional<Dim> OpCounter::countProjectedAttention() const {
  if (isSet("past_present_share_buffer"))
    return std::nullopt;
  Value input = getInput("input"), past = getInput("past");
  Dim width = getSize(getInput("weights"), 1);
  Dim valueWidth = getSize(op->getResult(0), -1);
  Dim queryWidth = floorDiv(width - valueWidth, 2);
  Dim keys = getSize(input, 1) + (past ? getSize(past, -2) : Dim(0));
  return countElements(input) * width + getSize(input, 0) * getSize(input, 1) *
                                            keys * (queryWidth + valueWidth);
}

std::optional<Dim> OpCounter::countRecurrent() const {
  Value input = getInput("X");
  return getSize(input, 0) * getSize(input, 1) *
         (countElements(getInput("W")) + countElements(getInput("R")));
}

std::optional<Dim> OpCounter::countEinsum() const {
  if (op->getNumOperands() == 1)
    return Dim(0);
  // With more operands, the count depends on the order of the products.
  if (op->getNumOperands() > 2)
    return std::nullopt;
  auto text =
      cast<StringAttr>(getStored(op, *signature.findStored("equation")));
  std::optional<EinsumEquation> equation =
      llvm::expectedToOptional(EinsumEquation::parse(text));
  if (!equation)
    return Dim();
  llvm::SmallMapVector<EinsumLabel, Dim, 8> sizes;
  for (auto [term, operand] : llvm::zip(equation->inputs, op->getOperands())) {
    std::optional<Shape> shape = getShape(model.getType(operand));
    if (!shape || shape->size() < term.letters.size())
      return Dim();
    for (auto [label, size] : llvm::zip(term.getLabels(shape->size()), *shape))
      if (auto [entry, isNew] = sizes.try_emplace(label, size); !isNew)
        entry->second = broadcast(entry->second, size);
  }
  return product(llvm::to_vector(llvm::make_second_range(sizes)));
}

std::optional<Dim> OpCounter::count() const {
  StringRef name = signature.onnxName;
  auto isAnyOf = [&](ArrayRef<StringRef> names) {
    return llvm::is_contained(names, name);
  };
  if (isAnyOf({"GroupQueryAttention", "LinearAttention", "GroupedMatMul"}))
    return std::nullopt;
  if (isAnyOf({"MatMul", "MatMulInteger", "QLinearMatMul", "FusedMatMul",
               "MatMulIntegerToFloat", "DynamicQuantizeMatMul", "MatMulNBits",
               "MatMulBnb4", "Gemm", "FusedGemm", "QGemm"}))
    return countMatMul();
  if (isAnyOf({"Conv", "ConvTranspose", "ConvInteger", "QLinearConv",
               "DeformConv", "FusedConv", "CausalConvWithState", "NhwcConv",
               "NhwcConvTranspose"}))
    return countConv();
  if (name == "Attention" && !signature.domain.empty())
    return countProjectedAttention();
  if (isAnyOf({"Attention", "FlexAttention", "MultiHeadAttention"}))
    return countAttention();
  if (isAnyOf({"RNN", "GRU", "LSTM"}))
    return countRecurrent();
  if (name == "Einsum")
    return countEinsum();
  return Dim(0);
}

static MultiplyAdds countRegion(const ModelView &model, Region &region);

static MultiplyAdds omit(Operation *op, StringRef reason) {
  return {0, {{op, reason}}};
}

static MultiplyAdds countOp(const ModelView &model, Operation *op) {
  if (auto call = dyn_cast<CallOp>(op))
    return countRegion(model, call.getBody());
  if (isa<CheckOp>(op))
    return {0, {}};
  const OpSignature *signature = OpSignature::get(op);
  if (!signature)
    return omit(op, "what it computes is not known");

  SmallVector<Dim, 2> bodies;
  for (Region &region : op->getRegions()) {
    MultiplyAdds body = countRegion(model, region);
    bodies.push_back(body.omissions.empty() ? body.counted : Dim());
  }
  if (signature->onnxName == "If")
    return bodies[0] == bodies[1]
               ? MultiplyAdds{bodies[0], {}}
               : omit(op, "its branches are not known to cost the same");
  if (!llvm::all_of(bodies, [](Dim body) { return body == 0; }))
    return omit(op, "its body may run any number of times");

  std::optional<Dim> count = OpCounter(model, op, *signature).count();
  if (!count)
    return omit(op, "there is no formula for this form of the operator");
  if (count->isUnknown())
    return omit(op, "a size is unknown, or the count is too large");
  return {*count, {}};
}

static MultiplyAdds countRegion(const ModelView &model, Region &region) {
  MultiplyAdds total;
  for (Operation &op : region.getOps()) {
    if (op.hasTrait<OpTrait::IsTerminator>())
      continue;
    MultiplyAdds part = countOp(model, &op);
    if ((total.counted + part.counted).isUnknown())
      part = omit(&op, "the sum is too large");
    total.counted = total.counted + part.counted;
    total.omissions.append(part.omissions);
  }
  return total;
}

MultiplyAdds onnx_ir::countMultiplyAdds(const ModelView &model) {
  return countRegion(model, model.getFunction().getBody());
}
