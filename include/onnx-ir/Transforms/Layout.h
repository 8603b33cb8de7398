//===- Layout.h - Patterns that change the layout ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TRANSFORMS_LAYOUT_H
#define ONNX_IR_TRANSFORMS_LAYOUT_H

#include "mlir/IR/PatternMatch.h"

namespace mlir::onnx_ir {

/// Moves each Transpose past the ops that work in any layout, unless that makes
/// more of them. `populateSimplifyPatterns` then merges those that meet.
void populateSinkTransposesPatterns(RewritePatternSet &patterns);

/// Puts each convolution, pool and Resize on images whose channels come last,
/// between two Transposes.
void populateChannelsLastPatterns(RewritePatternSet &patterns);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_TRANSFORMS_LAYOUT_H
