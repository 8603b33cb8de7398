//===- Random.cpp - Operators that draw numbers ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A draw is a hash of the seed, the trips of the loops around it, and the
// element's position. The module's random state stands in for a missing seed.

#include "onnx-ir/Dialect/Ops/Random.h"

#include "Conversion/ToLinalg/RandomState.h"
#include "onnx-ir/Conversion/Formulas.h"
#include "onnx-ir/Conversion/ToLinalg/Lowering.h"

#include "llvm/ADT/bit.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

static Scalar getKey(Lowering &l, Operation *op, std::optional<float> seed) {
  Type word = l.getIntegerType(64, /*isSigned=*/false);
  Scalar start = seed ? Scalar(uint64_t{llvm::bit_cast<uint32_t>(*seed)})
                      : readRandomState(l);
  Scalar key = splitMix<Scalar>(l.convert(start, word), 0);
  for (Scalar trip : l.getTrips())
    if (!trip.isLiteral())
      key = splitMix<Scalar>(key, l.convert(trip, word));
  // Ops without a seed are told apart by their places.
  for (; !seed && !isa<func::FuncOp>(op); op = op->getParentOp())
    key = splitMix<Scalar>(
        splitMix<Scalar>(key, op->getParentRegion()->getRegionNumber()),
        std::distance(op->getBlock()->begin(), op->getIterator()));
  return key;
}

static LogicalResult lowerUniform(RandomUniformLikeOp op, Lowering &l) {
  auto type = cast<FloatType>(Lowering::elementTypeOf(op.getOutput()));
  double low = op.getLow(), range = op.getHigh() - low;
  // More bits than the result has could round up to 1.
  int bits = static_cast<int>(type.getFPMantissaWidth());
  Scalar key = getKey(l, op, op.getSeed());
  Scalars sizes = l.sizesOf(op.getOutput());
  return l.set(op.getOutput(), l.generate(sizes, [&](ArrayRef<Scalar> at) {
    Scalar word =
        splitMix<Scalar>(key, l.convert(linearize(at, sizes), key.getType()));
    Scalar unit = l.convert(word >> (64 - bits), getComputeType(type)) *
                  std::ldexp(1.0, -bits);
    return l.convert(unit * range + low, type);
  }));
}

namespace mlir::onnx_ir::to_linalg {
void populateRandomRules(Rules &rules) { rules.add(lowerUniform); }
} // namespace mlir::onnx_ir::to_linalg
