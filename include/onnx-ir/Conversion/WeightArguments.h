//===- WeightArguments.h - Weights as arguments -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_CONVERSION_WEIGHTARGUMENTS_H
#define ONNX_IR_CONVERSION_WEIGHTARGUMENTS_H

#include "onnx-ir/Conversion/Backend.h"

namespace mlir::onnx_ir {

/// Turns each resource of at least `minBytes` that a lowered constant holds as
/// its `value` into an argument, with the name and the sign that it has in the
/// graph. Writes all of them to a safetensors file, with no copy.
LogicalResult moveWeightsToFile(MutableArrayRef<LoweredGraph> all,
                                StringRef path, uint64_t minBytes,
                                Location loc);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_CONVERSION_WEIGHTARGUMENTS_H
