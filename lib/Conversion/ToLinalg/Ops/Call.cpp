//===- Call.cpp - Calls of parts ------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Parts.h"
#include "onnx-ir/Conversion/Boundary.h"
#include "onnx-ir/Conversion/ToLinalg/Lowering.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

/// The driver casts to the types that the part has in the end.
static LogicalResult lowerCall(func::CallOp op, Lowering &l) {
  if (!op->hasAttr(attr::kDetached))
    return l.refuse("it calls no part, so it must be inlined");
  SmallVector<Value> operands;
  for (Value operand : op.getOperands())
    operands.push_back(
        l.castTo(l.get(operand).value, getLoweredType(operand.getType())));
  auto call = func::CallOp::create(
      l, op.getCalleeAttr(),
      llvm::map_to_vector(op.getResultTypes(), getLoweredType), operands);
  for (auto [result, value] :
       llvm::zip_equal(op.getResults(), call.getResults()))
    (void)l.set(result, l.wrap(value, Lowering::elementTypeOf(result)));
  return success();
}

namespace mlir::onnx_ir::to_linalg {
void populateCallRules(Rules &rules) { rules.add(lowerCall); }
} // namespace mlir::onnx_ir::to_linalg
