//===- MultiplyAdds.h - The arithmetic of a model ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_REPORT_MULTIPLYADDS_H
#define ONNX_IR_LIB_TRANSFORMS_REPORT_MULTIPLYADDS_H

#include "Transforms/Report/ModelView.h"

namespace mlir::onnx_ir {

/// The multiply-adds of matrix products, convolutions, attention and recurrent
/// layers in one run. Masked and padded positions count, and biases do not.
struct MultiplyAdds {
  struct Omission {
    Operation *op;
    StringRef reason;
  };

  /// The sum over all ops but the omitted ones. It is never unknown.
  Dim counted = 0;
  SmallVector<Omission> omissions;
};

MultiplyAdds countMultiplyAdds(const ModelView &model);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_REPORT_MULTIPLYADDS_H
