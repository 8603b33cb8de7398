//===- Linear.cpp - Products of matrices ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Linear.h"

#include "onnx-ir/Conversion/ToTosa/Lowering.h"

#include "mlir/Dialect/Traits.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

/// A stack of matrices with three axes.
static Tensor stack(Tensor x, ArrayRef<int64_t> batch) {
  Sizes sizes(batch);
  sizes.append({x.dim(-2), x.dim(-1)});
  return x.broadcastTo(sizes).reshape(
      {ShapedType::getNumElements(batch), x.dim(-2), x.dim(-1)});
}

static LogicalResult lowerMatMul(MatMulOp op, Lowering &l) {
  Tensor a = l.get(op.getA()), b = l.get(op.getB());
  a = a.rank() == 1 ? a.withRank(2) : a;
  b = b.rank() == 1 ? b.reshape({b.size(), 1}) : b;
  int64_t depth = a.dim(-1), columns = b.dim(-1);
  if (b.size() == depth * columns) {
    // One matrix, such as a weight, is not repeated for a batch.
    a = a.reshape({1, a.size() / depth, depth});
    b = b.reshape({1, depth, columns});
  } else {
    Sizes batch;
    OpTrait::util::getBroadcastedShape(a.shape().drop_back(2),
                                       b.shape().drop_back(2), batch);
    a = stack(a, batch);
    b = stack(b, batch);
  }
  if (a.isFloat())
    return l.set(op.getY(), matmul(a, b));

  // `tosa.matmul` takes no integers of 32 bits or more.
  if (a.size() > std::numeric_limits<int32_t>::max() / columns)
    return l.refuse("its integers have too many products");
  Tensor products = a.reshape({a.dim(0), a.dim(1), depth, 1}) *
                    b.reshape({b.dim(0), 1, depth, columns});
  return l.set(op.getY(), products.sum(2));
}

namespace mlir::onnx_ir::to_tosa {
void populateLinearRules(Rules &rules) { rules.add(lowerMatMul); }
} // namespace mlir::onnx_ir::to_tosa
