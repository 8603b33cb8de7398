//===- Tables.h - Lists of a config as constants ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_DECOMPOSE_CLASSICAL_TABLES_H
#define ONNX_IR_LIB_TRANSFORMS_DECOMPOSE_CLASSICAL_TABLES_H

#include "onnx-ir/Transforms/Expr.h"

namespace mlir::onnx_ir::classical {

/// The first of `lists` that has entries, as a vector. ONNX offers most tables
/// in several element types, under a name for each.
std::optional<TensorData> readTable(ArrayRef<Attribute> lists);

inline ArrayRef<int64_t> orEmpty(std::optional<ArrayRef<int64_t>> list) {
  return list.value_or(ArrayRef<int64_t>());
}

/// A vector of `type`.
TensorData toData(ArrayRef<int64_t> entries, Type type);
TensorData toData(ArrayRef<double> entries, Type type);

template <typename List>
Expr makeTable(Replacement &r, const List &entries, Type type) {
  return {r, r.constant(toData(entries, type))};
}

/// Constant keys with a value for each. The last of equal keys counts, and all
/// NaNs are equal. Integers that lie close together index a table, and other
/// keys are found by bisection.
class Dictionary {
public:
  /// Takes vectors. `values` has one more entry, for a key that is not there.
  Dictionary(Replacement &r, const TensorData &keys, const TensorData &values);

  /// Converts `key` to the type of the keys.
  Expr lookUp(Expr key) const;

private:
  /// Each gives the position in `values` of each entry of `table`.
  SmallVector<int64_t> arrangeIntegers(Replacement &r, ArrayRef<int64_t> keys);
  SmallVector<int64_t> arrangeFloats(Replacement &r, ArrayRef<double> keys);

  Expr findEntry(Expr key) const;

  Type keyType;
  /// Either the keys in rising order, or the least and the greatest of them.
  Expr sortedKeys, least, greatest;
  /// The value of each of `numKeys` numbers, of any other number, and of NaN if
  /// that is a key.
  Expr table;
  int64_t numKeys = 0;
  bool hasNaN = false;
};

} // namespace mlir::onnx_ir::classical

#endif // ONNX_IR_LIB_TRANSFORMS_DECOMPOSE_CLASSICAL_TABLES_H
