//===- Polyline.h - Piecewise linear formulas -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIMS_POLYLINE_H
#define ONNX_IR_LIB_DIMS_POLYLINE_H

#include "Dims/Storage.h"

#include <map>

namespace mlir::onnx_ir::detail {

/// `offset + slope * x`, plus a multiple of `min(x, k)` for each bend `k`.
///
/// However deeply `min` and `max` of one variable are nested, they have exactly
/// one such form. It does not grow along a chain of slices and pads, and its
/// bounds need no search.
class Polyline {
public:
  /// Gives nothing unless `value` is made of sums, minima, and one other atom.
  static std::optional<Polyline> get(const Polynomial &value);
  /// The same for the least of several values.
  static std::optional<Polyline> getMinimum(llvm::ArrayRef<Polynomial> values);

  /// Null for a constant.
  const Atom *getVariable() const { return variable; }
  /// The least value while the variable stays in `domain`.
  Bound getLeast(const Range &domain) const;
  /// Gives an unknown past the limits.
  Dim getFormula() const;

private:
  Integer evaluate(const Integer &x) const;
  /// Adds a multiple of `other`, unless that has another variable.
  bool add(const Polyline &other, const Integer &weight);
  /// `min(*this, 0)`.
  Polyline getNegativePart() const;

  const Atom *variable = nullptr;
  Integer offset{0};
  Integer slope{0};
  std::map<Integer, Integer> bends;
};

} // namespace mlir::onnx_ir::detail

#endif // ONNX_IR_LIB_DIMS_POLYLINE_H
