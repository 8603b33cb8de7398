//===- OrtFused.cpp - ONNX Runtime's fused layers -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/OrtFused.h"

#include "Dialect/Ops/ExpectedShape.h"
#include "Dialect/Ops/LayerChecks.h"
#include "Dialect/Ops/Window.h"

using namespace mlir;
using namespace mlir::onnx_ir;

SmallVector<int64_t> OrtFusedMatMulOp::getPerm(unsigned index, int64_t rank) {
  SmallVector<int64_t> perm = llvm::to_vector(llvm::seq(rank));
  if (rank < 2)
    return perm;
  if (index == 0 ? getTransBatchA() : getTransBatchB())
    std::rotate(perm.begin(), perm.begin() + 1, perm.end() - 1);
  if (index == 0 ? getTransA() : getTransB())
    std::swap(perm.end()[-2], perm.back());
  return perm;
}

LogicalResult OrtFusedMatMulOp::infer(Inference &in) {
  bool movesBatch = getTransBatchA() || getTransBatchB();
  for (Value operand : getOperands())
    if (failed(in.requireRankAtLeast(operand, movesBatch ? 3 : 1)))
      return failure();
  std::optional<Shape> a = in.shape(getA()), b = in.shape(getB());
  if (!a || !b)
    return success();
  if (movesBatch && a->size() != b->size())
    return in.error() << "with transBatchA or transBatchB, " << getA()
                      << " and " << getB() << " must have the same rank";

  auto permute = [&](unsigned index, const Shape &shape) {
    return llvm::map_to_vector<4>(getPerm(index, shape.size()),
                                  [&](int64_t axis) { return shape[axis]; });
  };
  return inferMatrixProduct(in, getA(), permute(0, *a), getB(), permute(1, *b),
                            getY());
}

LogicalResult OrtFusedGemmOp::infer(Inference &in) {
  return inferGemm(in, *this, getA(), getB(), getC());
}

ONNX_IR_DEFINE_WINDOW(OrtFusedConvOp, Convolution, getX(), getW())

LogicalResult OrtFusedConvOp::infer(Inference &in) {
  std::optional<Activation> kind = getActivation();
  size_t expected = kind == Activation::LeakyRelu ? 1 : 0;
  if (kind == Activation::Clip || kind == Activation::HardSigmoid)
    expected = 2;
  size_t found = getActivationParams().value_or(ArrayRef<float>()).size();
  if (expected && found != expected)
    return in.error() << "activation_params must have " << expected
                      << " entries for " << stringifyActivation(*kind)
                      << ", but has " << found;

  if (failed(inferConvolution(in, *this, WindowKind::Convolution, getX(),
                              getW(), getB(), getY())))
    return failure();
  std::optional<Shape> shape = in.shape(getY());
  return shape ? unifyShape(in, getZ(), "Z", *shape) : success();
}
