//===- Sampler.h - Sizes at a few points ------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_MEMORY_SAMPLER_H
#define ONNX_IR_LIB_TRANSFORMS_MEMORY_SAMPLER_H

#include "onnx-ir/Dims/DimFacts.h"

#include "llvm/ADT/DenseMap.h"

#include <array>

namespace mlir::onnx_ir {
namespace detail {
struct Atom;
} // namespace detail

/// The values of a formula at a fixed set of points.
class Sample {
public:
  static constexpr unsigned kNumPoints = 16;
  /// The point at which every symbol is 256.
  static constexpr unsigned kLargePoint = 0;

  Sample(double value = 0) { values.fill(value); }

  double &operator[](unsigned point) { return values[point]; }
  double operator[](unsigned point) const { return values[point]; }

  template <typename Fn>
  Sample combine(const Sample &other, Fn fn) const {
    Sample result;
    for (unsigned point = 0; point < kNumPoints; ++point)
      result[point] = fn(values[point], other[point]);
    return result;
  }
  Sample operator+(const Sample &rhs) const {
    return combine(rhs, std::plus());
  }
  Sample operator-(const Sample &rhs) const {
    return combine(rhs, std::minus());
  }
  Sample operator*(const Sample &rhs) const {
    return combine(rhs, std::multiplies());
  }
  Sample operator/(const Sample &rhs) const {
    return combine(rhs, std::divides());
  }
  Sample atLeast(const Sample &floor) const {
    return combine(floor, [](double a, double b) { return a < b ? b : a; });
  }

  bool exceedsAnywhere(const Sample &other) const {
    bool exceeds = false;
    for (unsigned point = 0; point < kNumPoints; ++point)
      exceeds |= values[point] > other[point];
    return exceeds;
  }
  double getMean() const {
    double total = 0;
    for (double value : values)
      total += value;
    return total / kNumPoints;
  }

private:
  std::array<double, kNumPoints> values;
};

/// Evaluates formulas where their symbols are empty, small, large, and far
/// apart. Samples steer choices, and nothing that must be right rests on them.
class Sampler {
public:
  explicit Sampler(const DimFacts &facts) : facts(facts) {}

  /// An unknown gives 0.
  Sample evaluate(Dim dim);

private:
  Sample evaluate(const detail::Atom *atom);
  Sample choose(Dim symbol);

  const DimFacts &facts;
  llvm::DenseMap<const detail::Atom *, Sample> atoms;
  llvm::DenseMap<Dim, Sample> formulas;
  unsigned numSymbols = 0;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_MEMORY_SAMPLER_H
