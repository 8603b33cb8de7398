//===- BlockWeights.h - Weights that are quantised by blocks ----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_TOLINALG_BLOCKWEIGHTS_H
#define ONNX_IR_LIB_CONVERSION_TOLINALG_BLOCKWEIGHTS_H

#include "onnx-ir/Conversion/Rules.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::onnx_ir::to_linalg {

/// Makes a MatMulNBits, which has a fast path, of each MatMul by a weight that
/// is dequantised by blocks. The ops that `rules` keep are left alone.
LogicalResult fuseBlockWeights(func::FuncOp graph, const RuleTable &rules);

} // namespace mlir::onnx_ir::to_linalg

#endif // ONNX_IR_LIB_CONVERSION_TOLINALG_BLOCKWEIGHTS_H
