//===- NarrowFloat.h - Floats of 16 bits and fewer --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIALECT_TENSORDATA_NARROWFLOAT_H
#define ONNX_IR_LIB_DIALECT_TENSORDATA_NARROWFLOAT_H

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/MathExtras.h"

#include <cmath>

namespace mlir::onnx_ir {

/// A double that rounds to any narrower float as `value` itself would: the bits
/// that do not fit leave a trace in the last one that does.
template <typename Integer>
double roundToOdd(Integer value) {
  constexpr uint64_t kExcess = (1 << 11) - 1;
  uint64_t magnitude = llvm::AbsoluteValue(value);
  if (magnitude >> 53 && magnitude & kExcess)
    magnitude = (magnitude & ~kExcess) | (kExcess + 1);
  auto result = static_cast<double>(magnitude);
  return value < 0 ? -result : result;
}

/// Converts between doubles and the codes of a narrow float format, in a few
/// instructions each. `APFloat` is too slow for weights, and aborts on values
/// that a format lacks.
class NarrowFloat {
public:
  explicit NarrowFloat(const llvm::fltSemantics &format) {
    using llvm::APFloat;
    auto getCode = [](const APFloat &value) {
      return value.bitcastToAPInt().getZExtValue();
    };
    fractionBits = static_cast<int>(APFloat::semanticsPrecision(format)) - 1;
    minExponent = APFloat::semanticsMinExponent(format);
    isPowerOfTwo = !APFloat::semanticsHasZero(format);
    hasInfinity = APFloat::semanticsHasInf(format);
    if (!isPowerOfTwo)
      sign = uint64_t(1) << (APFloat::semanticsSizeInBits(format) - 1);
    largest = getCode(APFloat::getLargest(format));
    hasNan = APFloat::semanticsHasNaN(format);
    nan = hasNan ? getCode(APFloat::getQNaN(format)) : sign;
    // Infinity or NaN follows the largest value, if the format has either.
    overflow = largest + hasNan;
  }

  double decode(uint64_t code) const {
    uint64_t magnitude = code & ~sign;
    double value = 0;
    if (magnitude > largest || (hasNan && code == nan)) {
      value = hasInfinity && magnitude == overflow ? INFINITY : NAN;
    } else {
      // Subnormals, and the lowest normal values, have one scale.
      magnitude += isPowerOfTwo;
      uint64_t step = std::max<uint64_t>(magnitude >> fractionBits, 1) - 1;
      uint64_t scale = step + (kBias + minExponent - fractionBits);
      value = static_cast<double>(magnitude - (step << fractionBits)) *
              llvm::bit_cast<double>(scale << kFractionBits);
    }
    return code & sign ? -value : value;
  }

  /// Rounds to the nearest even value.
  uint64_t encode(double value) const {
    uint64_t signBit = std::signbit(value) ? sign : 0;
    if (std::isnan(value) || (isPowerOfTwo && value <= 0))
      return nan | signBit;

    auto bits = llvm::bit_cast<uint64_t>(std::abs(value));
    int step = static_cast<int>(bits >> kFractionBits) - kBias - minExponent;
    uint64_t one = uint64_t(1) << kFractionBits;
    uint64_t significand = one | (bits & (one - 1));
    int shift = std::min(kFractionBits - fractionBits - std::min(step, 0), 63);
    uint64_t half = uint64_t(1) << (shift - 1);
    uint64_t isOdd = (significand >> shift) & 1;
    uint64_t magnitude = (uint64_t(std::max(step, 0)) << fractionBits) +
                         ((significand + half - 1 + isOdd) >> shift);
    if (isPowerOfTwo && magnitude != 0)
      --magnitude;
    // Where NaN takes the code of -0, zero has no sign.
    if (magnitude == 0 && hasNan && nan == sign)
      return 0;
    return (magnitude > largest ? overflow : magnitude) | signBit;
  }

private:
  /// Of a double.
  static constexpr int kFractionBits = 52, kBias = 1023;

  int fractionBits, minExponent;
  /// A format of powers of two has no sign, no zero and no subnormals.
  bool isPowerOfTwo, hasInfinity, hasNan;
  uint64_t sign = 0, largest, nan, overflow;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_DIALECT_TENSORDATA_NARROWFLOAT_H
