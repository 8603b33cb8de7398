//===- SizeTable.h - The values of size formulas ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_CONVERSION_TOLINALG_SIZETABLE_H
#define ONNX_IR_CONVERSION_TOLINALG_SIZETABLE_H

#include "onnx-ir/Conversion/ToLinalg/Scalar.h"
#include "onnx-ir/Dims/DimTree.h"

namespace mlir::onnx_ir::to_linalg {

class Emitter;

/// Computes formulas from the values of their symbols, once each. So sizes that
/// are provably equal are one SSA value.
class SizeTable {
public:
  explicit SizeTable(Emitter &emitter) : emitter(emitter) {}

  /// Says what a symbol, or any formula, is from here on.
  void bind(Dim formula, Scalar value);

  /// A symbol that `formula` needs and that has no value.
  std::optional<Dim> findUnbound(Dim formula) const;
  bool canCompute(Dim formula) const {
    return !formula.isUnknown() && !findUnbound(formula);
  }

  /// Needs `canCompute`. The run fails where the formula claims nothing: at a
  /// divisor of 0, or at sizes that do not broadcast.
  Scalar compute(Dim formula);

  /// Forgets what was bound or computed since `mark`, when that goes out of
  /// scope.
  size_t mark() const { return order.size(); }
  void rewind(size_t mark);

private:
  Scalar compute(const DimTree &tree);
  Scalar combine(DimTree::Kind kind, Scalar lhs, Scalar rhs);

  Emitter &emitter;
  DenseMap<Dim, Scalar> values;
  SmallVector<Dim> order;
};

} // namespace mlir::onnx_ir::to_linalg

#endif // ONNX_IR_CONVERSION_TOLINALG_SIZETABLE_H
