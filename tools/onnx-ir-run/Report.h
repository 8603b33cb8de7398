//===- Report.h - Shows and compares outputs --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TOOLS_ONNX_IR_RUN_REPORT_H
#define ONNX_IR_TOOLS_ONNX_IR_RUN_REPORT_H

#include "onnx-ir/Dialect/TensorData.h"

namespace mlir::onnx_ir::runner {

/// Prints the type and the first elements, on one line.
void printView(const TensorData &data, raw_ostream &os);

/// A float may be off by `absolute + relative * |expected|`.
struct Tolerance {
  double relative, absolute;
};

struct Comparison {
  bool isMatch;
  /// The largest error and its place, or why there is none.
  std::string summary;
};

/// Integers must be equal, and so must NaNs and infinities.
Comparison compare(const TensorData &found, const TensorData &expected,
                   Tolerance tolerance);

} // namespace mlir::onnx_ir::runner

#endif // ONNX_IR_TOOLS_ONNX_IR_RUN_REPORT_H
