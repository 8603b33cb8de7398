//===- SamplesTest.cpp - Runs the C++ that the manual quotes --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Shape.h"
#include "onnx-ir/Dialect/SizeFacts.h"
#include "onnx-ir/Export/Export.h"
#include "onnx-ir/Import/Import.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"

#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Transforms/Partition.h"
#include "gmock/gmock.h"

namespace mlir::onnx_ir {
namespace {

constexpr StringLiteral kModel = R"(
!T = tensor<?x?x2xf32, #onnx_ir.dims<batch, seq>>
func.func @main(%x: !T) -> !T
    attributes {onnx_ir.assumptions = #onnx_ir.relations<seq le 4096>} {
  %w = onnx_ir.Constant dense<[1.5, -2.0]> : tensor<2xf32>
  %y = onnx_ir.Mul %x, %w : (!T, tensor<2xf32>) -> !T
  onnx_ir.yield %y : !T
})";

class SamplesTest : public testing::Test {
protected:
  void SetUp() override {
    context.loadDialect<OnnxIRDialect, func::FuncDialect>();
    owner = parseSourceString<ModuleOp>(kModel, &context);
    ASSERT_TRUE(owner);
    module = *owner;
    function = module.lookupSymbol<func::FuncOp>("main");
    op = function.front().getTerminator()->getPrevNode();
  }

  MLIRContext context;
  OwningOpRef<ModuleOp> owner;
  ModuleOp module;
  func::FuncOp function;
  Operation *op = nullptr;
};

TEST_F(SamplesTest, Export) {
  SmallString<128> path;
  ASSERT_FALSE(llvm::sys::fs::createTemporaryFile("new", "onnx", path));
  llvm::FileRemover remover(path);
  auto sample = [&] {
    ExportOptions options;
    options.opset = 13;
    if (failed(exportModel(module, path, options)))
      return failure(); // The reason has gone to the context's diagnostics.
    return success();
  };
  ASSERT_TRUE(succeeded(sample()));
  EXPECT_TRUE(importModel(path, &context));
}

TEST_F(SamplesTest, Weights) {
  auto sample = [&]() -> LogicalResult {
    llvm::Expected<TensorData> data = TensorData::get(op->getOperand(1));
    if (!data)
      return emitNodeError(op) << toString(data.takeError());
    llvm::Expected<SmallVector<float>> values = data->getVector<float>();
    EXPECT_THAT(cantFail(std::move(values)), testing::ElementsAre(1.5, -2));
    return success();
  };
  EXPECT_TRUE(succeeded(sample()));
}

TEST_F(SamplesTest, Bounds) {
  Value value = op->getResult(0);
  DimBounds bounds = getSizeBounds(value, /*axis=*/1);
  DimFacts facts = getRecordedFacts(function.getBody());
  EXPECT_EQ(bounds.upper, 4096);
  EXPECT_EQ(facts.getBounds((*getShape(value.getType()))[1] + 1).upper, 4097);
}

TEST_F(SamplesTest, Partition) {
  auto sample = [&] {
    ConversionTarget target(context);
    target.addDynamicallyLegalOp<MulOp>([](MulOp op) {
      return op.getB().getDefiningOp<ConstantOp>() != nullptr;
    });
    PartitionOptions options;
    options.name = "npu";
    if (failed(partition(module, target, options)))
      return failure();
    return success();
  };
  ASSERT_TRUE(succeeded(sample()));
  EXPECT_TRUE(succeeded(verify(module)));
  EXPECT_TRUE(module.lookupSymbol("npu_0"));
  inlineParts(module);
  EXPECT_FALSE(isPartitioned(module));
  EXPECT_FALSE(module.lookupSymbol("npu_0"));
}

TEST_F(SamplesTest, RegisteredTarget) {
  registerTarget(&context, "npu", [] {
    return [](Operation *op) {
      return isa<MulOp>(op) ? "" : "it only multiplies";
    };
  });
  ConversionTarget target(context);
  ObstacleFinder explain;
  ASSERT_TRUE(succeeded(parseTarget("npu", target, op->getLoc(), &explain)));
  EXPECT_TRUE(isLegal(target, op));
  EXPECT_EQ(explain(op->getPrevNode()), "it only multiplies");
}

TEST_F(SamplesTest, Builder) {
  OpBuilder builder(op);
  Location loc = op->getLoc();
  Value x = function.getArgument(0);
  auto flat = ReshapeOp::create(
      builder, loc, {x}, {{"shape", builder.getDenseI64ArrayAttr({0, -1})}});
  EXPECT_TRUE(succeeded(verify(flat)));
  EXPECT_EQ(flat.getStaticShape()->vec(), (std::vector<int64_t>{0, -1}));
}

} // namespace
} // namespace mlir::onnx_ir
