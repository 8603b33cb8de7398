//===- Stacking.h - Which block lies on which -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_MEMORY_STACKING_H
#define ONNX_IR_LIB_TRANSFORMS_MEMORY_STACKING_H

#include "Transforms/Memory/Sampler.h"
#include "onnx-ir/Transforms/Arena.h"

namespace mlir::onnx_ir {

/// Orders `blocks` from the bottom to the top, such that their stack is low at
/// all of the sampler's points. Any order of the tiers' blocks would be right.
std::vector<unsigned> chooseStackingOrder(ArrayRef<ArenaBlock> blocks,
                                          Sampler &sampler);

/// Picks those of `candidates`, which lie on one side of a block and come
/// nearest first, that no picked one hides by being live at the same step.
SmallVector<unsigned, 2> pickNearest(ArrayRef<unsigned> candidates,
                                     ArrayRef<ArenaBlock> blocks);

/// Calls `visit` for each block with true at its first step and with false
/// after its last, in the order of time.
void sweep(ArrayRef<ArenaBlock> blocks,
           function_ref<void(unsigned block, bool starts)> visit);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_MEMORY_STACKING_H
