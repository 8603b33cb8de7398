//===- ChannelsLast.cpp - Windows with channels last ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/ChannelsLast.h"

#include "Dialect/Ops/Window.h"

using namespace mlir;
using namespace mlir::onnx_ir;

ONNX_IR_DEFINE_WINDOW(NhwcConvOp, Convolution, getX(), getW())
ONNX_IR_DEFINE_WINDOW(NhwcConvTransposeOp, Transposed, getX(), getW())
ONNX_IR_DEFINE_WINDOW(NhwcAveragePoolOp, Pool, getX(), Value())
ONNX_IR_DEFINE_WINDOW(NhwcMaxPoolOp, Pool, getX(), Value())

LogicalResult NhwcConvOp::infer(Inference &in) {
  return inferConvolution(in, *this, WindowKind::Convolution, getX(), getW(),
                          getB(), getY());
}

LogicalResult NhwcConvTransposeOp::infer(Inference &in) {
  return inferConvolution(in, *this, WindowKind::Transposed, getX(), getW(),
                          getB(), getY());
}

LogicalResult NhwcAveragePoolOp::infer(Inference &in) {
  return inferPool(in, *this, WindowKind::Pool, getX(), getY());
}

LogicalResult NhwcMaxPoolOp::infer(Inference &in) {
  return inferPool(in, *this, WindowKind::Pool, getX(), getY());
}
