//===- InferShapes.cpp - Writes inferred types into the IR ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Steps.h"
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
    if (failed(rewriteFunctions(getOperation(), {trustDeclaredTypes},
                                /*untilStable=*/false, [](GraphRewriter &) {})))
      signalPassFailure();
  }
};
} // namespace
