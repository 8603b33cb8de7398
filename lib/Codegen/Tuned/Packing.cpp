//===- Packing.cpp - Factors in panels ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A tile reads its second factor as a panel: all of the depth, for as many
// columns as the tile has. Packed, a factor has the axes panel x banks x depth
// x column in the panel, so that a tile reads consecutive addresses.

#include "Codegen/Tuned/Product.h"
#include "Codegen/Tuned/Tuned.h"

#include "Dialect/WeightFiles.h"
#include "onnx-ir/Conversion/ToLinalg/Emitter.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/AsmState.h"

#include <map>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::codegen;
using namespace mlir::onnx_ir::to_linalg;

/// The elements of a constant or of a reshaped one, unless all are the same.
static std::optional<TensorData> getConstant(Value value) {
  auto type = cast<ShapedType>(value.getType());
  while (isa_and_present<tensor::CollapseShapeOp, tensor::ExpandShapeOp>(
      value.getDefiningOp()))
    value = value.getDefiningOp()->getOperand(0);
  std::optional<TensorData> data =
      llvm::expectedToOptional(TensorData::get(value));
  if (!data || data->isSplat() || !type.hasStaticShape())
    return std::nullopt;
  return data->reshape(type.getShape());
}

/// `order` lists the axes of `data`, with that of the columns last. Zeros fill
/// the last panel.
static TypedAttr packConstant(const TensorData &data, ArrayRef<int64_t> order,
                              int64_t width, const Twine &name) {
  SmallVector<int64_t> shape = applyPermutation(data.getShape(), order);
  SmallVector<int64_t> strides =
      applyPermutation(computeStrides(data.getShape()), order);
  int64_t columns = shape.back(), panels = llvm::divideCeil(columns, width);
  size_t size = data.getElementType().getIntOrFloatBitWidth() / 8;
  int64_t rows = data.size() / columns;
  AsmResourceBlob blob =
      HeapAsmResourceBlob::allocate(panels * rows * width * size, /*align=*/64);
  char *out = blob.getMutableData().data();
  for (int64_t first = 0; first < columns; first += width) {
    shape.back() = std::min(width, columns - first);
    TensorData panel = data.takeStrided(shape, first * strides.back(), strides);
    size_t filled = shape.back() * size;
    for (int64_t row = 0; row < rows; ++row) {
      out = llvm::copy(panel.getBytes().slice(row * filled, filled), out);
      out = std::fill_n(out, width * size - filled, 0);
    }
  }
  WeightFiles::get(data.getType().getContext())
      .dropPages({data.getBytes().data(), data.getBytes().size()});

  shape.back() = width;
  shape.insert(shape.begin(), panels);
  return DenseResourceElementsAttr::get(data.getType().clone(shape), name.str(),
                                        std::move(blob));
}

/// The same at run time. The last column fills the last panel.
static Value packTensor(Emitter &e, Value value, ArrayRef<int64_t> order,
                        int64_t width) {
  Tensor factor = e.wrap(value, getElementTypeOrSelf(value));
  Scalars sizes(applyPermutation(ArrayRef(factor.sizes), order));
  Scalar columns = std::exchange(sizes.back(), width);
  sizes.insert(sizes.begin(), (columns + (width - 1)) / width);
  auto read = [&](ArrayRef<Scalar> at) {
    Scalars source(at.drop_front());
    source.back() = at.front() * width + at.back();
    if (!columns.isLiteral() || !(columns % width).isSameAs(0))
      source.back() = min(source.back(), columns - 1);
    return e.extract(factor, applyPermutation(ArrayRef(source),
                                              invertPermutationVector(order)));
  };
  return e.generate(sizes, read).value;
}

/// The axes of the second factor, in the order of the loops of a kernel.
static SmallVector<int64_t> orderAxes(const Product &product) {
  SmallVector<int64_t> order;
  AffineMap map = product.rhs.map;
  for (unsigned loop : llvm::concat<const unsigned>(
           product.banks, product.depth, ArrayRef(product.column)))
    if (auto axis =
            map.getResultPosition(getAffineDimExpr(loop, map.getContext())))
      order.push_back(*axis);
  return order;
}

/// The map that reads a packed factor.
static AffineMap getPackedMap(const Product &product, ArrayRef<int64_t> order,
                              int64_t width) {
  AffineMap map = product.rhs.map;
  SmallVector<AffineExpr> indices = applyPermutation(map.getResults(), order);
  AffineExpr column = indices.back();
  indices.back() = column % width;
  indices.insert(indices.begin(), column.floorDiv(width));
  return AffineMap::get(map.getNumDims(), 0, indices, map.getContext());
}

void codegen::packFactors(ModuleOp module, const Cpu &cpu) {
  // A weight that several products share is packed once.
  std::map<
      std::tuple<const void *, const void *, SmallVector<int64_t>, int64_t>,
      TypedAttr>
      packed;
  module.walk([&](linalg::GenericOp op) {
    std::optional<Product> product = Product::match(op);
    if (!product || !op.hasPureTensorSemantics() ||
        !product->rhs.map.isProjectedPermutation())
      return;
    Value factor = product->rhs.operand->get();
    std::optional<TensorData> data = getConstant(factor);
    Product::Tile tile = product->chooseTile(cpu);
    if (!data && product->hasPanels(tile))
      return;

    SmallVector<int64_t> order = orderAxes(*product);
    int64_t width = tile.getWidth();
    Emitter e(op.getLoc(), op);
    if (data) {
      TypedAttr &panels =
          packed[{data->getBytes().data(), data->getType().getAsOpaquePointer(),
                  order, width}];
      if (!panels)
        panels =
            packConstant(*data, order, width, "panels" + Twine(packed.size()));
      product->rhs.operand->set(arith::ConstantOp::create(e, panels));
    } else {
      product->rhs.operand->set(packTensor(e, factor, order, width));
    }
    SmallVector<AffineMap> maps = op.getIndexingMapsArray();
    maps[product->rhs.operand->getOperandNumber()] =
        getPackedMap(*product, order, width);
    op.setIndexingMapsAttr(e.getAffineMapArrayAttr(maps));
  });
}
