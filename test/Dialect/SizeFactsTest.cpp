//===- SizeFactsTest.cpp - Bounds from stored IR --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/SizeFacts.h"
#include "onnx-ir/Dialect/Dialect.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"
#include "gtest/gtest.h"

using namespace mlir;
using namespace mlir::onnx_ir;

static constexpr StringLiteral kText = R"(
  !x = tensor<3x?x?x?x?x?xf32, #onnx_ir.dims<seq, 2*total, other, free, ?>>
  func.func @main(%x: !x, %go: tensor<i1>) attributes {onnx_ir.assumptions =
      #onnx_ir.relations<total == past + seq, 1 le seq, seq le 4096, past le 4>} {
    %y = onnx_ir.If %go : (tensor<i1>) -> !x then_branch {
      %z = onnx_ir.Neg %x : (!x) -> !x
      onnx_ir.yield %z : !x where #onnx_ir.relations<free == past>
    } else_branch {
      onnx_ir.yield %x : !x
    }
    onnx_ir.yield where #onnx_ir.relations<other == seq + 1>
  })";

using Range = std::pair<std::optional<int64_t>, std::optional<int64_t>>;

static Range getRange(Value value, int64_t axis) {
  DimBounds bounds = getSizeBounds(value, axis);
  return {bounds.lower, bounds.upper};
}

TEST(SizeFacts, BoundsFollowFromAssumptionsAndYields) {
  MLIRContext context;
  context.loadDialect<OnnxIRDialect>();
  auto module = parseSourceString<ModuleOp>(kText, &context);
  ASSERT_TRUE(module);
  Block &body = module->lookupSymbol<func::FuncOp>("main").front();
  Value outer = body.getArgument(0);
  EXPECT_EQ(getRange(outer, 0), Range(3, 3));
  EXPECT_EQ(getRange(outer, 1), Range(1, 4096));
  EXPECT_EQ(getRange(outer, 2), Range(2, 8200));
  EXPECT_EQ(getRange(outer, 3), Range(2, 4097));
  for (int64_t axis : {4, 5, 6})
    EXPECT_EQ(getRange(outer, axis), Range(0, std::nullopt));

  // A branch knows what holds around it, and what it teaches stays inside.
  Value inner = body.front().getRegion(0).front().front().getResult(0);
  EXPECT_EQ(getRange(inner, 1), Range(1, 4096));
  EXPECT_EQ(getRange(inner, 4), Range(0, 4));
}
