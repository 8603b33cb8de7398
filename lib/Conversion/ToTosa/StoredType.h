//===- StoredType.h - The integers of a quantised type ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_TOTOSA_STOREDTYPE_H
#define ONNX_IR_LIB_CONVERSION_TOTOSA_STOREDTYPE_H

#include "mlir/Dialect/Quant/IR/QuantTypes.h"

namespace mlir::onnx_ir::to_tosa {

/// The ONNX type that stores an element type of `--onnx-to-quant`. Any other
/// type stays as it is.
inline Type getStoredType(Type elementType) {
  if (!isa_and_present<quant::UniformQuantizedType,
                       quant::UniformQuantizedPerAxisType>(elementType))
    return elementType;
  auto type = cast<quant::QuantizedType>(elementType);
  Type real = type.getExpressedType();
  if (type.hasStorageTypeBounds() ||
      !llvm::is_contained({8U, 16U, 32U}, type.getStorageTypeIntegralWidth()) ||
      !(real.isF32() || real.isF16() || real.isBF16()))
    return elementType;
  return IntegerType::get(type.getContext(), type.getStorageTypeIntegralWidth(),
                          type.isSigned() ? IntegerType::Signless
                                          : IntegerType::Unsigned);
}

/// TOSA computes with no element below a byte, nor with floats of one. Such an
/// integer lies in a byte with its sign, and such a float as its unsigned code.
inline bool isHeldInByte(Type type) {
  return isa<FloatType>(type) ? type.getIntOrFloatBitWidth() <= 8
                              : type.isInteger(2) || type.isInteger(4);
}

inline Type getByteType(Type type) {
  return IntegerType::get(type.getContext(), 8,
                          type.isSignlessInteger() ? IntegerType::Signless
                                                   : IntegerType::Unsigned);
}

} // namespace mlir::onnx_ir::to_tosa

#endif // ONNX_IR_LIB_CONVERSION_TOTOSA_STOREDTYPE_H
