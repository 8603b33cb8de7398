//===- Quantized.cpp - Computing with quantised integers ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToTosa/Quantized.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

/// Factors whose difference is `x - zero`. TOSA's zero points are constant, and
/// serve a whole tensor; any other becomes a second factor.
static SmallVector<Factor, 2> split(Tensor x, Tensor zero) {
  zero = toSignedBytes(zero ? zero : x.scalar(0));
  x = toSignedBytes(x);
  if (std::optional<TensorData> data = zero.getConstant()) {
    Sizes points = (data->isSplat() ? data->reshape({}) : *data).getInts();
    if (llvm::all_equal(points))
      return {Factor{x, points.front()}};
  }
  if (zero.size() == 1)
    zero = zero.reshape({});
  return {Factor{x}, Factor{zero.broadcastTo(x.shape())}};
}

Tensor to_tosa::multiplyCentred(Tensor lhs, Tensor lhsZero, Tensor rhs,
                                Tensor rhsZero, Product product) {
  SmallVector<Factor, 2> left = split(lhs, lhsZero),
                         right = split(rhs, rhsZero);
  Tensor total;
  for (auto [i, first] : llvm::enumerate(left)) {
    for (auto [j, second] : llvm::enumerate(right)) {
      Tensor term = product(first, second);
      if (!total)
        total = term;
      else
        total = i == j ? total + term : total - term;
    }
  }
  return total;
}

Tensor to_tosa::multiplyMatrices(Factor lhs, Factor rhs) {
  Emitter &e = lhs.values.getEmitter();
  Tensor a = lhs.values, b = rhs.values;
  a = a.rank() == 1 ? a.withRank(2) : a;
  b = b.rank() == 1 ? b.reshape({b.size(), 1}) : b;
  Sizes sizes;
  OpTrait::util::getBroadcastedShape(a.shape().drop_back(2),
                                     b.shape().drop_back(2), sizes);
  int64_t rows = a.dim(-2), depth = a.dim(-1), columns = b.dim(-1);
  // One matrix, such as a weight, is not repeated for a batch.
  int64_t batch = 1;
  if (b.size() != depth * columns) {
    batch = ShapedType::getNumElements(sizes);
    for (Tensor *matrices : {&a, &b}) {
      Sizes all = sizes;
      llvm::append_range(all, matrices->shape().take_back(2));
      *matrices = matrices->broadcastTo(all);
    }
  }
  a = a.reshape({batch, a.size() / batch / depth, depth});
  b = b.reshape({batch, depth, columns});
  Tensor aZero = lhs.emitZeroPoint(), bZero = rhs.emitZeroPoint();
  sizes.append({rows, columns});
  return e
      .emit<tosa::MatMulOp>({batch, a.dim(1), columns}, e.getI32Type(), a, b,
                            aZero, bZero)
      .reshape(sizes);
}

Tensor to_tosa::alongAxis(Tensor list, int64_t axis, int64_t rank) {
  if (!list)
    return list;
  if (list.size() == 1)
    return list.reshape({});
  Sizes sizes(rank, 1);
  sizes[axis] = list.size();
  return list.reshape(sizes);
}

std::pair<Tensor, Tensor> to_tosa::emitParameters(Emitter &e, Value quantized) {
  auto tensorType = cast<RankedTensorType>(quantized.getType());
  auto type = cast<quant::QuantizedType>(tensorType.getElementType());
  Type real = type.getExpressedType(), stored = getStoredType(type);
  if (auto uniform = dyn_cast<quant::UniformQuantizedType>(type))
    return {e.splat({}, real, uniform.getScale()),
            e.splat({}, stored, uniform.getZeroPoint())};
  auto perAxis = cast<quant::UniformQuantizedPerAxisType>(type);
  int64_t count = perAxis.getScales().size(), rank = tensorType.getRank();
  Tensor scales = e.constant(TensorData::fromFloats(
      RankedTensorType::get(count, real), perAxis.getScales()));
  Tensor zeros = e.integers(perAxis.getZeroPoints(), stored);
  int64_t axis = perAxis.getQuantizedDimension();
  return {alongAxis(scales, axis, rank), alongAxis(zeros, axis, rank)};
}
