//===- Activation.cpp - Activations that others are written in ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Activation.h"

#include "Conversion/ToLinalg/Elementwise.h"

#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

static Scalar relu(Scalar x) { return max(x, 0); }

static Scalar sigmoid(Scalar x) { return 1 / ((-x).apply<math::ExpOp>() + 1); }

namespace mlir::onnx_ir::to_linalg {
void populateActivationRules(Rules &rules) {
  rules.add<ReluOp>(unary(relu));
  rules.add<SigmoidOp>(unary(sigmoid));
}
} // namespace mlir::onnx_ir::to_linalg
