//===- Tiles.cpp - Products in registers ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A product becomes these loops:
//
//   for each bank, block of rows and panel:       (a task)
//     for each tile of rows in the block:
//       sum over the depth, in vector registers
//       for each row and column of the tile: finish the sum, and store it
//
// A tile that reaches past the last row computes that row again, and a panel is
// padded, so the sums need no masks. The last loops read them from the stack,
// and are scalar code that LLVM vectorizes.

#include "Codegen/Steps.h"
#include "Codegen/Tuned/Nest.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/Utils/Utils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::codegen;
using namespace mlir::onnx_ir::to_linalg;

/// So many tiles read a panel while it is in the cache, and their rows stay
/// there for the next panel.
static constexpr int64_t kMaxTilesPerBlock = 24;

namespace {
class Tiler {
public:
  Tiler(Emitter &e, const Product &product, const Product::Tile &tile,
        linalg::FillOp fill, linalg::LinalgOp epilogue)
      : e(e), product(product), tile(tile), fill(fill), epilogue(epilogue),
        nest(e, product.op), numRows(nest.count(product.rows)),
        vectorType(VectorType::get(tile.lanes, product.getSumType())) {}

  void emit();

private:
  void emitTask(Scalar firstTile, Scalar numTiles, Scalar panel);
  void emitTile(Scalar firstRow, Scalar firstColumn);
  void sumTile(Scalar firstRow, Scalar firstColumn, int64_t height);
  scf::ValueVector addTerms(ArrayRef<Scalars> rows, ValueRange depth,
                            ValueRange sums);
  Value widen(const Product::Factor &factor, Value elements);
  void prefetch();
  void finish(Value sum);

  Emitter &e;
  const Product &product;
  Product::Tile tile;
  linalg::FillOp fill;
  linalg::LinalgOp epilogue;
  Nest nest;
  Scalar numRows;
  VectorType vectorType;
  /// The sums of one tile.
  Value scratch;
  /// All panels in a row, or null. The tile prefetches from `prefetchStart` on,
  /// and advances by `prefetchPace` with each step of the depth.
  Value flatPanels;
  Scalar prefetchStart, prefetchPace;
};
} // namespace

Value Tiler::widen(const Product::Factor &factor, Value elements) {
  if (!factor.extension)
    return elements;
  Operation *extension = e.clone(*factor.extension);
  extension->setOperand(0, elements);
  extension->getResult(0).setType(vectorType);
  return extension->getResult(0);
}

void Tiler::prefetch() {
  Scalar step = nest.getTrip(product.depth);
  memref::PrefetchOp::create(
      e, flatPanels, e.getIndexValue(prefetchStart + step * prefetchPace),
      /*isWrite=*/false, /*localityHint=*/2, /*isDataCache=*/true);
}

/// One step of the depth. `rows` has the indices of each row of the tile.
scf::ValueVector Tiler::addTerms(ArrayRef<Scalars> rows, ValueRange depth,
                                 ValueRange sums) {
  auto locate = [&](const Product::Factor &factor, const Scalars &row) {
    nest.indices = row;
    for (auto [loop, index] : llvm::zip_equal(product.depth, depth))
      nest.indices[loop] = {e, index};
    return nest.locate(factor.map);
  };
  Value lhs = product.lhs.operand->get(), rhs = product.rhs.operand->get();
  SmallVector<Value> columns, at = locate(product.rhs, rows.front());
  Scalar first(e, at.back());
  for (int64_t index : llvm::seq(tile.vectors)) {
    at.back() = e.getIndexValue(first + index * tile.lanes);
    VectorType type = vectorType.clone(getElementTypeOrSelf(rhs));
    columns.push_back(
        widen(product.rhs, vector::LoadOp::create(e, type, rhs, at)));
  }

  if (flatPanels && rows.size() > 1)
    prefetch();

  scf::ValueVector results;
  for (const Scalars &row : rows) {
    Value element = memref::LoadOp::create(e, lhs, locate(product.lhs, row));
    VectorType type = vectorType.clone(element.getType());
    Value left =
        widen(product.lhs, vector::BroadcastOp::create(e, type, element));
    for (Value right : columns) {
      Value sum = sums[results.size()];
      if (vectorType.getElementType().isFloat())
        sum = vector::FMAOp::create(e, left, right, sum);
      else
        sum = arith::AddIOp::create(e, sum,
                                    arith::MulIOp::create(e, left, right));
      results.push_back(sum);
    }
  }
  return results;
}

/// Leaves the sums of `height` rows in the scratch.
void Tiler::sumTile(Scalar firstRow, Scalar firstColumn, int64_t height) {
  llvm::SaveAndRestore keepIndices(nest.indices);
  nest.indices[product.column] = firstColumn;
  SmallVector<Scalars> rows;
  for (int64_t row : llvm::seq(height)) {
    nest.seek(product.rows, min(firstRow + row, numRows - 1));
    rows.push_back(nest.indices);
  }

  size_t rank = product.depth.size();
  SmallVector<Value> zeros(rank, e.getIndexValue(0)),
      ones(rank, e.getIndexValue(1));
  auto sizes = llvm::map_to_vector(product.depth, [&](unsigned loop) {
    return e.getIndexValue(nest.sizes[loop]);
  });
  SmallVector<Value> initial(
      height * tile.vectors,
      arith::ConstantOp::create(e, e.getZeroAttr(vectorType)));
  scf::LoopNest loops = scf::buildLoopNest(
      e, e.getLoc(), zeros, sizes, ones, initial,
      [&](OpBuilder &, Location, ValueRange depth, ValueRange sums) {
        return addTerms(rows, depth, sums);
      });
  for (auto [index, sum] : llvm::enumerate(loops.results))
    vector::StoreOp::create(
        e, sum, scratch,
        e.getIndexValues(
            {index / tile.vectors, index % tile.vectors * tile.lanes}));
}

/// Adds what the output held, and stores the sum or gives it to the epilogue.
void Tiler::finish(Value sum) {
  linalg::GenericOp op = product.op;
  Value output = op.getOutputs().front();
  AffineMap map = op.getIndexingMapsArray().back();
  Value initial =
      fill ? fill.value() : memref::LoadOp::create(e, output, nest.locate(map));
  if (!matchPattern(initial, m_AnyZeroFloat()))
    sum = (Scalar(e, initial) + Scalar(e, sum)).getValue();
  if (!epilogue) {
    memref::StoreOp::create(e, sum, output, nest.locate(map));
    return;
  }
  OpOperand *use =
      llvm::find_if(epilogue->getOpOperands(), [&](OpOperand &operand) {
        return operand.get() == output;
      });
  AffineMap own = epilogue.getMatchingIndexingMap(use);
  Nest after(e, epilogue);
  for (unsigned axis : llvm::seq(map.getNumResults()))
    after.indices[own.getDimPosition(axis)] =
        nest.indices[map.getDimPosition(axis)];
  after.emitBody(output, sum);
}

/// Makes a function of what `body` emits. Otherwise LLVM would keep the
/// constants of an epilogue in registers, and move sums to the stack for that.
static void emitApart(Emitter &e, function_ref<void()> body) {
  auto scope = scf::ExecuteRegionOp::create(e, TypeRange());
  OpBuilder::InsertionGuard guard(e);
  e.createBlock(&scope.getRegion());
  body();
  scf::YieldOp::create(e);
  IRRewriter rewriter(e);
  StringRef kernel = scope->getParentOfType<func::FuncOp>().getName();
  func::FuncOp function = *outlineSingleBlockRegion(
      rewriter, e.getLoc(), scope.getRegion(), (kernel + "_sums").str());
  function.setPrivate();
  function->setAttr(kKernelAttr, e.getBoolAttr(false));
}

void Tiler::emitTile(Scalar firstRow, Scalar firstColumn) {
  Scalar height = min(numRows - firstRow, tile.rows);
  emitApart(e, [&] {
    // One row is all that a decoding step has.
    std::optional<int64_t> count = numRows.getConstant();
    if (tile.rows == 1 || (count && *count % tile.rows != 1))
      return sumTile(firstRow, firstColumn, tile.rows);
    auto branch =
        scf::IfOp::create(e, (height == 1).getValue(), /*withElseRegion=*/true);
    OpBuilder::InsertionGuard guard(e);
    e.setInsertionPoint(branch.thenYield());
    sumTile(firstRow, firstColumn, 1);
    e.setInsertionPoint(branch.elseYield());
    sumTile(firstRow, firstColumn, tile.rows);
  });

  Scalar numColumns = nest.sizes[product.column], width = tile.getWidth();
  if (!numColumns.isLiteral() || !(numColumns % width).isSameAs(0))
    width = min(numColumns - firstColumn, width);
  repeat(e, height, [&](Scalar row) {
    nest.seek(product.rows, firstRow + row);
    repeat(e, width, [&](Scalar column) {
      nest.indices[product.column] = firstColumn + column;
      finish(
          memref::LoadOp::create(e, scratch, e.getIndexValues({row, column})));
    });
  });
}

/// The rows of one block, times one panel.
void Tiler::emitTask(Scalar firstTile, Scalar numTiles, Scalar panel) {
  int64_t width = tile.getWidth();
  // The tiles share the work of fetching the next panel from memory.
  prefetchPace = divide(e, numTiles + (width - 1), numTiles);
  repeat(e, numTiles, [&](Scalar index) {
    prefetchStart = ((panel + 1) * width + index * prefetchPace) *
                    nest.count(product.depth);
    emitTile((firstTile + index) * tile.rows, panel * width);
  });
}

/// The second factor as one row, if that has one panel after the other.
static Value flattenPanels(Emitter &e, const Product &product) {
  Value rhs = product.rhs.operand->get();
  auto type = cast<MemRefType>(rhs.getType());
  if (!product.banks.empty() || !type.getLayout().isIdentity() ||
      !product.rhs.map.getResult(0).isFunctionOfDim(product.column))
    return {};
  ReassociationIndices all = llvm::to_vector<2>(llvm::seq(type.getRank()));
  return memref::CollapseShapeOp::create(e, rhs,
                                         ArrayRef<ReassociationIndices>(all));
}

void Tiler::emit() {
  tile.rows = std::min(tile.rows, numRows.getConstant().value_or(tile.rows));
  scratch = memref::AllocaOp::create(
      e, MemRefType::get({tile.rows, tile.getWidth()}, product.getSumType()),
      /*alignment=*/e.getI64IntegerAttr(64));
  flatPanels = flattenPanels(e, product);

  auto countParts = [](Scalar size, int64_t part) {
    return (size + (part - 1)) / part;
  };
  Scalar numTiles = countParts(numRows, tile.rows);
  Scalar numBlocks = countParts(numTiles, kMaxTilesPerBlock);
  Scalars tasks = {nest.count(product.banks), numBlocks,
                   countParts(nest.sizes[product.column], tile.getWidth())};
  repeat(e, to_linalg::product(tasks), [&](Scalar task) {
    Scalars at = splitTrip(e, task, tasks);
    nest.seek(product.banks, at[0]);
    // The blocks are about equal, so that the threads have equal shares.
    Scalar first = divide(e, numTiles * at[1], numBlocks);
    Scalar end = divide(e, numTiles * (at[1] + 1), numBlocks);
    emitTask(first, end - first, at[2]);
  });
}

void codegen::emitTiles(Emitter &e, const Product &product,
                        const Product::Tile &tile, linalg::FillOp fill,
                        linalg::LinalgOp epilogue) {
  Tiler(e, product, tile, fill, epilogue).emit();
}
