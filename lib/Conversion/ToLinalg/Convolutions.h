//===- Convolutions.h - The forms of a convolution --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_TOLINALG_CONVOLUTIONS_H
#define ONNX_IR_LIB_CONVERSION_TOLINALG_CONVOLUTIONS_H

#include "Conversion/ToLinalg/Windows.h"

namespace mlir::onnx_ir::to_linalg {

/// The weights of a convolution, which each form lays out in its own way.
struct Filters {
  /// The number of filters in all groups, and of channels in one.
  Scalar count, channels;
  int64_t groups;
  /// Takes a filter, a channel and a tap of each axis.
  function_ref<Scalar(Scalar, Scalar, ArrayRef<Scalar>)> read;
};

/// Convolves an image that has its channels last, as the result has.
Tensor convolve(Emitter &e, const SlidingWindow &window, const Tensor &image,
                const Filters &filters);

/// Adds rules under which a convolution is one `linalg.generic` of its padded
/// image and its weights.
void populateDirectConvRules(Rules &rules);

} // namespace mlir::onnx_ir::to_linalg

#endif // ONNX_IR_LIB_CONVERSION_TOLINALG_CONVOLUTIONS_H
