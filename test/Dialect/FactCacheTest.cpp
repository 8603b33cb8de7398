//===- FactCacheTest.cpp - Inferring a function that has changed ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Dialect/Ops/Linear.h"
#include "onnx-ir/Dialect/ShapeAnalysis.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Parser/Parser.h"
#include "gtest/gtest.h"

using namespace mlir;
using namespace mlir::onnx_ir;

static constexpr StringLiteral kText = R"(
  func.func @main(%x: tensor<?xf32, #onnx_ir.dims<n>>, %y: tensor<7xf32>) {
    onnx_ir.yield where #onnx_ir.relations<n le 100>
  })";

namespace {
class FactCacheTest : public testing::Test {
protected:
  using Range = std::pair<std::optional<int64_t>, std::optional<int64_t>>;

  void SetUp() override {
    context.loadDialect<OnnxIRDialect>();
    module = parseSourceString<ModuleOp>(kText, &context);
    ASSERT_TRUE(module);
    function = module->lookupSymbol<func::FuncOp>("main");
    n = getShape(function.getArgumentTypes().front())->front();
    ASSERT_EQ(inferRange(), Range(0, 100));
  }

  RelationsAttr parseRelations(StringRef text) {
    return cast<RelationsAttr>(
        parseAttribute(("#onnx_ir.relations<" + text + ">").str(), &context));
  }

  Range inferRange() {
    DimBounds bounds = ShapeAnalysis::run(function)
                           ->getFacts(&function.getBody())
                           .getBounds(n);
    return {bounds.lower, bounds.upper};
  }

  MLIRContext context;
  OwningOpRef<ModuleOp> module;
  func::FuncOp function;
  Dim n;
};
} // namespace

TEST_F(FactCacheTest, NewRelationsReplaceTheOld) {
  cast<YieldOp>(function.front().back())
      .setRelationsAttr(parseRelations("n le 200"));
  EXPECT_EQ(inferRange(), Range(0, 200));
}

TEST_F(FactCacheTest, AssumptionsComeAndGo) {
  function->setAttr(attr::kAssumptions, parseRelations("8 le n"));
  EXPECT_EQ(inferRange(), Range(8, 100));
  function->removeAttr(attr::kAssumptions);
  EXPECT_EQ(inferRange(), Range(0, 100));
}

TEST_F(FactCacheTest, AnInputsSizeTeachesWhileItStands) {
  BlockArgument input = function.getArgument(0);
  Type original = input.getType();
  input.setType(getTensorType({n - 2}, getKnownElementType(original)));
  EXPECT_EQ(inferRange(), Range(2, 100));
  input.setType(original);
  EXPECT_EQ(inferRange(), Range(0, 100));
}

TEST_F(FactCacheTest, WhatAnErasedOpTaughtIsGone) {
  OpBuilder builder = OpBuilder::atBlockBegin(&function.front());
  Operation *product =
      MatMulOp::create(builder, function.getLoc(), function.getArguments());
  EXPECT_EQ(inferRange(), Range(7, 7));
  product->erase();
  EXPECT_EQ(inferRange(), Range(0, 100));
}
