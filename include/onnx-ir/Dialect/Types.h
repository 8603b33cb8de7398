//===- Types.h - Types and attributes of the dialect ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_TYPES_H
#define ONNX_IR_DIALECT_TYPES_H

#include "onnx-ir/Dims/DimFacts.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"

#define GET_TYPEDEF_CLASSES
#include "onnx-ir/Dialect/Types.h.inc"

#define GET_ATTRDEF_CLASSES
#include "onnx-ir/Dialect/Attributes.h.inc"

namespace mlir::onnx_ir {

/// ONNX's element types, under its numbers. A signless MLIR integer is signed.
enum class DataType : uint8_t {
  Float32 = 1,
  UInt8,
  Int8,
  UInt16,
  Int16,
  Int32,
  Int64,
  String,
  Bool,
  Float16,
  Float64,
  UInt32,
  UInt64,
  Complex64,
  Complex128,
  BFloat16,
  Float8E4M3FN,
  Float8E4M3FNUZ,
  Float8E5M2,
  Float8E5M2FNUZ,
  UInt4,
  Int4,
  Float4E2M1,
  Float8E8M0,
  UInt2,
  Int2,
  Float6E2M3,
  Float6E3M2,
};

/// Gives nothing for a type that is no element type of ONNX.
std::optional<DataType> getDataType(Type elementType);
/// Gives null for a number that ONNX does not use.
Type getElementTypeForNumber(MLIRContext *context, int64_t number);

/// The sizes of a ranked tensor.
using Shape = SmallVector<Dim, 6>;

/// The highest rank that a tensor may have.
inline constexpr int64_t kMaxRank = 256;

/// The one way to make a ranked type, since `clone` keeps a stale encoding. No
/// size may be a negative constant.
RankedTensorType getTensorType(ArrayRef<Dim> shape, Type elementType);

/// The sizes of a ranked tensor type, and nothing for any other type.
std::optional<Shape> getShape(Type type);

/// The element type of a tensor type, and null where it is not known.
Type getKnownElementType(Type type);

/// Whether an op of the dialect can take a value of this type.
bool isValueType(Type type);

/// Whether `TensorData` can read this kind of attribute.
bool isTensorData(Attribute attribute);

/// The most precise type that holds for the values of both types.
Type joinTypes(Type lhs, Type rhs);

/// Whether one value may have both types, judged without comparing formulas.
bool areCompatible(Type lhs, Type rhs);

/// Rebuilds `type` with `map` applied to each dynamic size, at any depth.
Type mapDims(Type type, function_ref<Dim(Dim)> map);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_DIALECT_TYPES_H
