//===- Packing.cpp - Packed codes as integer arithmetic -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Decompose/Decompose.h"
#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/Ops/Quantization.h"

using namespace mlir;
using namespace mlir::onnx_ir;

static Type getI64(Expr x) { return IntegerType::get(x.getContext(), 64); }

/// 1, `radix`, `radix` squared, and so on.
static Value getPowers(Replacement &r, int64_t radix, int64_t count) {
  SmallVector<int64_t> powers(count, 1);
  for (int64_t k = 1; k < count; ++k)
    powers[k] = powers[k - 1] * radix;
  return r.integers(powers);
}

/// Adds a last axis for the digits of numbers that are not negative, lowest
/// first.
static Expr toDigits(Expr x, int64_t radix, int64_t count) {
  return x.unsqueeze(-1) / getPowers(x.getReplacement(), radix, count) % radix;
}

/// Cuts the last axis into runs of `count` digits, and gives each run's number.
static Expr fromDigits(Expr digits, int64_t radix, int64_t count) {
  Replacement &r = digits.getReplacement();
  int64_t last = *digits.rank() - 1;
  Expr runs = digits.size(last) / count;
  Expr rows = digits.reshape({digits.sizes(llvm::to_vector(llvm::seq(last))),
                              runs, r.integers(count)});
  return matmul(rows, getPowers(r, radix, count));
}

/// Appends zeros to the last axis, up to a multiple of `count`.
static Expr padToMultiple(Expr x, int64_t count) {
  if (floorMod(x.dim(-1), count) == 0)
    return x;
  Expr missing = -x.size(-1) % count;
  Value none =
      x.getReplacement().integers(SmallVector<int64_t>(2 * *x.rank() - 1));
  return x.apply<PadOp>(x.wrap(none).concat(missing, 0));
}

namespace {
/// `groupSize` codes are the digits of one number, which takes `width` bits.
struct Packing {
  template <typename OpT>
  explicit Packing(OpT op)
      : radix(op.getRadix().value_or(1 << op.getBits().value_or(0))),
        groupSize(op.getGroupSize().value_or(1)) {
    uint64_t limit = 1;
    for (int64_t k = 0; k < groupSize; ++k)
      limit *= radix;
    width = llvm::bit_width(limit - 1);
  }

  int64_t radix, groupSize, width;
};
} // namespace

static Expr pack(PackOp op, Expr x) {
  auto [radix, groupSize, width] = Packing(op);
  int64_t wordWidth = op.getOutputType().getIntOrFloatBitWidth();
  Expr codes = x.to(getI64(x)).swapAxes(op.getAxis(), -1);
  Expr numbers = fromDigits(padToMultiple(codes, groupSize), radix, groupSize);
  Expr bits = toDigits(numbers, 2, width).joinAxes(*x.rank() - 1);
  Expr words = fromDigits(padToMultiple(bits, wordWidth), 2, wordWidth);
  return words.swapAxes(op.getAxis(), -1);
}

static Expr unpack(UnpackOp op, Expr x) {
  Replacement &r = x.getReplacement();
  auto [radix, groupSize, width] = Packing(op);
  int64_t last = *x.rank() - 1;
  int64_t wordWidth = x.elementType().getIntOrFloatBitWidth();
  Expr words = x.to(getI64(x)).swapAxes(op.getAxis(), -1);
  Expr bits = toDigits(words, 2, wordWidth).joinAxes(last);
  Expr numbers = fromDigits(padToMultiple(bits, width), 2, width);
  Expr codes = toDigits(numbers, radix, groupSize).joinAxes(last);
  Expr count = x.wrap(r.operand(op.getCount())).reshape(r.integers(1));
  return codes.slice(last, {}, count).swapAxes(op.getAxis(), -1);
}

void composite::populatePackingPatterns(RewritePatternSet &patterns) {
  addDecomposition<pack, Needs::TypesAndRanks>(patterns);
  addDecomposition<unpack, Needs::TypesAndRanks>(patterns);
}
