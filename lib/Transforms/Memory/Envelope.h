//===- Envelope.h - The greatest of many formulas ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_MEMORY_ENVELOPE_H
#define ONNX_IR_LIB_TRANSFORMS_MEMORY_ENVELOPE_H

#include "Transforms/Memory/Sampler.h"

#include "mlir/Support/LLVM.h"

namespace mlir::onnx_ir {

/// The greatest of some formulas, none of which is known to be below another.
/// Unlike a `max`, it stays short however many are added: the two that lie
/// closest give way to one that is above both.
struct Envelope {
  bool isUnknown() const { return cases.front().isUnknown(); }

  /// Never empty. An unknown stands alone.
  SmallVector<Dim, 2> cases = {0};
  /// Whether it is the greatest itself, and not just at least that.
  bool isExact = true;
};

/// Computes with envelopes, under one set of facts.
class EnvelopeBuilder {
public:
  EnvelopeBuilder(const DimFacts &facts, Sampler &sampler, unsigned maxCases)
      : facts(facts), sampler(sampler), maxCases(maxCases) {}

  /// Makes `envelope` at least as great as `other`.
  void raise(Envelope &envelope, const Envelope &other);
  Envelope add(Envelope envelope, Dim addend);

  /// Whether what `lhs` stands for is never above what `rhs` stands for.
  bool isAtMost(const Envelope &lhs, const Envelope &rhs);

  /// Raises `envelope` further if it is past the limits of a formula.
  Dim getFormula(Envelope &envelope);

private:
  bool isAtMost(Dim lhs, Dim rhs);
  bool isCovered(Dim dim, const Envelope &envelope);
  void insert(Envelope &envelope, Dim dim);
  void mergeClosest(Envelope &envelope);

  const DimFacts &facts;
  Sampler &sampler;
  unsigned maxCases;
  /// Each layer of a model asks the same.
  DenseMap<std::pair<Dim, Dim>, bool> comparisons;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_MEMORY_ENVELOPE_H
