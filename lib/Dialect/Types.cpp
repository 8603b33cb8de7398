//===- Types.cpp - The types of values ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Types.h"

#include "onnx-ir/Dialect/Dialect.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::onnx_ir;

#define GET_TYPEDEF_CLASSES
#include "onnx-ir/Dialect/Types.cpp.inc"

void OnnxIRDialect::registerTypes() {
  addTypes<
#define GET_TYPEDEF_LIST
#include "onnx-ir/Dialect/Types.cpp.inc"
      >();
}

//===----------------------------------------------------------------------===//
// Element types
//===----------------------------------------------------------------------===//

namespace {
struct IntegerDataType {
  DataType dataType;
  unsigned width;
  IntegerType::SignednessSemantics signedness;
};
} // namespace

static constexpr IntegerDataType kIntegers[] = {
    {DataType::Int64, 64, IntegerType::Signless},
    {DataType::Bool, 1, IntegerType::Signless},
    {DataType::Int32, 32, IntegerType::Signless},
    {DataType::Int16, 16, IntegerType::Signless},
    {DataType::Int8, 8, IntegerType::Signless},
    {DataType::Int4, 4, IntegerType::Signless},
    {DataType::Int2, 2, IntegerType::Signless},
    {DataType::UInt64, 64, IntegerType::Unsigned},
    {DataType::UInt32, 32, IntegerType::Unsigned},
    {DataType::UInt16, 16, IntegerType::Unsigned},
    {DataType::UInt8, 8, IntegerType::Unsigned},
    {DataType::UInt4, 4, IntegerType::Unsigned},
    {DataType::UInt2, 2, IntegerType::Unsigned},
};

/// Gives what `visit` first gives for a type without parameters and its number.
template <typename Visit>
static auto findPlainType(Visit visit) {
  decltype(visit(Float32Type(), DataType::Float32)) found{};
  auto test = [&](auto tag, DataType dataType) {
    if (!found)
      found = visit(tag, dataType);
  };
  test(Float32Type(), DataType::Float32);
  test(Float16Type(), DataType::Float16);
  test(Float64Type(), DataType::Float64);
  test(BFloat16Type(), DataType::BFloat16);
  test(StringType(), DataType::String);
  test(Float8E4M3FNType(), DataType::Float8E4M3FN);
  test(Float8E4M3FNUZType(), DataType::Float8E4M3FNUZ);
  test(Float8E5M2Type(), DataType::Float8E5M2);
  test(Float8E5M2FNUZType(), DataType::Float8E5M2FNUZ);
  test(Float8E8M0FNUType(), DataType::Float8E8M0);
  test(Float6E2M3FNType(), DataType::Float6E2M3);
  test(Float6E3M2FNType(), DataType::Float6E3M2);
  test(Float4E2M1FNType(), DataType::Float4E2M1);
  return found;
}

std::optional<DataType> onnx_ir::getDataType(Type elementType) {
  if (auto integer = dyn_cast<IntegerType>(elementType)) {
    unsigned width = integer.getWidth();
    for (const IntegerDataType &entry : kIntegers)
      if (entry.width == width && entry.signedness == integer.getSignedness())
        return entry.dataType;
    return std::nullopt;
  }
  if (auto complex = dyn_cast<ComplexType>(elementType)) {
    if (complex.getElementType().isF32())
      return DataType::Complex64;
    if (complex.getElementType().isF64())
      return DataType::Complex128;
    return std::nullopt;
  }
  return findPlainType([&](auto tag, DataType dataType) {
    return isa<decltype(tag)>(elementType) ? std::optional(dataType)
                                           : std::nullopt;
  });
}

Type onnx_ir::getElementTypeForNumber(MLIRContext *context, int64_t number) {
  auto is = [&](DataType dataType) {
    return number == llvm::to_underlying(dataType);
  };
  for (const IntegerDataType &entry : kIntegers)
    if (is(entry.dataType))
      return IntegerType::get(context, entry.width, entry.signedness);
  if (is(DataType::Complex64))
    return ComplexType::get(Float32Type::get(context));
  if (is(DataType::Complex128))
    return ComplexType::get(Float64Type::get(context));
  return findPlainType([&](auto tag, DataType dataType) {
    return is(dataType) ? Type(decltype(tag)::get(context)) : Type();
  });
}

Type onnx_ir::getKnownElementType(Type type) {
  auto tensor = dyn_cast<TensorType>(type);
  if (!tensor || isa<UnknownType>(tensor.getElementType()))
    return {};
  return tensor.getElementType();
}

//===----------------------------------------------------------------------===//
// Shapes
//===----------------------------------------------------------------------===//

RankedTensorType onnx_ir::getTensorType(ArrayRef<Dim> shape, Type elementType) {
  SmallVector<int64_t, 6> sizes;
  Shape dynamic;
  for (Dim dim : shape) {
    sizes.push_back(dim.getConstant().value_or(ShapedType::kDynamic));
    if (!dim.isConstant())
      dynamic.push_back(dim);
  }
  Attribute encoding;
  if (!llvm::all_of(dynamic, [](Dim dim) { return dim.isUnknown(); }))
    encoding = DimsAttr::get(elementType.getContext(), dynamic);
  return RankedTensorType::get(sizes, elementType, encoding);
}

std::optional<Shape> onnx_ir::getShape(Type type) {
  // Every rule calls this, and one result object saves a copy.
  std::optional<Shape> shape;
  auto tensor = dyn_cast<RankedTensorType>(type);
  if (!tensor)
    return shape;
  ArrayRef<Dim> formulas;
  if (auto encoding = dyn_cast_if_present<DimsAttr>(tensor.getEncoding()))
    formulas = encoding.getDims();
  ArrayRef<int64_t> sizes = tensor.getShape();
  shape.emplace(sizes.size());
  for (auto [dim, size] : llvm::zip(*shape, sizes)) {
    if (ShapedType::isStatic(size))
      dim = size;
    else if (!formulas.empty())
      dim = formulas.consume_front();
  }
  return shape;
}

//===----------------------------------------------------------------------===//
// Value types
//===----------------------------------------------------------------------===//

/// What a sequence, an optional or a map holds; null for any other type.
static Type getContents(Type type) {
  return TypeSwitch<Type, Type>(type)
      .Case<SequenceType, OptionalType>(
          [](auto container) { return container.getElementType(); })
      .Case([](MapType map) { return map.getValueType(); })
      .Default([](Type) { return Type(); });
}

static Type withContents(Type container, Type contents) {
  if (auto map = dyn_cast<MapType>(container))
    return MapType::get(map.getContext(), map.getKeyType(), contents);
  if (isa<SequenceType>(container))
    return SequenceType::get(contents);
  return OptionalType::get(contents);
}

static bool areSameContainer(Type lhs, Type rhs) {
  Type contents = getContents(rhs);
  return contents && getContents(lhs) && withContents(lhs, contents) == rhs;
}

static bool encodingFits(RankedTensorType type) {
  if (!type.getEncoding())
    return true;
  auto encoding = dyn_cast<DimsAttr>(type.getEncoding());
  return encoding && encoding.getDims().size() == type.getNumDynamicDims() &&
         llvm::none_of(encoding.getDims(),
                       [](Dim dim) { return dim.isConstant(); });
}

bool onnx_ir::isValueType(Type type) {
  if (auto ranked = dyn_cast<RankedTensorType>(type))
    if (ranked.getRank() > kMaxRank || !encodingFits(ranked))
      return false;
  if (auto tensor = dyn_cast<TensorType>(type))
    return getDataType(tensor.getElementType()) ||
           isa<UnknownType>(tensor.getElementType());
  if (auto map = dyn_cast<MapType>(type); map && !getDataType(map.getKeyType()))
    return false;
  if (Type contents = getContents(type))
    return isValueType(contents);
  return isa<UnknownType>(type);
}

Type onnx_ir::joinTypes(Type lhs, Type rhs) {
  if (lhs == rhs)
    return lhs;
  if (areSameContainer(lhs, rhs))
    return withContents(lhs, joinTypes(getContents(lhs), getContents(rhs)));
  Type unknown = UnknownType::get(lhs.getContext());
  if (!isa<TensorType>(lhs) || !isa<TensorType>(rhs))
    return unknown;

  Type elementType = getElementTypeOrSelf(lhs);
  if (elementType != getElementTypeOrSelf(rhs))
    elementType = unknown;
  std::optional<Shape> shape = getShape(lhs), other = getShape(rhs);
  if (!shape || !other || shape->size() != other->size())
    return UnrankedTensorType::get(elementType);
  for (auto [size, otherSize] : llvm::zip_equal(*shape, *other))
    if (!(size == otherSize))
      size = Dim();
  return getTensorType(*shape, elementType);
}

bool onnx_ir::areCompatible(Type lhs, Type rhs) {
  if (lhs == rhs || isa<UnknownType>(lhs) || isa<UnknownType>(rhs))
    return true;
  if (areSameContainer(lhs, rhs))
    return areCompatible(getContents(lhs), getContents(rhs));
  return isa<TensorType>(lhs) && isa<TensorType>(rhs) &&
         areCompatible(getElementTypeOrSelf(lhs), getElementTypeOrSelf(rhs)) &&
         succeeded(verifyCompatibleShape(lhs, rhs));
}

Type onnx_ir::mapDims(Type type, function_ref<Dim(Dim)> map) {
  if (auto tensor = dyn_cast<RankedTensorType>(type)) {
    if (tensor.hasStaticShape())
      return type;
    Shape shape = *getShape(type);
    bool changed = false;
    for (Dim &size : shape) {
      if (size.isConstant())
        continue;
      Dim mapped = map(size);
      // No run reaches a negative size, so nothing is claimed of it.
      if (mapped.getConstant().value_or(0) < 0)
        mapped = Dim();
      changed |= !std::exchange(size, mapped).isIdenticalTo(mapped);
    }
    return changed ? getTensorType(shape, tensor.getElementType()) : type;
  }
  if (Type contents = getContents(type))
    return withContents(type, mapDims(contents, map));
  return type;
}
