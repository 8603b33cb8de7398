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
/// On a custom op: for each result, the operand whose type it has, or -1.
inline constexpr StringLiteral kResultLike = "onnx_ir.result_like";
} // namespace attr

/// The terminator of a region of one block, or null if that is another op.
YieldOp getYield(Region &region);

/// Gives none for a null attribute.
ArrayRef<DimRelation> getRelations(Attribute attribute);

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
