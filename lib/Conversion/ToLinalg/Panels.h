//===- Panels.h - Weights in panels of columns ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_TOLINALG_PANELS_H
#define ONNX_IR_LIB_CONVERSION_TOLINALG_PANELS_H

#include "onnx-ir/Conversion/ToLinalg/Lowering.h"

namespace mlir::onnx_ir::to_linalg {

/// Gives panels x `rows` x `width` elements, each from `read(row, column)`. The
/// last column fills the last panel.
///
/// A kernel goes down a few columns of a weight at a time. In a wide matrix
/// each step is on another page, and in a panel it is the next address.
Tensor cutIntoPanels(Emitter &e, int64_t rows, int64_t columns, int64_t width,
                     function_ref<Scalar(Scalar, Scalar)> read);

/// From any leading axes x depth to tiles x depth x `tileRows`.
///
/// Zeros fill the last tile, so that a kernel needs no masked load. One that
/// reaches into an unmapped page makes a decoding step several times as slow.
Tensor cutIntoTiles(Emitter &e, const Tensor &rows, int64_t tileRows);

/// From tiles x their rows x panels x their columns to `sizes`, which are the
/// leading axes and the columns. It drops what has filled a tile or a panel.
Tensor joinTiles(Emitter &e, const Tensor &sums, ArrayRef<Scalar> sizes);

/// Adds a rule for the MatMul by a large weight, which it reads in panels.
void populatePanelRules(Rules &rules);

} // namespace mlir::onnx_ir::to_linalg

#endif // ONNX_IR_LIB_CONVERSION_TOLINALG_PANELS_H
