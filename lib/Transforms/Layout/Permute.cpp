//===- Permute.cpp - Runs an op in another layout -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Layout/Permute.h"

#include "Dialect/Signature.h"
#include "onnx-ir/Dialect/Ops/Image.h"
#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/Ops/Quantization.h"
#include "onnx-ir/Dialect/Ops/Reduce.h"
#include "onnx-ir/Transforms/Expr.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace mlir::onnx_ir;

static bool isReduction(Operation *op) {
  return isa<ReduceL1Op, ReduceL2Op, ReduceLogSumExpOp, ReduceLogSumOp,
             ReduceMaxOp, ReduceMeanOp, ReduceMinOp, ReduceProdOp, ReduceSumOp,
             ReduceSumSquareOp>(op);
}

static int64_t getRank(Value value) {
  return cast<RankedTensorType>(value.getType()).getRank();
}

/// The field that says on which axes the op works, or null if it has none.
static const Field *findAxesField(Operation *op) {
  const OpSignature &signature = *OpSignature::get(op);
  const Field *field = signature.findStored("axes");
  return field ? field : signature.findStored("axis");
}

/// Gives nothing unless they are lifted and complete.
static std::optional<SmallVector<int64_t>> getAxes(Operation *op) {
  Attribute stored = getStored(op, *findAxesField(op));
  SmallVector<int64_t> axes;
  if (auto list = dyn_cast_if_present<DenseI64ArrayAttr>(stored))
    axes.assign(list.asArrayRef().begin(), list.asArrayRef().end());
  else if (auto one = dyn_cast_if_present<IntegerAttr>(stored))
    axes.push_back(one.getInt());
  else if (auto pad = dyn_cast<PadOp>(op); pad && !pad.getAxes())
    axes = llvm::to_vector(llvm::seq(getRank(pad.getData())));
  auto isInRange = [&](int64_t axis) {
    return axis >= 0 && axis < getRank(op->getOperand(0));
  };
  if (axes.empty() || !llvm::all_of(axes, isInRange))
    return std::nullopt;
  return axes;
}

static bool hasBlocks(Operation *op) {
  auto size = op->getAttrOfType<IntegerAttr>("block_size");
  return size && size.getInt() != 0;
}

OperandRange onnx_ir::getLaidOutOperands(Operation *op) {
  OperandRange operands = op->getOperands();
  const OpSignature *signature = OpSignature::get(op);
  if (!signature || operands.empty() ||
      !llvm::all_of(operands.getTypes(), llvm::IsaPred<RankedTensorType>) ||
      !llvm::all_of(op->getResultTypes(), llvm::IsaPred<RankedTensorType>))
    return operands.take_front(0);
  if (isa<QuantizeLinearOp, DequantizeLinearOp>(op))
    return operands.take_front(!hasBlocks(op) &&
                               (getRank(operands[1]) == 0 || getAxes(op)));
  if (signature->isElementwise)
    return operands;
  if (!(isReduction(op) ||
        isa<ConcatOp, PadOp, ResizeOp, SliceOp, SplitOp>(op)) ||
      !getAxes(op))
    return operands.take_front(0);
  return isa<ConcatOp>(op) ? operands : operands.take_front(1);
}

SmallVector<int64_t> onnx_ir::getResultPermutation(Operation *op,
                                                   ArrayRef<int64_t> perm) {
  SmallVector<int64_t> order(perm);
  if (getRank(op->getResult(0)) == static_cast<int64_t>(perm.size()))
    return order;
  auto dropped = llvm::map_to_vector(*getAxes(op),
                                     [&](int64_t axis) { return perm[axis]; });
  llvm::erase_if(
      order, [&](int64_t axis) { return llvm::is_contained(dropped, axis); });
  for (int64_t &axis : order)
    axis -=
        llvm::count_if(dropped, [&](int64_t other) { return other < axis; });
  return order;
}

static void permuteAxes(Operation *op, ArrayRef<int64_t> perm) {
  const Field *field = findAxesField(op);
  std::optional<SmallVector<int64_t>> axes = field ? getAxes(op) : std::nullopt;
  if (!axes)
    return;
  for (int64_t &axis : *axes)
    axis = perm[axis];
  if (isReduction(op))
    llvm::sort(*axes);
  Builder builder(op);
  op->setAttr(field->storageName,
              field->kind == AttrKind::Ints
                  ? Attribute(builder.getDenseI64ArrayAttr(*axes))
                  : builder.getI64IntegerAttr(axes->front()));
}

LogicalResult onnx_ir::computeBeforeTranspose(Operation *op,
                                              ArrayRef<int64_t> perm,
                                              Replacement &r) {
  SmallVector<Value> operands(op->getOperands());
  for (Value &operand :
       MutableArrayRef(operands).take_front(getLaidOutOperands(op).size())) {
    int64_t missing = static_cast<int64_t>(perm.size()) - getRank(operand);
    if (missing == 0 ||
        !llvm::all_of(*r.in.shape(operand), [](Dim size) { return size == 1; }))
      operand = Expr(r, operand)
                    .unsqueeze(llvm::to_vector(llvm::seq(missing)))
                    .transpose(invertPermutationVector(perm));
  }

  SmallVector<int64_t> resultPerm = getResultPermutation(op, perm);
  Operation *copy = r.copy(op);
  copy->setOperands(operands);
  permuteAxes(copy, perm);
  // The old sizes keep the symbols of those that depend on data.
  for (Value result : copy->getResults()) {
    Shape old = *getShape(result.getType());
    auto sizes = llvm::map_to_vector(invertPermutationVector(resultPerm),
                                     [&](int64_t axis) { return old[axis]; });
    result.setType(getTensorType(sizes, getElementTypeOrSelf(result)));
  }
  llvm::consumeError(r.rewriter.getAnalysis().inferOp(copy));
  return r.replaceWith(
      llvm::map_to_vector(copy->getResults(), [&](Value result) -> Value {
        return Expr(r, result).transpose(resultPerm);
      }));
}
