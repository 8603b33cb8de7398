//===- NormalForm.h - The rules that simplify atoms -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIMS_NORMALFORM_H
#define ONNX_IR_LIB_DIMS_NORMALFORM_H

#include "Dims/Prover.h"

#include "llvm/ADT/STLExtras.h"

// Each function here gives the same atom back when it gets that atom's
// operands. That is why a printed formula parses to itself.

namespace mlir::onnx_ir::detail {

/// No operand may be unknown.
Dim buildFloorDiv(Dim dividend, Dim divisor);
Dim buildMin(llvm::ArrayRef<Dim> operands);
Dim buildMax(llvm::ArrayRef<Dim> operands);
Dim buildBroadcast(llvm::ArrayRef<Dim> operands);

/// Whether `0 <= dividend < divisor`.
bool isQuotientZero(Dim dividend, Dim divisor, Prover &prover);
/// Whether `size` is what it and `other` broadcast to, wherever they do.
bool absorbsInBroadcast(Dim size, Dim other, Prover &prover);

/// Applies the operation of a compound atom to other operands.
Dim rebuild(const Atom *atom, llvm::ArrayRef<Dim> operands);
/// Applies it to `map(operand)` for each of its own operands.
Dim mapOperands(const Atom *atom, llvm::function_ref<Dim(Dim)> map);
/// Puts `map(factor)` in the place of each factor of each term.
Dim mapFactors(Dim dim, llvm::function_ref<Dim(const Atom *)> map);

/// Removes each operand that another one, which stays, makes redundant. Of two
/// that do so to each other, the first stays.
template <typename T, typename Predicate>
void dropRedundant(llvm::SmallVectorImpl<T> &operands, Predicate supersedes) {
  for (size_t i = operands.size(); i-- > 0;) {
    auto supersedesThis = [&](const T &other) {
      return &other != &operands[i] && supersedes(other, operands[i]);
    };
    if (llvm::any_of(operands, supersedesThis))
      operands.erase(operands.begin() + i);
  }
}

/// The most operands of a `min`, `max` or `broadcast`, which are compared in
/// pairs.
constexpr size_t maxOperands = 16;

} // namespace mlir::onnx_ir::detail

#endif // ONNX_IR_LIB_DIMS_NORMALFORM_H
