//===- ChannelsLast.cpp - Windows with channels last ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/ChannelsLast.h"

#include "Transforms/Decompose/Decompose.h"
#include "Transforms/Layout/Channels.h"
#include "onnx-ir/Dialect/Ops/Conv.h"
#include "onnx-ir/Dialect/Ops/Pool.h"

using namespace mlir;
using namespace mlir::onnx_ir;

template <typename NhwcOp, typename StandardOp>
static Expr restore(NhwcOp op, Expr x) {
  SmallVector<Value> others(op->getOperands().drop_front());
  return slideChannelsFirst<StandardOp>(x, others,
                                        getSharedConfig<StandardOp>(op));
}

void composite::populateChannelsLastPatterns(RewritePatternSet &patterns) {
  addDecomposition<restore<NhwcAveragePoolOp, AveragePoolOp>>(patterns);
  addDecomposition<restore<NhwcConvOp, ConvOp>>(patterns);
  addDecomposition<restore<NhwcConvTransposeOp, ConvTransposeOp>>(patterns);
  addDecomposition<restore<NhwcMaxPoolOp, MaxPoolOp>>(patterns);
}
