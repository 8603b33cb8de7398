//===- WindowTest.cpp - The pads of sliding windows -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Conv.h"
#include "onnx-ir/Dialect/Ops/Pool.h"

#include "mlir/Parser/Parser.h"
#include "llvm/Support/FormatVariadic.h"

#include "gtest/gtest.h"

using namespace mlir;
using namespace mlir::onnx_ir;

using Pads = std::vector<int64_t>;

/// The pads of `text`, an op on an input %x of the length `h` and on weights %w
/// of the length 4, where `h` is `length`.
template <typename Op>
static Pads getPads(StringRef text, int64_t length) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.loadDialect<OnnxIRDialect>();
  std::string source = llvm::formatv(R"(
    !x = tensor<1x1x?xf32, #onnx_ir.dims<h>>
    !w = tensor<1x1x4xf32>
    func.func @main(%x: !x, %w: !w) {{
      %y = onnx_ir.{0} -> !onnx_ir.unknown
      onnx_ir.yield
    })",
                                     text);
  Pads pads;
  if (auto module = parseSourceString<ModuleOp>(source, &context))
    module->walk([&](Op op) {
      for (Dim pad : op.getEffectivePads().value_or(SmallVector<Dim>())) {
        Dim value = pad.substitute([&](Dim) { return Dim(length); });
        pads.push_back(value.getConstant().value_or(INT64_MIN));
      }
    });
  return pads;
}

TEST(Window, ExplicitPads) {
  EXPECT_EQ(getPads<ConvOp>("Conv %x, %w : (!x, !w)", 9), (Pads{0, 0}));
  EXPECT_EQ(getPads<ConvOp>("Conv %x, %w pads = [2, 1] : (!x, !w)", 9),
            (Pads{2, 1}));
}

TEST(Window, SamePadsFollowTheSize) {
  StringRef conv = "Conv %x, %w strides = [3] auto_pad = SAME_UPPER : (!x, !w)";
  EXPECT_EQ(getPads<ConvOp>(conv, 7), (Pads{1, 2}));
  EXPECT_EQ(getPads<ConvOp>(conv, 8), (Pads{1, 1}));
  EXPECT_EQ(getPads<ConvOp>(conv, 9), (Pads{0, 1}));

  StringRef pool = "MaxPool %x kernel_shape = [2] strides = [3] "
                   "auto_pad = SAME_LOWER : (!x)";
  EXPECT_EQ(getPads<MaxPoolOp>(pool, 7), (Pads{1, 0}));
  EXPECT_EQ(getPads<MaxPoolOp>(pool, 9), (Pads{0, 0}));
}

TEST(Window, OutputShapeImpliesPads) {
  StringRef conv =
      "ConvTranspose %x, %w strides = [2] output_shape = [9] : (!x, !w)";
  EXPECT_EQ(getPads<ConvTransposeOp>(conv, 5), (Pads{2, 1}));
  EXPECT_EQ(getPads<ConvTransposeOp>(conv, 3), (Pads{0, -1}));
}
