//===- InferShapes.cpp - Writes inferred types into the IR ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Transforms/GraphRewriter.h"
#include "onnx-ir/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::onnx_ir;

namespace mlir::onnx_ir {
#define GEN_PASS_DEF_INFERSHAPESPASS
#include "onnx-ir/Transforms/Passes.h.inc"
} // namespace mlir::onnx_ir

namespace {
struct InferShapesPass : onnx_ir::impl::InferShapesPassBase<InferShapesPass> {
  using Base::Base;

  void runOnOperation() override {
    auto infer = [&](func::FuncOp function) -> LogicalResult {
      FailureOr<ShapeAnalysis> analysis =
          ShapeAnalysis::run(function, {trustDeclaredTypes});
      if (succeeded(analysis))
        analysis->updateTypes();
      return analysis;
    };
    if (failed(visitFunctions(getOperation(), infer)))
      signalPassFailure();
  }
};
} // namespace
