//===- Arrangement.cpp - The order and the outputs of ops -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Codegen/Tuned/Product.h"
#include "Codegen/Tuned/Tuned.h"

#include "onnx-ir/Conversion/Backend.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::codegen;

/// Makes the empty or filled tensor at `use` anew, just before its user. One
/// that is shared would become one buffer that lives through the function.
static void renewDestination(OpOperand &use) {
  Operation *source = use.get().getDefiningOp();
  if (!isa_and_present<tensor::EmptyOp, linalg::FillOp>(source))
    return;
  Operation *own = OpBuilder(use.getOwner()).clone(*source);
  use.set(own->getResult(0));
  if (source->use_empty())
    source->erase();
  if (auto fill = dyn_cast<linalg::FillOp>(own))
    renewDestination(fill.getOutputsMutable()[0]);
}

/// The use at which the result of `op` meets its epilogue, if `op` is a
/// product.
static OpOperand *findEpilogue(Operation *op) {
  if (!Product::match(op) || !op->hasOneUse())
    return nullptr;
  OpOperand &use = *op->use_begin();
  return isEpilogue(use) && use.getOwner()->getBlock() == op->getBlock()
             ? &use
             : nullptr;
}

/// Whether an op of the same block has made `input`, and only `op` and linalg
/// ops before it read that.
static bool isLastRead(Value input, Operation *op) {
  Value source = input;
  while (isa_and_present<tensor::CollapseShapeOp, tensor::ExpandShapeOp>(
             source.getDefiningOp()) &&
         source.getDefiningOp()->getOperand(0).hasOneUse())
    source = source.getDefiningOp()->getOperand(0);
  auto isDone = [&](Operation *other) {
    return isa_and_present<linalg::LinalgOp>(other) &&
           other->getBlock() == op->getBlock() && !op->isBeforeInBlock(other);
  };
  return isDone(source.getDefiningOp()) &&
         llvm::all_of(input.getUsers(), isDone);
}

/// Has an elementwise op overwrite an input that it is the last to read, which
/// is in the cache already. An epilogue keeps its own output.
static void writeInPlace(linalg::GenericOp op) {
  auto isSums = [](Value input) { return findEpilogue(input.getDefiningOp()); };
  if (!op.isAllParallelLoops() || op.getNumResults() != 1 ||
      llvm::any_of(op.getInputs(), isSums))
    return;
  OpOperand *output = op.getDpsInitOperand(0);
  auto isReadInOrder = [&](Value tensor) {
    return llvm::all_of(op->getOpOperands(), [&](OpOperand &use) {
      return use.get() != tensor ||
             op.getMatchingIndexingMap(&use).isIdentity();
    });
  };
  if (!output->get().getDefiningOp<tensor::EmptyOp>() ||
      !isReadInOrder(output->get()))
    return;
  for (Value input : op.getInputs())
    if (input.getType() == output->get().getType() && isReadInOrder(input) &&
        isLastRead(input, op))
      return output->set(input);
}

void codegen::arrangeOps(ModuleOp module) {
  SmallVector<DestinationStyleOpInterface> ops;
  module.walk([&](DestinationStyleOpInterface op) {
    if (!isa<linalg::FillOp>(*op))
      ops.push_back(op);
  });
  for (Operation *op : ops)
    if (OpOperand *use = findEpilogue(op))
      op->moveBefore(use->getOwner());
  for (DestinationStyleOpInterface op : ops)
    for (OpOperand &destination : op.getDpsInitsMutable())
      renewDestination(destination);
  module.walk(writeInPlace);
  // Bufferization would make a buffer or a global for what is now unused, such
  // as a weight before it was packed.
  llvm::for_each(module.getOps<func::FuncOp>(), removeUnused);
}
