//===- Windows.h - Convolutions and pools -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_TOTOSA_WINDOWS_H
#define ONNX_IR_LIB_CONVERSION_TOTOSA_WINDOWS_H

#include "Dialect/Ops/Window.h"
#include "onnx-ir/Conversion/ToTosa/Lowering.h"

namespace mlir::onnx_ir::to_tosa {

/// A `WindowAxis` of static sizes.
struct SlidingAxis {
  int64_t getExtent() const { return (taps - 1) * dilation + 1; }
  /// How far the last window ends from the start of the image.
  int64_t getReach() const {
    return (places - 1) * stride + getExtent() - padBegin;
  }

  int64_t image = 1, places = 1, taps = 1;
  int64_t stride = 1, dilation = 1;
  /// A negative pad crops.
  int64_t padBegin = 0, padEnd = 0;
};
using SlidingAxes = SmallVector<SlidingAxis, 3>;

/// The geometry of `op`, whose first operand is the image. It refuses what is
/// too large for TOSA. A transposed window has the image's size as `image` too.
FailureOr<SlidingAxes> getSlidingAxes(Lowering &l, Operation *op,
                                      WindowKind kind, Value weights = {});

/// A factor of a product. Bytes are signed, and floats have no zero point.
struct Factor {
  Tensor values;
  int64_t zeroPoint = 0;

  Tensor emitZeroPoint() const;
};

/// All tensors have ONNX's layout, with the channels first. Bytes give `i32`.
/// The bias may be null.
Tensor convolve(Factor x, Factor weights, Tensor bias, SlidingAxes axes,
                int64_t groups);
Tensor convolveTransposed(Factor x, Factor weights, Tensor bias,
                          SlidingAxes axes, int64_t groups);
/// Refuses the convolutions that those two do not take.
LogicalResult checkConvolution(Lowering &l, Tensor weights, int64_t groups);

/// Takes floats and signed bytes.
Tensor poolMaxima(Tensor x, SlidingAxes axes);
/// The means of the elements that are no pads.
Tensor poolMeans(Tensor x, SlidingAxes axes);
/// Where in its plane each window's first maximum is, and -1 for only pads.
Tensor locateMaxima(Tensor x, SlidingAxes axes);

/// Makes the pads part of the image, as zeros.
Tensor includePads(Tensor x, SlidingAxes &axes);

} // namespace mlir::onnx_ir::to_tosa

#endif // ONNX_IR_LIB_CONVERSION_TOTOSA_WINDOWS_H
