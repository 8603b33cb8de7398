//===- Elementary.cpp - Functions that backends get wrong -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToLinalg/Elementary.h"

#include "Conversion/ToLinalg/Convert.h"

#include "mlir/Dialect/Math/IR/Math.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

static Scalar absolute(Scalar x) { return x.apply<math::AbsFOp>(); }
static Scalar isWhole(Scalar x) { return x.apply<math::FloorOp>() == x; }
static Scalar withSign(Scalar magnitude, Scalar model) {
  return magnitude.apply<math::CopySignOp>(model);
}

//===----------------------------------------------------------------------===//
// Powers. With a constant exponent, the cases that cannot arise fold away.
//===----------------------------------------------------------------------===//

/// A whole exponent of so few bits is a number of factors. That is exact where
/// the result is, as a power that goes through a logarithm is not.
static constexpr int kFactorBits = 7;

static Scalar multiplyOut(Emitter &e, Scalar base, Scalar count) {
  Scalar result = e.convert(1, base.getType());
  for (int bit : llvm::seq(kFactorBits)) {
    Scalar isSet = (count & (1 << bit)) != 0;
    result = select(isSet, result * base, result);
    base = base * base;
  }
  return result;
}

Scalar to_linalg::power(Emitter &e, Scalar base, Scalar exponent) {
  exponent = e.convert(exponent, base.getType());
  Scalar size = absolute(base), isWholePower = isWhole(exponent);
  Scalar result = size.apply<math::PowFOp>(exponent);
  result = select(size == 1, 1, result);
  Scalar isOdd = isWholePower & !isWhole(exponent / 2);
  result = select(isOdd, withSign(result, base), result);
  Scalar hasNoRoot = (base < 0) & !isWholePower;
  result = select(hasNoRoot & (size < HUGE_VAL), NAN, result);
  Scalar isNoNumber = exponent != exponent; // NOLINT(misc-redundant-expression)
  result = select(isNoNumber & (base != 1), NAN, result);

  Scalar count = absolute(exponent);
  Scalar hasFewFactors = isWholePower & (count < (1 << kFactorBits));
  Scalar factors = multiplyOut(e, base, e.convert(count, e.getI32Type()));
  Scalar isInverse = exponent < 0;
  return select(hasFewFactors, select(isInverse, 1 / factors, factors), result);
}

//===----------------------------------------------------------------------===//
// Angles
//===----------------------------------------------------------------------===//

/// The words of 2^168 / (2 pi), from the lowest.
static constexpr uint64_t kTurnsPerRadian[] = {
    0x4d377036d8a5664f, 0x91054a7f09d5f47d, 0x28be60db93};

/// The magnitude of an angle, less its whole turns where those are many. This
/// is the reduction of Payne and Hanek. No backend approximates an `f64`.
static Scalar reduceAngle(Emitter &e, Scalar angle) {
  angle = absolute(angle);
  if (!angle.getType().isF32())
    return angle;
  Type word = e.getIntegerType(64, /*isSigned=*/false);
  auto getWord = [&](int index) {
    return e.convert(kTurnsPerRadian[index], word);
  };
  // The angle is `digits * 2^(104 - shift)`.
  Scalar bits = e.convert(bitcast(e, angle, e.getI32Type()), word);
  Scalar digits = (bits & 0x7fffff) | 0x800000, shift = 254 - (bits >> 23);
  Scalar isLow = shift < 64, rest = shift & 63;
  Scalar low = getWord(0), middle = getWord(1), high = getWord(2);
  low = select(isLow, low, middle) >> rest;
  high = select(isLow, middle, high) << 1;
  high = high << (63 - rest);
  // Whole turns overflow, and the top bits are the signed rest of one.
  Scalar turn = e.convert((digits * (high | low)) >> 32, e.getI32Type());
  Scalar reduced =
      e.convert(turn, angle.getType()) * (llvm::numbers::pi * 0x1p-31);
  Scalar isLarge = angle >= 256;
  return select(isLarge & (angle < HUGE_VAL), reduced, angle);
}

Scalar to_linalg::sine(Emitter &e, Scalar x) {
  Scalar angle = reduceAngle(e, x);
  if (angle.getType().isF32()) {
    // Near pi, the digits that an `f32` lacks of it are all of the result.
    constexpr double kHigh = llvm::numbers::pif,
                     kLow = llvm::numbers::pi - kHigh;
    Scalar rest = (kHigh - angle) + kLow;
    angle = select(absolute(rest) < 1, rest, angle);
  }
  return angle.apply<math::SinOp>() * withSign(e.convert(1, x.getType()), x);
}

Scalar to_linalg::cosine(Emitter &e, Scalar x) {
  return reduceAngle(e, x).apply<math::CosOp>();
}

/// The short formula is poor just below 2/3, so there the angle is measured
/// from the diagonal.
Scalar to_linalg::arcTangent(Scalar x) {
  if (!x.getType().isF32())
    return x.apply<math::AtanOp>();
  Scalar size = absolute(x), isAboveEighth = size > llvm::numbers::sqrt2 - 1;
  Scalar isTurned = isAboveEighth & (size < 0.7), below = size - 1;
  Scalar angle = select(isTurned, below / (size + 1), x).apply<math::AtanOp>();
  return select(isTurned, withSign(angle + llvm::numbers::pi / 4, x), angle);
}
