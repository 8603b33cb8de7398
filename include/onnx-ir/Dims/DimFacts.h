//===- DimFacts.h - What is known about symbols -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIMS_DIMFACTS_H
#define ONNX_IR_DIMS_DIMFACTS_H

#include "onnx-ir/Dims/Dim.h"

#include "llvm/Support/LogicalResult.h"

namespace mlir::onnx_ir {

/// A relation between two formulas, such as `total == past + seq`.
struct DimRelation {
  enum class Kind { Equal, LessOrEqual };

  Dim lhs;
  Kind kind;
  Dim rhs;

  /// Reads relations that are separated by commas. Each has one of `==`, `<=`,
  /// `<`, `>=` and `>`.
  static llvm::Expected<llvm::SmallVector<DimRelation>>
  parseList(DimContext &context, llvm::StringRef text, DimSyntax syntax);

  void print(llvm::raw_ostream &os, DimSyntax syntax = DimSyntax::Python) const;
};

/// Relations that hold in one function or region, and what follows from them.
/// A nested region starts from a copy.
class DimFacts {
public:
  /// Notes that `symbol` exists. An equation is solved for the symbol that was
  /// declared last, so declare the inputs' symbols first.
  void declare(Dim symbol);

  /// Takes `relation` as true. Fails, and changes nothing, if it cannot be.
  llvm::LogicalResult assume(const DimRelation &relation);

  /// The simplest form of `dim` under the assumptions.
  Dim simplify(Dim dim) const;
  DimBounds getBounds(Dim dim) const;

  /// Each gives true if it always holds, false if it never does, and nothing
  /// if that is not known.
  std::optional<bool> isEqual(Dim lhs, Dim rhs) const;
  std::optional<bool> isLess(Dim lhs, Dim rhs) const;
  std::optional<bool> isLessOrEqual(Dim lhs, Dim rhs) const;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_DIMS_DIMFACTS_H
