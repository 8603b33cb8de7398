//===- Products.h - What matmuls and convolutions share ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_TOLINALG_PRODUCTS_H
#define ONNX_IR_LIB_CONVERSION_TOLINALG_PRODUCTS_H

#include "onnx-ir/Conversion/ToLinalg/Emitter.h"

namespace mlir::onnx_ir::to_linalg {

/// Makes the run fail unless `tensor` has `sizes`, and gives it their type. A
/// null tensor stays null.
Tensor requireSizes(Emitter &e, const Tensor &tensor, ArrayRef<Scalar> sizes,
                    StringRef role);

/// The sizes `leading`, and then `trailing`.
Scalars joinSizes(ArrayRef<Scalar> leading, ArrayRef<Scalar> trailing);

/// The type in which products of `type` are summed.
Type getSumType(Type type);

/// The most terms that a product adds up in one running sum.
inline constexpr int64_t kMaxPlainDepth = 1 << 15;

/// Matrices in the last two axes of a tensor.
struct Matrices {
  Scalar rows() const { return tensor.sizes.end()[isTransposed ? -1 : -2]; }
  Scalar columns() const { return tensor.sizes.end()[isTransposed ? -2 : -1]; }

  Tensor tensor;
  bool isTransposed = false;
};

/// Multiplies matrices whose leading axes broadcast to `batch`. Elements that
/// are narrower than their sum type count as signed.
Tensor multiply(Emitter &e, Matrices lhs, Matrices rhs,
                ArrayRef<Scalar> batch = {});

/// Adds what broadcasts to `sums`, unless it is null.
Tensor addBias(Emitter &e, const Tensor &sums, const Tensor &bias);

/// Takes a zero point, which broadcasts and may be null, from bytes.
/// The result's type is signed, and holds each difference exactly.
Tensor subtractZeroPoint(Emitter &e, const Tensor &values,
                         const Tensor &zeroPoint);

} // namespace mlir::onnx_ir::to_linalg

#endif // ONNX_IR_LIB_CONVERSION_TOLINALG_PRODUCTS_H
