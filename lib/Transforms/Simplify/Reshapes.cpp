//===- Reshapes.cpp - Simplifies changes of shape -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Signature.h"
#include "Transforms/Simplify/Simplify.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/Linear.h"
#include "onnx-ir/Dialect/Ops/Normalization.h"
#include "onnx-ir/Dialect/Ops/Shape.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// The tensor of which `value` is another shape, or null.
static Value getReshapedSource(Value value) {
  Operation *op = value.getDefiningOp();
  return isa_and_present<FlattenOp, ReshapeOp, SqueezeOp, UnsqueezeOp>(op)
             ? op->getOperand(0)
             : Value();
}

/// The axis, if any, beside which a Reshape's own -1 shows all sizes to be
/// positive, since it would fail otherwise.
static std::optional<size_t> findInferredAxis(Inference &in, Operation *op) {
  auto reshape = dyn_cast<ReshapeOp>(op);
  std::optional<SmallVector<Dim>> entries =
      reshape ? in.dims(reshape.getShape()) : std::nullopt;
  if (!entries || !llvm::is_contained(*entries, Dim(-1)))
    return std::nullopt;
  return llvm::find(*entries, Dim(-1)) - entries->begin();
}

/// Constant entries with which a Reshape takes `source` to the shape of the
/// result of `op`, in every run in which `op` succeeds.
static std::optional<SmallVector<int64_t>>
findConstantTarget(Inference &in, Value source, Operation *op) {
  std::optional<Shape> target = in.shape(op->getResult(0));
  if (!target)
    return std::nullopt;
  Shape input = in.shape(source).value_or(Shape());
  std::optional<size_t> inferredAxis = findInferredAxis(in, op);

  SmallVector<int64_t> entries;
  bool areCopiesPositive = true;
  for (auto [axis, size] : llvm::enumerate(*target)) {
    if (size.getConstant().value_or(0) > 0) {
      entries.push_back(*size.getConstant());
    } else if (axis < input.size() && input[axis] == size) {
      entries.push_back(0);
      areCopiesPositive &= (inferredAxis && axis != *inferredAxis) ||
                           in.facts().isLess(0, size) == true;
    } else {
      entries.push_back(-1);
    }
  }
  // Beside a size of 0, a -1 could stand for anything.
  int64_t numInferred = llvm::count(entries, -1);
  if (numInferred > 1 || (numInferred == 1 && !areCopiesPositive))
    return std::nullopt;
  return entries;
}

/// The axes of `longer` that are left when `shorter` is matched against it, if
/// they all have size 1.
static std::optional<SmallVector<int64_t>> findUnitAxes(ArrayRef<Dim> longer,
                                                        ArrayRef<Dim> shorter) {
  SmallVector<int64_t> axes;
  for (auto [axis, size] : llvm::enumerate(longer)) {
    if (!shorter.empty() && shorter.front() == size)
      shorter = shorter.drop_front();
    else if (size == 1)
      axes.push_back(axis);
    else
      return std::nullopt;
  }
  return shorter.empty() ? std::optional(axes) : std::nullopt;
}

/// Whether the computed target of `op` means the same for `source`. An entry
/// that is 0 in some run copies a size, which must then be the same.
static bool targetSuits(Inference &in, ReshapeOp op, Value source) {
  if (op.getAllowzero())
    return true;
  std::optional<SmallVector<Dim>> entries = in.dims(op.getShape());
  Shape before = in.shape(op.getData()).value_or(Shape());
  Shape after = in.shape(source).value_or(Shape());
  return entries && llvm::all_of(llvm::enumerate(*entries), [&](auto entry) {
           size_t axis = entry.index();
           return in.facts().isEqual(entry.value(), 0) == false ||
                  (axis < std::min(before.size(), after.size()) &&
                   before[axis] == after[axis]);
         });
}

static LogicalResult mergeChain(Operation *op, Replacement &r) {
  Value source = getReshapedSource(op->getOperand(0));
  if (!source)
    return r.refuse("its input is no reshaped tensor");
  std::optional<Shape> from = r.in.shape(source);
  std::optional<Shape> to = r.in.shape(op->getResult(0));
  if (from && to) {
    if (*from == *to)
      return r.replaceWith(source);
    if (std::optional<SmallVector<int64_t>> axes = findUnitAxes(*to, *from))
      return r.replaceWith(r.op<UnsqueezeOp>(source, {{"axes", *axes}}));
    if (std::optional<SmallVector<int64_t>> axes = findUnitAxes(*from, *to))
      return r.replaceWith(r.op<SqueezeOp>(source, {{"axes", *axes}}));
  }
  if (auto entries = findConstantTarget(r.in, source, op))
    return r.replaceWith(r.op<ReshapeOp>(source, {{"shape", *entries}}));

  auto reshape = dyn_cast<ReshapeOp>(op);
  if (!reshape || !targetSuits(r.in, reshape, source))
    return r.refuse("no one op is known to do what both do");
  ReshapeOp merged = r.copy(reshape);
  merged.getDataMutable().set(source);
  return r.replaceWith(merged.getResult());
}

/// Whether `op` treats each element of its first operand by itself, and would
/// do the same at any rank.
static bool actsOnEachElement(Inference &in, Operation *op) {
  const OpSignature *signature = op ? OpSignature::get(op) : nullptr;
  return signature && signature->isElementwise && op->getNumResults() == 1 &&
         op->hasOneUse() &&
         llvm::all_of(op->getOperands().drop_front(), [&](Value other) {
           std::optional<Shape> shape = in.shape(other);
           return shape && shape->empty();
         });
}

/// A Squeeze without axes loses the rank, and is of no account where a Reshape
/// follows that copies no size.
static LogicalResult skipSqueeze(ReshapeOp op, Replacement &r) {
  constexpr size_t kMaxSteps = 16;
  if (r.in.shape(op.getData()))
    return r.refuse("the rank of its input is known");
  if (!targetSuits(r.in, op, op.getData()))
    return r.refuse("its shape may copy a size");
  SmallVector<Operation *> chain = {op};
  Operation *source = op.getData().getDefiningOp();
  for (; chain.size() < kMaxSteps && actsOnEachElement(r.in, source);
       source = source->getOperand(0).getDefiningOp())
    chain.push_back(source);
  if (!isa_and_present<SqueezeOp>(source))
    return r.refuse("its input comes from no Squeeze");

  Value value = source->getOperand(0);
  for (Operation *step : llvm::reverse(chain)) {
    Operation *copy = r.copy(step);
    copy->setOperand(0, value);
    llvm::consumeError(r.rewriter.getAnalysis().inferOp(copy));
    value = copy->getResult(0);
  }
  return r.replaceWith(value);
}

/// Also spells out a lifted -1 whose size is a constant.
static LogicalResult liftTarget(ReshapeOp op, Replacement &r) {
  std::optional<SmallVector<int64_t>> entries =
      findConstantTarget(r.in, op.getData(), op);
  if (!entries)
    return r.refuse("no constant shape gives its result");
  if (op.getStaticShape() == ArrayRef(*entries) && !op.getAllowzero())
    return r.refuse("its shape is lifted already");
  return r.replaceWith(r.op<ReshapeOp>({op.getData()}, {{"shape", *entries}}));
}

/// A Reshape that only adds axes needs no computed target. Positions are made
/// in this one way, so that equal ones merge.
static LogicalResult reshapeByUnsqueeze(ReshapeOp op, Replacement &r) {
  if (!op.getDynamicShape() && !op.getData().getDefiningOp<RangeOp>())
    return r.refuse("its shape is lifted, and its input is no Range");
  std::optional<Shape> from = r.in.shape(op.getData()), to = r.in.shape(op);
  auto axes = from && to ? findUnitAxes(*to, *from) : std::nullopt;
  if (!axes || axes->empty())
    return r.refuse("it may do more than add axes");
  return r.replaceWith(r.op<UnsqueezeOp>(op.getData(), {{"axes", *axes}}));
}

/// `reshape(gemm(x.reshape(-1, k), w, c))` is a product of a stack of matrices.
static LogicalResult unflattenGemm(ReshapeOp op, Replacement &r) {
  auto gemm = getSoleProducer<GemmOp>(r, op.getData());
  auto flat = gemm ? getSoleProducer<ReshapeOp>(r, gemm.getA()) : ReshapeOp();
  if (!flat || gemm.getTransA() || gemm.getTransB() || gemm.getAlpha() != 1 ||
      gemm.getBeta() != 1)
    return r.refuse("its input is no plain Gemm of a Reshape");
  Value x = flat.getData(), bias = gemm.getC();
  Shape shape = r.in.shape(x).value_or(Shape());
  Shape result = r.in.shape(op).value_or(Shape());
  Shape weights = r.in.shape(gemm.getB()).value_or(Shape());
  size_t rank = result.size();
  if (rank < 3 || shape.size() < rank || weights.size() != 2 ||
      weights[0].getConstant().value_or(0) == 0 ||
      !(result.back() == weights[1]) ||
      !(ArrayRef(shape).take_front(rank - 1) == ArrayRef(result).drop_back()) ||
      !(product(ArrayRef(shape).drop_front(rank - 1)) == weights[0]) ||
      (bias && r.in.shape(bias).value_or(weights).size() > 1))
    return r.refuse("it does not restore the rows' axes, or they have a bias");

  if (shape.size() > rank) {
    SmallVector<int64_t> target(rank, 0);
    target.back() = *weights[0].getConstant();
    x = r.op<ReshapeOp>(x, {{"shape", target}});
  }
  Value y = r.op<MatMulOp>({x, gemm.getB()});
  return r.replaceWith(bias ? r.op<AddOp>({y, bias}) : y);
}

/// Before opset 13 these ops worked on a flattened input, which is needless
/// where a row is the last axis.
static LogicalResult unflattenSoftmax(ReshapeOp op, Replacement &r) {
  Operation *softmax = op.getData().getDefiningOp();
  if (!isa_and_present<HardmaxOp, LogSoftmaxOp, SoftmaxOp>(softmax))
    return r.refuse("its input is no Softmax, LogSoftmax or Hardmax");
  Value source = getReshapedSource(softmax->getOperand(0));
  if (!source || !haveSameShape(r.in, source, op.getResult()))
    return r.refuse("it does not restore the shape of a flattened input");

  Shape shape = *r.in.shape(source);
  std::optional<Shape> flat = r.in.shape(op.getData());
  int64_t axis = softmax->getAttrOfType<IntegerAttr>("axis").getInt();
  if (!flat || shape.empty() || flat->empty() ||
      !(flat->back() == shape.back()) ||
      (axis != -1 && axis + 1 != static_cast<int64_t>(flat->size())))
    return r.refuse("a flattened row may be more than the last axis");
  Operation *whole = r.create(softmax->getName().getStringRef(), source,
                              {{"axis", shape.size() - 1}}, 1);
  return r.replaceWith(whole->getResult(0));
}

void onnx_ir::populateReshapeSimplifications(RewritePatternSet &patterns) {
  addPattern<FlattenOp, ReshapeOp, SqueezeOp, UnsqueezeOp>(
      patterns, "no-op-reshape", dropIfSameShape);
  addPattern(patterns, "unflatten-softmax", unflattenSoftmax);
  addPattern(patterns, "unflatten-gemm", unflattenGemm);
  addPattern<FlattenOp, ReshapeOp, SqueezeOp, UnsqueezeOp>(
      patterns, "merge-reshapes", mergeChain);
  addPattern(patterns, "skip-squeeze", skipSqueeze);
  addPattern(patterns, "lift-reshape", reshapeByUnsqueeze);
  addPattern(patterns, "lift-reshape", liftTarget);
}
