//===- Pads.h - Fitting pads to validators and NPUs -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_TOTOSA_PADS_H
#define ONNX_IR_LIB_CONVERSION_TOTOSA_PADS_H

#include "Conversion/ToTosa/Windows.h"

namespace mlir::onnx_ir::to_tosa {

/// If `image` was padded with its zero point, has the windows pad it instead.
void absorbPads(Factor &image, SlidingAxes &axes);

/// Gives each pad three axes at most. MLIR 22 holds the length of a pad's list,
/// which is twice its rank, to the rank that level 8k allows. The old ops stay,
/// unused.
void flattenPads(Operation *root, Emitter &e);

} // namespace mlir::onnx_ir::to_tosa

#endif // ONNX_IR_LIB_CONVERSION_TOTOSA_PADS_H
