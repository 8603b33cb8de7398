//===- Broadcasts.cpp - Keeps repeated elements unrepeated ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Fills.h"
#include "Transforms/Simplify/Simplify.h"
#include "Transforms/Simplify/SizeBuilder.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/Cast.h"
#include "onnx-ir/Dialect/Ops/Image.h"
#include "onnx-ir/Dialect/Ops/Indexing.h"
#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/Ops/Linear.h"
#include "onnx-ir/Dialect/Ops/Logic.h"
#include "onnx-ir/Dialect/Ops/Shape.h"
#include "onnx-ir/Transforms/Decomposition.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// Runtimes fill and expand tensors of these types at every opset.
static bool isCommonType(Type type) {
  return type &&
         (type.isF16() || type.isF32() || type.isF64() || type.isInteger(1) ||
          type.isSignlessInteger(32) || type.isSignlessInteger(64));
}

//===----------------------------------------------------------------------===//
// Operands that broadcasting would repeat
//===----------------------------------------------------------------------===//

/// The size of `value` at an axis that counts from the end, from 0 on.
static Dim getSizeFromEnd(ArrayRef<Dim> shape, size_t axis) {
  return axis < shape.size() ? shape[shape.size() - 1 - axis] : Dim();
}

/// Whether operand `index` of `op` may have the shape `smaller` in its place,
/// since others have each size that it would lose, from `firstAxis` on.
static bool isSpannedByOthers(Inference &in, Operation *op, unsigned index,
                              ArrayRef<Dim> smaller, size_t firstAxis = 0) {
  std::optional<Shape> shape = in.shape(op->getOperand(index));
  if (!shape)
    return false;
  SmallVector<Shape, 2> others;
  for (OpOperand &other : op->getOpOperands())
    if (other.getOperandNumber() != index)
      others.push_back(in.shape(other.get()).value_or(Shape()));
  return llvm::all_of(llvm::seq(shape->size()), [&](size_t axis) {
    Dim size = getSizeFromEnd(*shape, axis);
    return size == getSizeFromEnd(smaller, axis) ||
           (axis >= firstAxis && llvm::any_of(others, [&](const Shape &other) {
              return axis < other.size() &&
                     (size == 1 || size == getSizeFromEnd(other, axis));
            }));
  });
}

static LogicalResult absorbExpand(Operation *op, Replacement &r) {
  // A product broadcasts only its stacks of matrices.
  size_t firstAxis = isa<MatMulOp>(op) ? 2 : 0;
  for (OpOperand &operand : op->getOpOperands()) {
    Operation *source = operand.get().getDefiningOp();
    if (!isa_and_present<ConstantOfShapeOp, ExpandOp, UnsqueezeOp>(source))
      continue;
    bool isFill = isa<ConstantOfShapeOp>(source);
    std::optional<TensorData> fill =
        isFill ? findFill(r.in, operand.get()) : std::nullopt;
    std::optional<Shape> smaller =
        isFill ? Shape() : r.in.shape(source->getOperand(0));
    if (!smaller || isFill != fill.has_value() || smaller->size() < firstAxis)
      continue;
    if (auto unsqueeze = dyn_cast<UnsqueezeOp>(source)) {
      std::optional<ArrayRef<int64_t>> axes = unsqueeze.getStaticAxes();
      if (!axes || !llvm::equal(*axes, llvm::seq<int64_t>(axes->size())))
        continue;
    }
    if (!isSpannedByOthers(r.in, op, operand.getOperandNumber(), *smaller,
                           firstAxis))
      continue;
    SmallVector<Value> operands(op->getOperands());
    operands[operand.getOperandNumber()] =
        isFill ? r.constant(*fill) : source->getOperand(0);
    return r.replaceOperands(operands);
  }
  return r.refuse("no operand is repeated as broadcasting would do");
}

static bool isSinkable(Operation *op) {
  return isa<AddOp, CastOp, EqualOp, MulOp, NotOp, SubOp, WhereOp>(op);
}

/// Computes before an Expand what concerns each element by itself.
static LogicalResult sinkExpand(Operation *op, Replacement &r) {
  ExpandOp expand;
  for (Value operand : op->getOperands())
    if (auto source = operand.getDefiningOp<ExpandOp>())
      expand = source;
  if (!expand || expand->getBlock() != op->getBlock() ||
      !llvm::all_of(expand->getUsers(), isSinkable) ||
      !isCommonType(r.in.elementType(op->getResult(0))))
    return r.refuse("no operand is an Expand for elementwise ops alone");
  SmallVector<Value> operands(op->getOperands());
  for (Value &operand : operands) {
    if (operand == expand)
      operand = expand.getInput();
    else if (!(r.in.shape(operand) == Shape()) &&
             !haveSameShape(r.in, operand, expand.getInput()))
      return r.refuse("another operand is larger than what is expanded");
  }
  StringRef name = op->getName().getStringRef();
  Value small =
      r.create(name, operands, getSharedConfig(op, name), 1)->getResult(0);
  return r.replaceWith(r.op<ExpandOp>({small, r.operand(expand.getShape())}));
}

/// To repeat an axis of size 1 is to broadcast it.
static LogicalResult tileByExpand(TileOp op, Replacement &r) {
  std::optional<SmallVector<Dim>> repeats = r.in.dims(op.getRepeats());
  std::optional<Shape> shape = r.in.shape(op.getInput());
  if (!repeats || !shape || repeats->size() != shape->size() ||
      !isCommonType(r.in.elementType(op)))
    return r.refuse("its repeats are not known, or its type is rare");
  for (auto [count, size] : llvm::zip_equal(*repeats, *shape))
    if (!(count == 1) && !(size == 1))
      return r.refuse("it repeats an axis whose size may not be 1");
  return r.replaceWith(
      r.op<ExpandOp>({op.getInput(), r.operand(op.getRepeats())}));
}

//===----------------------------------------------------------------------===//
// Tensors of one number
//===----------------------------------------------------------------------===//

namespace {
/// The sizes of a function's inputs. `rebuild-sizes` finds nearer sources.
class InputSizes : public SizeSources {
public:
  InputSizes(Inference &in, Operation *op)
      : in(in), function(op->getParentOfType<func::FuncOp>()) {}

  Value findValue(Type, ArrayRef<Dim>) const override { return {}; }
  std::pair<Value, int64_t> findAxis(Dim symbol) const override {
    for (Value input : func::FuncOp(function).getArguments()) {
      Shape shape = in.shape(input).value_or(Shape());
      if (auto *size = llvm::find(shape, symbol); size != shape.end())
        return {input, size - shape.begin()};
    }
    return {};
  }

private:
  Inference &in;
  func::FuncOp function;
};
} // namespace

/// The sizes of the result of `op`, which is made of fills, or null.
static Value buildSizes(Operation *op, Replacement &r) {
  Value result = op->getResult(0);
  std::optional<Shape> shape = r.in.shape(result);
  if (!shape || shape->empty())
    return {};
  for (Value operand : op->getOperands())
    if (auto fill = operand.getDefiningOp<ConstantOfShapeOp>();
        fill && haveSameShape(r.in, operand, result))
      return r.operand(fill.getInput());
  if (auto expand = dyn_cast<ExpandOp>(op);
      expand &&
      r.in.dims(expand.getShape()) == SmallVector<Dim>(ArrayRef(*shape)))
    return r.operand(expand.getShape());
  // New sizes pay only where the old fill goes.
  if (!op->getOperand(0).hasOneUse() && !r.in.constant(op->getOperand(0)))
    return {};
  auto type =
      RankedTensorType::get(llvm::size(*shape), r.getBuilder().getI64Type());
  return SizeBuilder(r, InputSizes(r.in, op), r.in.facts()).build(type, *shape);
}

static LogicalResult replaceByFill(Operation *op, Replacement &r,
                                   const std::optional<TensorData> &fill) {
  if (!fill || !isCommonType(fill->getElementType()))
    return r.refuse("its number is not known, or its type is rare");
  Value sizes = buildSizes(op, r);
  if (!sizes)
    return r.refuse("its sizes are not at hand");
  return r.replaceWith(r.op<ConstantOfShapeOp>(
      sizes, {{"value", Attribute(fill->reshape({1}).toAttribute())}}));
}

static bool isFill(Value value) {
  return value.getDefiningOp<ConstantOfShapeOp>() != nullptr;
}

/// Wherever its elements move, a fill stays one.
static LogicalResult moveFill(Operation *op, Replacement &r) {
  Value input = op->getOperand(0);
  if (!isFill(input) &&
      !(isa<ExpandOp>(op) && op->getNumOperands() == 2 && r.in.constant(input)))
    return r.refuse("its input is no fill");
  if (auto resize = dyn_cast<ResizeOp>(op);
      resize && (resize.getMode() != Interpolation::Nearest ||
                 resize.getCoordinateTransformationMode() ==
                     CoordinateMode::TfCropAndResize))
    return r.refuse("it computes new elements");
  return replaceByFill(op, r, findFill(r.in, input));
}

static LogicalResult computeFill(Operation *op, Replacement &r) {
  if (llvm::none_of(op->getOperands(), isFill))
    return r.refuse("no operand is a fill");
  SmallVector<Value> scalars;
  for (Value operand : op->getOperands()) {
    std::optional<TensorData> fill = findFill(r.in, operand);
    if (!fill)
      return r.refuse("an operand may hold several numbers");
    scalars.push_back(r.constant(*fill));
  }
  StringRef name = op->getName().getStringRef();
  Operation *one = r.create(name, scalars, getSharedConfig(op, name), 1);
  return replaceByFill(op, r, r.in.constant(one->getResult(0)));
}

void onnx_ir::populateBroadcastSimplifications(RewritePatternSet &patterns) {
  addPattern<ExpandOp, FlattenOp, GatherOp, ReshapeOp, ResizeOp, SliceOp,
             SqueezeOp, TileOp, TransposeOp, UnsqueezeOp>(
      patterns, "merge-fills", moveFill);
  addPattern<AddOp, CastOp, EqualOp, MulOp, NotOp, SubOp, WhereOp>(
      patterns, "merge-fills", computeFill);
  addPattern<AddOp, AndOp, DivOp, EqualOp, GreaterOp, GreaterOrEqualOp, LessOp,
             LessOrEqualOp, MatMulOp, MaxOp, MinOp, MulOp, OrOp, SubOp, WhereOp,
             XorOp>(patterns, "absorb-expand", absorbExpand);
  addPattern<AddOp, CastOp, EqualOp, MulOp, NotOp, SubOp, WhereOp>(
      patterns, "sink-expand", sinkExpand);
  addPattern(patterns, "tile-by-expand", tileByExpand);
}
