//===- Joins.cpp - What holds on every path -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Ops/Joins.h"

#include "onnx-ir/Dialect/Ops/ControlFlow.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// The type of a value that is either of two.
static Type joinValueTypes(const ValueInfo &lhs, const ValueInfo &rhs) {
  // An empty sequence or optional says nothing of what the other holds.
  if (Type(lhs.type).getTypeID() == Type(rhs.type).getTypeID() &&
      (lhs.length == 0 || rhs.length == 0))
    return lhs.length == 0 ? rhs.type : lhs.type;
  // ONNX wants one element type, so the side that knows it speaks for both.
  Type left = getKnownElementType(lhs.type);
  Type right = getKnownElementType(rhs.type);
  Type joined = joinTypes(lhs.type, rhs.type);
  if (!left == !right || !areCompatible(lhs.type, rhs.type))
    return joined;
  if (std::optional<Shape> shape = getShape(joined))
    return getTensorType(*shape, left ? left : right);
  return UnrankedTensorType::get(left ? left : right);
}

ValueInfo onnx_ir::join(const ValueInfo &lhs, const ValueInfo &rhs) {
  if (lhs.constant && rhs.constant &&
      lhs.constant->isIdenticalTo(*rhs.constant))
    return lhs;
  ValueInfo result(joinValueTypes(lhs, rhs));
  if (lhs.length == rhs.length)
    result.length = lhs.length;
  if (lhs.items && rhs.items && lhs.length == rhs.length) {
    result.items = lhs.items;
    for (auto [kept, other] : llvm::zip_equal(*result.items, *rhs.items))
      kept = joinTypes(kept, other);
  }
  if (lhs.elements && rhs.elements && lhs.type == rhs.type) {
    result.elements = lhs.elements;
    for (auto [kept, other] : llvm::zip_equal(*result.elements, *rhs.elements))
      if (!(kept.value == other.value && kept.divisor == other.divisor))
        kept = {};
  }
  return result;
}

/// The element type and containers of `type`, and nothing else.
static Type forgetShape(Type type) {
  if (auto tensor = dyn_cast<TensorType>(type))
    return UnrankedTensorType::get(tensor.getElementType());
  if (auto sequence = dyn_cast<SequenceType>(type))
    return SequenceType::get(forgetShape(sequence.getElementType()));
  if (auto optional = dyn_cast<OptionalType>(type))
    return OptionalType::get(forgetShape(optional.getElementType()));
  return mapDims(type, [](Dim) { return Dim(); });
}

/// The type of a carried value that starts as `current`, and becomes `next`.
static Type joinCarried(const ValueInfo &current, const ValueInfo &next) {
  // A body may take an optional, and yield what that is to hold.
  if (isa<OptionalType>(current.type) && !isa<OptionalType>(next.type))
    return joinValueTypes(current, OptionalType::get(next.type));
  return joinValueTypes(current, next);
}

ValueInfos onnx_ir::inferToFixedPoint(Inference &in, Region &body,
                                      MutableArrayRef<ValueInfo> arguments,
                                      size_t firstArgument, size_t firstYielded,
                                      size_t numCarried) {
  // Each level of nesting multiplies the visits, so deep ones make no guess.
  constexpr int kMaxGuesses = 4, kMaxGuessingDepth = 4;
  int depth = 0;
  for (Operation *op = body.getParentOp(); op; op = op->getParentOp())
    depth += isa<LoopOp, ScanOp>(op);

  MutableArrayRef<ValueInfo> carried =
      arguments.slice(firstArgument, numCarried);
  for (ValueInfo &value : carried) {
    Dim length = value.length == 0 ? value.length : Dim();
    value = ValueInfo(value.type);
    value.length = length;
  }
  for (int guess = depth > kMaxGuessingDepth ? kMaxGuesses : 0;; ++guess) {
    if (guess >= kMaxGuesses)
      for (ValueInfo &value : carried)
        value = ValueInfo(forgetShape(value.type));
    ValueInfos yielded = in.inferRegion(body, arguments);
    if (guess >= kMaxGuesses)
      return yielded;

    bool isStable = true;
    for (auto [value, next] :
         llvm::zip(carried, ArrayRef(yielded).drop_front(firstYielded))) {
      Type type = joinCarried(value, next);
      isStable &= type == value.type && value.length.isUnknown();
      value = ValueInfo(type);
    }
    if (isStable)
      return yielded;
  }
}
