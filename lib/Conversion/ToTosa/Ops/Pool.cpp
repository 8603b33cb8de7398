//===- Pool.cpp - Pools ---------------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Pool.h"

#include "Conversion/ToTosa/Quantized.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

static LogicalResult lowerAveragePool(AveragePoolOp op, Lowering &l) {
  FailureOr<SlidingAxes> axes = getSlidingAxes(l, op, WindowKind::Pool);
  if (failed(axes))
    return failure();
  Tensor x = l.get(op.getX());
  if (op.getCountIncludePad())
    x = includePads(x, *axes);
  return l.set(op.getY(), poolMeans(x, *axes));
}

/// The `p`-norms of the groups of elements that `sum` adds up.
template <typename OpT>
static LogicalResult lowerNorms(OpT op, Lowering &l,
                                function_ref<Tensor(Tensor)> sum) {
  int64_t p = op.getP();
  if (p < 1)
    return l.refuse("p must be at least 1, but is " + Twine(p));
  Tensor x = l.get(op.getX()).widened();
  if (p <= 2)
    return l.set(op.getY(), p == 1 ? sum(abs(x)) : sqrt(sum(x * x)));
  auto raise = [](Tensor base, double exponent) {
    return apply<tosa::PowOp>(base, base.scalar(exponent));
  };
  auto exponent = static_cast<double>(p);
  return l.set(op.getY(), raise(sum(raise(abs(x), exponent)), 1 / exponent));
}

static LogicalResult lowerLpPool(LpPoolOp op, Lowering &l) {
  FailureOr<SlidingAxes> axes = getSlidingAxes(l, op, WindowKind::Pool);
  if (failed(axes))
    return failure();
  return lowerNorms(op, l, [&](Tensor x) { return poolSums(x, *axes); });
}

static LogicalResult lowerGlobalLpPool(GlobalLpPoolOp op, Lowering &l) {
  return lowerNorms(op, l, [](Tensor x) { return x.around(1).sum(2); });
}

/// Turns offsets within the planes of `x` into ONNX's indices.
static Tensor getIndices(Tensor offsets, Tensor x, bool isColumnMajor) {
  Emitter &e = x.getEmitter();
  Tensor isMissing = offsets < 0;
  int64_t area = x.around(1).dim(2);
  if (isColumnMajor) {
    Sizes reversed(llvm::reverse(x.shape().drop_front(2)));
    Sizes perm(llvm::reverse(llvm::seq<int64_t>(reversed.size())));
    Tensor table = e.iota(area, 0).reshape(reversed).transpose(perm);
    offsets = table.reshape(area).take(0, maximum(offsets, 0));
  }
  Tensor first = e.iota(offsets.shape(), 0) * x.dim(1);
  Tensor planes = first + e.iota(offsets.shape(), 1);
  return where(isMissing, -1, planes * area + offsets);
}

static LogicalResult lowerMaxPool(MaxPoolOp op, Lowering &l) {
  FailureOr<SlidingAxes> axes = getSlidingAxes(l, op, WindowKind::Pool);
  if (failed(axes))
    return failure();
  Tensor x = toSignedBytes(l.get(op.getX()));
  if (op.getIndices())
    (void)l.set(op.getIndices(),
                getIndices(locateMaxima(x, *axes), x, op.getStorageOrder()));
  return l.set(op.getY(), fromSignedBytes(poolMaxima(x, *axes),
                                          l.elementTypeOf(op.getY())));
}

namespace mlir::onnx_ir::to_tosa {
void populatePoolRules(Rules &rules) {
  rules.add(lowerAveragePool);
  rules.add(lowerGlobalLpPool);
  rules.add(lowerLpPool);
  rules.add(lowerMaxPool);
}
} // namespace mlir::onnx_ir::to_tosa
