//===- RuleCache.cpp - What rules have said before ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/RuleCache.h"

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

static llvm::hash_code hashTensor(const ValueInfo &info) {
  llvm::hash_code hash = hash_value(info.type);
  if (info.constant)
    return llvm::hash_combine(hash, info.constant->getBytes());
  if (info.elements)
    for (const Element &element : *info.elements)
      hash = llvm::hash_combine(hash, element.value);
  return hash;
}

std::optional<RuleCache::Question>
RuleCache::getQuestion(Operation *op, const Inference &in, FactsVersion facts) {
  const OpSignature *signature = OpSignature::get(op);
  if (!signature || !(signature->isElementwise || signature->movesData) ||
      op->getNumResults() != 1 || op->getNumOperands() > kMaxOperands ||
      !op->getRawDictionaryAttrs().empty())
    return std::nullopt;

  Question question{op->getName(),
                    StoredProperties::get(op),
                    op->getResult(0).getType(),
                    facts,
                    {}};
  llvm::hash_code hash =
      llvm::hash_combine(question.name, question.properties, question.claimed);
  for (Value operand : op->getOperands()) {
    const ValueInfo &info = in.info(operand);
    // A rule may notice that two operands are one value.
    if (!getKnownElementType(info.type) ||
        (info.constant && info.constant->size() > kMaxConstantSize) ||
        llvm::count(op->getOperands(), operand) > 1)
      return std::nullopt;
    hash = llvm::hash_combine(hash, hashTensor(info));
    question.operands.push_back(info);
  }
  question.hash = hash;
  return question;
}

const ValueInfo *RuleCache::lookup(const Question &question) const {
  auto slot = slots.find(question.hash % kNumSlots);
  if (slot == slots.end())
    return nullptr;
  const auto &[known, result] = *slot->second;
  auto getKey = [](const Question &q) {
    return std::tie(q.hash, q.name, q.properties, q.claimed, q.facts);
  };
  return getKey(known) == getKey(question) &&
                 llvm::equal(known.operands, question.operands, isSameTensor)
             ? &result
             : nullptr;
}

void RuleCache::record(Question question, const ValueInfo &result) {
  auto &slot = slots[question.hash % kNumSlots];
  slot = std::make_unique<std::pair<Question, ValueInfo>>(std::move(question),
                                                          result);
}
