//===- Scatter.h - Scattering, as a gather ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_TOLINALG_SCATTER_H
#define ONNX_IR_LIB_CONVERSION_TOLINALG_SCATTER_H

#include "onnx-ir/Conversion/ToLinalg/Emitter.h"
#include "onnx-ir/Dialect/Ops/Indexing.h"

namespace mlir::onnx_ir::to_linalg {

/// Applies `updates` to `data` in their order. `targets` gives, as `i64`, the
/// place of each along `axis`, and covers the leading axes of `updates`.
///
/// The updates are sorted by target, and each element of the result gathers its
/// own. That is parallel, and no target can cause a write outside the result.
Tensor scatter(Emitter &e, const Tensor &data, int64_t axis,
               const Tensor &targets, const Tensor &updates,
               ScatterReduction reduction);

} // namespace mlir::onnx_ir::to_linalg

#endif // ONNX_IR_LIB_CONVERSION_TOLINALG_SCATTER_H
