//===- Npu.cpp - A plugin that extends the kit ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// For a device that adds and rectifies in one step, and has kernels of its own
// for depthwise convolutions and for attention.

#include "onnx-ir/Conversion/ToLinalg.h"
#include "onnx-ir/Dialect/Ops/Activation.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/Attention.h"
#include "onnx-ir/Dialect/Ops/Conv.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Transforms/Target.h"

#include "mlir/Tools/Plugins/DialectPlugin.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

namespace {
/// Relu(Add(a, b)) becomes the device's AddRelu(a, b).
struct FuseAddRelu : OpRewritePattern<ReluOp> {
  using OpRewritePattern::OpRewritePattern;

  LogicalResult matchAndRewrite(ReluOp relu,
                                PatternRewriter &rewriter) const override {
    auto add = relu.getX().getDefiningOp<AddOp>();
    if (!add || !add->hasOneUse())
      return rewriter.notifyMatchFailure(relu,
                                         "its input is no Add of its own");
    // Equal formulas are equal sizes in every run.
    std::optional<Shape> shape = getShape(add.getA().getType());
    if (!shape || shape != getShape(add.getB().getType()))
      return rewriter.notifyMatchFailure(relu, "the device cannot broadcast");
    rewriter.replaceOpWithNewOp<CustomOp>(relu, "com.acme", "AddRelu",
                                          add->getOperands());
    return success();
  }
};
} // namespace

static LogicalResult lowerAddRelu(CustomOp op, Lowering &l) {
  if (op.getDomain() != "com.acme" || op.getOpType() != "AddRelu" ||
      op.getNumOperands() != 2 || op.getNumResults() != 1)
    return l.refuse("its meaning is not known");
  Tensors operands = l.get(op.getInputs());
  auto formula = [](ArrayRef<Scalar> x) { return max(x[0] + x[1], 0); };
  return l.set(op.getResult(0), l.map(operands, operands[0].sizes, formula));
}

/// Any other Conv goes on to the rule that onnx-ir has.
static LogicalResult lowerDepthwise(ConvOp op, Lowering &l) {
  Tensor x = l.get(op.getX()), w = l.get(op.getW());
  if (!isDepthwise(op) || x.rank() != 4 || !x.elementType.isF32() ||
      !w.sizes[0].isSameAs(op.getGroup()) || !op.getPads())
    return l.refuse("the device has no kernel for it");

  ArrayRef<int64_t> pads = *op.getPads(), strides = *op.getStrides(),
                    dilations = *op.getDilations();
  Scalars padded = x.sizes;
  for (int axis : {0, 1})
    padded[2 + axis] = padded[2 + axis] + pads[axis] + pads[2 + axis];
  x = l.insertSlice(x, l.fill(padded, x.elementType, 0),
                    {0, 0, pads[0], pads[1]});

  // The loops are the result's four axes, and then the kernel's two.
  Scalars sizes = l.sizesOf(op.getY());
  Tensor start = l.fill(sizes, x.elementType, 0);
  if (Tensor bias = l.get(op.getB()))
    start = l.broadcastTo(l.reshape(bias, {sizes[1], 1, 1}), sizes);
  SmallVector<AffineExpr> i = l.getLoops(6);
  auto tap = [&](int axis) {
    return i[2 + axis] * strides[axis] + i[4 + axis] * dilations[axis];
  };
  w = l.reshape(w, {w.sizes[0], w.sizes[2], w.sizes[3]});
  sizes.append({w.sizes[1], w.sizes[2]});
  Tensors y = l.generic(
      sizes, {{x, {i[0], i[1], tap(0), tap(1)}}, {w, {i[1], i[4], i[5]}}},
      {{start, {i[0], i[1], i[2], i[3]}}},
      [](ArrayRef<Scalar> e, ArrayRef<Scalar>) {
        return Scalars{e[2] + e[0] * e[1]};
      });
  y[0].value.getDefiningOp()->setDiscardableAttr("acme.depthwise",
                                                 l.getUnitAttr());
  return l.set(op.getY(), y[0]);
}

static void extendContext(MLIRContext *context, OnnxIRDialect *) {
  extendPipeline(context, [](RewritePatternSet &patterns) {
    patterns.add<FuseAddRelu>(patterns.getContext());
  });
  extendRules(context, [](Rules &rules) {
    rules.add(lowerAddRelu);
    rules.add(lowerDepthwise);
    rules.keep<AttentionOp>();
  });
}

extern "C" DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Npu", "1.0", [](DialectRegistry *registry) {
            registry->addExtension(extendContext);
          }};
}
