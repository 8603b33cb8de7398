//===- Cumulative.cpp - Rules of running totals ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Ops/Lanes.h"
#include "Dialect/Ops/Operands.h"
#include "onnx-ir/Dialect/Ops/Reduce.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;

namespace {
/// The path that a running total takes through a tensor.
struct Sweep {
  /// Replaces each of `values` by the total up to it.
  template <typename T, typename Step>
  void run(SmallVectorImpl<T> &values, T identity, Step step) const {
    if (values.empty())
      return;
    Lanes lanes(shape, axis);
    for (size_t i = 0; i < lanes.size(); ++i) {
      ArrayRef<int64_t> lane = lanes[i];
      T total = identity;
      for (size_t j = 0; j < lane.size(); ++j) {
        T &value = values[lane[reverse ? lane.size() - 1 - j : j]];
        T before = std::exchange(total, step(total, value));
        value = exclusive ? before : total;
      }
    }
  }

  ArrayRef<int64_t> shape;
  int64_t axis;
  bool exclusive = false;
  bool reverse = false;
};
} // namespace

static LogicalResult inferSweep(Inference &in, Value input, Dim axis,
                                Value result) {
  std::optional<Shape> shape = in.shape(input);
  if (failed(in.requireRankAtLeast(input, 1)) ||
      (shape && axis.isConstant() &&
       failed(in.axis(*axis.getConstant(), shape->size()))))
    return failure();
  return in.setShapeLike(result, input);
}

/// The sweep of an op whose input has a static shape.
template <typename Op>
static std::optional<Sweep> getSweep(Inference &in, Op op) {
  std::optional<int64_t> axis = in.dim(op.getAxis()).getConstant();
  if (!axis)
    return std::nullopt;
  return Sweep{in.staticType(op.getX()).getShape(),
               countFromFront(in, op.getX(), *axis), op.getExclusive(),
               op.getReverse()};
}

template <typename Op, typename Step>
static LogicalResult inferCumulative(Inference &in, Op op, int64_t identity,
                                     Step step) {
  if (failed(inferSweep(in, op.getX(), in.dim(op.getAxis()), op.getY())))
    return failure();
  std::optional<SmallVector<Dim>> formulas = getSizeFormulas(in, op.getX());
  std::optional<Sweep> sweep = formulas ? getSweep(in, op) : std::nullopt;
  if (!sweep)
    return success();
  sweep->run(*formulas, Dim(identity), step);
  return in.setElements(op.getY(), llvm::to_vector_of<Element>(*formulas));
}

template <typename Op, typename Step>
static LogicalResult evaluateCumulative(Inference &in, Op op, int64_t identity,
                                        Step step) {
  const TensorData &data = in.data(op.getX());
  std::optional<Sweep> sweep = getSweep(in, op);
  if (!sweep || !canList(data) || !data.getElementType().isIntOrFloat())
    return failure();
  if (data.getElementType().isInteger()) {
    SmallVector<int64_t> values = data.getInts();
    sweep->run(values, identity, [&](uint64_t total, uint64_t value) {
      return static_cast<int64_t>(step(total, value));
    });
    return in.setConstant(op.getY(),
                          TensorData::fromInts(data.getType(), values));
  }
  SmallVector<double> values = data.getFloats();
  sweep->run(values, static_cast<double>(identity), step);
  return in.setConstant(op.getY(),
                        TensorData::fromFloats(data.getType(), values));
}

template <typename Op>
static void completeCumulative(Inference &in, Op op) {
  if (std::optional<int64_t> axis = op.getStaticAxis())
    op.setStaticAxis(countFromFront(in, op.getX(), *axis));
}

LogicalResult CumSumOp::infer(Inference &in) {
  return inferCumulative(in, *this, 0, std::plus<>());
}
LogicalResult CumSumOp::evaluate(Inference &in) {
  return evaluateCumulative(in, *this, 0, std::plus<>());
}
void CumSumOp::complete(Inference &in) { completeCumulative(in, *this); }

LogicalResult CumProdOp::infer(Inference &in) {
  return inferCumulative(in, *this, 1, std::multiplies<>());
}
LogicalResult CumProdOp::evaluate(Inference &in) {
  return evaluateCumulative(in, *this, 1, std::multiplies<>());
}
void CumProdOp::complete(Inference &in) { completeCumulative(in, *this); }

LogicalResult LogCumSumExpOp::infer(Inference &in) {
  return inferSweep(in, getX(), getAxis(), getY());
}

LogicalResult LogCumSumExpOp::evaluate(Inference &in) {
  const TensorData &data = in.data(getX());
  if (!canList(data) || !isa<FloatType>(data.getElementType()))
    return failure();
  SmallVector<double> values = data.getFloats();
  Sweep sweep{data.getShape(), countFromFront(in, getX(), getAxis())};
  sweep.run(values, -HUGE_VAL, addInLogSpace);
  return in.setConstant(getY(), TensorData::fromFloats(data.getType(), values));
}

void LogCumSumExpOp::complete(Inference &in) {
  setAxis(countFromFront(in, getX(), getAxis()));
}
