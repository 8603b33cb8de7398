//===- Records.h - What passes record in the IR -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIALECT_RECORDS_H
#define ONNX_IR_LIB_DIALECT_RECORDS_H

#include "onnx-ir/Dialect/Types.h"

namespace mlir::onnx_ir {

class YieldOp;

namespace attr {
/// On a function: rewrites may have relied on its inputs' types.
inline constexpr StringLiteral kRewritten = "onnx_ir.rewritten";
/// On a function: relations that its types rest on, and that no op enforces.
inline constexpr StringLiteral kPremises = "onnx_ir.premises";
/// On a function: what its ops compute rests on what its types say of sizes.
inline constexpr StringLiteral kReliesOnSizes = "onnx_ir.relies_on_sizes";
/// On a function: by value name, the shapes that only the model's word gives.
inline constexpr StringLiteral kUnprovenTypes = "onnx_ir.unproven_types";
/// On a function: by op, the config entries that the model had left unset.
inline constexpr StringLiteral kCompleted = "onnx_ir.completed";
/// On a custom op: for each result, the operand whose type it has, or -1.
inline constexpr StringLiteral kResultLike = "onnx_ir.result_like";
} // namespace attr

/// The terminator of a region of one block, or null if that is another op.
YieldOp getYield(Region &region);

/// Gives none for a null attribute.
ArrayRef<DimRelation> getRelations(Attribute attribute);

/// What the user assumes of a function's sizes, and then its premises.
SmallVector<DimRelation> getUnenforcedRelations(Operation *function);

/// The type of `value`, with the shape that the model declares if it has none.
Type getTypeOnTrust(Value value);

/// `type` with tensors of unknown rank for all tensors in it.
Type dropShapes(Type type);

/// The sizes of the dynamic axes of a tensor, or none if all are unknown.
ArrayRef<Dim> getFormulas(RankedTensorType type);

void walkSymbols(Type type, function_ref<void(Dim)> visit);
void walkSymbols(ArrayRef<DimRelation> relations,
                 function_ref<void(Dim)> visit);

/// A relation as messages show it.
std::string quoteRelation(const DimRelation &relation);

/// Fails, with an error, at the first that contradicts those before it.
FailureOr<DimFacts> assumeAll(Location loc, ArrayRef<DimRelation> assumptions);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_DIALECT_RECORDS_H
