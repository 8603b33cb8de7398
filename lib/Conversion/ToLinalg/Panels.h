//===- Panels.h - Weights in panels of columns ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_TOLINALG_PANELS_H
#define ONNX_IR_LIB_CONVERSION_TOLINALG_PANELS_H

#include "onnx-ir/Conversion/ToLinalg/Lowering.h"

namespace mlir::onnx_ir::to_linalg {

/// A kernel goes down a few columns of a weight at a time. In a wide matrix
/// each step is on another page, and in a panel it is the next address.
inline constexpr int64_t kPanelWidth = 32;

/// From rows x columns to panels x rows x `kPanelWidth`. Zeros fill the last
/// panel.
TensorData cutIntoPanels(const TensorData &matrix);

/// Adds a rule for the MatMul by a large weight, which it copies into panels.
void populatePanelRules(Rules &rules);

} // namespace mlir::onnx_ir::to_linalg

#endif // ONNX_IR_LIB_CONVERSION_TOLINALG_PANELS_H
