//===- CompileTest.cpp - Compiling as a call ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Codegen/Compile.h"
#include "onnx-ir/Dialect/Dialect.h"

#include "mlir/Parser/Parser.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/TargetSelect.h"

#include "gmock/gmock.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using testing::HasSubstr;
using testing::Not;

namespace {
/// Has no flags, and a context that knows only the dialect.
class CompileTest : public testing::Test {
protected:
  CompileTest()
      : handler(&context, [this](Diagnostic &d) { messages += d.str(); }) {
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
    context.loadDialect<OnnxIRDialect>();
  }

  LogicalResult compile(bool separatesWeights) {
    // The weights spell "wxyz" and "WXYZ".
    OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(R"(
      !t = tensor<?x2xi32, #onnx_ir.dims<n>>
      func.func @main(%x: !t {onnx_ir.name = "x"}) -> !t {
        %w = onnx_ir.Constant dense<[0x7a797877, 0x5a595857]> : tensor<2xi32>
        %y = onnx_ir.Add %x, %w : (!t, tensor<2xi32>) -> !t
        onnx_ir.yield %y : !t
      })",
                                                               &context);
    if (!module)
      return failure();
    llvm::raw_string_ostream objectStream(object), headerStream(header),
        weightsStream(weights);
    return compileModel(*module, options,
                        {objectStream, headerStream,
                         separatesWeights ? &weightsStream : nullptr});
  }

  MLIRContext context;
  ScopedDiagnosticHandler handler;
  CompileOptions options;
  std::string messages, object, header, weights;
};
} // namespace

TEST_F(CompileTest, PutsTheWeightsIntoTheObject) {
  options.name = "my net";
  ASSERT_TRUE(succeeded(compile(/*separatesWeights=*/false))) << messages;
  EXPECT_NE(llvm::identify_magic(object), llvm::file_magic::unknown);
  EXPECT_THAT(object, HasSubstr("wxyzWXYZ"));
  EXPECT_THAT(header, HasSubstr("my_net_run("));
  EXPECT_THAT(header, HasSubstr("input 'x': i32[n, 2]"));
}

TEST_F(CompileTest, KeepsTheWeightsApart) {
  ASSERT_TRUE(succeeded(compile(/*separatesWeights=*/true))) << messages;
  EXPECT_THAT(object, Not(HasSubstr("wxyz")));
  EXPECT_THAT(weights, testing::EndsWith("wxyzWXYZ"));
}

TEST_F(CompileTest, ReportsAnUnknownProcessor) {
  options.cpu = "abacus";
  EXPECT_TRUE(failed(compile(/*separatesWeights=*/false)));
  EXPECT_THAT(messages, HasSubstr("has no processor 'abacus'"));
}
