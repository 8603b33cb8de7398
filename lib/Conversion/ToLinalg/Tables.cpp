//===- Tables.cpp - Lists of a config as constants ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToLinalg/Tables.h"

#include "Conversion/ToLinalg/Ordering.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

std::optional<TensorData> to_linalg::readTable(ArrayRef<Attribute> lists) {
  for (Attribute list : lists) {
    if (!list)
      continue;
    std::optional<TensorData> data =
        llvm::expectedToOptional(TensorData::get(list));
    if (data && data->size() > 0 && data->getElementType().isIntOrFloat())
      return data->reshape({data->size()});
  }
  return std::nullopt;
}

static RankedTensorType getVectorType(int64_t size, Type elementType) {
  return RankedTensorType::get({size}, elementType);
}

TensorData to_linalg::toData(Builder &builder, ArrayRef<int64_t> entries) {
  return TensorData::fromInts(
      getVectorType(entries.size(), builder.getI64Type()), entries);
}

Tensor to_linalg::makeTable(Emitter &e, ArrayRef<int64_t> entries) {
  return e.constant(toData(e, entries));
}

Tensor to_linalg::makeTable(Emitter &e, ArrayRef<double> entries, Type type) {
  return e.constant(
      TensorData::fromFloats(getVectorType(entries.size(), type), entries));
}

/// The positions of `keys` in rising order, with the last of equal keys first.
template <typename T>
static SmallVector<int64_t> getOrder(const SmallVector<T> &keys) {
  auto getRank = [&](int64_t position) {
    bool isNaN = std::isnan(keys[position]);
    return std::tuple(isNaN, isNaN ? 0 : keys[position], -position);
  };
  auto order = llvm::to_vector(llvm::seq<int64_t>(keys.size()));
  llvm::sort(order,
             [&](int64_t a, int64_t b) { return getRank(a) < getRank(b); });
  return order;
}

Dictionary::Dictionary(Emitter &e, const TensorData &keys,
                       const TensorData &values)
    : e(e) {
  SmallVector<int64_t> order = keys.getElementType().isInteger()
                                   ? getOrder(keys.getInts())
                                   : getOrder(keys.getFloats());
  sortedKeys = e.constant(keys.take(keys.getShape(), order));
  sortedValues = e.constant(values.take(values.getShape(), order));
}

Dictionary::Dictionary(Emitter &e, ArrayRef<int64_t> keys,
                       ArrayRef<int64_t> values)
    : Dictionary(e, toData(e, keys), toData(e, values)) {}

Scalar Dictionary::lookUp(Scalar key, Scalar otherwise) const {
  otherwise = e.convert(otherwise, sortedValues.elementType);
  Scalar size = sortedKeys.sizes[0];
  if (size.isSameAs(0))
    return otherwise;
  key = e.convert(key, sortedKeys.elementType);
  Scalar place = bisect(e, 0, size - 1, [&](Scalar guess) {
    return !isBelow(e.extract(sortedKeys, guess), key);
  });
  Scalar found = e.extract(sortedKeys, place);
  return select(isBelow(found, key) | isBelow(key, found), otherwise,
                e.extract(sortedValues, place));
}
