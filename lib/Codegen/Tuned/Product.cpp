//===- Product.cpp - Contractions and convolutions ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Codegen/Tuned/Product.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::codegen;

/// `element` of the body, if it is an input or a widened one.
static std::optional<Product::Factor> matchFactor(linalg::GenericOp op,
                                                  Value element) {
  Operation *extension = element.getDefiningOp();
  if (isa_and_present<arith::ExtFOp, arith::ExtSIOp, arith::ExtUIOp>(extension))
    element = extension->getOperand(0);
  auto argument = dyn_cast<BlockArgument>(element);
  if (!argument || argument.getOwner() != op.getBody() ||
      !element.getType().isIntOrFloat() ||
      !llvm::is_contained({8u, 16u, 32u, 64u},
                          element.getType().getIntOrFloatBitWidth()))
    return std::nullopt;
  OpOperand *operand = op.getMatchingOpOperand(argument);
  if (!op.isDpsInput(operand))
    return std::nullopt;
  return {{operand, op.getMatchingIndexingMap(operand), extension}};
}

/// The multiplication whose result is all that the body adds to its output.
static Operation *findTerm(linalg::GenericOp op) {
  Operation *sum = op.getBody()->getTerminator()->getOperand(0).getDefiningOp();
  Value total = op.getRegionOutputArgs().front();
  if (!isa_and_present<arith::AddFOp, arith::AddIOp>(sum) ||
      !llvm::is_contained(sum->getOperands(), total))
    return nullptr;
  Operation *term =
      sum->getOperand(sum->getOperand(0) == total).getDefiningOp();
  return isa_and_present<arith::MulFOp, arith::MulIOp>(term) ? term : nullptr;
}

std::optional<Product> Product::match(Operation *candidate) {
  auto op = dyn_cast_if_present<linalg::GenericOp>(candidate);
  if (!op || op.getNumDpsInputs() != 2 || op.getNumDpsInits() != 1 ||
      op.getNumReductionLoops() == 0)
    return std::nullopt;
  Operation *term = findTerm(op);
  AffineMap sums = op.getIndexingMapsArray().back();
  if (!term || !sums.isProjectedPermutation() || sums.getNumResults() == 0 ||
      sums.getNumResults() != op.getNumParallelLoops())
    return std::nullopt;
  Type type = term->getResult(0).getType();
  std::optional<Factor> lhs = matchFactor(op, term->getOperand(0));
  std::optional<Factor> rhs = matchFactor(op, term->getOperand(1));
  if (!lhs || !rhs || !type.isIntOrFloat() || type.getIntOrFloatBitWidth() < 32)
    return std::nullopt;
  size_t numOps = 3 + (lhs->extension != nullptr) + (rhs->extension != nullptr);
  if (op.getBody()->getOperations().size() != numOps)
    return std::nullopt;

  unsigned column = sums.getDimPosition(sums.getNumResults() - 1);
  if (lhs->map.isFunctionOfDim(column))
    std::swap(lhs, rhs);
  SmallVector<int64_t> sizes = op.getStaticLoopRanges();
  if (lhs->map.isFunctionOfDim(column) || !rhs->map.isFunctionOfDim(column) ||
      sizes[column] == 1 || llvm::is_contained(sizes, 0))
    return std::nullopt;

  Product product = {op, *lhs, *rhs, column, {}, {}, {}};
  op.getReductionDims(product.depth);
  for (unsigned axis : llvm::seq(sums.getNumResults() - 1)) {
    unsigned loop = sums.getDimPosition(axis);
    (rhs->map.isFunctionOfDim(loop) ? product.banks : product.rows)
        .push_back(loop);
  }
  return product;
}

Type Product::getSumType() const {
  return getElementTypeOrSelf(op->getOperands().back());
}

Product::Tile Product::chooseTile(const Cpu &cpu) const {
  int64_t lanes =
      std::max(1u, cpu.vectorBits / getSumType().getIntOrFloatBitWidth());
  int64_t vectors = cpu.numRegisters >= 32 ? 4 : 2;
  int64_t columns =
      cast<ShapedType>(op->getOperands().back().getType()).getShape().back();
  if (ShapedType::isStatic(columns)) {
    // The fewest panels, of which the last is as full as it can be.
    int64_t needed = llvm::divideCeil(columns, lanes);
    vectors = llvm::divideCeil(needed, llvm::divideCeil(needed, vectors));
  }
  // Registers also hold a row of `rhs`, an element of `lhs` and a product. Each
  // row takes an integer register for its address.
  constexpr int64_t kMaxRows = 8;
  int64_t spare = static_cast<int64_t>(cpu.numRegisters) - vectors - 2;
  return {std::clamp<int64_t>(spare / vectors, 1, kMaxRows), vectors, lanes};
}

bool Product::hasPanels(const Tile &tile) const {
  auto type = cast<ShapedType>(rhs.operand->get().getType());
  if (auto buffer = dyn_cast<MemRefType>(type);
      buffer && !buffer.isLastDimUnitStride())
    return false;
  AffineExpr loop = getAffineDimExpr(column, type.getContext());
  AffineExpr last = rhs.map.getResults().back();
  int64_t width = tile.getWidth(), size = type.getShape().back();
  auto isSameInPanel = [&](AffineExpr index) {
    return !index.isFunctionOfDim(column) || index == loop.floorDiv(width);
  };
  return (last == loop || last == loop % width) && ShapedType::isStatic(size) &&
         size % width == 0 &&
         llvm::all_of(rhs.map.getResults().drop_back(), isSameInPanel);
}

bool codegen::isEpilogue(OpOperand &use) {
  auto op = dyn_cast<linalg::GenericOp>(use.getOwner());
  return op && op.isAllParallelLoops() && op.isDpsInput(&use) &&
         op.getMatchingIndexingMap(&use).isPermutation();
}
