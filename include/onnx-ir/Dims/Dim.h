//===- Dim.h - Sizes as formulas --------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIMS_DIM_H
#define ONNX_IR_DIMS_DIM_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMapInfo.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

namespace mlir::onnx_ir {
class DimContext;
namespace detail {
struct DimContextImpl;
struct DimStorage;
} // namespace detail

/// How a formula is spelled.
enum class DimSyntax {
  /// `(h + 1) // 2` and `h % 2`: for `dim_param`, messages and flags.
  Python,
  /// `(h + 1) floordiv 2` and `h mod 2`, since `//` opens a comment in MLIR.
  Mlir,
};

/// The inclusive range of a formula's values. An absent end is unbounded.
struct DimBounds {
  std::optional<int64_t> lower;
  std::optional<int64_t> upper;
};

/// An integer that is a constant, a formula over symbols, or unknown.
///
/// Formulas are interned in a normal form. Arithmetic never fails: an unknown
/// operand, an overflow, a division by zero or a formula past the size limit
/// gives an unknown.
class Dim {
public:
  /// An unknown, which is equal to nothing.
  Dim() = default;
  Dim(int64_t value) : kind(Kind::Constant), value(value) {}

  bool isUnknown() const { return kind == Kind::Unknown; }
  bool isConstant() const { return kind == Kind::Constant; }
  std::optional<int64_t> getConstant() const {
    return isConstant() ? std::optional(value) : std::nullopt;
  }

  /// Whether this is one symbol and nothing else.
  bool isSymbol() const;
  llvm::StringRef getSymbolName() const;

  /// Whether both have the same form. Unlike `==`, two unknowns do.
  bool isIdenticalTo(Dim other) const {
    return kind == other.kind && value == other.value;
  }

  /// Visits each symbol that the formula mentions, possibly more than once.
  void walkSymbols(llvm::function_ref<void(Dim)> visit) const;

  /// Puts `replace(symbol)` in the place of each symbol.
  Dim substitute(llvm::function_ref<Dim(Dim)> replace) const;

  /// The bounds that hold without any assumption. See `DimFacts` for more.
  DimBounds getBounds() const;

  void print(llvm::raw_ostream &os, DimSyntax syntax = DimSyntax::Python) const;
  std::string str(DimSyntax syntax = DimSyntax::Python) const;

  friend llvm::hash_code hash_value(Dim dim) {
    return llvm::hash_value(dim.value);
  }

private:
  friend struct detail::DimStorage;
  friend struct llvm::DenseMapInfo<Dim>;

  // With two words, a `Dim` is passed in registers.
  enum class Kind : uint8_t { Unknown, Constant, Formula };
  Kind kind = Kind::Unknown;
  /// The constant, or the address of the formula's storage.
  int64_t value = 0;
};

/// Whether the two are equal for all values of their symbols.
inline bool operator==(Dim lhs, Dim rhs) {
  return !lhs.isUnknown() && lhs.isIdenticalTo(rhs);
}
/// Two formulas that are not provably equal need not differ. Write `!(a == b)`
/// or ask `DimFacts::isEqual`.
bool operator!=(Dim lhs, Dim rhs) = delete;

Dim operator+(Dim lhs, Dim rhs);
Dim operator-(Dim lhs, Dim rhs);
Dim operator-(Dim operand);
Dim operator*(Dim lhs, Dim rhs);
/// Python's `//` and `%`. The result is claimed only where `rhs` is not 0.
Dim floorDiv(Dim lhs, Dim rhs);
Dim ceilDiv(Dim lhs, Dim rhs);
Dim floorMod(Dim lhs, Dim rhs);
Dim min(Dim lhs, Dim rhs);
Dim max(Dim lhs, Dim rhs);
/// The size to which two sizes broadcast. The result is claimed only where they
/// do: where they are equal, or one of them is 1.
Dim broadcast(Dim lhs, Dim rhs);
Dim product(llvm::ArrayRef<Dim> dims);
Dim sum(llvm::ArrayRef<Dim> dims);

llvm::raw_ostream &operator<<(llvm::raw_ostream &os, Dim dim);

/// Owns formulas. It is safe to use from several threads.
class DimContext {
public:
  DimContext();
  ~DimContext();

  /// A symbol that stands for a size, which is never negative. Any text is a
  /// name.
  Dim getSymbol(llvm::StringRef name);
  /// A symbol that stands for any integer, such as a run-time slice bound. It
  /// is written `int(name)`, and is not the size symbol of the same name.
  Dim getSignedSymbol(llvm::StringRef name);

  /// Reads what `Dim::print` writes. `?` is an unknown, and a name that is no
  /// identifier stands in double quotes.
  llvm::Expected<Dim> parse(llvm::StringRef text, DimSyntax syntax);
  /// Reads formulas that are separated by commas.
  llvm::Expected<llvm::SmallVector<Dim>> parseList(llvm::StringRef text,
                                                   DimSyntax syntax);

private:
  std::unique_ptr<detail::DimContextImpl> impl;
};

} // namespace mlir::onnx_ir

/// Keys are told apart by form, so all unknowns are one key.
template <>
struct llvm::DenseMapInfo<mlir::onnx_ir::Dim> {
  using Dim = mlir::onnx_ir::Dim;

  static Dim getEmptyKey() { return getMarker(1); }
  static Dim getTombstoneKey() { return getMarker(2); }
  static unsigned getHashValue(Dim dim) {
    return DenseMapInfo<uint64_t>::getHashValue(dim.value);
  }
  static bool isEqual(Dim lhs, Dim rhs) { return lhs.isIdenticalTo(rhs); }

private:
  static Dim getMarker(int64_t tag) {
    Dim marker;
    marker.value = tag;
    return marker;
  }
};

#endif // ONNX_IR_DIMS_DIM_H
