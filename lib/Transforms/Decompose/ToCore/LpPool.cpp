//===- LpPool.cpp - Norms of windows and of channels ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Ops/Window.h"
#include "Transforms/Decompose/Decompose.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/Ops/Pool.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// The `p`-norms of the groups of elements that `sum` adds up.
static Expr getNorms(Expr x, int64_t p, function_ref<Expr(Expr)> sum) {
  if (p < 1)
    return x.getReplacement().refuse("p must be at least 1, but is " +
                                     Twine(p));
  x = x.widened();
  if (p <= 2)
    return p == 1 ? sum(abs(x)) : sqrt(sum(square(x)));
  auto raise = [](Expr base, double exponent) {
    return base.apply<PowOp>(base.scalar(exponent));
  };
  auto exponent = static_cast<double>(p);
  return raise(sum(raise(abs(x), exponent)), 1 / exponent);
}

static Expr globalLpPool(GlobalLpPoolOp op, Expr x) {
  return getNorms(x, op.getP(),
                  [](Expr powers) { return powers.sum(powers.axesFrom(2)); });
}

/// How many zeros after the pads give the same windows without `ceil_mode`, all
/// of them whole.
static Dim getOverhang(const WindowAxis &axis, bool roundsUp) {
  if (!axis.input.isConstant())
    return roundsUp
               ? max(min(axis.getExtent() - axis.padEnd, axis.stride), 0) - 1
               : Dim(0);
  Dim reach = (axis.output - 1) * axis.stride + axis.getExtent();
  Dim excess = reach - axis.padBegin - axis.input - axis.padEnd;
  return roundsUp ? excess : max(excess, 0);
}

static Expr pad(Expr x, ArrayRef<int64_t> pads) {
  if (llvm::all_of(pads, [](int64_t pad) { return pad == 0; }))
    return x;
  return x.apply<PadOp>({}, {{"pads", pads}});
}

/// The sum of a window is a multiple of its mean, if all taps count.
/// AveragePool leaves out those beyond the pads, so the zeros become part of
/// the image.
static Expr lpPool(LpPoolOp op, Expr x) {
  Replacement &r = x.getReplacement();
  std::optional<Window> window =
      Window::get(op, WindowKind::Pool, r.in.shape(x));
  if (!window)
    return r.refuse("its window does not fit its input");

  // The pads that a SAME mode implies hold each window, and may be dynamic.
  bool isSame = op.getAutoPad() == AutoPad::SameUpper ||
                op.getAutoPad() == AutoPad::SameLower;
  int64_t rank = window->getTensorRank();
  SmallVector<int64_t> pads(2 * rank), overhangs(2 * rank);
  double taps = 1;
  for (auto [index, axis] : llvm::enumerate(window->getAxes())) {
    taps *= static_cast<double>(op.getKernelShape()[index]);
    if (isSame)
      continue;
    Dim overhang = getOverhang(axis, op.getCeilMode());
    if (!overhang.isConstant())
      return r.refuse("its window is too large");
    pads[2 + index] = *axis.padBegin.getConstant();
    pads[rank + 2 + index] = *axis.padEnd.getConstant();
    overhangs[rank + 2 + index] = *overhang.getConstant();
  }

  return getNorms(x, op.getP(), [&](Expr powers) {
    return pad(pad(powers, pads), overhangs)
               .apply<AveragePoolOp>(
                   {},
                   {{"kernel_shape", op.getKernelShape()},
                    {"strides", Attribute(op.getStridesAttr())},
                    {"dilations", Attribute(op.getDilationsAttr())},
                    {"auto_pad", isSame ? op.getAutoPad() : AutoPad::Notset},
                    {"count_include_pad", true}}) *
           taps;
  });
}

void to_core::populateLpPoolPatterns(RewritePatternSet &patterns) {
  addDecomposition<globalLpPool, Needs::TypesAndRanks>(patterns);
  addDecomposition<lpPool, Needs::TypesAndRanks>(patterns);
}
