//===- Interface.h - What a lowered function says ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_CONVERSION_INTERFACE_H
#define ONNX_IR_CONVERSION_INTERFACE_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringRef.h"

/// The attributes on the arguments and results of a lowered function. Their
/// values are builtin but for `kDims`, and no dialect owns their prefix. See
/// `docs/linalg.md`.
namespace mlir::onnx_ir::lowered {

/// The name in the model.
inline constexpr StringLiteral kName = "onnx.name";
/// The element type with its sign, since lowered integers are signless.
inline constexpr StringLiteral kElementType = "onnx.element_type";
/// An argument's value where the caller gives none, in ONNX's layout.
inline constexpr StringLiteral kDefault = "onnx.default";
/// The formulas of an argument's dynamic sizes. It is there only while the
/// function holds ops of our dialect, whose types use the same symbols.
inline constexpr StringLiteral kDims = "onnx.dims";
/// With these two, an integer stands for the model's float
/// `(integer - zero_point) * scale`. See `docs/tosa.md`.
inline constexpr StringLiteral kScale = "onnx.scale";
inline constexpr StringLiteral kZeroPoint = "onnx.zero_point";
/// Marks an argument that was a constant of the model.
inline constexpr StringLiteral kWeight = "onnx.weight";

/// On a lowered part of a partitioned model: the name of its group.
inline constexpr StringLiteral kPart = "onnx.part";

/// The name of the `ml_program.global` that seeds the draws without a seed. A
/// host that changes its initial value gets other draws in each process.
inline constexpr StringLiteral kRandomState = "onnx_random_state";

} // namespace mlir::onnx_ir::lowered

#endif // ONNX_IR_CONVERSION_INTERFACE_H
