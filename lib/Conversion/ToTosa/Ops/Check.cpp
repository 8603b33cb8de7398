//===- Check.cpp - Run-time checks ----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Conversion/ToTosa/Lowering.h"
#include "onnx-ir/Dialect/Ops/Core.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

/// TOSA cannot fail a run.
static LogicalResult lowerCheck(CheckOp op, Lowering &l) {
  return l.set(op.getOutput(), l.getUnrounded(op.getInput()));
}

namespace mlir::onnx_ir::to_tosa {
void populateCheckRules(Rules &rules) {
  rules.add(lowerCheck);
  rules.allowEmptyOperands<CheckOp>();
}
} // namespace mlir::onnx_ir::to_tosa
