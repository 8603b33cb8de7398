//===- BuilderTest.cpp - The builder refuses what it cannot store ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/ShapeAnalysis.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"

#include <gtest/gtest.h>

using namespace mlir;
using namespace mlir::onnx_ir;

namespace {
class BuilderTest : public testing::Test {
protected:
  BuilderTest() { context.loadDialect<OnnxIRDialect>(); }

  /// Builds a Transpose, and gives the builder's error.
  std::string build(NamedAttribute setting, size_t numInputs = 1) {
    auto module = parseSourceString<ModuleOp>(
        "func.func @main(%x: tensor<2x3x4xf32>) { onnx_ir.yield }", &context);
    auto function = *module->getOps<func::FuncOp>().begin();
    std::string error;
    ScopedDiagnosticHandler handler(
        &context, [&](Diagnostic &diagnostic) { error = diagnostic.str(); });
    b.setInsertionPointToStart(&function.front());
    TransposeOp::create(b, b.getUnknownLoc(),
                        SmallVector<Value>(numInputs, function.getArgument(0)),
                        {setting});
    std::string refusal = error;
    EXPECT_EQ(succeeded(verify(function)), refusal.empty());
    EXPECT_EQ(succeeded(ShapeAnalysis::run(function)), refusal.empty());
    return refusal;
  }

  MLIRContext context;
  OpBuilder b{&context};
};
} // namespace

TEST_F(BuilderTest, TakesAField) {
  EXPECT_EQ(build({"perm", b.getDenseI64ArrayAttr({0, 2, 1})}), "");
}

TEST_F(BuilderTest, RefusesAMisspeltKey) {
  EXPECT_EQ(
      build({"prem", b.getDenseI64ArrayAttr({0, 2, 1})}),
      "cannot build onnx_ir.Transpose: its config has no 'prem', only perm");
}

TEST_F(BuilderTest, RefusesAnotherKindOfAttribute) {
  EXPECT_EQ(build({"perm", b.getI64ArrayAttr({0, 2, 1})}),
            "cannot build onnx_ir.Transpose: 'perm' must be a "
            "DenseI64ArrayAttr, but is [0, 2, 1]");
}

TEST_F(BuilderTest, RefusesTooManyInputs) {
  EXPECT_EQ(build({"perm", b.getDenseI64ArrayAttr({0, 2, 1})}, 2),
            "cannot build onnx_ir.Transpose: it is given 2 inputs, but takes "
            "at most 1");
}
