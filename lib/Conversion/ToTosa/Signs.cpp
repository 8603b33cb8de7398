//===- Signs.cpp - Unsigned bytes -----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToTosa/Signs.h"

#include "Conversion/ToTosa/Transposes.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

/// Only `flipSignBit` builds a rescale with an unsigned side.
static Value getUnflipped(Value value) {
  auto op = value.getDefiningOp<tosa::RescaleOp>();
  return op && (op.getInputUnsigned() || op.getOutputUnsigned()) ? op.getInput()
                                                                 : Value();
}

static Tensor flipSignBit(Tensor x, Type type) {
  Emitter &e = x.getEmitter();
  if (std::optional<TensorData> data = x.getConstant()) {
    auto tensorType = RankedTensorType::get(x.shape(), type);
    SmallVector<char> bytes(data->getBytes());
    for (char &byte : bytes)
      byte = static_cast<char>(byte ^ INT8_MIN);
    return e.constant(data->isSplat()
                          ? TensorData::fromInts(tensorType, bytes.front())
                          : TensorData::fromBytes(tensorType, bytes));
  }
  if (Value unflipped = getUnflipped(x))
    return {e, unflipped, type};

  // Some NPUs have no `bitwise_xor`, and all fuse a `rescale`.
  constexpr int kShift = 30;
  Tensor multiplier = e.integers(1 << kShift);
  Tensor shift = e.integers(kShift, e.getI8Type());
  auto emitMiddle = [&](Type bytes) {
    return e.splat(1, bytes, bytes.isUnsignedInteger() ? -INT8_MIN : 0);
  };
  Tensor before = emitMiddle(x.elementType()), after = emitMiddle(type);
  return e.emit<tosa::RescaleOp>(
      x.shape(), type, x, multiplier, shift, before, after, /*scale32=*/true,
      tosa::RoundingMode::SINGLE_ROUND, /*per_channel=*/false, x.isUnsigned(),
      type.isUnsignedInteger());
}

Tensor to_tosa::toSignedBytes(Tensor x) {
  return x.isUnsigned() && x.width() == 8
             ? flipSignBit(x, x.getEmitter().getI8Type())
             : x;
}

Tensor to_tosa::fromSignedBytes(Tensor x, Type type) {
  return type.isUnsignedInteger() ? flipSignBit(x, type) : x;
}

static bool holdsBytes(Value value) {
  return getElementTypeOrSelf(value).isInteger(8);
}

static bool movesBytes(Operation *op) {
  return isa<tosa::ConcatOp, tosa::GatherOp, tosa::PadOp, tosa::ReshapeOp,
             tosa::ResizeOp, tosa::ReverseOp, tosa::SelectOp, tosa::SliceOp,
             tosa::TileOp, tosa::TransposeOp>(op) &&
         holdsBytes(op->getResult(0));
}

/// What replaces the result of `op`, or null.
static Value rewrite(Emitter &e, Operation *op) {
  if (Value flipped = getUnflipped(op->getResult(0)))
    return getUnflipped(flipped);
  if (!movesBytes(op))
    return {};
  auto isWayBack = [](Value value) {
    auto rescale = value.getDefiningOp<tosa::RescaleOp>();
    return rescale && rescale.getOutputUnsigned();
  };
  auto isFree = [&](Value value) {
    return !holdsBytes(value) || isWayBack(value) || e.findConstant(value);
  };
  if (llvm::none_of(op->getOperands(), isWayBack) ||
      !llvm::all_of(op->getOperands(), isFree))
    return {};

  Type unsignedType = e.getIntegerType(8, /*isSigned=*/false);
  SmallVector<Value> operands(op->getOperands());
  for (Value &operand : operands)
    if (holdsBytes(operand))
      operand = toSignedBytes({e, operand, unsignedType});
  Operation *copy = e.clone(*op);
  copy->setOperands(operands);
  return fromSignedBytes({e, copy->getResult(0), e.getI8Type()}, unsignedType);
}

void to_tosa::cancelSignChanges(Operation *root, Emitter &e) {
  replaceResults(root, e, rewrite);
}
