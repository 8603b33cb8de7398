//===- Elementwise.cpp - Arithmetic, logic and casts ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToStablehlo/Lowering.h"
#include "onnx-ir/Conversion/Formulas.h"
#include "onnx-ir/Dialect/Ops/Activation.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/Cast.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Dialect/Ops/Logic.h"
#include "onnx-ir/Dialect/Ops/Math.h"
#include "onnx-ir/Dialect/Ops/Random.h"
#include "onnx-ir/Dialect/Ops/Shape.h"

#include "llvm/ADT/bit.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_stablehlo;

using Formula = function_ref<Tensor(ArrayRef<Tensor>)>;

/// Applies `formula` to the widened operands, in the result's shape.
static LogicalResult lowerFormula(Lowering &l, Operation *op, Formula formula) {
  l.allowPadding();
  Tensors operands = l.getAll(op->getOperands());
  Shape sizes;
  for (const Tensor &x : operands)
    sizes = broadcastShapes(sizes, x.sizes);
  if (operands.size() > 1)
    sizes = l.findSizes(op->getResult(0)).value_or(sizes);
  for (Tensor &x : operands)
    x = l.broadcastTo(isa<WhereOp>(op) ? x : l.widen(x), sizes);
  return l.set(op->getResult(0), formula(operands));
}

/// The op that has this name in StableHLO, folded over any further operands.
static Rules::Rule named(StringRef name) {
  return [name](Operation *op, Lowering &l) {
    return lowerFormula(l, op, [&](ArrayRef<Tensor> x) {
      Tensor y = x[0];
      for (const Tensor &next : x.drop_front())
        y = y.apply(name, next);
      return x.size() > 1 || isa<MaxOp, MinOp>(op) ? y : y.apply(name);
    });
  };
}

static Rules::Rule binary(Tensor (*formula)(const Tensor &, const Tensor &)) {
  return [formula](Operation *op, Lowering &l) {
    return lowerFormula(
        l, op, [&](ArrayRef<Tensor> x) { return formula(x[0], x[1]); });
  };
}

static Rules::Rule unary(Tensor (*formula)(const Tensor &)) {
  return [formula](Operation *op, Lowering &l) {
    return lowerFormula(l, op,
                        [&](ArrayRef<Tensor> x) { return formula(x[0]); });
  };
}

static Tensor magnitudeOf(const Tensor &x) {
  return x.type().isUnsignedInteger() ? x : x.apply("abs");
}

static Tensor arcTangent(const Tensor &x) { return x.apply("atan2", {1}); }

/// StableHLO has no error function.
static Tensor errorFunction(const Tensor &given) {
  Emitter &e = *given.emitter;
  bool isSingle = given.type().isF32();
  Tensor x = isSingle ? given : e.convert(given, e.getF64Type());
  Tensor square = x * x, sum = isSingle ? Tensor(1.41852519e-07) : 1;
  if (isSingle) {
    // A minimax fit of atanh(erf(x)), for a relative error of 1e-7 in erf.
    for (double coefficient : {-5.66847833e-06, 8.76373305e-05, -6.19784633e-04,
                               -1.91830871e-04, 0.102769056, 1.12837927})
      sum = sum * square + coefficient;
    sum = (sum * x).apply("tanh");
  } else {
    // The series whose terms are all positive.
    for (int odd = 201; odd > 1; odd -= 2)
      sum = sum * square * (2.0 / odd) + 1;
    sum = sum * x * (-square).apply("exponential");
    sum = clamp(sum * (2 * llvm::numbers::inv_sqrtpi), -1, 1);
  }
  return select(square < (isSingle ? 16 : 36), sum, x.apply("sign"));
}

static bool isSmallFloat(Type type) {
  return isa<FloatType>(type) && type.getIntOrFloatBitWidth() <= 8;
}

/// Whether a few steps of arithmetic lead from `op` to a rounding, where the
/// last bit of its result can decide.
static bool leadsToRounding(Operation *op) {
  constexpr size_t kMaxOps = 32;
  SetVector<Operation *> near(llvm::from_range, op->getUsers());
  for (size_t i = 0; i < std::min(near.size(), kMaxOps); ++i) {
    auto cast = dyn_cast<CastOp>(near[i]);
    if (isa<FloorOp, RoundOp>(near[i]) ||
        (cast && (cast.getTo().isInteger() || isSmallFloat(cast.getTo()))))
      return true;
    if (isa<AbsOp, AddOp, CastOp, CheckOp, ClipOp, DivOp, MaxOp, MinOp, MulOp,
            NegOp, ReshapeOp, SubOp, WhereOp>(near[i]))
      near.insert_range(near[i]->getUsers());
  }
  return false;
}

static LogicalResult lowerDiv(DivOp op, Lowering &l) {
  return lowerFormula(l, op, [&](ArrayRef<Tensor> x) {
    if (!x[0].isFloat() || !leadsToRounding(op))
      return x[0] / x[1];
    // XLA would multiply by the reciprocal, or join two divisions.
    Tensor dividend = x[0].apply("optimization_barrier");
    return dividend / x[1].apply("optimization_barrier");
  });
}

static LogicalResult lowerMod(ModOp op, Lowering &l) {
  return lowerFormula(l, op, [&](ArrayRef<Tensor> x) {
    if (op.getFmod() || x[0].type().isUnsignedInteger())
      return x[0] % x[1];
    Tensor rest = floorMod(x[0], x[1]);
    if (!rest.isFloat())
      return rest;
    Tensor magnitude = rest.apply("abs");
    return select(x[1] < 0, -magnitude, magnitude);
  });
}

static Tensor raise(Emitter &e, Tensor base, const Tensor &exponent) {
  if (!base.isFloat() && !exponent.isFloat()) {
    // XLA reads 6 bits of the exponent, which only 0, 1 and -1 can exceed.
    Tensor count = e.convert(exponent, e.getI64Type());
    base = e.convert(base, e.getI64Type());
    Tensor fits = (count >= 0) & (count < 64);
    Tensor power = base.apply("power", select(fits, count, 62 + (count & 1)));
    return select((count < 0) & (base.apply("abs") != 1), 0, power);
  }
  if (!base.isFloat() || exponent.type().isF64())
    base = e.convert(base, e.getF64Type());
  Tensor count = e.convert(exponent, base.type());
  if (exponent.isFloat())
    return base.apply("power", count);
  // A large exponent is even as a float.
  Tensor magnitude = base.apply("abs").apply("power", count);
  return select((exponent & 1) != 0, magnitude * base.apply("sign"), magnitude);
}

static LogicalResult lowerPow(PowOp op, Lowering &l) {
  std::optional<TensorData> data = l.getConstant(op.getY());
  double constant = data && data->size() == 1 ? data->getFloats().front() : 0;
  return lowerFormula(l, op, [&](ArrayRef<Tensor> x) {
    if (constant == 2 || constant == 3)
      return constant == 2 ? x[0] * x[0] : x[0] * x[0] * x[0];
    return raise(l, x[0], x[1]);
  });
}

static LogicalResult lowerClip(ClipOp op, Lowering &l) {
  l.allowPadding();
  Tensor x = l.widen(l.get(op.getInput()));
  if (Tensor lower = l.getScalar(op.getMin()); !lower.isNull())
    x = max(x, l.convert(lower, x.type()));
  if (Tensor upper = l.getScalar(op.getMax()); !upper.isNull())
    x = min(x, l.convert(upper, x.type()));
  return l.set(op.getOutput(), x);
}

static LogicalResult lowerWhere(WhereOp op, Lowering &l) {
  return lowerFormula(
      l, op, [](ArrayRef<Tensor> x) { return select(x[0], x[1], x[2]); });
}

static LogicalResult lowerBitShift(BitShiftOp op, Lowering &l) {
  return lowerFormula(l, op, [&](ArrayRef<Tensor> x) {
    return op.getDirection() == ShiftDirection::Left
               ? x[0].apply("shift_left", x[1])
               : x[0] >> x[1];
  });
}

static LogicalResult lowerCast(CastOp op, Lowering &l) {
  l.allowPadding();
  Tensor x = l.get(op.getInput());
  Type type = op.getTo();
  if (isSmallFloat(type) && x.type() != type)
    return l.refuse("StableHLO leaves open how that type is rounded");
  // Saturation takes the infinities from the one type that has both.
  if (op.getSaturate() && isa<Float8E5M2Type>(type)) {
    double largest =
        APFloat::getLargest(APFloat::Float8E5M2()).convertToDouble();
    x = clamp(l.widen(x), -largest, largest);
  }
  // A narrow integer wraps, where XLA would saturate.
  if (x.isFloat() && type.isInteger() && !type.isInteger(1) &&
      type.getIntOrFloatBitWidth() < 32)
    x = l.convert(l.widen(x), l.getI32Type());
  return l.set(op.getOutput(), x);
}

static LogicalResult lowerBitCast(BitCastOp op, Lowering &l) {
  l.allowPadding();
  Tensor x = l.get(op.getInput());
  Type type = op.getTo();
  if (isa<ComplexType>(x.type()) || isa<ComplexType>(type))
    return l.refuse("it casts complex numbers");
  // A bool takes a byte.
  if (x.type().isInteger(1))
    x = l.convert(x, l.getI8Type());
  return l.set(op.getOutput(),
               l.emit("bitcast_convert", x,
                      type.isInteger(1) ? l.getI8Type() : type, x.sizes));
}

static LogicalResult lowerCheck(CheckOp op, Lowering &l) {
  l.allowPadding();
  Tensor flags = l.get(op.getCondition());
  if (flags.stage == Stage::Refinement)
    for (const Tensor &flag : l.getIntegers(op.getCondition()))
      l.require(flag.value ? flag != 0 : l.convert(flag, l.getI1Type()),
                op.getMessage());
  else
    l.require(l.reduce(flags, flags.axes(), true, "and"), op.getMessage());
  return l.set(op.getOutput(), l.get(op.getInput()));
}

/// With a seed, the draws are those of linalg.
static LogicalResult lowerUniform(RandomUniformLikeOp op, Lowering &l) {
  auto type = cast<FloatType>(l.elementTypeOf(op.getOutput()));
  Type wide = l.getComputeType(type), word = l.getIntegerType(64, false);
  Shape sizes = l.get(op.getInput()).sizes;
  // More bits than the result has could round up to 1.
  int bits = static_cast<int>(type.getFPMantissaWidth());
  Tensor draws;
  if (std::optional<float> seed = op.getSeed()) {
    auto key =
        splitMix<Tensor>(l.convert(llvm::bit_cast<uint32_t>(*seed), word), 0);
    for (const Tensor &trip : l.getTrips())
      if (trip.value)
        key = splitMix(key, l.convert(trip, word));
    Tensor positions = l.convert(l.iota(product(sizes), 0), word);
    draws = l.reshape(splitMix(key, positions) >> (64 - bits), sizes);
  } else {
    draws =
        l.emit("rng", {0, int64_t{1} << bits, l.getShapeOperand(sizes)},
               l.getI64Type(), sizes, l.getEnum("rng_distribution", "UNIFORM"));
  }
  double low = op.getLow(), step = std::ldexp(op.getHigh() - low, -bits);
  return l.set(op.getOutput(), l.convert(draws, wide) * step + low);
}

namespace mlir::onnx_ir::to_stablehlo {
void populateElementwiseRules(Rules &rules) {
  rules.add<AbsOp>(unary(magnitudeOf));
  rules.add<AddOp>(named("add"));
  rules.add<AndOp, BitwiseAndOp>(named("and"));
  rules.add<AtanOp>(unary(arcTangent));
  rules.add<BitwiseXorOp>(named("xor"));
  rules.add<CosOp>(named("cosine"));
  rules.add<EqualOp>(binary(operator==));
  rules.add<ErfOp>(unary(errorFunction));
  rules.add<ExpOp>(named("exponential"));
  rules.add<FloorOp>(named("floor"));
  rules.add<LessOp>(binary(operator<));
  rules.add<LessOrEqualOp>(binary(operator<=));
  rules.add<LogOp>(named("log"));
  rules.add<MaxOp>(named("maximum"));
  rules.add<MinOp>(named("minimum"));
  rules.add<MulOp>(named("multiply"));
  rules.add<NegOp>(unary(operator-));
  rules.add<NotOp>(named("not"));
  rules.add<OrOp>(named("or"));
  rules.add<RoundOp>(named("round_nearest_even"));
  rules.add<SigmoidOp>(named("logistic"));
  rules.add<SinOp>(named("sine"));
  rules.add<SqrtOp>(named("sqrt"));
  rules.add<SubOp>(named("subtract"));
  rules.add<TanhOp>(named("tanh"));
  rules.add(lowerBitCast);
  rules.add(lowerBitShift);
  rules.add(lowerCast);
  rules.add(lowerCheck);
  rules.add(lowerClip);
  rules.add(lowerDiv);
  rules.add(lowerMod);
  rules.add(lowerPow);
  rules.add(lowerUniform);
  rules.add(lowerWhere);
}
} // namespace mlir::onnx_ir::to_stablehlo
