//===- Logic.cpp - Comparisons, truth values and bits ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Logic.h"

#include "Dialect/Ops/Elementwise.h"
#include "Dialect/Ops/Kernels.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;

//===----------------------------------------------------------------------===//
// Comparisons and tests
//===----------------------------------------------------------------------===//

template <typename Compare>
static LogicalResult evaluateComparison(Inference &in, Operation *op) {
  return evaluateBinary(in, op, {Compare(), Compare(), Compare()});
}

static FailureOr<TensorData> compareStrings(ArrayRef<TensorData> operands,
                                            RankedTensorType type) {
  auto lhs = llvm::cantFail(operands[0].getVector<StringRef>());
  auto rhs = llvm::cantFail(operands[1].getVector<StringRef>());
  SmallVector<int64_t> equal;
  for (auto [a, b] : llvm::zip_equal(lhs, rhs))
    equal.push_back(a == b);
  return TensorData::fromInts(type, equal);
}

LogicalResult EqualOp::infer(Inference &in) {
  return inferElementwise(in, *this, &ElementMath::isEqual);
}

LogicalResult EqualOp::evaluate(Inference &in) {
  if (!isa<StringType>(in.elementType(getA())))
    return evaluateComparison<std::equal_to<>>(in, *this);
  return setEvaluated(in, *this,
                      mapChunks(getOperandData(in, *this),
                                in.staticType(getC()), compareStrings));
}

LogicalResult LessOp::infer(Inference &in) {
  return inferElementwise(in, *this, &ElementMath::isLess);
}

LogicalResult LessOp::evaluate(Inference &in) {
  return evaluateComparison<std::less<>>(in, *this);
}

LogicalResult GreaterOp::infer(Inference &in) {
  return inferElementwise(in, *this, &ElementMath::isGreater);
}

LogicalResult GreaterOp::evaluate(Inference &in) {
  return evaluateComparison<std::greater<>>(in, *this);
}

LogicalResult LessOrEqualOp::infer(Inference &in) {
  return inferElementwise(in, *this, &ElementMath::isLessOrEqual);
}

LogicalResult LessOrEqualOp::evaluate(Inference &in) {
  return evaluateComparison<std::less_equal<>>(in, *this);
}

LogicalResult GreaterOrEqualOp::infer(Inference &in) {
  return inferElementwise(in, *this, &ElementMath::isGreaterOrEqual);
}

LogicalResult GreaterOrEqualOp::evaluate(Inference &in) {
  return evaluateComparison<std::greater_equal<>>(in, *this);
}

LogicalResult IsInfOp::evaluate(Inference &in) {
  bool negative = getDetectNegative();
  bool positive = getDetectPositive();
  return evaluateUnary(in, *this, {[&](double x) {
                         return std::isinf(x) && (x < 0 ? negative : positive);
                       }});
}

LogicalResult IsNaNOp::evaluate(Inference &in) {
  return evaluateUnary(in, *this, {[](double x) { return std::isnan(x); }});
}

//===----------------------------------------------------------------------===//
// Truth values
//===----------------------------------------------------------------------===//

LogicalResult AndOp::infer(Inference &in) {
  return inferElementwise(in, *this, &ElementMath::logicalAnd);
}

LogicalResult AndOp::evaluate(Inference &in) {
  return evaluateBinary(in, *this, {nullptr, std::bit_and<>()});
}

LogicalResult OrOp::infer(Inference &in) {
  return inferElementwise(in, *this, &ElementMath::logicalOr);
}

LogicalResult OrOp::evaluate(Inference &in) {
  return evaluateBinary(in, *this, {nullptr, std::bit_or<>()});
}

LogicalResult XorOp::infer(Inference &in) {
  return inferElementwise(in, *this, &ElementMath::logicalXor);
}

LogicalResult XorOp::evaluate(Inference &in) {
  return evaluateBinary(in, *this, {nullptr, std::bit_xor<>()});
}

LogicalResult NotOp::infer(Inference &in) {
  return inferElementwise(in, *this, &ElementMath::logicalNot);
}

LogicalResult NotOp::evaluate(Inference &in) {
  return evaluateUnary(in, *this, {nullptr, std::logical_not<>()});
}

LogicalResult WhereOp::infer(Inference &in) {
  if (failed(inferBroadcast(in, *this)))
    return failure();
  return followElements(in, getOutput(), {getCondition(), getX(), getY()},
                        [](const ElementMath &math, ArrayRef<Element> x) {
                          return math.select(x[0], x[1], x[2]);
                        });
}

/// Takes each element from the two choices laid end to end, whatever its type.
static FailureOr<TensorData> choose(ArrayRef<TensorData> operands,
                                    RankedTensorType type) {
  SmallVector<int64_t> positions = operands.front().getInts();
  int64_t length = type.getNumElements();
  for (int64_t i = 0; i < length; ++i)
    positions[i] = positions[i] ? i : length + i;
  return TensorData::concatenate(operands.drop_front(), 0)
      .take({length}, positions);
}

LogicalResult WhereOp::evaluate(Inference &in) {
  return setEvaluated(
      in, *this,
      mapChunks(getOperandData(in, *this), in.staticType(getOutput()), choose));
}

//===----------------------------------------------------------------------===//
// Bits
//===----------------------------------------------------------------------===//

LogicalResult BitwiseAndOp::infer(Inference &in) {
  return inferBroadcast(in, *this);
}

LogicalResult BitwiseAndOp::evaluate(Inference &in) {
  return evaluateBinary(in, *this, {nullptr, std::bit_and<>()});
}

LogicalResult BitwiseOrOp::infer(Inference &in) {
  return inferBroadcast(in, *this);
}

LogicalResult BitwiseOrOp::evaluate(Inference &in) {
  return evaluateBinary(in, *this, {nullptr, std::bit_or<>()});
}

LogicalResult BitwiseXorOp::infer(Inference &in) {
  return inferBroadcast(in, *this);
}

LogicalResult BitwiseXorOp::evaluate(Inference &in) {
  return evaluateBinary(in, *this, {nullptr, std::bit_xor<>()});
}

LogicalResult BitwiseNotOp::evaluate(Inference &in) {
  return evaluateUnary(in, *this, {nullptr, std::bit_not<>()});
}

LogicalResult BitShiftOp::infer(Inference &in) {
  return inferBroadcast(in, *this);
}

LogicalResult BitShiftOp::evaluate(Inference &in) {
  // A negative amount shifts everything out, as a large one does.
  if (getDirection() == ShiftDirection::Left)
    return evaluateBinary(in, *this, {nullptr, [](uint64_t x, uint64_t amount) {
                                        return amount < 64 ? x << amount : 0;
                                      }});
  return evaluateBinary(in, *this,
                        {nullptr,
                         [](uint64_t x, uint64_t amount) {
                           return amount < 64 ? x >> amount : 0;
                         },
                         [](int64_t x, uint64_t amount) {
                           return x >> std::min<uint64_t>(amount, 63);
                         }});
}
