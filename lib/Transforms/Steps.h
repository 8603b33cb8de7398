//===- Steps.h - The steps that passes are made of --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_STEPS_H
#define ONNX_IR_LIB_TRANSFORMS_STEPS_H

#include "Transforms/Patterns.h"

namespace mlir::onnx_ir {

void removeIdentities(GraphRewriter &rewriter);
void removeDeadCode(GraphRewriter &rewriter);
void foldConstants(GraphRewriter &rewriter, uint64_t cap);
void liftConstants(GraphRewriter &rewriter);

void simplify(GraphRewriter &rewriter, const Disabled &disabled);
SmallVector<StringRef> getSimplificationNames();

void recompose(GraphRewriter &rewriter, const Disabled &disabled);
SmallVector<StringRef> getRecompositionNames();

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_STEPS_H
