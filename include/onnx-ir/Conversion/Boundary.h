//===- Boundary.h - The inputs and outputs of a model -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_CONVERSION_BOUNDARY_H
#define ONNX_IR_CONVERSION_BOUNDARY_H

#include "onnx-ir/Transforms/Refusals.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::onnx_ir {

/// `type` as upstream has it: without formulas, and with signless integers. It
/// takes an element type too.
Type getLoweredType(Type type);

/// `type` with plain dynamic sizes.
Type dropFormulas(Type type);

/// Casts `value` to a type that has the same bits, such as one with a sign.
Value castUnrealized(ImplicitLocOpBuilder &builder, Value value, Type type);

/// Adds each input and output of `graph` that no lowering takes.
void refuseBoundary(func::FuncOp graph, Refusals &refusals);

/// Why no lowering takes an argument or a result of a subgraph.
std::optional<std::string> findRegionObstacle(Region &region);

/// Gives `lowered`, which has the inputs and outputs of `graph`, their names,
/// element types and defaults, and all attributes that are not ours.
void copyBoundary(func::FuncOp graph, func::FuncOp lowered);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_CONVERSION_BOUNDARY_H
