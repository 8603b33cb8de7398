//===- Lanes.cpp - The runs of elements along some axes -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Ops/Lanes.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;

Lanes::Lanes(ArrayRef<int64_t> shape, ArrayRef<int64_t> axes) {
  SmallVector<int64_t> order;
  for (int64_t axis : llvm::seq<int64_t>(shape.size())) {
    if (llvm::is_contained(axes, axis))
      continue;
    order.push_back(axis);
    count *= shape[axis];
  }
  llvm::append_range(order, axes);
  if (llvm::is_contained(shape, 0))
    return;

  positions = {0};
  for (int64_t axis : order) {
    int64_t stride = ShapedType::getNumElements(shape.drop_front(axis + 1));
    SmallVector<int64_t> extended;
    extended.reserve(positions.size() * shape[axis]);
    for (int64_t start : positions)
      for (int64_t i = 0; i < shape[axis]; ++i)
        extended.push_back(start + i * stride);
    positions = std::move(extended);
  }
}

static std::optional<SmallVector<int64_t>> rankStrings(const TensorData &data) {
  std::optional<SmallVector<StringRef>> strings =
      llvm::expectedToOptional(data.getVector<StringRef>());
  if (!strings)
    return std::nullopt;
  SmallVector<StringRef> sorted = *strings;
  llvm::sort(sorted);
  SmallVector<int64_t> keys;
  for (StringRef string : *strings)
    keys.push_back(llvm::lower_bound(sorted, string) - sorted.begin());
  return keys;
}

std::optional<SmallVector<int64_t>>
onnx_ir::getSortKeys(const TensorData &data) {
  Type type = data.getElementType();
  if (type.isInteger()) {
    SmallVector<int64_t> keys = data.getInts();
    if (type.isUnsignedInteger(64))
      for (int64_t &key : keys)
        key ^= INT64_MIN;
    return keys;
  }
  if (!isa<FloatType>(type))
    return rankStrings(data);
  SmallVector<int64_t> keys;
  for (double value : data.getFloats()) {
    if (std::isnan(value))
      return std::nullopt;
    auto magnitude = llvm::bit_cast<int64_t>(std::abs(value));
    keys.push_back(value < 0 ? -magnitude : magnitude);
  }
  return keys;
}

std::optional<SmallVector<Dim>> onnx_ir::getSizeFormulas(Inference &in,
                                                         Value value) {
  const ValueInfo &info = in.info(value);
  Type type = in.elementType(value);
  if (info.constant || !info.elements || !type ||
      !(type.isSignlessInteger(64) || type.isSignlessInteger(32)))
    return std::nullopt;
  return in.dims(value);
}

double onnx_ir::addInLogSpace(double lhs, double rhs) {
  if (std::isnan(lhs) || std::isnan(rhs))
    return lhs + rhs;
  auto [low, high] = std::minmax(lhs, rhs);
  return std::isinf(high) ? high : high + std::log1p(std::exp(low - high));
}
