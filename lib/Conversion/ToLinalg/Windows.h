//===- Windows.h - Windows that slide over lowered tensors ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_TOLINALG_WINDOWS_H
#define ONNX_IR_LIB_CONVERSION_TOLINALG_WINDOWS_H

#include "Dialect/Ops/Window.h"
#include "onnx-ir/Conversion/ToLinalg/Lowering.h"

namespace mlir::onnx_ir::to_linalg {

/// A `WindowAxis` at run time, in terms that hold for a transposed window too.
struct SlidingAxis {
  /// Where in the image a tap is, which may be outside.
  Scalar locate(Scalar place, Scalar tap) const {
    return place * stride + tap * dilation - padBegin;
  }

  /// The size of the axis that the window slides over.
  Scalar image;
  /// How many places the window takes, and how many taps it has.
  Scalar places, taps;
  /// Only a literal is negative, unless the window is transposed.
  Scalar padBegin, padEnd;
  /// How far the last window reaches past the pads.
  Scalar overhang;
  int64_t stride = 1, dilation = 1;
};

/// The geometry of a convolution or a pool.
class SlidingWindow {
public:
  /// Takes the sizes of the input and of any weights. The sizes of `result` are
  /// those that the window implies.
  static FailureOr<SlidingWindow> get(Lowering &l, Operation *op,
                                      WindowKind kind, ArrayRef<Scalar> input,
                                      ArrayRef<Scalar> weights, Value result);

  size_t rank() const { return axes.size(); }
  /// `leading`, and then a size for each axis.
  Scalars getImageSizes(ArrayRef<Scalar> leading = {}) const;
  Scalars getPlaces(ArrayRef<Scalar> leading = {}) const;
  Scalars getTaps(ArrayRef<Scalar> leading = {}) const;

  /// Pads or crops an image that has its channels last, so that the first
  /// window starts at 0 and the last one is inside.
  Tensor pad(Emitter &e, const Tensor &image, Scalar element) const;

  /// Reads a padded image, in loops that start with those of the places and of
  /// the taps at the given positions.
  Access accessTaps(const Tensor &padded, ArrayRef<AffineExpr> leading,
                    unsigned firstPlace, unsigned firstTap) const;

  /// Emits linalg's named convolution or pool for one to three axes.
  template <typename Op1D, typename Op2D, typename Op3D>
  Tensor slide(Emitter &e, const Tensor &padded, const Tensor &filter,
               Tensor result) const {
    auto emit = [&](auto op) {
      return decltype(op)::create(e, TypeRange(result.value.getType()),
                                  ValueRange{padded.value, filter.value},
                                  ValueRange(result.value),
                                  getSteps(e, &SlidingAxis::stride),
                                  getSteps(e, &SlidingAxis::dilation))
          .getResult(0);
    };
    result.value = rank() == 1   ? emit(Op1D())
                   : rank() == 2 ? emit(Op2D())
                                 : emit(Op3D());
    return result;
  }

  SmallVector<SlidingAxis, 2> axes;

private:
  Scalars getSizes(ArrayRef<Scalar> leading, Scalar SlidingAxis::*size) const;
  Attribute getSteps(Emitter &e, int64_t SlidingAxis::*step) const;
};

/// Pads the last axes, by amounts that are not negative.
Tensor padLastAxes(Emitter &e, const Tensor &tensor, ArrayRef<Scalar> before,
                   ArrayRef<Scalar> after, Scalar element);

/// Whether a static size is 0. Upstream's verifier rejects a window then.
inline bool isEmpty(const Tensor &tensor) {
  return llvm::is_contained(tensor.type().getShape(), 0);
}

} // namespace mlir::onnx_ir::to_linalg

#endif // ONNX_IR_LIB_CONVERSION_TOLINALG_WINDOWS_H
