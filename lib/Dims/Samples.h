//===- Samples.h - Values that a formula can take ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIMS_SAMPLES_H
#define ONNX_IR_LIB_DIMS_SAMPLES_H

#include "Dims/Storage.h"

#include "llvm/ADT/DenseMap.h"

#include <array>

namespace mlir::onnx_ir::detail {
class Assumptions;

/// Evaluates formulas at a few fixed points. Most claims that a prover meets
/// are false, and one counterexample saves the whole search for a proof.
///
/// Samples only ever end a search, so no answer rests on them.
class Samples {
public:
  explicit Samples(const Assumptions *assumptions) : assumptions(assumptions) {}

  /// The least and the greatest value at the points where all assumptions on
  /// the atoms of `value` hold. Both are absent if there is no such point.
  Range getSpread(const Polynomial &value);

private:
  /// A value for each point. It is absent where the point does not serve.
  using Values = std::array<std::optional<int64_t>, 6>;

  Values evaluate(const Polynomial &value);
  Values evaluate(const Atom *atom);
  Values evaluateOperation(const Atom *atom);

  const Assumptions *assumptions;
  llvm::SmallDenseMap<const Atom *, Values, 8> atoms;
  /// The number of assumptions whose check is under way.
  unsigned depth = 0;
};

} // namespace mlir::onnx_ir::detail

#endif // ONNX_IR_LIB_DIMS_SAMPLES_H
