//===- Linear.cpp - Products and convolutions -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Linear.h"
#include "Transforms/Decompose/Decompose.h"
#include "onnx-ir/Dialect/Ops/Activation.h"
#include "onnx-ir/Dialect/Ops/Conv.h"

using namespace mlir;
using namespace mlir::onnx_ir;

static Expr gemm(GemmOp op, Expr a) {
  bool hasBias = op.getC() && op.getBeta() != 0;
  if (op.getAlpha() != 1 || (hasBias && op.getBeta() != 1)) {
    if (a.elementType().isInteger())
      return a.getReplacement().refuse(
          "ONNX does not say how a scaled integer is rounded");
    a = a.widened();
  }
  Expr b = a.wrap(op.getB());
  a = op.getTransA() ? a.swapAxes(-2, -1) : a;
  b = op.getTransB() ? b.swapAxes(-2, -1) : b;
  Expr y = matmul(a, b) * op.getAlpha();
  if (!hasBias)
    return y;
  // The bias broadcasts to the product, and never the product to the bias.
  Expr sum = y + a.wrap(op.getC()).to(a.elementType()) * op.getBeta();
  Inference &in = a.getReplacement().in;
  return in.shape(sum) == in.shape(y) ? sum : sum.reshape(y.sizes());
}

static Expr groupedMatMul(GroupedMatMulOp op, Expr input) {
  Expr weights = input.wrap(op.getWeights());
  if (op.getTransB())
    weights = weights.swapAxes(-2, -1);
  Expr rows = input.unsqueeze({1, 2});
  Expr y = matmul(rows, weights.gather(op.getGroupIndices())).squeeze(2);
  if (!op.getBias())
    return y;
  return y + input.wrap(op.getBias()).gather(op.getGroupIndices());
}

static Outputs causalConv(CausalConvWithStateOp op, Expr input) {
  Replacement &r = input.getReplacement();
  Expr weight = input.wrap(op.getWeight());
  int64_t channels = weight.dim(0).getConstant().value_or(0);
  if (channels == 0)
    return r.refuse("its number of channels is not static, or is 0");

  Expr past = input.wrap(op.getPastState());
  if (!past) {
    Expr history = (weight.size(2) - 1) * r.integers(op.getDilation());
    past =
        input.sizes({0, 1}).concat(history, 0).filled(0, input.elementType());
  }
  Expr all = past.concat(input, 2);

  // A Conv cannot give nothing, so an input that may be empty gets a step more.
  Expr length = input.size(2);
  bool mayBeEmpty = r.in.facts().isLess(0, input.dim(2)) != true;
  Expr y = all.apply<ConvOp>({weight, op.getBias()},
                             {{"group", channels},
                              {"dilations", op.getDilation()},
                              {"pads", {0, mayBeEmpty}}});
  if (mayBeEmpty)
    y = y.slice(2, {}, length);
  if (op.getActivation() != CausalConvActivation::None)
    y = y.apply<SwishOp>();
  return {y, all.slice(2, length, {})};
}

void composite::populateLinearPatterns(RewritePatternSet &patterns) {
  addDecomposition<causalConv, Needs::TypesAndRanks>(patterns);
  addDecomposition<gemm, Needs::TypesAndRanks>(patterns);
  addDecomposition<groupedMatMul, Needs::TypesAndRanks>(patterns);
}
