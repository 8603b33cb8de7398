//===- Selections.cpp - Ops that choose among elements --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToTosa/Integer/Layer.h"
#include "Conversion/ToTosa/Moves.h"
#include "onnx-ir/Dialect/Ops/Shape.h"

#include "llvm/ADT/TypeSwitch.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

bool IntegerLayer::isSelection(Operation *op) {
  if (auto resize = dyn_cast<ResizeOp>(op))
    return resize.getMode() == Interpolation::Nearest;
  return isa<ReshapeOp, TransposeOp, SliceOp, PadOp, ExpandOp, TileOp, GatherOp,
             MaxPoolOp, ReduceMaxOp, ReduceMinOp>(op);
}

/// Unlike `Tensor::max`, it does not widen bytes.
template <typename TosaOp, typename OpT>
static FailureOr<Tensor> reduceInOrder(OpT op, Lowering &l, Tensor x) {
  FailureOr<Sizes> axes = getReducedAxes(op, l);
  if (failed(axes))
    return failure();
  for (int64_t axis : *axes) {
    Sizes shape(x.shape());
    if (std::exchange(shape[axis], 1) != 1)
      x = l.emit<TosaOp>(shape, x.elementType(), x,
                         static_cast<uint32_t>(axis));
  }
  return x;
}

/// Applies `op` to `x` in the place of its first operand.
Tensor IntegerLayer::select(Operation *op, Tensor x, Tensor fill) {
  using Result = FailureOr<Tensor>;
  ArrayRef<int64_t> shape = l.shapeOf(op->getResult(0));
  Result y =
      llvm::TypeSwitch<Operation *, Result>(op)
          .Case([&](ReshapeOp) { return x; })
          .Case([&](TransposeOp transpose) {
            return x.transpose(transpose.resolvePerm(x.rank()));
          })
          .Case([&](SliceOp slice) { return emitSlice(slice, l, x); })
          .Case([&](PadOp pad) { return emitPad(pad, l, x, fill); })
          .Case([&](GatherOp gather) { return emitGather(gather, l, x); })
          .Case([&](ResizeOp resize) { return emitResize(resize, l, x); })
          .Case([&](ReduceMaxOp reduce) {
            return reduceInOrder<tosa::ReduceMaxOp>(reduce, l, x);
          })
          .Case([&](ReduceMinOp reduce) {
            return reduceInOrder<tosa::ReduceMinOp>(reduce, l, x);
          })
          .Case([&](MaxPoolOp) -> Result {
            FailureOr<SlidingAxes> axes =
                getSlidingAxes(l, op, WindowKind::Pool);
            if (failed(axes) || x.width() != 8)
              return failure();
            return poolMaxima(x, *axes);
          })
          .Default([&](Operation *) { return x.broadcastTo(shape); });
  return failed(y) ? Tensor() : y->reshape(shape);
}

/// What a Pad fills with, if that is known, and 0 for any other op.
std::optional<double> IntegerLayer::getFill(Operation *op) {
  auto pad = dyn_cast<PadOp>(op);
  if (!pad || pad.getMode() != PadMode::Constant || !pad.getConstantValue())
    return 0;
  if (Value operand = pad.getConstantValue().getOperand())
    return evaluator.getNumber(operand);
  std::optional<TensorData> data = l.getConstant(pad.getConstantValue());
  return data ? std::optional(data->getFloats().front()) : std::nullopt;
}

/// Rounding keeps the order of numbers, so it may come before the ops that only
/// choose among them. They then work on bytes, and lose nothing.
Tensor IntegerLayer::quantizeSelection(Operation *op) {
  if (auto join = dyn_cast<ConcatOp>(op)) {
    Tensors parts;
    for (Value part : join.getInputs())
      if (!l.isEmpty(part) && !parts.emplace_back(quantize(part)))
        return {};
    return concat(parts, join.getAxis());
  }
  if (auto choice = dyn_cast<WhereOp>(op)) {
    // A comparison of floats would stay one.
    if (readRectifier(choice))
      return {};
    Tensor chosen = quantize(choice.getX());
    Tensor otherwise = chosen ? quantize(choice.getY()) : chosen;
    return otherwise ? where(l.get(choice.getCondition()), chosen, otherwise)
                     : otherwise;
  }

  std::optional<double> fill = getFill(op);
  Tensor x = isSelection(op) && fill ? quantize(op->getOperand(0)) : Tensor();
  if (!x || !fill)
    return {};
  return select(op, x, x.scalar(static_cast<double>(result.quantize(*fill))));
}

Scaled IntegerLayer::readSelection(Operation *op) {
  Scaled x = read(op->getOperand(0));
  std::optional<double> fill = getFill(op);
  if (auto transpose = dyn_cast<TransposeOp>(op); transpose && x) {
    Sizes perm(transpose.resolvePerm(x.integers.rank()));
    x.axis = llvm::find(perm, x.axis) - perm.begin();
  } else if (!x.isPerTensor()) {
    x = toSums(x);
  }
  if (!x || !fill)
    return {};

  double units = std::nearbyint(*fill / x.scales[0]);
  double stored = units + static_cast<double>(x.zeros[0]);
  if (!(std::abs(units) <= static_cast<double>(x.reach)) ||
      (x.hasBytes() && (stored < INT8_MIN || stored > INT8_MAX)))
    return {};
  x.error =
      std::max(x.error, std::abs(roundToFloat(units * x.scales[0]) - *fill));
  return x.with(select(op, x.integers, x.integers.scalar(stored)));
}

Scaled IntegerLayer::readConcat(ConcatOp op) {
  SmallVector<Scaled, 2> parts;
  for (Value part : op.getInputs())
    if (!l.isEmpty(part) && !parts.emplace_back(read(part)))
      return {};
  auto isLikeFirst = [&](const Scaled &part) {
    return part.isPlain() && part.scales == parts[0].scales &&
           part.zeros == parts[0].zeros;
  };
  if (!llvm::all_of(parts, isLikeFirst) && failed(align(parts)))
    return {};
  Scaled whole = parts[0];
  Tensors integers;
  for (const Scaled &part : parts) {
    integers.push_back(part.integers);
    whole.reach = std::max(whole.reach, part.reach);
    whole.error = std::max(whole.error, part.error);
  }
  return whole.with(concat(integers, op.getAxis()));
}
