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
namespace detail {
struct DimFactsImpl;
} // namespace detail

/// A relation between two formulas, such as `total == past + seq`.
struct DimRelation {
  enum class Kind { Equal, LessOrEqual };

  Dim lhs;
  Kind kind;
  Dim rhs;

  /// Reads relations that are separated by commas. Each has one of `==`, `<=`,
  /// `<`, `>=` and `>`. MLIR's syntax, in which angle brackets must balance,
  /// has `==` and `le`.
  static llvm::Expected<llvm::SmallVector<DimRelation, 1>>
  parseList(DimContext &context, llvm::StringRef text, DimSyntax syntax);

  void print(llvm::raw_ostream &os, DimSyntax syntax = DimSyntax::Python) const;

  /// Whether both have the same form.
  bool isIdenticalTo(const DimRelation &other) const {
    return kind == other.kind && lhs.isIdenticalTo(other.lhs) &&
           rhs.isIdenticalTo(other.rhs);
  }

  friend llvm::hash_code hash_value(const DimRelation &relation) {
    return llvm::hash_combine(relation.lhs, relation.kind, relation.rhs);
  }
};

/// Relations that hold in one function or region, and what follows from them.
/// A nested region starts from a copy, which is cheap.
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

private:
  /// Shared with copies until one of them changes. Null while nothing is known.
  std::shared_ptr<detail::DimFactsImpl> impl;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_DIMS_DIMFACTS_H
