//===- Sampling.cpp - Windows and grids -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Decompose/Decompose.h"
#include "onnx-ir/Dialect/Ops/Image.h"
#include "onnx-ir/Dialect/Ops/Math.h"
#include "onnx-ir/Dialect/Ops/Signal.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// The sum of `coefficients[k] * cos(k * t)`, as `t` goes through one turn.
template <typename OpT>
static Expr cosineWindow(OpT op, Replacement &r,
                         ArrayRef<double> coefficients) {
  Builder builder(op);
  Type type = op.getOutputDatatype().isF64() ? builder.getF64Type()
                                             : builder.getF32Type();
  Expr size = Expr(r, r.operand(op.getSize())).to(builder.getI64Type());
  Expr steps = size.iota().to(type);
  Expr turns = steps / (op.getPeriodic() ? size : size - 1);
  Expr window = turns.scalar(coefficients.front());
  for (size_t k = 1; k < coefficients.size(); ++k) {
    Expr angles = turns * (2 * llvm::numbers::pi * static_cast<double>(k));
    window = window + angles.apply<CosOp>() * coefficients[k];
  }
  return window;
}

static Expr hannWindow(HannWindowOp op, Expr size) {
  return cosineWindow(op, size.getReplacement(), {0.5, -0.5});
}

static Expr hammingWindow(HammingWindowOp op, Expr size) {
  return cosineWindow(op, size.getReplacement(),
                      {op.getAlpha(), -op.getBeta()});
}

static Expr blackmanWindow(BlackmanWindowOp op, Expr size) {
  return cosineWindow(op, size.getReplacement(), {0.42, -0.5, 0.08});
}

/// Where the pixels of an axis lie between -1 and 1.
static Expr getCoordinates(Expr size, bool alignCorners, Type type) {
  Expr index = size.iota().to(type);
  Expr count = size.to(type);
  Expr last = count - 1;
  Expr offset = index * 2 - last;
  return offset / (alignCorners ? maximum(last, 1) : count);
}

static Expr affineGrid(AffineGridOp op, Expr theta) {
  Replacement &r = theta.getReplacement();
  std::optional<int64_t> rank = theta.dim(1).getConstant();
  if (rank != 2 && rank != 3)
    return r.refuse("it is not known whether its grid has 2 or 3 axes");
  Expr sizes = theta.wrap(r.operand(op.getSize()));
  theta = theta.widened().unsqueeze(
      llvm::to_vector(llvm::seq<int64_t>(1, *rank + 1)));
  auto column = [&](int64_t k) {
    return theta.gather(r.integer(k), *rank + 2);
  };

  // Column 0 goes with the last axis of the image.
  Expr grid = column(*rank);
  for (int64_t k = 0; k < *rank; ++k) {
    Expr coordinates =
        getCoordinates(sizes.gather(r.integers(*rank + 1 - k)),
                       op.getAlignCorners(), theta.elementType())
            .unsqueeze(llvm::to_vector(llvm::seq<int64_t>(1, k + 2)));
    grid = grid + coordinates * column(k);
  }
  return grid;
}

void composite::populateSamplingPatterns(RewritePatternSet &patterns) {
  addDecomposition<affineGrid>(patterns);
  addDecomposition<blackmanWindow>(patterns);
  addDecomposition<hammingWindow>(patterns);
  addDecomposition<hannWindow>(patterns);
}
