//===- Tables.cpp - Functions of one byte ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToTosa/Integer/Layer.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

static auto getAllBytes() {
  return llvm::seq_inclusive<int64_t>(INT8_MIN, INT8_MAX);
}

/// A table that only clamps becomes a clamp, which an NPU fuses.
static Tensor lookUp(Tensor bytes, ArrayRef<int64_t> table) {
  Emitter &e = bytes.getEmitter();
  int64_t low = table.front(), high = table.back();
  auto isClamped = [&](int64_t byte) {
    return table[byte - INT8_MIN] == std::clamp(byte, low, high);
  };
  if (low > high || !llvm::all_of(getAllBytes(), isClamped))
    return e.emit<tosa::TableOp>(bytes.shape(), e.getI8Type(), bytes,
                                 e.integers(table, e.getI8Type()));
  if (low == INT8_MIN && high == INT8_MAX)
    return bytes;
  return clamp(bytes, static_cast<double>(low), static_cast<double>(high));
}

std::optional<IntegerLayer::Function> IntegerLayer::findFunction(Value real) {
  Scaled x = read(evaluator.findSource(real));
  if (!x.isPlain())
    return std::nullopt;
  ByteScale scale = {x.scales[0], x.zeros[0]};
  Reals arguments;
  for (int64_t byte : getAllBytes())
    arguments.push_back(scale.dequantize(byte));
  std::optional<Reals> values = evaluator.tabulate(real, arguments);
  if (!values)
    return std::nullopt;
  return Function{x, *values};
}

Tensor IntegerLayer::quantizeByTable(Value real) {
  auto quantizeAll = [&](ArrayRef<double> values) -> Sizes {
    return llvm::map_to_vector(
        values, [&](double value) { return result.quantize(value); });
  };
  if (std::optional<TensorData> data = evaluator.getConstant(real))
    return l.constant(TensorData::fromInts(data->getType().clone(l.getI8Type()),
                                           quantizeAll(data->getFloats())));
  std::optional<Function> function = findFunction(real);
  if (!function)
    return {};
  return lookUp(function->argument.integers, quantizeAll(function->values));
}

/// Values that are not rounded next need more than a byte. Only an extension of
/// TOSA has wider tables, so each of their digits has a table of its own.
Scaled IntegerLayer::readByTable(Value real) {
  std::optional<Function> function;
  if (evaluator.findSource(real) != real)
    function = findFunction(real);
  if (!function)
    return {};
  const auto &[x, values] = *function;

  // A Relu, for one, keeps the scale.
  ByteScale scale = {x.scales[0], x.zeros[0]};
  Sizes table;
  auto isExact = [&](double value) {
    table.push_back(scale.quantize(value));
    return scale.dequantize(table.back()) == value;
  };
  if (llvm::all_of(values, isExact))
    return x.with(lookUp(x.integers, table));

  usedDigits = true;
  Scaled total;
  int64_t count = values.size();
  for (const Scaled &digit : splitIntoDigits(l, values, count, digits)) {
    std::optional<TensorData> entries =
        digit ? digit.integers.getConstant() : std::nullopt;
    if (!entries)
      return {};
    Scaled term = digit.with(lookUp(x.integers, entries->getInts()));
    total = total ? total + term : term;
  }
  return total;
}

/// Sums are too many for a table. But a function that rises, as the root in
/// ReduceL2 does, is the number of thresholds that its argument has reached.
Tensor IntegerLayer::quantizeRising(Operation *op) {
  constexpr int64_t kSteps = UINT8_MAX, kMaxSize = 1 << 14;
  Value argument = op->getOperand(0), real = op->getResult(0);
  Scaled x = toSums(read(argument));
  if (!x || x.integers.size() > kMaxSize ||
      evaluator.findSource(real) != argument)
    return {};

  // A bisection for all steps at once. Each is reached above its `lasts`.
  Sizes lasts(kSteps, -x.reach - 1);
  for (auto stride =
           static_cast<int64_t>(llvm::bit_floor<uint64_t>(2 * x.reach + 1));
       stride != 0; stride /= 2) {
    Reals trials = llvm::map_to_vector(lasts, [&](int64_t last) {
      return static_cast<double>(last + stride) * x.scales[0];
    });
    std::optional<Reals> values = evaluator.tabulate(real, trials);
    if (!values)
      return {};
    for (auto [byte, last, value] : llvm::zip(getAllBytes(), lasts, *values))
      if (last + stride <= x.reach && result.quantize(value) <= byte)
        last += stride;
  }
  // The function magnifies the error most where its thresholds are closest.
  for (auto [low, high] : llvm::zip(lasts, llvm::drop_begin(lasts))) {
    double width = static_cast<double>(high - low) * x.scales[0];
    if (low >= -x.reach && high < x.reach &&
        x.error / tolerance > width / result.step)
      return {};
  }

  Tensor excess =
      x.integers.reshape({x.integers.size(), 1}) - l.integers(lasts);
  Tensor steps = clamp(excess, 0, 1).sum(1).reshape(x.integers.shape());
  return requantize({steps}, {1, INT8_MIN});
}
