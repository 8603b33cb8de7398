//===- Steering.h - What the steering passes share --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_STEER_STEERING_H
#define ONNX_IR_LIB_TRANSFORMS_STEER_STEERING_H

#include "Dialect/Records.h"
#include "onnx-ir/Dialect/Dialect.h"
#include "onnx-ir/Dialect/Names.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::onnx_ir {

/// The function of which the user's names speak: `root` itself, the only one in
/// it, or `@main`. Reports an error where there is none.
FailureOr<func::FuncOp> findMainGraph(Operation *root);

/// Reports that no `kind` is called `name`, with the nearest of `known`.
InFlightDiagnostic reportUnknownName(Location loc, StringRef kind,
                                     StringRef name, ArrayRef<StringRef> known);

using SymbolSet = llvm::SetVector<Dim>;
SymbolSet getSymbols(TypeRange types);

/// Gives the inputs' unnamed axes the names that inference would.
void nameInputAxes(func::FuncOp function);

/// Gives an empty string for an output that has no name.
StringRef getOutputName(func::FuncOp function, unsigned index);

/// Makes the function's type that of its body.
void updateSignature(func::FuncOp function);

/// Replaces the relations under `name`, and leaves no empty list.
void setRelations(Operation *op, StringRef name,
                  ArrayRef<DimRelation> relations);

/// The size that takes the place of each symbol.
using SizeBindings = DenseMap<Dim, Dim>;
Dim substitute(Dim size, const SizeBindings &bindings);
DimRelation substitute(const DimRelation &relation,
                       const SizeBindings &bindings);

/// Substitutes in all types and relations, and drops the relations that then
/// go without saying.
void substituteSizes(func::FuncOp function, const SizeBindings &bindings);

/// How much of the shapes that the model declares is still to be believed.
enum class Declared : uint8_t { Sizes, Ranks, Nothing };

/// Discards the inferred shapes, the relations that ops have taught, and all
/// that speaks of a symbol that no input has.
void forgetInference(func::FuncOp function, Declared kept = Declared::Sizes);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_STEER_STEERING_H
