//===- MemoryPlanTest.cpp - Tests of plans across calls -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Transforms/MemoryPlan.h"
#include "onnx-ir/Dialect/Dialect.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"

#include "gtest/gtest.h"

namespace mlir::onnx_ir {
namespace {

class MemoryPlanTest : public testing::Test {
protected:
  /// Plans a `main` with this body, which may call `twice`.
  FailureOr<MemoryPlan> plan(StringRef body) {
    context.loadDialect<OnnxIRDialect, func::FuncDialect>();
    std::string text = R"(
      !rows = tensor<?x4xf32, #onnx_ir.dims<n>>
      func.func private @twice(%x: !rows) -> !rows {
        %once = onnx_ir.Softmax %x : (!rows) -> !rows
        %y = onnx_ir.Softmax %once : (!rows) -> !rows
        onnx_ir.yield %y : !rows
      }
      func.func @main(%x: !rows) -> !rows {)" +
                       body.str() + "onnx_ir.yield %y : !rows }";
    module = parseSourceString<ModuleOp>(text, &context);
    if (!module)
      return failure();
    function = module->lookupSymbol<func::FuncOp>("main");
    callee = module->lookupSymbol<func::FuncOp>("twice");
    return MemoryPlan::get(function);
  }

  MLIRContext context;
  OwningOpRef<ModuleOp> module;
  func::FuncOp function, callee;
};

TEST_F(MemoryPlanTest, CalleeSharesTheArena) {
  ASSERT_TRUE(succeeded(plan("%y = call @twice(%x) : (!rows) -> !rows\n")));
  Value value = callee.front().getTerminator()->getOperand(0);

  FailureOr<MemoryPlan> plan = MemoryPlan::get(function, /*alignment=*/16);
  std::optional<Maximum> offset = plan->getOffset(value);
  Dim total = plan->getSize().getDim();

  EXPECT_EQ(total.str(), "48*n");
  ASSERT_TRUE(offset);
  EXPECT_EQ(offset->getDim(),
            plan->getOffset(function.front().front().getResult(0))->getDim());
  EXPECT_EQ(plan->getOffset(callee.getArgument(0))->getDim(),
            plan->getOffset(function.getArgument(0))->getDim());
}

TEST_F(MemoryPlanTest, CalleeOfTwoCallsIsLeftOut) {
  FailureOr<MemoryPlan> both =
      plan("%a = call @twice(%x) : (!rows) -> !rows\n"
           "%y = call @twice(%a) : (!rows) -> !rows\n");
  ASSERT_TRUE(succeeded(both));
  EXPECT_EQ(both->getSize().getDim().str(), "32*n");
  Value inner = callee.front().front().getResult(0);
  EXPECT_FALSE(both->getOffset(inner));
  EXPECT_EQ(both->getNeeds().lookup(inner)->omission,
            "its function is called from several places");
}

TEST_F(MemoryPlanTest, RecursionIsRefused) {
  std::string message;
  ScopedDiagnosticHandler handler(
      &context, [&](Diagnostic &diagnostic) { message = diagnostic.str(); });
  EXPECT_TRUE(failed(plan("%y = call @main(%x) : (!rows) -> !rows\n")));
  EXPECT_EQ(message, "call: a function that calls itself has no plan");
}

} // namespace
} // namespace mlir::onnx_ir
