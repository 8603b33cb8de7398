//===- InferenceCache.h - Recent results of inference -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIALECT_INFERENCECACHE_H
#define ONNX_IR_LIB_DIALECT_INFERENCECACHE_H

#include "onnx-ir/Dialect/Inference.h"

namespace mlir::onnx_ir {

/// Whether both are tensors of which the same is known.
bool isSameTensor(const ValueInfo &lhs, const ValueInfo &rhs);

/// Remembers recent results of inference, since each layer of a model repeats
/// the ops of the last, on operands of which the same is known.
///
/// It serves ops that are elementwise or move data. Those are evaluated on
/// stand-ins too, so they can depend on no more of an operand than its info.
class InferenceCache {
public:
  /// Tells apart all states of all scopes' facts.
  using FactsVersion = std::pair<size_t, size_t>;

  /// All that an op's result depends on.
  struct Question {
    OperationName name;
    DictionaryAttr properties;
    Type claimed;
    FactsVersion facts;
    SmallVector<const ValueInfo *, 4> operands;
    size_t hash = 0;
  };

  /// Gives nothing for an op that the cache does not serve.
  static std::optional<Question> getQuestion(Operation *op, const Inference &in,
                                             FactsVersion facts);

  const ValueInfo *lookup(const Question &question) const;
  void record(Question question, const ValueInfo &result);

private:
  struct Answer {
    /// Without its operands, which may change, and so are copied.
    Question question;
    SmallVector<ValueInfo, 2> operands;
    ValueInfo result;
  };

  /// Each question has one slot, and takes it from any other.
  static constexpr size_t kNumSlots = 1024;
  DenseMap<size_t, std::unique_ptr<Answer>> slots;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_DIALECT_INFERENCECACHE_H
