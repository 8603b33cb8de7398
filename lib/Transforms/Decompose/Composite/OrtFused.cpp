//===- OrtFused.cpp - ONNX Runtime's fused layers -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/OrtFused.h"
#include "Transforms/Decompose/Decompose.h"
#include "onnx-ir/Dialect/Ops/Activation.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/Conv.h"
#include "onnx-ir/Dialect/Ops/Linear.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// None of them has a default.
static int countParameters(Activation kind) {
  switch (kind) {
  case Activation::LeakyRelu:
  case Activation::ThresholdedRelu:
  case Activation::Elu:
    return 1;
  case Activation::Affine:
  case Activation::ScaledTanh:
  case Activation::HardSigmoid:
  case Activation::Clip:
    return 2;
  default:
    return 0;
  }
}

static Expr activate(Expr x, std::optional<Activation> kind,
                     std::optional<float> alpha, std::optional<float> beta) {
  if (!kind)
    return x;
  if (!isa_and_present<FloatType>(x.elementType()))
    return x.getReplacement().refuse("its activation needs floats");
  if (countParameters(*kind) > (!alpha ? 0 : !beta ? 1 : 2))
    return x.getReplacement().refuse(
        "a parameter of its activation is missing");
  switch (*kind) {
  case Activation::Relu:
    return x.apply<ReluOp>();
  case Activation::Tanh:
    return tanh(x);
  case Activation::Sigmoid:
    return x.apply<SigmoidOp>();
  case Activation::Softsign:
    return x.apply<SoftsignOp>();
  case Activation::Softplus:
    return x.apply<SoftplusOp>();
  case Activation::HardSwish:
    return x.apply<HardSwishOp>();
  case Activation::LeakyRelu:
    return x.apply<LeakyReluOp>({}, {{"alpha", *alpha}});
  case Activation::ThresholdedRelu:
    return x.apply<ThresholdedReluOp>({}, {{"alpha", *alpha}});
  case Activation::Elu:
    return x.apply<EluOp>({}, {{"alpha", *alpha}});
  case Activation::Affine:
    return x * *alpha + *beta;
  case Activation::ScaledTanh:
    return tanh(x * *beta) * *alpha;
  case Activation::HardSigmoid:
    return x.apply<HardSigmoidOp>({}, {{"alpha", *alpha}, {"beta", *beta}});
  case Activation::Clip:
    return x.apply<ClipOp>({x.scalar(*alpha), x.scalar(*beta)});
  }
  llvm_unreachable("unknown activation");
}

static Expr fusedMatMul(OrtFusedMatMulOp op, Expr a) {
  Expr b = a.wrap(op.getB());
  if ((!a.rank() && (op.getTransA() || op.getTransBatchA())) ||
      (!b.rank() && (op.getTransB() || op.getTransBatchB())))
    return a.getReplacement().refuse(
        "the rank of a transposed input is not known");
  a = a.transpose(op.getPerm(0, a.rank().value_or(0)));
  b = b.transpose(op.getPerm(1, b.rank().value_or(0)));
  // The unscaled product may not fit into 16 bits.
  if (a.elementType().isF16())
    return matmul(a * op.getAlpha(), b);
  return matmul(a, b) * op.getAlpha();
}

static Expr fusedGemm(OrtFusedGemmOp op, Expr a) {
  Expr y = a.apply<GemmOp>({op.getB(), op.getC()}, getSharedConfig<GemmOp>(op));
  return activate(y, op.getActivation(), op.getActivationAlpha(),
                  op.getActivationBeta());
}

static Expr fusedConv(OrtFusedConvOp op, Expr x) {
  Expr y = x.apply<ConvOp>({op.getW(), op.getB()}, getSharedConfig<ConvOp>(op));
  ArrayRef<float> list = op.getActivationParams().value_or(ArrayRef<float>());
  auto parameter = [&](size_t index) {
    return index < list.size() ? std::optional(list[index]) : std::nullopt;
  };
  return activate(op.getZ() ? y + op.getZ() : y, op.getActivation(),
                  parameter(0), parameter(1));
}

void composite::populateOrtFusedPatterns(RewritePatternSet &patterns) {
  addDecomposition<fusedMatMul>(patterns);
  addDecomposition<fusedGemm>(patterns);
  addDecomposition<fusedConv>(patterns);
}
