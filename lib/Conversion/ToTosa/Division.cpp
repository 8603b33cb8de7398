//===- Division.cpp - Quotients and roots of floats -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Conversion/ToTosa/Tensor.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

static std::optional<double> getNumber(Tensor x) {
  std::optional<TensorData> data = x.getConstant();
  if (!data || x.size() != 1)
    return std::nullopt;
  return data->getFloats().front();
}

/// Two numbers of 12 bits whose sum is `x`, so that their products are exact.
static std::pair<Tensor, Tensor> split(Tensor x) {
  constexpr int kBits = 12;
  if (std::optional<double> number = getNumber(x)) {
    int exponent = 0;
    double bits = std::round(std::ldexp(std::frexp(*number, &exponent), kBits));
    double head = std::ldexp(bits, exponent - kBits);
    return {x.scalar(head), x.scalar(*number - head)};
  }
  Tensor spread = x * ((1 << kBits) + 1);
  Tensor head = spread - (spread - x);
  return {head, x - head};
}

/// One step of Newton's method towards the `x` with `x * factor == product`.
/// The residual is exact, whether or not a backend fuses products with sums.
static Tensor refine(Tensor x, Tensor factor, Tensor product, Tensor gain) {
  auto [head, tail] = split(x);
  auto [factorHead, factorTail] = split(factor);
  Tensor residual = product;
  for (Tensor left : {head, tail})
    for (Tensor right : {factorHead, factorTail})
      if (getNumber(right) != 0)
        residual = residual - left * right;
  Tensor step = residual * gain;
  // Zeros, infinities and overflows fail this test.
  Tensor isSmall = abs(step) < abs(x);
  return where(isSmall, x + step, x);
}

static Tensor getRsqrtOf(Tensor root) {
  auto inverse = root.getDefiningOp<tosa::ReciprocalOp>();
  if (!inverse || !inverse.getInput1().getDefiningOp<tosa::RsqrtOp>())
    return {};
  return {root.getEmitter(), inverse.getInput1(), root.elementType()};
}

Tensor to_tosa::reciprocal(Tensor x) {
  if (Tensor inverse = getRsqrtOf(x))
    return inverse;
  if (std::optional<double> number = getNumber(x))
    return x.scalar(1 / *number);
  return apply<tosa::ReciprocalOp>(x);
}

/// Beyond these, a reciprocal is close to overflowing, or to being subnormal,
/// which a backend may flush to 0.
static constexpr double kTiny = 0x1p-100, kHuge = 0x1p100;

static bool mayBeExtreme(Tensor x) {
  std::optional<TensorData> data = x.getConstant();
  if (!data)
    return !getRsqrtOf(x);
  return llvm::any_of((data->isSplat() ? data->reshape({}) : *data).getFloats(),
                      [](double number) {
                        return std::abs(number) < kTiny ||
                               std::abs(number) > kHuge;
                      });
}

Tensor to_tosa::divideFloats(Tensor a, Tensor b, Precision precision) {
  if (mayBeExtreme(b)) {
    Tensor size = abs(b);
    Tensor scale = where(size > kHuge, 0x1p-64, b.scalar(1));
    scale = where(size < kTiny, 0x1p64, scale);
    a = a * scale;
    b = b * scale;
  }
  Tensor inverse = reciprocal(b), quotient = a * inverse;
  int exponent = 0;
  bool isPowerOfTwo = std::frexp(getNumber(b).value_or(0), &exponent) == 0.5;
  if (precision == Precision::Close || isPowerOfTwo)
    return quotient;
  return refine(quotient, b, a, inverse);
}

Tensor to_tosa::sqrt(Tensor x) {
  Tensor wide = x.widened();
  Tensor inverse = apply<tosa::RsqrtOp>(wide), root = reciprocal(inverse);
  if (x.getEmitter().precision == Precision::Exact)
    root = refine(root, root, wide, inverse * 0.5);
  return root.to(x.elementType());
}
