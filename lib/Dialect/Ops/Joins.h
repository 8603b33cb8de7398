//===- Joins.h - What holds on every path -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIALECT_OPS_JOINS_H
#define ONNX_IR_LIB_DIALECT_OPS_JOINS_H

#include "onnx-ir/Dialect/Inference.h"

namespace mlir::onnx_ir {

using ValueInfos = SmallVector<ValueInfo, 0>;

/// What holds of a value that is either of two.
ValueInfo join(const ValueInfo &lhs, const ValueInfo &rhs);

/// Infers a body until the types of its `numCarried` carried values, which
/// start at argument `firstArgument` and at yielded value `firstYielded`, hold
/// in every trip. Leaves those in `arguments`, and gives what the body yields.
ValueInfos inferToFixedPoint(Inference &in, Region &body,
                             MutableArrayRef<ValueInfo> arguments,
                             size_t firstArgument, size_t firstYielded,
                             size_t numCarried);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_DIALECT_OPS_JOINS_H
