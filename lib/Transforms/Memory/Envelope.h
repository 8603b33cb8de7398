//===- Envelope.h - The greatest of many formulas ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_MEMORY_ENVELOPE_H
#define ONNX_IR_LIB_TRANSFORMS_MEMORY_ENVELOPE_H

#include "Transforms/Memory/Sampler.h"
#include "onnx-ir/Transforms/Arena.h"

namespace mlir::onnx_ir {

/// The greatest of some formulas, none of which is known to be below another.
/// Unlike a `max`, it stays short however many are added: the two that lie
/// closest give way to one that is above both.
struct Envelope : Maximum {
  Envelope(Dim only = 0) : Maximum{{only}} {}

  /// Whether it is the greatest itself, and not just at least that.
  bool isExact = true;
};

/// Computes with envelopes, under one set of facts.
class EnvelopeBuilder {
public:
  EnvelopeBuilder(const DimFacts &facts, Sampler &sampler)
      : facts(facts), sampler(sampler) {}

  /// Makes `envelope` at least as great as `other`.
  void raise(Envelope &envelope, const Envelope &other);
  Envelope add(Envelope envelope, Dim addend);

  /// Whether what `lhs` stands for is never above what `rhs` stands for.
  bool isAtMost(const Envelope &lhs, const Envelope &rhs);

  /// A shorter form for people to read, which is never less and hardly more.
  Maximum shorten(Envelope envelope);

private:
  bool isAtMost(Dim lhs, Dim rhs);
  bool isCovered(Dim dim, const Envelope &envelope);
  void insert(Envelope &envelope, Dim dim);
  Sample evaluate(const Envelope &envelope);
  bool mergeClosest(Envelope &envelope, const Sample &reference, double limit);
  Dim dropRoundings(Dim dim, const Sample &reference);

  const DimFacts &facts;
  Sampler &sampler;
  /// Each layer of a model asks the same.
  DenseMap<std::pair<Dim, Dim>, bool> comparisons;
  DenseMap<std::pair<Dim, Dim>, Dim> merges;
  size_t numProofs = 0;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_MEMORY_ENVELOPE_H
