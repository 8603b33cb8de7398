//===- Activation.cpp - Activations as arithmetic -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Activation.h"

#include "Transforms/Decompose/Decompose.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"

using namespace mlir;
using namespace mlir::onnx_ir;

static LogicalResult decomposeHardSwish(HardSwishOp op, Rewrite &r) {
  Value x = op.getX();
  Value gate = r.op<HardSigmoidOp>(x, {{"alpha", 1.0 / 6}, {"beta", 0.5}});
  return r.replaceWith(r.op<MulOp>({x, gate}));
}

void onnx_ir::addActivationDecompositions(Patterns &patterns) {
  patterns.add("HardSwish", decomposeHardSwish);
}
