//===- SmallFloats.cpp - Casts of small floats, by tables -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Ops/Conversion.h"
#include "Transforms/Decompose/Decompose.h"
#include "onnx-ir/Dialect/Ops/Cast.h"
#include "onnx-ir/Dialect/Ops/Logic.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;

// These serve a backend that can hold the bits of a float of 4 or 8 bits, but
// not convert them. The tables come from the evaluator of Cast.

static bool isSmallFloat(Type type) {
  return isa<FloatType>(type) && type.getIntOrFloatBitWidth() <= 8;
}

static Type getCodeType(Type type) {
  return IntegerType::get(type.getContext(), type.getIntOrFloatBitWidth(),
                          IntegerType::Unsigned);
}

static TensorData makeVector(ArrayRef<double> values, Type type) {
  int64_t length = values.size();
  return TensorData::fromFloats(RankedTensorType::get(length, type), values);
}

static TensorData reinterpret(const TensorData &data, Type type) {
  return TensorData::fromBytes(data.getType().clone(type), data.getBytes());
}

/// The value of each code.
static SmallVector<double> listValues(Type type) {
  auto codes =
      llvm::to_vector_of<double>(llvm::seq(1 << type.getIntOrFloatBitWidth()));
  return reinterpret(makeVector(codes, getCodeType(type)), type).getFloats();
}

static Expr decode(Expr x) {
  Replacement &r = x.getReplacement();
  Type type = x.elementType();
  Expr table =
      x.wrap(r.constant(makeVector(listValues(type), r.rewriter.getF32Type())));
  Expr code = x.apply<BitCastOp>({}, {{"to", getCodeType(type)}});
  return table.gather(code.to(r.rewriter.getI32Type()));
}

/// The rising values of `source` at which the code may change: each value of
/// `type`, the points halfway between two, and those just above either.
static SmallVector<double> listCandidates(Type type, Type source) {
  SmallVector<double> levels = {0};
  llvm::copy_if(listValues(type), std::back_inserter(levels),
                [](double value) { return value > 0 && std::isfinite(value); });
  llvm::sort(levels);
  // Rounding goes on as if there were one more level, which overflows.
  levels.push_back(2 * levels.back() - levels[levels.size() - 2]);

  SmallVector<double> candidates;
  for (auto [low, high] : llvm::zip(levels, llvm::drop_begin(levels))) {
    for (double point : {low, (low + high) / 2}) {
      candidates.push_back(point);
      candidates.push_back(source.isF64() ? std::nextafter(point, kInfinity)
                                          : std::nextafterf(point, INFINITY));
    }
  }
  return candidates;
}

/// The position of the last of `bounds` that is at most `x`, by bisection.
static Expr findInterval(Expr x, SmallVector<double> bounds) {
  Replacement &r = x.getReplacement();
  bounds.resize(llvm::PowerOf2Ceil(bounds.size()), NAN);
  Expr table = x.wrap(r.constant(makeVector(bounds, x.elementType())));
  Expr position = x.wrap(r.scalar(0, r.rewriter.getI32Type()));
  for (size_t step = bounds.size() / 2; step > 0; step /= 2) {
    Expr further = position + step;
    position =
        where(table.gather(further).apply<LessOrEqualOp>(x), further, position);
  }
  return position;
}

static Expr encode(CastOp op, Expr x) {
  Replacement &r = x.getReplacement();
  Type type = op.getTo(), i32 = r.rewriter.getI32Type();
  // Powers of two have no sign, and reach integers that an f32 would round.
  bool isPower = isa<Float8E8M0FNUType>(type);
  bool needsDouble =
      x.elementType().isF64() || (isPower && x.elementType().isInteger());
  x = x.to(needsDouble ? Type(r.rewriter.getF64Type())
                       : r.rewriter.getF32Type());
  auto getCodes = [&](ArrayRef<double> values) {
    TensorData converted =
        *convertElements(makeVector(values, x.elementType()), type,
                         op.getSaturate(), op.getRoundMode());
    return reinterpret(converted, getCodeType(type)).getFloats();
  };

  SmallVector<double> candidates = listCandidates(type, x.elementType());
  SmallVector<double> codes = getCodes(candidates), bounds;
  for (auto [k, candidate] : llvm::enumerate(candidates))
    if (k == 0 || codes[k] != codes[k - 1])
      bounds.push_back(candidate);

  Expr interval = findInterval(abs(x), bounds);
  SmallVector<double> signedBounds = bounds;
  if (!isPower) {
    for (double bound : bounds)
      signedBounds.push_back(-bound);
    // The reciprocal tells the sign of a zero.
    Expr isNegative = (x < 0).apply<OrOp>(x.scalar(1) / x < 0);
    interval = where(isNegative, interval + bounds.size(), interval);
  }
  Expr code = x.wrap(r.constant(makeVector(getCodes(signedBounds), i32)))
                  .gather(interval);
  if (type.getIntOrFloatBitWidth() == 8)
    code = where(equal(x, x).apply<NotOp>(), getCodes(NAN).front(), code);
  return code.to(getCodeType(type)).apply<BitCastOp>({}, {{"to", type}});
}

static Expr castByTable(CastOp op, Expr x) {
  Replacement &r = x.getReplacement();
  Type from = x.elementType(), to = op.getTo();
  if (!to.isIntOrFloat() || (!isSmallFloat(from) && !isSmallFloat(to)))
    return r.refuse("it casts no float of 8 bits or fewer");
  if (from.getIntOrFloatBitWidth() == 6 || to.getIntOrFloatBitWidth() == 6)
    return r.refuse("no integer type has the bits of a 6-bit float");
  if (from == to)
    return x;
  if (isSmallFloat(from))
    x = decode(x);
  return isSmallFloat(to) ? encode(op, x) : x;
}

void to_core::populateSmallFloatsPatterns(RewritePatternSet &patterns) {
  addDecomposition<castByTable>(patterns);
}
