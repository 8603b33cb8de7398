//===- FactBase.h - Assumptions in solved form ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIMS_FACTBASE_H
#define ONNX_IR_LIB_DIMS_FACTBASE_H

#include "Dims/Prover.h"
#include "Dims/SharedMap.h"
#include "onnx-ir/Dims/DimFacts.h"

namespace mlir::onnx_ir::detail {

/// Keeps equations as rewrites, and all else as inequalities, over the atoms
/// that are not rewritten.
///
/// `h % 32 == 0` is kept as the rewrite of `h` to `32 * q`, so that ordinary
/// arithmetic finds all that follows. `present` takes `q` out again.
///
/// Each region has a copy of the facts around it, so a copy shares them.
class FactBase : public Assumptions {
public:
  void declare(const Atom *symbol);
  bool isDeclared(const Atom *symbol) const { return ranks.find(symbol); }
  /// Fails, and changes nothing, on a contradiction.
  llvm::LogicalResult assume(const DimRelation &relation);

  bool isEmpty() const { return facts.size() == 0; }
  /// Whether `atom` is a symbol for which no fact has been solved.
  bool isFreeSymbol(const Atom *atom) const {
    return atom->kind == AtomKind::Symbol && !atomRewrites.find(atom) &&
           !productRewrites.find(atom);
  }
  /// Applies the facts. The result may hold quotients.
  Dim resolve(Dim dim, Budget &budget) const;
  /// Writes the quotients in a resolved formula with their symbols.
  static Dim present(Dim dim);

  llvm::SmallVector<Dim> getInequalities(const Atom *atom) const override;

private:
  friend class Learner;

  /// `pattern == value` for a pattern of one term, of which `key` is a factor.
  /// An inequality has no key, and the pattern 0: `pattern <= value`.
  struct Fact {
    const Atom *key;
    Dim pattern;
    Dim value;
    bool isRetired = false;
  };
  /// Positions in `facts`. Retired ones stay, which makes undoing cheap.
  using Positions = SharedList<unsigned>;
  using Index = SharedMap<const Atom *, Positions>;

  void add(const Fact &fact);
  /// The latest facts that `index` has for `atom`.
  llvm::SmallVector<const Fact *> lookup(const Index &index,
                                         const Atom *atom) const;
  /// The latest position at which a symbol in `atom` was declared.
  unsigned getRank(const Atom *atom) const;

  Dim resolve(Dim dim, Prover &prover, bool shouldRewrite) const;
  Dim resolve(const Atom *atom, Prover &prover, bool shouldRewrite) const;
  Dim getRewrite(const Atom *atom) const;
  Polynomial rewriteProduct(const Term &term) const;

  SharedList<Fact> facts;
  Index atomRewrites;
  Index productRewrites;
  /// Inequalities with one atom, which others must not crowd out.
  Index limits;
  Index relations;
  /// Every fact that mentions an atom, at any depth.
  Index mentions;
  SharedMap<const Atom *, unsigned> ranks;
  unsigned numDeclared = 0;
};

} // namespace mlir::onnx_ir::detail

#endif // ONNX_IR_LIB_DIMS_FACTBASE_H
