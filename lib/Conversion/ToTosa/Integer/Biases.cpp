//===- Biases.cpp - Adding a bias without overflow ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToTosa/Integer/Layer.h"
#include "Conversion/ToTosa/Quantized.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

/// A list in units of `scales`, which has one entry or as many as they.
Scaled IntegerLayer::readBias(Value real, ArrayRef<double> scales) {
  ArrayRef<int64_t> shape = l.shapeOf(real);
  int64_t size = ShapedType::getNumElements(shape);
  if (size != (shape.empty() ? 1 : shape.back()))
    return {};
  size_t count = std::max<size_t>(size, scales.size());
  auto at = [](ArrayRef<double> list, size_t i) {
    return list[list.size() == 1 ? 0 : i];
  };
  Scaled bias = read(real);
  if (bias.hasSums() && llvm::all_of(llvm::seq(count), [&](size_t i) {
        return std::abs(at(bias.scales, i) / at(scales, i) - 1) < 0x1p-21;
      }))
    return bias;

  std::optional<TensorData> data = evaluator.getConstant(real);
  if (!data)
    return {};
  Reals values = data->getFloats();
  Sizes units;
  bias = {Tensor(), Reals(scales), {0}, 0, 0};
  for (size_t i : llvm::seq(count)) {
    double exact = at(values, i) / at(scales, i), near = std::nearbyint(exact);
    bias.error = std::max(bias.error, std::abs(near - exact) * at(scales, i));
    // Rounding the bias must hardly move the result.
    if (!(std::abs(near) <= INT32_MAX) || bias.error > tolerance)
      return {};
    units.push_back(static_cast<int64_t>(near));
    bias.reach = std::max(bias.reach, std::abs(units.back()));
  }
  bias.integers = l.integers(units).withRank(std::max<size_t>(shape.size(), 1));
  bias.axis = bias.integers.rank() - 1;
  return bias;
}

/// Quantisers give a dead channel a bias at the limit of `i32`, and the sum
/// must not wrap. The bias broadcasts to `sums`, along the axis of its scales.
Scaled IntegerLayer::addBias(Scaled sums, const Scaled &bias, bool isNegated) {
  Tensor addend = bias.integers;
  int64_t room = INT32_MAX - sums.reach;
  if (bias.reach <= room) {
    sums.reach += bias.reach;
  } else if (room < INT32_MAX / 2) {
    return {};
  } else if (std::optional<TensorData> data = addend.getConstant()) {
    // Those channels count in units of two. The bit that this loses is far
    // below the precision of a float of their size.
    Sizes values = data->getInts(), shifts;
    values.resize(std::max(values.size(), sums.scales.size()), values.front());
    sums.scales.resize(values.size(), sums.scales.front());
    for (auto [value, unit] : llvm::zip_equal(values, sums.scales)) {
      shifts.push_back(std::abs(value) > room ? 1 : 0);
      value >>= shifts.back();
      unit = std::ldexp(unit, static_cast<int>(shifts.back()));
    }
    int64_t rank = sums.integers.rank();
    if (sums.integers.dim(sums.axis) != static_cast<int64_t>(values.size()) &&
        values.size() != 1)
      return {};
    sums.integers =
        sums.integers >> alongAxis(l.integers(shifts), sums.axis, rank);
    addend = alongAxis(l.integers(values), sums.axis, rank);
    sums.reach = INT32_MAX;
  } else {
    // A clamp is harmless only if the result then saturates either way.
    double least = static_cast<double>(room - sums.reach) *
                   *llvm::min_element(sums.scales);
    if (least < 0x1p9 * result.step)
      return {};
    addend =
        clamp(addend, static_cast<double>(-room), static_cast<double>(room));
    sums.reach = INT32_MAX;
    sums.isCutOff = true;
  }
  sums.error += bias.error;
  sums.integers = isNegated ? sums.integers - addend : sums.integers + addend;
  return sums;
}

/// Does what `addBias` does for a dead channel, but in the constants of a Conv,
/// so that the bias can stay part of it. `y` has its sums' scales and reach.
/// Nothing changes if too much would be lost.
void IntegerLayer::halveDeadFilters(Scaled &w, Scaled &bias, Scaled &y) {
  std::optional<TensorData> weights = w.integers.getConstant();
  std::optional<TensorData> addends = bias.integers.getConstant();
  int64_t filters = w.integers.dim(0), count = w.integers.size() / filters;
  int64_t room = INT32_MAX - y.reach;
  if (!weights || !addends || addends->size() != filters ||
      !llvm::all_equal(w.zeros) || room <= INT32_MAX / 2)
    return;
  Sizes taps = weights->getInts(), values = addends->getInts();
  Reals scales = y.scales;
  scales.resize(filters, scales.front());
  double error = 0;
  for (auto [filter, value, scale] : llvm::enumerate(values, scales)) {
    if (std::abs(value) <= room)
      continue;
    int64_t lost = 1;
    for (int64_t &tap : MutableArrayRef(taps).slice(filter * count, count)) {
      lost += std::abs(tap - w.zeros[0]) % 2 * UINT8_MAX;
      tap = (tap - w.zeros[0]) / 2 + w.zeros[0];
    }
    error = std::max(error, static_cast<double>(lost) * scale);
    value /= 2;
    scale *= 2;
  }
  if (error > tolerance / 2)
    return;
  w.integers = l.constant(TensorData::fromInts(weights->getType(), taps));
  bias.integers = l.integers(values);
  bias.reach = room;
  y.scales = scales;
  y.error += error;
}
