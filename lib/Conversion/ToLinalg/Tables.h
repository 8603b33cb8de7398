//===- Tables.h - Lists of a config as constants ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_TOLINALG_TABLES_H
#define ONNX_IR_LIB_CONVERSION_TOLINALG_TABLES_H

#include "onnx-ir/Conversion/ToLinalg/Emitter.h"

namespace mlir::onnx_ir::to_linalg {

/// The first of `lists` that has entries, as a vector. ONNX offers most tables
/// in several element types, under a name for each.
std::optional<TensorData> readTable(ArrayRef<Attribute> lists);

/// Constant vectors. The integers are `i64`.
Tensor makeTable(Emitter &e, ArrayRef<int64_t> entries);
Tensor makeTable(Emitter &e, ArrayRef<double> entries, Type type);

/// An entry of a tensor of integers, as an index.
inline Scalar readIndex(Emitter &e, const Tensor &table, ArrayRef<Scalar> at) {
  return e.toIndex(e.extract(table, at));
}

/// Constant keys with a value for each. The last of equal keys counts, and all
/// NaNs are equal.
class Dictionary {
public:
  /// Takes two vectors of one length.
  Dictionary(Emitter &e, const TensorData &keys, const TensorData &values);
  Dictionary(Emitter &e, ArrayRef<int64_t> keys, ArrayRef<int64_t> values);

  /// Converts `key` and `otherwise` to the types of the keys and the values.
  Scalar lookUp(Scalar key, Scalar otherwise) const;

private:
  Emitter &e;
  Tensor sortedKeys, sortedValues;
};

/// A vector of `i64`.
TensorData toData(Builder &builder, ArrayRef<int64_t> entries);

} // namespace mlir::onnx_ir::to_linalg

#endif // ONNX_IR_LIB_CONVERSION_TOLINALG_TABLES_H
