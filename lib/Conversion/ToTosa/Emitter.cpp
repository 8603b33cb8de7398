//===- Emitter.cpp - Types and constants ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToTosa/StoredType.h"
#include "onnx-ir/Conversion/Boundary.h"
#include "onnx-ir/Conversion/ToTosa/Tensor.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

Type Emitter::narrow(Type elementType) const {
  if (isHeldInByte(elementType))
    return getByteType(elementType);
  if (!narrowIntegers || !elementType.isInteger(64))
    return elementType;
  return IntegerType::get(getContext(), 32,
                          cast<IntegerType>(elementType).getSignedness());
}

RankedTensorType Emitter::getTensorType(ArrayRef<int64_t> shape,
                                        Type elementType) const {
  return RankedTensorType::get(shape, getLoweredType(narrow(elementType)));
}

Type Emitter::getComputeType(Type elementType) {
  if (isa<FloatType>(elementType))
    return getF32Type();
  if (elementType.getIntOrFloatBitWidth() < 32)
    return getI32Type();
  if (elementType.isUnsignedInteger(32) && !narrowIntegers)
    return getI64Type();
  return narrow(elementType);
}

TensorData to_tosa::convertIntegers(const TensorData &data, Type type) {
  return TensorData::fromInts(
      RankedTensorType::get(data.getShape(), type),
      (data.isSplat() ? data.reshape({}) : data).getInts());
}

/// Upstream has no one layout for a resource of booleans, so they are dense.
static ElementsAttr getElements(const TensorData &data, RankedTensorType type,
                                StringRef name) {
  if (type.getElementType().isInteger(1) && !data.isSplat()) {
    SmallVector<bool> flags(data.getBytes().begin(), data.getBytes().end());
    return DenseElementsAttr::get(type, ArrayRef<bool>(flags));
  }
  TypedAttr attribute = data.toAttribute(name);
  if (auto resource = dyn_cast<DenseResourceElementsAttr>(attribute))
    return cast<ElementsAttr>(
        DenseResourceElementsAttr::get(type, resource.getRawHandle()));
  return cast<DenseElementsAttr>(attribute).bitcast(type.getElementType());
}

Tensor Emitter::constant(const TensorData &data, StringRef name) {
  Type type = narrow(data.getElementType());
  if (auto real = dyn_cast<FloatType>(data.getElementType());
      real && isHeldInByte(real)) {
    TensorData stored = data.isSplat() ? data.reshape({}) : data;
    Type code = getIntegerType(real.getWidth(), /*isSigned=*/false);
    TensorData codes =
        TensorData::fromBytes(stored.getType().clone(code), stored.getBytes());
    return constant(data.isSplat() ? codes.broadcastTo(data.getShape()) : codes,
                    name);
  }
  if (type != data.getElementType())
    return constant(convertIntegers(data, type), name);

  Tensor result = emit<tosa::ConstOp>(
      data.getShape(), type,
      getElements(data, getTensorType(data.getShape(), type), name));
  constants.insert_or_assign(result, data);
  return result;
}

Tensor Emitter::splat(ArrayRef<int64_t> shape, Type type, double number) {
  auto tensorType = RankedTensorType::get(shape, type);
  if (isa<FloatType>(type))
    return constant(TensorData::fromFloats(tensorType, number));
  return constant(
      TensorData::fromInts(tensorType, static_cast<int64_t>(number)));
}

Tensor Emitter::integers(ArrayRef<int64_t> values, Type type) {
  int64_t count = values.size();
  type = narrow(type ? type : getI32Type());
  auto data = TensorData::fromInts(RankedTensorType::get(count, type), values);
  auto bits = llvm::map_to_vector(values, [&](int64_t value) {
    return APInt(64, value).trunc(type.getIntOrFloatBitWidth());
  });
  Tensor result = emit<tosa::ConstOp>(
      count, type, DenseElementsAttr::get(getTensorType(count, type), bits));
  constants.insert_or_assign(result, data);
  return result;
}

Tensor Emitter::iota(ArrayRef<int64_t> shape, int64_t axis) {
  // A long one is a sum of two short ones, so that the module stays small.
  constexpr int64_t kMaxLength = 1 << 16;
  int64_t count = shape[axis];
  Tensor line =
      integers(llvm::to_vector(llvm::seq(std::min(count, kMaxLength))));
  if (count > kMaxLength) {
    int64_t rows = llvm::divideCeil(count, kMaxLength);
    line = (iota({rows, 1}, 0) * kMaxLength + line)
               .reshape(rows * kMaxLength)
               .slice(0, 0, count);
  }
  Sizes sizes(shape.size(), 1);
  sizes[axis] = count;
  return line.reshape(sizes);
}

Value Emitter::shape(ArrayRef<int64_t> values) {
  return tosa::ConstShapeOp::create(
      *this, tosa::shapeType::get(getContext(), values.size()),
      getIndexTensorAttr(values));
}

std::optional<TensorData> Emitter::findConstant(Value value) const {
  auto found = constants.find(value);
  // A rule that has refused leaves entries for ops that are gone.
  if (found == constants.end() || !value.getDefiningOp<tosa::ConstOp>())
    return std::nullopt;
  return found->second;
}

ArrayRef<int64_t> Tensor::shape() const {
  return cast<RankedTensorType>(getType()).getShape();
}

int64_t Tensor::dim(int64_t axis) const {
  return shape()[axis < 0 ? axis + rank() : axis];
}

std::optional<TensorData> Tensor::getConstant() const {
  std::optional<TensorData> data = emitter->findConstant(*this);
  if (!data || data->getElementType() == onnxType)
    return data;
  // `as` has changed the sign.
  return convertIntegers(*data, onnxType);
}

Tensor Tensor::scalar(double number) const {
  return emitter->splat(Sizes(rank(), 1), onnxType, number);
}

Tensor Operand::like(Tensor other) const {
  return tensor ? tensor.to(other.elementType()) : other.scalar(number);
}
