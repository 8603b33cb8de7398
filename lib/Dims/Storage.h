//===- Storage.h - Interned atoms and formulas ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIMS_STORAGE_H
#define ONNX_IR_LIB_DIMS_STORAGE_H

#include "Dims/Polynomial.h"

#include "llvm/ADT/FoldingSet.h"

namespace mlir::onnx_ir::detail {

/// Past these limits a formula is unknown. They bound every recursion.
constexpr size_t maxFormulaSize = 512;
constexpr unsigned maxAtomDepth = 24;
/// What a `min` or a `broadcast` adds to the size, as proofs split into cases.
constexpr size_t caseSplitSize = 24;

/// An inclusive bound, if there is one.
using Bound = std::optional<Integer>;

struct Range {
  Bound lower;
  Bound upper;

  /// The only value in the range, or else an unknown.
  Dim getSingleValue() const;
};

/// There is no atom for `%` or `max`. They are written with `//` and `min`, so
/// that equal sizes meet in one form, and the printer finds them again.
enum class AtomKind {
  Symbol,
  SignedSymbol,
  /// The `q` of `symbol == step * q + offset`, with these three as operands. It
  /// acts as a symbol, and never leaves `DimFacts`.
  Quotient,
  FloorDiv,
  Min,
  Broadcast,
};

/// A factor that polynomial arithmetic does not look into.
struct Atom : llvm::FoldingSetNode {
  DimContextImpl *context = nullptr;
  AtomKind kind = AtomKind::Symbol;
  std::string name;
  llvm::SmallVector<Dim, 2> operands;
  /// What holds without any assumption.
  Range range;
  size_t size = 1;
  unsigned depth = 0;

  bool isLeaf() const { return kind <= AtomKind::Quotient; }
  bool isDivisionByConstant() const {
    return kind == AtomKind::FloorDiv && operands[1].isConstant();
  }

  // NOLINTNEXTLINE(readability-identifier-naming): FoldingSet's name.
  void Profile(llvm::FoldingSetNodeID &id) const;
};

/// A formula that is not a constant.
struct DimStorage : llvm::FoldingSetNode {
  Polynomial polynomial;

  static const DimStorage *get(Dim dim) {
    if (dim.kind != Dim::Kind::Formula)
      return nullptr;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): `getDim` stored an address.
    return reinterpret_cast<const DimStorage *>(dim.value);
  }
  Dim getDim() const {
    Dim dim;
    dim.kind = Dim::Kind::Formula;
    dim.value = reinterpret_cast<intptr_t>(this);
    return dim;
  }

  // NOLINTNEXTLINE(readability-identifier-naming): FoldingSet's name.
  void Profile(llvm::FoldingSetNodeID &id) const;
};

/// Gives an unknown if `polynomial` is past the limits.
Dim intern(const Polynomial &polynomial);
inline Dim intern(const Atom *atom) { return intern(Polynomial(atom)); }

/// Makes an atom without simplifying it. One operand must be a formula.
Dim internAtom(AtomKind kind, llvm::ArrayRef<Dim> operands);

/// The atom, if `dim` is one atom and nothing else.
const Atom *getAtom(Dim dim);

/// Visits every atom, nested ones included.
void walkAtoms(const Polynomial &polynomial,
               llvm::function_ref<void(const Atom *)> visit);
void walkAtoms(Dim dim, llvm::function_ref<void(const Atom *)> visit);

/// Calls `operation` once for each pair of operands, since every layer of a
/// model repeats the same few. One operand must be a formula.
Dim memoize(Dim (*operation)(Dim, Dim), Dim lhs, Dim rhs);

} // namespace mlir::onnx_ir::detail

#endif // ONNX_IR_LIB_DIMS_STORAGE_H
