//===- Constants.cpp - Constants in forms that upstream reads -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Conversion/Boundary.h"
#include "onnx-ir/Conversion/ToLinalg/Emitter.h"
#include "onnx-ir/Dialect/Inference.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

/// The bytes of `attribute` as a constant of another type.
static Value reinterpret(Emitter &e, TypedAttr attribute, ArrayRef<char> bytes,
                         RankedTensorType type) {
  if (auto resource = dyn_cast<DenseResourceElementsAttr>(attribute))
    return arith::ConstantOp::create(
        e, DenseResourceElementsAttr::get(type, resource.getRawHandle()));
  return arith::ConstantOp::create(
      e, DenseElementsAttr::getFromRawBuffer(type, bytes));
}

/// The element at `position` of bytes in ONNX's layout.
static Scalar unpack(Emitter &e, const Tensor &bytes, Scalar position,
                     Type type) {
  if (type.isInteger(1))
    return e.extract(bytes, position) != 0;
  unsigned width = type.getIntOrFloatBitWidth();
  Type word = e.getI32Type();
  Scalar bit = position * width, first = bit / 8;
  Scalar bits = e.convert(e.extract(bytes, first), word);
  if (8 % width != 0) {
    Scalar second = e.extract(bytes, min(first + 1, bytes.sizes[0] - 1));
    bits = bits | (e.convert(second, word) << 8);
  }
  bits = e.convert(bits >> e.convert(bit % 8, word), e.getIntegerType(width));
  return {
      e,
      e.createOrFold<arith::BitcastOp>(getLoweredType(type), bits.getValue()),
      type};
}

Tensor Emitter::constant(const TensorData &data, StringRef name) {
  Type elementType = data.getElementType();
  Scalars sizes(data.getShape().begin(), data.getShape().end());
  if (data.size() == 0)
    return empty(sizes, elementType);

  // Bufferization would write out each element of a large splat.
  if (data.isSplat() && data.size() > kMaxElements)
    return fill(sizes, elementType, extract(constant(data.reshape({})), {}));

  TypedAttr attribute = data.toAttribute(name);
  RankedTensorType type = getTensorType(sizes, elementType);
  bool isSubByte =
      elementType.isIntOrFloat() && elementType.getIntOrFloatBitWidth() < 8;
  auto dense = dyn_cast<DenseElementsAttr>(attribute);
  // More booleans are printed as packed bits, which later MLIRs do not read.
  constexpr int64_t kMaxListedBooleans = 100;
  bool isListed = elementType.isInteger(1) && data.size() <= kMaxListedBooleans;
  if (dense && (!isSubByte || isListed || dense.isSplat()))
    return {
        arith::ConstantOp::create(*this, dense.bitcast(type.getElementType())),
        elementType, sizes};
  if (!isSubByte)
    return {reinterpret(*this, attribute, data.getBytes(), type), elementType,
            sizes};

  // Upstream has no one layout for elements below a byte.
  Tensor bytes = {
      {}, getIntegerType(8, /*isSigned=*/false), {data.getBytes().size()}};
  bytes.value = reinterpret(*this, attribute, data.getBytes(),
                            getTensorType(bytes.sizes, bytes.elementType));
  return generate(sizes, [&](ArrayRef<Scalar> indices) {
    return unpack(*this, bytes, linearize(indices, sizes), elementType);
  });
}
