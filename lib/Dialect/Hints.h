//===- Hints.h - How the model spelled an op --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIALECT_HINTS_H
#define ONNX_IR_LIB_DIALECT_HINTS_H

#include "llvm/ADT/StringRef.h"

namespace mlir::onnx_ir {
namespace attr {

/// Lets an Attention give NaN, and not zeros, for a query whose mask is all
/// minus infinity, as a plain Softmax does.
inline constexpr llvm::StringLiteral kUnguarded = "onnx_ir.unguarded";

/// Has an Attention take 0 for each weight that is NaN.
inline constexpr llvm::StringLiteral kZeroesNaN = "onnx_ir.zeroes_nan";

/// A Where has put the fills in an Attention's mask in the place of the scores.
/// So they also hide a score that is NaN or infinite.
inline constexpr llvm::StringLiteral kMaskReplaces = "onnx_ir.mask_replaces";

/// A causal Attention hides a key by the lowest finite number.
inline constexpr llvm::StringLiteral kFiniteFill = "onnx_ir.finite_fill";

/// The model had an Attention, a RotaryEmbedding or a GroupNormalization
/// spelled out. That takes operands which ONNX Runtime's kernel does not.
inline constexpr llvm::StringLiteral kRecomposed = "onnx_ir.recomposed";

/// The model had the op spelled out in 16 bits, with no Cast.
inline constexpr llvm::StringLiteral kNarrow = "onnx_ir.narrow";

/// A LayerNormalization centres its data before it squares them. ONNX Runtime's
/// kernel does not, and loses the variance of data that lie far from zero.
inline constexpr llvm::StringLiteral kTwoPass = "onnx_ir.two_pass";

/// Given a bias, ONNX Runtime would put that kernel in the spelling's place.
inline constexpr llvm::StringLiteral kFusable = "onnx_ir.fusable";

/// A Cast to or from quantised values is never folded, and always rounds.
inline constexpr llvm::StringLiteral kPinned = "onnx_ir.pinned";

/// All of the above, which are unit attributes.
inline constexpr llvm::StringLiteral kFlags[] = {
    kUnguarded, kZeroesNaN, kMaskReplaces, kFiniteFill, kRecomposed,
    kNarrow,    kTwoPass,   kFusable,      kPinned};

/// The element types that lifted parameters had as inputs, where their
/// attributes do not tell. Each goes by its type variable, or else its name.
inline constexpr llvm::StringLiteral kLiftedTypes = "onnx_ir.lifted_types";

} // namespace attr

/// A mask's fill is at most this, so that it absorbs any finite score.
inline constexpr double kHighestFill = -1e30;

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_DIALECT_HINTS_H
