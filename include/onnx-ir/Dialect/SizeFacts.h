//===- SizeFacts.h - What stored IR says of its sizes -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_SIZEFACTS_H
#define ONNX_IR_DIALECT_SIZEFACTS_H

#include "onnx-ir/Dims/DimFacts.h"

#include "mlir/IR/Region.h"
#include "mlir/IR/Value.h"

namespace mlir::onnx_ir {

/// What holds of the sizes inside `region`: the function's assumptions, and the
/// relations on the yields of `region` and of the regions around it. This reads
/// the IR, and runs no inference.
DimFacts getRecordedFacts(Region &region);

/// The range of the size of `axis`, under the recorded facts. Where the type
/// does not say, that is from 0 on. To ask often, keep the facts themselves.
DimBounds getSizeBounds(Value value, int64_t axis);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_DIALECT_SIZEFACTS_H
