//===- TensorData.h - The contents of a constant ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_TENSORDATA_H
#define ONNX_IR_DIALECT_TENSORDATA_H

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Value.h"
#include "llvm/Support/Error.h"

#include <memory>

namespace mlir::onnx_ir {

/// A constant tensor of any ONNX element type, whatever stores it: a dense or
/// splat attribute, a resource, a file, or memory of its own. It is immutable
/// and cheap to copy, and touches no element until one is asked for.
class TensorData {
public:
  /// Reads a tensor attribute, a number (as a scalar) or a dense array (as a
  /// vector).
  static llvm::Expected<TensorData> get(Attribute attribute);
  /// Reads the value of a constant op.
  static llvm::Expected<TensorData> get(Value value);

  /// Each makes a tensor of a static type from one value per element, or from
  /// one for all. Integers wrap, and floats round to the nearest even value.
  /// For a boolean, all but 0 is true.
  static TensorData fromInts(RankedTensorType type, ArrayRef<int64_t> values);
  static TensorData fromFloats(RankedTensorType type, ArrayRef<double> values);
  static TensorData fromStrings(RankedTensorType type,
                                ArrayRef<StringRef> values);
  /// Copies bytes in ONNX's layout, of which there must be `getByteSize(type)`.
  static TensorData fromBytes(RankedTensorType type, ArrayRef<char> bytes);

  RankedTensorType getType() const { return type; }
  Type getElementType() const { return type.getElementType(); }
  ArrayRef<int64_t> getShape() const { return type.getShape(); }
  int64_t getRank() const { return type.getRank(); }
  int64_t size() const { return type.getNumElements(); }

  /// Whether one stored element stands for all.
  bool isSplat() const { return splat; }

  /// The only element, and all elements in row-major order. `T` is `int64_t`,
  /// `float`, `double` or `StringRef`. Integers convert to floats, but floats
  /// do not to integers, and a value that `T` cannot hold is an error.
  template <typename T>
  llvm::Expected<T> getScalar() const;
  template <typename T>
  llvm::Expected<SmallVector<T>> getVector() const;

  /// The elements of an integer or boolean tensor, with unsigned 64-bit values
  /// wrapped, and of any real tensor. For callers who know the element type.
  SmallVector<int64_t> getInts() const;
  SmallVector<double> getFloats() const;

  /// The stored bytes in ONNX's layout: little-endian, a byte for a boolean,
  /// and packed below 8 bits. They may be unaligned. A splat has one element's,
  /// and strings have none.
  ArrayRef<char> getBytes() const { return bytes; }

  /// The bytes that a static type takes in that layout; nothing on overflow.
  static std::optional<int64_t> getByteSize(RankedTensorType type);

  /// The same elements in another shape. It shares the storage, and a splat
  /// takes any shape.
  TensorData reshape(ArrayRef<int64_t> shape) const;
  /// The element at index `i` of the result is the one at the flat position
  /// `offset + dot(i, strides)`. That transposes, slices and broadcasts.
  TensorData takeStrided(ArrayRef<int64_t> shape, int64_t offset,
                         ArrayRef<int64_t> strides) const;
  /// Joins the runs of `runLength` elements that start at flat `positions`.
  TensorData take(ArrayRef<int64_t> shape, ArrayRef<int64_t> positions,
                  int64_t runLength = 1) const;
  /// Broadcasts as NumPy does, to a shape that fits.
  TensorData broadcastTo(ArrayRef<int64_t> shape) const;
  /// Joins tensors whose element types and other sizes agree.
  static TensorData concatenate(ArrayRef<TensorData> parts, int64_t axis);

  /// Whether both have the same type and the same bits.
  bool isIdenticalTo(const TensorData &other) const;

  /// A dense attribute where that is small, and otherwise a resource, which is
  /// named after `name` if it is new. Large storage is shared, not copied.
  TypedAttr toAttribute(StringRef name = "") const;

private:
  struct Storage;
  TensorData() = default;

  RankedTensorType type;
  ArrayRef<char> bytes;
  bool splat = false;
  std::shared_ptr<const Storage> storage;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_DIALECT_TENSORDATA_H
