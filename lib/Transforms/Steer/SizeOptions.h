//===- SizeOptions.h - Reads what the user says of sizes --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_STEER_SIZEOPTIONS_H
#define ONNX_IR_LIB_TRANSFORMS_STEER_SIZEOPTIONS_H

#include "Transforms/Steer/Steering.h"

namespace mlir::onnx_ir {

struct InputShape {
  BlockArgument input;
  Shape shape;
};

/// Each reports what it cannot read as an error at `function`.
///
/// Reads `ids=1x128` or `ids=[batch,128]`. A `?` leaves a dynamic axis as it
/// is.
FailureOr<InputShape> parseInputShape(func::FuncOp function, StringRef text);
/// Reads `batch=1`.
FailureOr<DimRelation> parseFixedSize(func::FuncOp function, StringRef text);
/// Reads `total == past + seq, seq <= 4096`.
FailureOr<SmallVector<DimRelation, 1>> parseAssumptions(func::FuncOp function,
                                                        StringRef text);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_STEER_SIZEOPTIONS_H
