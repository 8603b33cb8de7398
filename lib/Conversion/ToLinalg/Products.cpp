//===- Products.cpp - What matmuls and convolutions share -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToLinalg/Products.h"

#include "Conversion/ToLinalg/Sums.h"
#include "Conversion/ToLinalg/Windows.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

Tensor to_linalg::requireSizes(Emitter &e, const Tensor &tensor,
                               ArrayRef<Scalar> sizes, StringRef role) {
  if (!tensor)
    return tensor;
  for (auto [axis, own, size] : llvm::enumerate(tensor.sizes, sizes))
    e.require(own == size, "axis " + Twine(axis) + " of " + role +
                               " does not fit the other operands");
  return e.wrap(tensor.value, tensor.elementType, sizes);
}

Scalars to_linalg::joinSizes(ArrayRef<Scalar> leading,
                             ArrayRef<Scalar> trailing) {
  Scalars sizes(leading);
  llvm::append_range(sizes, trailing);
  return sizes;
}

Type to_linalg::getSumType(Type type) {
  if (type.isInteger() && type.getIntOrFloatBitWidth() < 32)
    return IntegerType::get(type.getContext(), 32);
  return getComputeType(type);
}

//===----------------------------------------------------------------------===//
// Products of matrices
//===----------------------------------------------------------------------===//

/// Leaves out the leading axes of size 1, and gives the loops of the others.
static Access accessBatch(Emitter &e, const Tensor &tensor,
                          ArrayRef<Scalar> batch) {
  Scalars expanded = tensor.sizes, kept;
  SmallVector<AffineExpr> loops;
  size_t firstLoop = batch.size() + 2 - tensor.rank();
  for (size_t loop = firstLoop; loop < batch.size(); ++loop) {
    Scalar &size = expanded[loop - firstLoop];
    if (size.isSameAs(1))
      continue;
    size = batch[loop];
    kept.push_back(size);
    loops.push_back(e.getAffineDimExpr(loop));
  }
  llvm::append_range(kept, ArrayRef(expanded).take_back(2));
  return {e.reshape(e.broadcastTo(tensor, expanded), kept), loops};
}

/// Whether an `expand_shape` can part again all but the last `count` axes.
static bool canJoinLeadingAxes(const Tensor &tensor, size_t count) {
  return llvm::count_if(tensor.type().getShape().drop_back(count),
                        ShapedType::isDynamic) <= 1;
}

/// Makes one axis of all but the last `count`.
static Tensor joinLeadingAxes(Emitter &e, const Tensor &tensor, size_t count) {
  ArrayRef<Scalar> sizes = tensor.sizes;
  return e.reshape(tensor, joinSizes(product(sizes.drop_back(count)),
                                     sizes.take_back(count)));
}

namespace {
/// Two factors, with the loops of the batch that index their leading axes.
struct Contraction {
  /// Emits the named op for a batch of the sizes `batch`.
  Tensor emit(Emitter &e, ArrayRef<Scalar> batch) const;

  Matrices lhs, rhs;
  SmallVector<AffineExpr> lhsLoops, rhsLoops;
};
} // namespace

Tensor Contraction::emit(Emitter &e, ArrayRef<Scalar> batch) const {
  size_t row = batch.size(), column = row + 1, depth = row + 2;
  auto getMap = [&](SmallVector<AffineExpr> loops, size_t first, size_t second,
                    bool isTransposed) {
    loops.push_back(e.getAffineDimExpr(isTransposed ? second : first));
    loops.push_back(e.getAffineDimExpr(isTransposed ? first : second));
    return AffineMap::get(depth + 1, 0, loops, e.getContext());
  };
  ArrayAttr maps = e.getAffineMapArrayAttr(
      {getMap(lhsLoops, row, depth, lhs.isTransposed),
       getMap(rhsLoops, depth, column, rhs.isTransposed),
       getMap(e.getLoops(batch.size()), row, column, false)});

  Tensor result = e.fill(joinSizes(batch, {lhs.rows(), rhs.columns()}),
                         getSumType(lhs.tensor.elementType), 0);
  SmallVector<Value> inputs = {lhs.tensor.value, rhs.tensor.value};
  Operation *op = nullptr;
  if (batch.empty())
    op = linalg::MatmulOp::create(e, inputs, result.value);
  else if (batch.size() == 1 && lhsLoops == rhsLoops)
    op = linalg::BatchMatmulOp::create(e, inputs, result.value);
  else
    op = linalg::ContractOp::create(e, inputs, result.value, maps);
  op->setAttr("indexing_maps", maps);
  result.value = op->getResult(0);
  return result;
}

/// Whether an element of the product may have too many terms for one running
/// sum. A dynamic depth between few rows and columns is that of a statistic
/// over data, such as a Gram matrix. In attention, the rows are dynamic too.
static bool isDeep(const Matrices &lhs, const Matrices &rhs) {
  if (!isa<FloatType>(lhs.tensor.elementType))
    return false;
  if (std::optional<int64_t> depth = lhs.columns().getConstant())
    return *depth > kMaxPlainDepth;
  return rhs.columns().isSameAs(1) ||
         (lhs.rows().isLiteral() && rhs.columns().isLiteral());
}

/// Cuts the rows or the columns into `count` blocks, which become the last axis
/// of the batch. Zeros fill the last block.
static Matrices cutIntoBlocks(Emitter &e, const Matrices &matrices,
                              bool cutsColumns, Scalar count, int64_t length) {
  const Tensor &whole = matrices.tensor;
  bool isLast = cutsColumns != matrices.isTransposed;
  int64_t axis = whole.rank() - (isLast ? 1 : 2);
  Scalars none(whole.rank(), 0), added = none, sizes = whole.sizes;
  added[axis] = count * length - sizes[axis];
  sizes[axis] = length;
  sizes.insert(sizes.begin() + axis, count);
  Tensor blocks = e.reshape(padLastAxes(e, whole, none, added, 0), sizes);
  auto order = llvm::to_vector(llvm::seq(blocks.rank()));
  std::swap(order[axis], order[whole.rank() - 2]);
  return {e.transpose(blocks, order), matrices.isTransposed};
}

static Tensor multiplyInBlocks(Emitter &e, const Matrices &lhs,
                               const Matrices &rhs, ArrayRef<Scalar> batch) {
  constexpr int64_t kLength = 256;
  Scalar count = (lhs.columns() + (kLength - 1)) / kLength;
  Matrices left = cutIntoBlocks(e, lhs, /*cutsColumns=*/true, count, kLength);
  Matrices right = cutIntoBlocks(e, rhs, /*cutsColumns=*/false, count, kLength);
  return sum(e, multiply(e, left, right, joinSizes(batch, count)),
             static_cast<int64_t>(batch.size()));
}

Tensor to_linalg::multiply(Emitter &e, Matrices lhs, Matrices rhs,
                           ArrayRef<Scalar> batch) {
  Scalars sizes = joinSizes(batch, {lhs.rows(), rhs.columns()});
  Scalars fitted = rhs.tensor.sizes;
  fitted.end()[rhs.isTransposed ? -1 : -2] = lhs.columns();
  rhs.tensor = requireSizes(e, rhs.tensor, fitted, "the second factor");
  if (isDeep(lhs, rhs))
    return multiplyInBlocks(e, lhs, rhs, batch);
  Access left = accessBatch(e, lhs.tensor, batch);
  Access right = accessBatch(e, rhs.tensor, batch);

  // Only the axes that one factor has need a loop.
  Contraction contraction = {{left.tensor, lhs.isTransposed},
                             {right.tensor, rhs.isTransposed},
                             {},
                             {}};
  Scalars loops;
  for (auto [axis, size] : llvm::zip_equal(e.getLoops(batch.size()), batch)) {
    bool isLeft = llvm::is_contained(left.indices, axis);
    bool isRight = llvm::is_contained(right.indices, axis);
    if (isLeft)
      contraction.lhsLoops.push_back(e.getAffineDimExpr(loops.size()));
    if (isRight)
      contraction.rhsLoops.push_back(e.getAffineDimExpr(loops.size()));
    if (isLeft || isRight)
      loops.push_back(size);
  }

  // Backends tune matmul and batch_matmul, which a reshape often leads to.
  if (right.indices.empty() && !lhs.isTransposed &&
      canJoinLeadingAxes(left.tensor, 1)) {
    contraction.lhs.tensor = joinLeadingAxes(e, left.tensor, 1);
    contraction.lhsLoops.clear();
    loops.clear();
  } else if (loops.size() > 1 && left.indices == right.indices &&
             canJoinLeadingAxes(left.tensor, 2)) {
    contraction.lhs.tensor = joinLeadingAxes(e, left.tensor, 2);
    contraction.rhs.tensor = joinLeadingAxes(e, right.tensor, 2);
    contraction.lhsLoops = contraction.rhsLoops = e.getLoops(1);
    loops = {contraction.lhs.tensor.sizes.front()};
  }
  return e.reshape(contraction.emit(e, loops), sizes);
}

Tensor to_linalg::addBias(Emitter &e, const Tensor &sums, const Tensor &bias) {
  if (!bias)
    return sums;
  return e.map({sums, bias}, sums.sizes, [&](ArrayRef<Scalar> x) {
    return x[0] + e.convert(x[1], sums.elementType);
  });
}

//===----------------------------------------------------------------------===//
// Quantised products
//===----------------------------------------------------------------------===//

Tensor to_linalg::subtractZeroPoint(Emitter &e, const Tensor &values,
                                    const Tensor &zeroPoint) {
  Type type = e.getI16Type();
  if (!zeroPoint)
    return values.elementType.isSignlessInteger() ? values
                                                  : e.convert(values, type);
  return e.map({values, zeroPoint}, values.sizes, [&](ArrayRef<Scalar> x) {
    Scalar value = e.convert(x[0], type);
    return value - e.convert(x[1], type);
  });
}
