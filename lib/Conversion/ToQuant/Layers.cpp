//===- Layers.cpp - The QLinear ops as float ops --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToQuant/ToQuant.h"
#include "Transforms/Decompose/Decompose.h"
#include "onnx-ir/Dialect/Ops/Conv.h"
#include "onnx-ir/Dialect/Ops/Linear.h"
#include "onnx-ir/Dialect/Ops/OrtQuantized.h"
#include "onnx-ir/Dialect/Ops/Quantization.h"
#include "onnx-ir/Transforms/Decomposition.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// Gives null unless the result will become a `quant.dcast` to `f32`.
static Expr dequantize(Expr x, Value scale, Value zeroPoint, int64_t axis) {
  quant::QuantizedType type =
      getQuantizedType(x.getReplacement().in, x, scale, zeroPoint, axis);
  if (!type || !type.getExpressedType().isF32())
    return {};
  return x.apply<DequantizeLinearOp>({scale, zeroPoint}, {{"axis", axis}});
}

static bool isPerTensor(Inference &in, Value stored, Value scale, Value zero) {
  return isa_and_present<quant::UniformQuantizedType>(
      getQuantizedType(in, stored, scale, zero));
}

/// The operands are data, scale and zero point of both factors. `compute` takes
/// the real factors, and a real bias or null.
template <typename OpT>
static Expr multiplyReals(OpT op, Expr x, int64_t weightAxis, Value bias,
                          function_ref<Expr(Expr, Expr, Expr)> compute) {
  Replacement &r = x.getReplacement();
  OperandRange operands = op->getOperands();
  if (!op.getYScale() || !op.getYZeroPoint() ||
      !isPerTensor(r.in, op->getResult(0), op.getYScale(),
                   op.getYZeroPoint()) ||
      !isPerTensor(r.in, x, operands[1], operands[2]))
    return {};
  Expr lhs = dequantize(x, operands[1], operands[2], 0);
  Expr rhs =
      dequantize(x.wrap(operands[3]), operands[4], operands[5], weightAxis);
  if (!lhs || !rhs)
    return {};

  Expr addend;
  if (bias) {
    SmallVector<double> scales = r.in.constant(operands[4])->getFloats();
    double factor = r.in.constant(operands[1])->getFloats().front();
    for (double &scale : scales)
      scale *= factor;
    int64_t count = scales.size();
    Value scale = r.constant(TensorData::fromFloats(
        RankedTensorType::get(count, r.getBuilder().getF32Type()), scales));
    addend = dequantize(x.wrap(bias), scale, {}, -1);
    if (!addend)
      return {};
  }
  Expr y = compute(lhs, rhs, addend);
  return y.apply<QuantizeLinearOp>({op.getYScale(), op.getYZeroPoint()});
}

static Expr qLinearConv(QLinearConvOp op, Expr input) {
  return multiplyReals(op, input, 0, op.getB(), [&](Expr x, Expr w, Expr b) {
    return x.apply<ConvOp>({w, b}, getSharedConfig<ConvOp>(op));
  });
}

static Expr qLinearMatMul(QLinearMatMulOp op, Expr input) {
  // A vector has no columns.
  if (input.wrap(op.getB()).rank() < 2 &&
      !isPerTensor(input.getReplacement().in, op.getB(), op.getBScale(),
                   op.getBZeroPoint()))
    return {};
  return multiplyReals(op, input, -1, {},
                       [](Expr a, Expr b, Expr) { return matmul(a, b); });
}

static Expr qGemm(OrtQGemmOp op, Expr input) {
  // Unlike Gemm's, its `alpha` scales the bias too.
  if (op.getAlpha() != 1)
    return {};
  return multiplyReals(op, input, op.getTransB() ? 0 : 1, op.getC(),
                       [&](Expr a, Expr b, Expr c) {
                         return a.apply<GemmOp>({b, c},
                                                getSharedConfig<GemmOp>(op));
                       });
}

/// Whether the operator, or its decomposition, has a real input or output.
static bool isScaled(StringRef opName) {
  return opName.contains("QLinear") ||
         opName == OrtQuantizeLinearOp::getOperationName() ||
         opName == OrtDequantizeLinearOp::getOperationName();
}

bool onnx_ir::hasQuantizedOps(Operation *root) {
  WalkResult search = root->walk([](Operation *op) {
    return isa<QuantizeLinearOp, DequantizeLinearOp, OrtQGemmOp>(op) ||
                   isScaled(op->getName().getStringRef())
               ? WalkResult::interrupt()
               : WalkResult::advance();
  });
  return search.wasInterrupted();
}

LogicalResult
onnx_ir::expandQuantizedLayers(Operation *root,
                               function_ref<bool(Operation *)> isKept) {
  RewritePatternSet patterns(root->getContext());
  addDecomposition<qLinearConv>(patterns);
  addDecomposition<qLinearMatMul>(patterns);
  addDecomposition<qGemm>(patterns);
  populateDecomposePatterns(patterns);
  PatternDriver driver(std::move(patterns));

  auto round = [&](GraphRewriter &rewriter) {
    driver.sweep(rewriter, [&](Operation *op) {
      return (isa<OrtQGemmOp>(op) || isScaled(op->getName().getStringRef())) &&
             !(isKept && isKept(op));
    });
  };
  return rewriteFunctions(root, {}, /*untilStable=*/true, round);
}
