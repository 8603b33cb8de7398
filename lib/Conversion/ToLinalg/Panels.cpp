//===- Panels.cpp - Weights in panels of columns --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToLinalg/Panels.h"

#include "Conversion/ToLinalg/Products.h"
#include "Conversion/ToLinalg/Windows.h"
#include "onnx-ir/Dialect/Ops/Linear.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

/// The tile of a float product, whose sums fit in the registers.
static constexpr int64_t kTileRows = 8, kPanelWidth = 16;

/// It is a gather, so that no weight is copied here. IREE computes that while
/// it compiles, but would fuse a transpose into the product.
Tensor to_linalg::cutIntoPanels(Emitter &e, int64_t rows, int64_t columns,
                                int64_t width,
                                function_ref<Scalar(Scalar, Scalar)> read) {
  int64_t count = llvm::divideCeil(columns, width);
  Tensor panels = e.generate({count, rows * width}, [&](ArrayRef<Scalar> at) {
    Scalar column = at[0] * width + at[1] % width;
    return read(at[1] / width,
                columns % width == 0 ? column : min(column, columns - 1));
  });
  return e.reshape(panels, {count, rows, width});
}

Tensor to_linalg::cutIntoTiles(Emitter &e, const Tensor &rows,
                               int64_t tileRows) {
  Scalar count = product(ArrayRef(rows.sizes).drop_back());
  Tensor matrix = e.reshape(rows, {count, rows.sizes.back()});
  Scalar tiles = (count + (tileRows - 1)) / tileRows;
  Tensor whole =
      padLastAxes(e, matrix, {0, 0}, {tiles * tileRows - count, 0}, 0);
  return e.transpose(e.reshape(whole, {tiles, tileRows, rows.sizes.back()}),
                     {0, 2, 1});
}

Tensor to_linalg::joinTiles(Emitter &e, const Tensor &sums,
                            ArrayRef<Scalar> sizes) {
  Tensor matrix = e.reshape(
      sums, {sums.sizes[0] * sums.sizes[1], sums.sizes[2] * sums.sizes[3]});
  ArrayRef<Scalar> leading = sizes.drop_back();
  // Upstream cannot expand an axis into several dynamic ones.
  if (llvm::count_if(leading, std::not_fn(std::mem_fn(&Scalar::isLiteral))) <=
      1)
    return e.reshape(e.slice(matrix, {0, 0}, {product(leading), sizes.back()}),
                     sizes);
  return e.generate(sizes, [&](ArrayRef<Scalar> at) {
    return e.extract(matrix, {linearize(at.drop_back(), leading), at.back()});
  });
}

/// A small weight stays in the cache in any layout.
static bool gainsFromPanels(const TensorData &weight) {
  constexpr int64_t kMinElements = 1 << 16;
  return weight.getRank() == 2 && weight.getElementType().isF32() &&
         !weight.isSplat() && weight.size() >= kMinElements &&
         weight.getShape()[0] <= kMaxPlainDepth &&
         weight.getShape()[1] > kPanelWidth &&
         weight.getShape()[1] % kPanelWidth == 0;
}

/// The panels are the outermost loop, so that each is read from memory once.
static Tensor multiplyByPanels(Emitter &e, const Tensor &tiles,
                               const Tensor &panels) {
  AffineExpr panel, tile, row, column, depth;
  bindDims(e.getContext(), panel, tile, row, column, depth);
  ArrayAttr maps = e.getAffineMapArrayAttr(AffineMap::inferFromExprList(
      ArrayRef<ArrayRef<AffineExpr>>{{tile, depth, row},
                                     {panel, depth, column},
                                     {tile, row, panel, column}},
      e.getContext()));
  Tensor sums =
      e.fill({tiles.sizes[0], tiles.sizes[2], panels.sizes[0], kPanelWidth},
             tiles.elementType, 0);
  sums.value = linalg::ContractOp::create(e, {tiles.value, panels.value},
                                          sums.value, maps)
                   .getResult(0);
  return sums;
}

static LogicalResult lowerMatMulByWeight(MatMulOp op, Lowering &l) {
  Tensor lhs = l.get(op.getA());
  std::optional<TensorData> weight = l.getConstant(op.getB());
  // One that has other uses would be in the compiled module twice.
  if (!weight || !gainsFromPanels(*weight) || !op.getB().hasOneUse())
    return l.refuse("its second factor is no large weight of its own");
  lhs = requireSizes(
      l, lhs,
      joinSizes(ArrayRef(lhs.sizes).drop_back(), {weight->getShape().front()}),
      "the first factor");
  Tensor matrix = l.get(op.getB());
  Tensor panels = cutIntoPanels(l, weight->getShape()[0], weight->getShape()[1],
                                kPanelWidth, [&](Scalar row, Scalar column) {
                                  return l.extract(matrix, {row, column});
                                });
  Scalar count = product(ArrayRef(lhs.sizes).drop_back());
  int64_t tileRows = std::clamp<int64_t>(
      count.getConstant().value_or(kTileRows), 1, kTileRows);
  Tensor sums = multiplyByPanels(l, cutIntoTiles(l, lhs, tileRows), panels);
  return l.set(op.getY(), joinTiles(l, sums, l.sizesOf(op.getY())));
}

void to_linalg::populatePanelRules(Rules &rules) {
  rules.add(lowerMatMulByWeight);
}
