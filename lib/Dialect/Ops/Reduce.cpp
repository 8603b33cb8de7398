//===- Reduce.cpp - Rules of reductions -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Reduce.h"

#include "Dialect/Ops/Lanes.h"
#include "Dialect/Ops/Operands.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;

namespace {
enum class Reducer : uint8_t {
  L1,
  L2,
  LogSum,
  LogSumExp,
  Max,
  Mean,
  Min,
  Prod,
  Sum,
  SumSquare,
};

/// Any of the reductions, which differ only in how they combine elements.
struct Reduction {
  template <typename Op>
  Reduction(Op op, Reducer reducer)
      : reducer(reducer), data(op.getData()), result(op.getReduced()),
        axes(op.getAxes()), keepsDims(op.getKeepdims()),
        emptyMeansNone(op.getNoopWithEmptyAxes()) {}

  LogicalResult infer(Inference &in) const;
  LogicalResult evaluate(Inference &in) const;
  /// The reduced axes in rising order, if they are known.
  std::optional<SmallVector<int64_t>> getKnownAxes(Inference &in) const;

private:
  std::optional<SmallVector<int64_t>> getStatedAxes(Inference &in) const {
    // An operand without elements is known, even if it is no constant.
    std::optional<SmallVector<Dim>> entries = in.dims(axes);
    return !axes || (entries && entries->empty()) ? SmallVector<int64_t>()
                                                  : in.ints(axes);
  }
  FailureOr<SmallVector<int64_t>>
  resolveAxes(Inference &in, ArrayRef<int64_t> stated, int64_t rank) const;
  LogicalResult inferWithRunTimeAxes(Inference &in, Shape shape) const;
  LogicalResult followFormulas(Inference &in, ArrayRef<int64_t> reduced) const;

  Reducer reducer;
  Value data;
  Value result;
  Parameter axes;
  bool keepsDims;
  bool emptyMeansNone;
};
} // namespace

//===----------------------------------------------------------------------===//
// Inference
//===----------------------------------------------------------------------===//

/// Like ONNX Runtime, this takes an axis twice, and axis 0 or -1 of a scalar.
FailureOr<SmallVector<int64_t>> Reduction::resolveAxes(Inference &in,
                                                       ArrayRef<int64_t> stated,
                                                       int64_t rank) const {
  SmallVector<bool> isReduced(rank, stated.empty() && !emptyMeansNone);
  for (int64_t entry : stated) {
    if (rank == 0 && (entry == 0 || entry == -1))
      continue;
    FailureOr<int64_t> axis = in.axis(entry, rank);
    if (failed(axis))
      return failure();
    isReduced[*axis] = true;
  }
  SmallVector<int64_t> reduced;
  for (int64_t axis : llvm::seq(rank))
    if (isReduced[axis])
      reduced.push_back(axis);
  return reduced;
}

std::optional<SmallVector<int64_t>>
Reduction::getKnownAxes(Inference &in) const {
  std::optional<Shape> shape = in.shape(data);
  std::optional<SmallVector<int64_t>> stated = getStatedAxes(in);
  if (!shape || !stated)
    return std::nullopt;
  return resolveAxes(in, *stated, shape->size());
}

LogicalResult Reduction::inferWithRunTimeAxes(Inference &in,
                                              Shape shape) const {
  std::optional<SmallVector<Dim>> entries = in.dims(axes);
  // Several entries may name one axis, so their number tells little.
  bool reducesAll = entries && shape.size() == 1;
  if (keepsDims) {
    for (Dim &size : shape)
      size = reducesAll || size == 1 ? Dim(1) : Dim();
    return in.setShape(result, shape);
  }
  if (!reducesAll && (!entries || entries->size() > 1 || shape.empty()))
    return success();
  // Which axes remain does not matter where all have one size.
  Dim size = llvm::all_equal(shape) ? shape.front() : Dim();
  return in.setShape(result, Shape(shape.size() - 1, size));
}

/// Combines two formulas, where the reduction of sizes is again a formula.
static Dim combine(Reducer reducer, Dim lhs, Dim rhs) {
  switch (reducer) {
  case Reducer::Max:
    return max(lhs, rhs);
  case Reducer::Min:
    return min(lhs, rhs);
  case Reducer::Prod:
    return lhs * rhs;
  default:
    return lhs + rhs;
  }
}

LogicalResult Reduction::followFormulas(Inference &in,
                                        ArrayRef<int64_t> reduced) const {
  if (!llvm::is_contained(
          {Reducer::Max, Reducer::Min, Reducer::Prod, Reducer::Sum}, reducer))
    return success();
  std::optional<SmallVector<Dim>> formulas = getSizeFormulas(in, data);
  if (!formulas || formulas->empty())
    return success();
  Lanes lanes(in.staticType(data).getShape(), reduced);
  Elements elements;
  for (size_t i = 0; i < lanes.size(); ++i) {
    Dim total = (*formulas)[lanes[i].front()];
    for (int64_t position : lanes[i].drop_front())
      total = combine(reducer, total, (*formulas)[position]);
    elements.push_back(total);
  }
  return in.setElements(result, elements);
}

LogicalResult Reduction::infer(Inference &in) const {
  std::optional<Shape> shape = in.shape(data);
  std::optional<SmallVector<int64_t>> stated = getStatedAxes(in);
  if (!shape) {
    bool reducesAll = stated && stated->empty() && !emptyMeansNone;
    return reducesAll && !keepsDims ? in.setRank(result, 0) : success();
  }
  if (!stated)
    return inferWithRunTimeAxes(in, *shape);
  FailureOr<SmallVector<int64_t>> reduced =
      resolveAxes(in, *stated, shape->size());
  if (failed(reduced))
    return failure();
  for (int64_t axis : llvm::reverse(*reduced)) {
    if (keepsDims)
      (*shape)[axis] = 1;
    else
      shape->erase(shape->begin() + axis);
  }
  if (failed(in.setShape(result, *shape)))
    return failure();
  return followFormulas(in, *reduced);
}

//===----------------------------------------------------------------------===//
// Evaluation
//===----------------------------------------------------------------------===//

/// The maximum, or the minimum, of no elements.
static TensorData getEmptyExtreme(RankedTensorType type, bool isMax) {
  auto integer = dyn_cast<IntegerType>(type.getElementType());
  if (!integer)
    return TensorData::fromFloats(type, {isMax ? -HUGE_VAL : HUGE_VAL});
  unsigned width = integer.getWidth();
  if (integer.isUnsigned() || width == 1)
    return TensorData::fromInts(type, {isMax ? 0 : -1});
  return TensorData::fromInts(
      type, {isMax ? llvm::minIntN(width) : llvm::maxIntN(width)});
}

static std::optional<TensorData> pickExtremes(const TensorData &data,
                                              const Lanes &lanes,
                                              RankedTensorType type,
                                              bool isMax) {
  if (data.size() == 0)
    return getEmptyExtreme(type, isMax);
  std::optional<SmallVector<int64_t>> keys = getSortKeys(data);
  if (!keys)
    return std::nullopt;
  auto isLess = [&](int64_t a, int64_t b) { return (*keys)[a] < (*keys)[b]; };
  SmallVector<int64_t> positions;
  for (size_t i = 0; i < lanes.size(); ++i)
    positions.push_back(isMax ? *llvm::max_element(lanes[i], isLess)
                              : *llvm::min_element(lanes[i], isLess));
  return data.take(type.getShape(), positions);
}

/// Reduces one lane of floats.
static double reduceFloats(Reducer reducer, ArrayRef<double> values,
                           ArrayRef<int64_t> lane) {
  auto fold = [&](double total, function_ref<double(double, double)> step) {
    for (int64_t position : lane)
      total = step(total, values[position]);
    return total;
  };
  auto addSquare = [](double total, double x) { return total + x * x; };
  switch (reducer) {
  case Reducer::L1:
    return fold(0, [](double total, double x) { return total + std::abs(x); });
  case Reducer::L2:
    return std::sqrt(fold(0, addSquare));
  case Reducer::LogSum:
    return std::log(fold(0, std::plus<>()));
  case Reducer::LogSumExp:
    return fold(-HUGE_VAL, addInLogSpace);
  case Reducer::Mean:
    return fold(0, std::plus<>()) / static_cast<double>(lane.size());
  case Reducer::Prod:
    return fold(1, std::multiplies<>());
  case Reducer::SumSquare:
    return fold(0, addSquare);
  default:
    return fold(0, std::plus<>());
  }
}

/// Reduces one lane of integers, where sums and products wrap.
static int64_t reduceWrapping(Reducer reducer, ArrayRef<int64_t> values,
                              ArrayRef<int64_t> lane, bool isSigned) {
  uint64_t total = reducer == Reducer::Prod ? 1 : 0;
  for (int64_t position : lane) {
    uint64_t x = values[position];
    if (reducer == Reducer::Prod)
      total *= x;
    else if (reducer == Reducer::SumSquare)
      total += x * x;
    else if (reducer == Reducer::L1 && isSigned && values[position] < 0)
      total -= x;
    else
      total += x;
  }
  return static_cast<int64_t>(total);
}

static std::optional<TensorData> reduceIntegers(Reducer reducer,
                                                const TensorData &data,
                                                const Lanes &lanes,
                                                RankedTensorType type) {
  if (reducer == Reducer::LogSum || reducer == Reducer::LogSumExp)
    return std::nullopt;
  SmallVector<int64_t> results;
  if (reducer != Reducer::Mean && reducer != Reducer::L2) {
    SmallVector<int64_t> values = data.getInts();
    bool isSigned = !type.getElementType().isUnsignedInteger();
    for (size_t i = 0; i < lanes.size(); ++i)
      results.push_back(reduceWrapping(reducer, values, lanes[i], isSigned));
    return TensorData::fromInts(type, results);
  }

  // Runtimes agree on these only while no sum wraps or rounds.
  double limit = type.getElementTypeBitWidth() == 64 ? 0x1p52 : 0x1p31;
  Reducer bound = reducer == Reducer::L2 ? Reducer::SumSquare : Reducer::L1;
  SmallVector<double> values = data.getFloats();
  for (size_t i = 0; i < lanes.size(); ++i) {
    if (reduceFloats(bound, values, lanes[i]) >= limit)
      return std::nullopt;
    results.push_back(
        static_cast<int64_t>(reduceFloats(reducer, values, lanes[i])));
  }
  return TensorData::fromInts(type, results);
}

static std::optional<TensorData> reduce(Reducer reducer, const TensorData &data,
                                        const Lanes &lanes,
                                        RankedTensorType type) {
  if (reducer == Reducer::Max || reducer == Reducer::Min)
    return pickExtremes(data, lanes, type, reducer == Reducer::Max);
  // ONNX leaves the mean of no elements undefined.
  if (reducer == Reducer::Mean && data.size() == 0 && lanes.size() != 0)
    return std::nullopt;
  if (type.getElementType().isInteger())
    return reduceIntegers(reducer, data, lanes, type);
  SmallVector<double> values = data.getFloats(), results;
  for (size_t i = 0; i < lanes.size(); ++i)
    results.push_back(reduceFloats(reducer, values, lanes[i]));
  return TensorData::fromFloats(type, results);
}

LogicalResult Reduction::evaluate(Inference &in) const {
  const TensorData &input = in.data(data);
  std::optional<SmallVector<int64_t>> reduced = getKnownAxes(in);
  if (!reduced || !canList(input) || !input.getElementType().isIntOrFloat())
    return failure();
  std::optional<TensorData> output = reduce(
      reducer, input, Lanes(input.getShape(), *reduced), in.staticType(result));
  return output ? in.setConstant(result, *output) : failure();
}

//===----------------------------------------------------------------------===//
// The ops
//===----------------------------------------------------------------------===//

template <typename Op>
static void completeAxes(Inference &in, Op op, Reducer reducer) {
  std::optional<SmallVector<int64_t>> axes =
      Reduction(op, reducer).getKnownAxes(in);
  if (!axes || op.getDynamicAxes())
    return;
  op.setStaticAxes(ArrayRef(*axes));
  if (!axes->empty())
    op.setNoopWithEmptyAxes(false);
}

#define DEFINE_REDUCTION(NAME)                                                 \
  LogicalResult Reduce##NAME##Op::infer(Inference &in) {                       \
    return Reduction(*this, Reducer::NAME).infer(in);                          \
  }                                                                            \
  LogicalResult Reduce##NAME##Op::evaluate(Inference &in) {                    \
    return Reduction(*this, Reducer::NAME).evaluate(in);                       \
  }                                                                            \
  void Reduce##NAME##Op::complete(Inference &in) {                             \
    completeAxes(in, *this, Reducer::NAME);                                    \
  }

DEFINE_REDUCTION(L1)
DEFINE_REDUCTION(L2)
DEFINE_REDUCTION(LogSum)
DEFINE_REDUCTION(LogSumExp)
DEFINE_REDUCTION(Max)
DEFINE_REDUCTION(Mean)
DEFINE_REDUCTION(Min)
DEFINE_REDUCTION(Prod)
DEFINE_REDUCTION(Sum)
DEFINE_REDUCTION(SumSquare)
