//===- Conv.cpp - Convolutions --------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Conv.h"

#include "Conversion/ToTosa/Windows.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

static LogicalResult lowerConv(ConvOp op, Lowering &l) {
  Tensor x = l.get(op.getX()), w = l.get(op.getW());
  FailureOr<SlidingAxes> axes =
      getSlidingAxes(l, op, WindowKind::Convolution, op.getW());
  if (failed(axes) || failed(checkConvolution(l, w, op.getGroup())))
    return failure();
  return l.set(op.getY(),
               convolve({x}, {w}, l.get(op.getB()), *axes, op.getGroup()));
}

static LogicalResult lowerConvTranspose(ConvTransposeOp op, Lowering &l) {
  Tensor x = l.get(op.getX()), w = l.get(op.getW());
  FailureOr<SlidingAxes> axes =
      getSlidingAxes(l, op, WindowKind::Transposed, op.getW());
  if (failed(axes) || failed(checkConvolution(l, w, op.getGroup())))
    return failure();
  return l.set(op.getY(), convolveTransposed({x}, {w}, l.get(op.getB()), *axes,
                                             op.getGroup()));
}

namespace mlir::onnx_ir::to_tosa {
void populateConvRules(Rules &rules) {
  rules.add(lowerConv);
  rules.add(lowerConvTranspose);
}
} // namespace mlir::onnx_ir::to_tosa
