//===- Tosa.cpp - From TOSA to linalg -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Codegen/Steps.h"

#include "mlir/Conversion/TosaToArith/TosaToArith.h"
#include "mlir/Conversion/TosaToLinalg/TosaToLinalg.h"
#include "mlir/Conversion/TosaToSCF/TosaToSCF.h"
#include "mlir/Conversion/TosaToTensor/TosaToTensor.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::codegen;

static void guardIndices(Operation *op, Value tensor,
                         ArrayRef<OpFoldResult> indices) {
  ImplicitLocOpBuilder b(op->getLoc(), op);
  for (auto [axis, entry] : llvm::enumerate(indices)) {
    auto index = dyn_cast<Value>(entry);
    if (!index)
      continue;
    Value size = b.createOrFold<tensor::DimOp>(tensor, axis);
    cf::AssertOp::create(
        b, arith::CmpIOp::create(b, arith::CmpIPredicate::ult, index, size),
        "an index is out of range");
  }
}

/// Upstream's lowerings trust the indices of a gather or a scatter.
static void guardIndices(ModuleOp module) {
  module.walk([](Operation *op) {
    if (auto read = dyn_cast<tensor::ExtractOp>(op))
      guardIndices(op, read.getTensor(),
                   llvm::to_vector_of<OpFoldResult>(read.getIndices()));
    else if (auto update = dyn_cast<tensor::InsertSliceOp>(op))
      guardIndices(op, update.getDest(), update.getMixedOffsets());
  });
}

LogicalResult codegen::lowerTosa(ModuleOp module, TimingScope &timing) {
  // Upstream's pass fails on a loop in a loop. This takes the inner one first.
  RewritePatternSet toScf(module.getContext());
  tosa::populateTosaToSCFConversionPatterns(&toScf);
  walkAndApplyPatterns(module, std::move(toScf));
  for (auto function : module.getOps<func::FuncOp>())
    if (failed(runPasses(
            function, timing, tosa::createTosaOptionalDecompositionsPass(),
            tosa::createTosaToLinalgNamed(), tosa::createTosaToLinalg())))
      return failure();
  guardIndices(module);
  TosaToArithPassOptions toArith;
  toArith.includeApplyRescale = true;
  if (failed(runPasses(module, timing, createTosaToTensorPass(),
                       createTosaToArithPass(toArith))))
    return failure();
  module.walk([](tosa::ConstShapeOp shape) {
    if (shape->use_empty())
      shape.erase();
  });
  return verify(module);
}
