//===- Matrix.cpp - Diagonals and triangles -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Matrix.h"

#include "onnx-ir/Conversion/ToLinalg/Lowering.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

static LogicalResult lowerEyeLike(EyeLikeOp op, Lowering &l) {
  Type type = l.elementTypeOf(op.getOutput());
  Scalars sizes = l.sizesOf(op.getOutput());
  return l.set(op.getOutput(), l.generate(sizes, [&](ArrayRef<Scalar> at) {
    return l.convert(at[1] - at[0] == op.getK(), type);
  }));
}

static LogicalResult lowerTrilu(TriluOp op, Lowering &l) {
  Tensor input = l.get(op.getInput());
  Scalar k = op.getK() ? l.index(op.getK()) : 0;
  auto mask = [&](ArrayRef<Scalar> x, ArrayRef<Scalar> at) {
    Scalar diagonal = at.back() - at[at.size() - 2];
    return select(op.getUpper() ? diagonal >= k : diagonal <= k, x[0], 0);
  };
  return l.set(op.getOutput(), l.map(input, input.sizes, mask));
}

namespace mlir::onnx_ir::to_linalg {
void populateMatrixRules(Rules &rules) {
  rules.add(lowerEyeLike);
  rules.add(lowerTrilu);
}
} // namespace mlir::onnx_ir::to_linalg
