//===- InferenceCache.cpp - Recent results of inference -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/InferenceCache.h"

#include "Dialect/Signature.h"
#include "Dialect/StoredProperties.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// Larger questions are seldom repeated, and are dear to compare and to keep.
static constexpr unsigned kMaxOperands = 8;
static constexpr int64_t kMaxConstantSize = 16;

bool onnx_ir::isSameTensor(const ValueInfo &lhs, const ValueInfo &rhs) {
  if (lhs.type != rhs.type || !isa<TensorType>(lhs.type))
    return false;
  if (lhs.constant || rhs.constant)
    return lhs.constant && rhs.constant &&
           lhs.constant->isIdenticalTo(*rhs.constant);
  if (!lhs.elements || !rhs.elements)
    return !lhs.elements && !rhs.elements;
  return llvm::equal(*lhs.elements, *rhs.elements, [](Element a, Element b) {
    return a.value.isIdenticalTo(b.value) && a.divisor.isIdenticalTo(b.divisor);
  });
}

static llvm::hash_code hashContents(const ValueInfo &info) {
  if (info.constant)
    return hash_value(info.constant->getBytes());
  llvm::hash_code hash = 0;
  if (info.elements)
    for (const Element &element : *info.elements)
      hash = llvm::hash_combine(hash, element.value);
  return hash;
}

std::optional<InferenceCache::Question>
InferenceCache::getQuestion(Operation *op, const Inference &in,
                            FactsVersion facts) {
  const OpSignature *signature = OpSignature::get(op);
  if (!signature || !(signature->isElementwise || signature->movesData) ||
      op->getNumResults() != 1 || op->getNumOperands() > kMaxOperands ||
      !op->getRawDictionaryAttrs().empty())
    return std::nullopt;

  Question question{op->getName(),
                    op->getPropertiesStorage() ? StoredProperties::get(op)
                                               : nullptr,
                    op->getResult(0).getType(),
                    facts,
                    {}};
  SmallVector<size_t, 3 + 2 * kMaxOperands> hashes = {
      hash_value(question.name), hash_value(question.properties),
      hash_value(question.claimed)};
  for (Value operand : op->getOperands()) {
    const ValueInfo &info = in.info(operand);
    // A rule may notice that two operands are one value.
    if (!getKnownElementType(info.type) ||
        (info.constant && info.constant->size() > kMaxConstantSize) ||
        llvm::count(op->getOperands(), operand) > 1)
      return std::nullopt;
    hashes.append({hash_value(info.type), hashContents(info)});
    question.operands.push_back(&info);
  }
  question.hash = llvm::hash_combine_range(hashes);
  return question;
}

const ValueInfo *InferenceCache::lookup(const Question &question) const {
  auto slot = slots.find(question.hash % kNumSlots);
  if (slot == slots.end())
    return nullptr;
  const Answer &known = *slot->second;
  auto getKey = [](const Question &q) {
    return std::tie(q.hash, q.name, q.properties, q.claimed, q.facts);
  };
  return getKey(known.question) == getKey(question) &&
                 llvm::equal(known.operands,
                             llvm::make_pointee_range(question.operands),
                             isSameTensor)
             ? &known.result
             : nullptr;
}

void InferenceCache::record(Question question, const ValueInfo &result) {
  std::unique_ptr<Answer> &slot = slots[question.hash % kNumSlots];
  SmallVector<ValueInfo, 2> operands(
      llvm::make_pointee_range(question.operands));
  question.operands.clear();
  slot = std::make_unique<Answer>(
      Answer{std::move(question), std::move(operands), result});
}
