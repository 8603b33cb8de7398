//===- QuantizedUnits.h - An op with its Q and DQ ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_PARTITION_QUANTIZEDUNITS_H
#define ONNX_IR_LIB_TRANSFORMS_PARTITION_QUANTIZEDUNITS_H

#include "mlir/IR/Operation.h"

namespace mlir::onnx_ir {

bool isQuantize(Operation *op);
/// `op` may be null.
bool isDequantize(Operation *op);
bool readsDequantized(Operation *op);

/// The Q ops that end a quantised op, each after any activation before it. They
/// read nothing else but constants. An op that reads no DQ has none.
SmallVector<Operation *, 1> findFollowers(Operation *op);

/// The DQ ops, the quantised op and the followers of which `op` is one of the
/// latter two, in order; or else `op` alone.
SmallVector<Operation *> findQuantizedUnit(Operation *op);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_PARTITION_QUANTIZEDUNITS_H
