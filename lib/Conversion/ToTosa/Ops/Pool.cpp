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
  rules.add(lowerMaxPool);
}
} // namespace mlir::onnx_ir::to_tosa
