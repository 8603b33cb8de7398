//===- Tables.cpp - Lists of a config as constants ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Decompose/Classical/Tables.h"

#include "Transforms/Decompose/Classical/Masks.h"

#include <cmath>
#include <map>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::classical;

std::optional<TensorData> classical::readTable(ArrayRef<Attribute> lists) {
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

TensorData classical::toData(ArrayRef<int64_t> entries, Type type) {
  return TensorData::fromInts(getVectorType(entries.size(), type), entries);
}

TensorData classical::toData(ArrayRef<double> entries, Type type) {
  return TensorData::fromFloats(getVectorType(entries.size(), type), entries);
}

//===----------------------------------------------------------------------===//
// Dictionary
//===----------------------------------------------------------------------===//

/// Where each number is among `keys` for the last time.
template <typename T>
static std::map<T, int64_t> getLastPositions(ArrayRef<T> keys) {
  std::map<T, int64_t> positions;
  for (auto [position, key] : llvm::enumerate(keys))
    if (!std::isnan(key))
      positions[key] = position;
  return positions;
}

/// Gives the keys as a constant, and appends their positions to `order`.
template <typename T>
static Expr listKeys(Replacement &r, const std::map<T, int64_t> &positions,
                     Type type, SmallVectorImpl<int64_t> &order) {
  llvm::append_range(order, llvm::make_second_range(positions));
  return makeTable(r, SmallVector<T>(llvm::make_first_range(positions)), type);
}

SmallVector<int64_t> Dictionary::arrangeIntegers(Replacement &r,
                                                 ArrayRef<int64_t> keys) {
  constexpr uint64_t kMaxEntriesPerKey = 16;
  std::map<int64_t, int64_t> positions = getLastPositions(keys);
  int64_t first = keys.empty() ? 0 : positions.begin()->first;
  int64_t last = keys.empty() ? 0 : positions.rbegin()->first;
  SmallVector<int64_t> order;
  if (static_cast<uint64_t>(last) - first >= kMaxEntriesPerKey * keys.size()) {
    sortedKeys = listKeys(r, positions, keyType, order);
  } else {
    least = Expr(r, r.integer(first)).to(keyType);
    greatest = Expr(r, r.integer(last)).to(keyType);
    order.assign(last - first + 1, keys.size());
    for (auto [key, position] : positions)
      order[key - first] = position;
  }
  numKeys = order.size();
  order.push_back(keys.size());
  return order;
}

SmallVector<int64_t> Dictionary::arrangeFloats(Replacement &r,
                                               ArrayRef<double> keys) {
  SmallVector<int64_t> order;
  sortedKeys = listKeys(r, getLastPositions(keys), keyType, order);
  numKeys = order.size();
  order.push_back(keys.size());
  auto lastNaN = llvm::find_if(llvm::reverse(keys),
                               [](double x) { return std::isnan(x); });
  hasNaN = lastNaN != keys.rend();
  if (hasNaN)
    order.push_back(keys.rend() - lastNaN - 1);
  return order;
}

Dictionary::Dictionary(Replacement &r, const TensorData &keys,
                       const TensorData &values)
    : keyType(keys.getElementType()) {
  if (keyType.isInteger() && !keyType.isSignlessInteger(32))
    keyType = r.rewriter.getI64Type();
  SmallVector<int64_t> order = keyType.isInteger()
                                   ? arrangeIntegers(r, keys.getInts())
                                   : arrangeFloats(r, keys.getFloats());
  int64_t size = order.size();
  table = Expr(r, r.constant(values.take(size, order)));
}

/// The position of `key` among the numbers, and else `numKeys`.
Expr Dictionary::findEntry(Expr key) const {
  if (least) {
    Expr nearest = minimum(maximum(key, least), greatest);
    return where(negation(equal(nearest, key)), numKeys, nearest - least);
  }
  Type index = IntegerType::get(key.getContext(), 32);
  if (numKeys == 0)
    return key.sizes().filled(0, index);
  Expr place = key.wrap(key.getReplacement().scalar(0, index));
  for (int64_t range = numKeys; range > 1; range -= range / 2) {
    int64_t half = range / 2;
    Expr probe = place + half;
    place = where(key < sortedKeys.gather(probe), place, probe);
  }
  return where(negation(equal(key, sortedKeys.gather(place))), numKeys, place);
}

Expr Dictionary::lookUp(Expr key) const {
  key = key.to(keyType);
  Expr entry = findEntry(key);
  return table.gather(hasNaN ? where(isNaN(key), numKeys + 1, entry) : entry);
}
