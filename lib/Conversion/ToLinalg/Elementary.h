//===- Elementary.h - Functions that backends get wrong ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_TOLINALG_ELEMENTARY_H
#define ONNX_IR_LIB_CONVERSION_TOLINALG_ELEMENTARY_H

#include "onnx-ir/Conversion/ToLinalg/Emitter.h"

// A backend without a C library expands `math` ops into short formulas, which
// hold on part of the domain only. These use them only there. Each takes an
// `f32` or an `f64`, and gives what C's function does.

namespace mlir::onnx_ir::to_linalg {

Scalar power(Emitter &e, Scalar base, Scalar exponent);

Scalar sine(Emitter &e, Scalar x);
Scalar cosine(Emitter &e, Scalar x);
Scalar arcTangent(Scalar x);

} // namespace mlir::onnx_ir::to_linalg

#endif // ONNX_IR_LIB_CONVERSION_TOLINALG_ELEMENTARY_H
