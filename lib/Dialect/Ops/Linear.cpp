//===- Linear.cpp - Products of matrices ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Linear.h"

#include "Dialect/Ops/ExpectedShape.h"
#include "Dialect/Ops/LayerChecks.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;

//===----------------------------------------------------------------------===//
// Products of constants
//===----------------------------------------------------------------------===//

/// A product that takes more multiplications is left to run.
static constexpr int64_t kMaxMultiplications = 1 << 24;

namespace {
/// `alpha * lhs * rhs + beta * addend`. The factors are equally many matrices,
/// and the addend has the shape of the result.
struct Product {
  TensorData lhs, rhs;
  std::optional<TensorData> addend = std::nullopt;
  float alpha = 1, beta = 1;
};
} // namespace

static bool isCheap(RankedTensorType result, int64_t depth) {
  return result.getNumElements() > 0 &&
         std::max<int64_t>(depth, 1) <=
             kMaxMultiplications / result.getNumElements();
}

/// `read` gives a tensor's elements as `Number`s.
template <typename Number, typename Read>
static SmallVector<Number> multiply(const Product &product, Number alpha,
                                    Number beta, Read read) {
  size_t rows = product.lhs.getShape().end()[-2];
  size_t depth = product.lhs.getShape().back();
  size_t columns = product.rhs.getShape().back();
  size_t count =
      ShapedType::getNumElements(product.lhs.getShape().drop_back()) * columns;
  SmallVector<Number> lhs = read(product.lhs), rhs = read(product.rhs);
  SmallVector<Number> result(count);
  for (size_t row = 0; row < count / columns; ++row)
    for (size_t k = 0; k < depth; ++k)
      for (size_t column = 0; column < columns; ++column)
        result[row * columns + column] +=
            lhs[row * depth + k] *
            rhs[(row / rows * depth + k) * columns + column];

  for (Number &element : result)
    element *= alpha;
  if (product.addend)
    for (auto [element, added] : llvm::zip_equal(result, read(*product.addend)))
      element += beta * added;
  return result;
}

/// Sums floats as doubles and rounds once. Integers are exact, and wrap.
static LogicalResult setProduct(Inference &in, Value result,
                                const Product &product) {
  RankedTensorType type = in.staticType(result);
  if (isa<FloatType>(type.getElementType()))
    return in.setConstant(
        result,
        TensorData::fromFloats(
            type, multiply<double>(product, product.alpha, product.beta,
                                   std::mem_fn(&TensorData::getFloats))));

  // ONNX does not say how a fraction of an integer is rounded.
  for (float factor : {product.alpha, product.beta})
    if (factor != std::trunc(factor) || std::abs(factor) >= 0x1p63)
      return failure();
  SmallVector<uint64_t> sums = multiply<uint64_t>(
      product, static_cast<int64_t>(product.alpha),
      static_cast<int64_t>(product.beta), [](const TensorData &data) {
        return llvm::to_vector_of<uint64_t>(data.getInts());
      });
  return in.setConstant(
      result, TensorData::fromInts(type, llvm::to_vector_of<int64_t>(sums)));
}

//===----------------------------------------------------------------------===//
// MatMul
//===----------------------------------------------------------------------===//

LogicalResult MatMulOp::infer(Inference &in) {
  return inferMatrixProduct(in, getA(), getB(), getY());
}

LogicalResult MatMulOp::evaluate(Inference &in) {
  TensorData a = in.data(getA()), b = in.data(getB());
  int64_t depth = a.getShape().back();
  RankedTensorType type = in.staticType(getY());
  if (!isCheap(type, depth))
    return failure();

  ArrayRef<int64_t> batch =
      type.getShape().drop_back((a.getRank() > 1) + (b.getRank() > 1));
  auto stack = [&](const TensorData &matrices) {
    SmallVector<int64_t> shape(batch);
    llvm::append_range(shape, matrices.getShape().take_back(2));
    return matrices.broadcastTo(shape);
  };
  return setProduct(in, getY(),
                    {stack(a.getRank() > 1 ? a : a.reshape({1, depth})),
                     stack(b.getRank() > 1 ? b : b.reshape({depth, 1}))});
}

//===----------------------------------------------------------------------===//
// Gemm
//===----------------------------------------------------------------------===//

LogicalResult onnx_ir::inferGemm(Inference &in, Operation *op, Value a, Value b,
                                 Value c) {
  FailureOr<Shape> weights = in.shapeOfRank(b, 2);
  if (failed(weights) || failed(in.requireRankAtLeast(a, 1)))
    return failure();
  std::optional<Shape> shape = in.shape(a);
  if (!shape)
    return success();

  auto isSet = [&](StringRef name) {
    auto flag = op->getAttrOfType<BoolAttr>(name);
    return flag && flag.getValue();
  };
  if (isSet("transA") && shape->size() > 1)
    std::swap(shape->back(), shape->end()[-2]);
  if (isSet("transB"))
    std::swap(weights->front(), weights->back());
  if (!in.requireEqual(shape->back(), weights->front()))
    return in.error() << a << " gives " << shape->back() << " features, but "
                      << b << " takes " << weights->front();
  shape->back() = weights->back();
  if (failed(unifyBroadcast(in, c, "C", *shape)))
    return failure();
  return in.setShape(op->getResult(0), *shape);
}

LogicalResult GemmOp::infer(Inference &in) {
  return inferGemm(in, *this, getA(), getB(), getC());
}

/// The matrices of `data`, transposed if asked, one below the other.
static TensorData getRows(const TensorData &data, bool isTransposed) {
  ArrayRef<int64_t> shape = data.getShape();
  int64_t width = shape.back();
  if (!isTransposed || shape.size() == 1)
    return data.reshape({ShapedType::getNumElements(shape.drop_back()), width});
  int64_t count = ShapedType::getNumElements(shape.drop_back(2));
  int64_t height = shape.end()[-2];
  return data.takeStrided({count, width, height}, 0, {height * width, 1, width})
      .reshape({count * width, height});
}

LogicalResult GemmOp::evaluate(Inference &in) {
  const TensorData &b = in.data(getB());
  RankedTensorType type = in.staticType(getY());
  if (!isCheap(type, b.getShape()[getTransB()]))
    return failure();
  Product product{getRows(in.data(getA()), getTransA()),
                  getRows(b, getTransB()), std::nullopt, getAlpha(), getBeta()};
  // Not even a NaN in C counts then.
  if (getC() && getBeta() != 0)
    product.addend = in.data(getC()).broadcastTo(type.getShape());
  return setProduct(in, getY(), product);
}

//===----------------------------------------------------------------------===//
// GroupedMatMul and Det
//===----------------------------------------------------------------------===//

LogicalResult GroupedMatMulOp::infer(Inference &in) {
  Dim rows, depth, groups, columns, picks;
  bool isTransposed = getTransB();
  if (failed(matchShape(in, getInput(), "the input", {&rows, &depth})) ||
      failed(matchShape(in, getWeights(), "the weights",
                        {&groups, isTransposed ? &columns : &depth,
                         isTransposed ? &depth : &columns})) ||
      failed(
          matchShape(in, getGroupIndices(), "the indices", {&rows, &picks})) ||
      failed(matchShape(in, getBias(), "the bias", {&groups, &columns})))
    return failure();
  return in.setShape(getOutput(), {rows, picks, columns});
}

LogicalResult DetOp::infer(Inference &in) {
  if (failed(in.requireRankAtLeast(getX(), 2)))
    return failure();
  std::optional<Shape> shape = in.shape(getX());
  if (!shape)
    return success();
  if (!in.requireEqual(shape->end()[-2], shape->back()))
    return in.error() << "the matrices of " << getX() << " must be square";
  return in.setShape(getY(), ArrayRef(*shape).drop_back(2));
}
