//===- Precision.cpp - Where the last bit shows ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Conversion/ToTosa/Precision.h"

#include "Dialect/Parts.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/Math.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::onnx_ir;

static bool holdsFloats(Type type) {
  return isa<FloatType>(getElementTypeOrSelf(type));
}

/// Floats of 8 bits or fewer have steps as coarse as those of integers.
static bool holdsFineFloats(Type type) {
  return holdsFloats(type) &&
         getElementTypeOrSelf(type).getIntOrFloatBitWidth() > 8;
}

/// Whether a result can jump when the last bit of an operand changes.
static bool isDiscontinuous(Operation *op) {
  return isa<FloorOp, CeilOp, RoundOp, ModOp>(op) ||
         (op->getNumRegions() == 0 &&
          !llvm::all_of(op->getResultTypes(), holdsFineFloats));
}

DenseSet<Operation *> to_tosa::findOpsThatMustBeExact(Operation *root) {
  DenseSet<Operation *> found;
  SmallVector<Operation *> pending;
  auto add = [&](Operation *op) {
    if (op != root && found.insert(op).second)
      pending.push_back(op);
  };
  auto addSources = [&](Operation *op) {
    for (Value operand : op->getOperands()) {
      Operation *source = operand.getDefiningOp();
      if (holdsFloats(operand.getType()))
        add(source ? source : operand.getParentBlock()->getParentOp());
    }
  };
  root->walk([&](Operation *op) {
    if (isDiscontinuous(op))
      addSources(op);
  });
  // A part does not see what its host does next.
  if (root->hasAttr(attr::kInnerResults))
    addSources(root->getRegion(0).front().getTerminator());
  while (!pending.empty()) {
    Operation *op = pending.pop_back_val();
    addSources(op);
    for (Region &region : op->getRegions())
      for (Block &block : region)
        addSources(block.getTerminator());
  }
  return found;
}
