//===- GrowthTest.cpp - IR from before an op grew -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Layout.h"

#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Parser/Parser.h"
#include "gtest/gtest.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// Pad as a release before opset 18 would have it, which knew no `axes`.
static constexpr StringLiteral kOldText = R"(
  func.func @main(%x: tensor<2xf32>, %fill: tensor<f32>) -> tensor<5xf32> {
    %y = onnx_ir.Pad %x pads = [1, 2] constant_value = %fill
        : (tensor<2xf32>, tensor<f32>) -> tensor<5xf32>
    onnx_ir.yield %y : tensor<5xf32>
  })";

/// Stores the properties of a Pad that has three inputs, and no `mode` either.
static void writeOldPad(const BytecodeOpInterface::Concept *, Operation *op,
                        DialectBytecodeWriter &writer) {
  Builder builder(op->getContext());
  writer.writeAttribute(builder.getDictionaryAttr(
      {{"static_pads", builder.getDenseI64ArrayAttr({1, 2})},
       {"operandSegmentSizes", builder.getDenseI32ArrayAttr({1, 0, 1})},
       {"resultSegmentSizes", builder.getDenseI32ArrayAttr({1})}}));
}

static std::string getOldBytecode() {
  MLIRContext context;
  context.loadDialect<OnnxIRDialect>();
  OperationName(PadOp::getOperationName(), &context)
      .getInterface<BytecodeOpInterface>()
      ->writeProperties = writeOldPad;
  std::string bytecode;
  llvm::raw_string_ostream os(bytecode);
  EXPECT_TRUE(succeeded(writeBytecodeToFile(
      *parseSourceString<ModuleOp>(kOldText, &context), os)));
  return bytecode;
}

TEST(GrowthTest, OldTextAndBytecodeOpenWhole) {
  for (const std::string &stored : {kOldText.str(), getOldBytecode()}) {
    MLIRContext context;
    context.loadDialect<OnnxIRDialect>();
    OwningOpRef<ModuleOp> module =
        parseSourceString<ModuleOp>(stored, &context);
    ASSERT_TRUE(module);
    auto function = *module->getOps<func::FuncOp>().begin();
    PadOp pad = *function.getOps<PadOp>().begin();

    EXPECT_EQ(pad.getData(), function.getArgument(0));
    EXPECT_EQ(pad.getStaticPads(), ArrayRef<int64_t>({1, 2}));
    EXPECT_EQ(pad.getConstantValue().getOperand(), function.getArgument(1));
    EXPECT_FALSE(pad.getAxes());
    ASSERT_TRUE(pad.getModeAttr());
    EXPECT_EQ(pad.getMode(), PadMode::Constant);
  }
}
