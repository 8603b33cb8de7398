//===- CAPITest.cpp - Tests of the C interface ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir-c/OnnxIR.h"

#include "mlir-c/Diagnostics.h"
#include "mlir-c/Pass.h"
#include "mlir/CAPI/Support.h"

#include <gmock/gmock.h>

using testing::HasSubstr;

static constexpr llvm::StringLiteral kModel = R"(
  ir_version: 8 opset_import { version: 17 }
  graph {
    node { name: "join" op_type: "Concat" input: ["x", "w"] output: "y"
           attribute { name: "axis" type: INT i: 0 } }
    initializer { name: "w" dims: 2 data_type: 2 int32_data: [7, 9] }
    input { name: "x" type { tensor_type { elem_type: 2
                                           shape { dim { dim_param: "n" } } } } }
    output { name: "y" }
  })";

static void append(MlirStringRef text, void *to) {
  static_cast<std::string *>(to)->append(text.data, text.length);
}

namespace {
struct CAPI : testing::Test {
  CAPI() {
    auto collect = [](MlirDiagnostic diagnostic, void *to) {
      mlirDiagnosticPrint(diagnostic, append, to);
      return mlirLogicalResultSuccess();
    };
    mlirContextAttachDiagnosticHandler(context, collect, &messages, nullptr);
    mlirDialectHandleLoadDialect(mlirGetDialectHandle__onnx_ir__(), context);
    module = mlirOnnxIRImportBytes(context, wrap(kModel));
  }
  ~CAPI() override {
    mlirModuleDestroy(module);
    mlirContextDestroy(context);
  }

  MlirOperation getConstant() const {
    MlirOperation main = mlirBlockGetFirstOperation(mlirModuleGetBody(module));
    return mlirBlockGetFirstOperation(
        mlirRegionGetFirstBlock(mlirOperationGetRegion(main, 0)));
  }
  MlirOperation getConcat() const {
    return mlirOperationGetNextInBlock(getConstant());
  }
  std::string getSize(intptr_t axis) const {
    std::string text;
    MlirType type = mlirValueGetType(mlirOperationGetResult(getConcat(), 0));
    return mlirOnnxIRPrintSize(type, axis, append, &text).value ? text : "none";
  }

  MlirContext context = mlirContextCreate();
  MlirModule module;
  std::string messages;
};
} // namespace

TEST_F(CAPI, ThePipelineGivesFormulas) {
  EXPECT_EQ(getSize(0), "none");
  ASSERT_TRUE(mlirOnnxIRRunPipeline(module).value);
  EXPECT_EQ(getSize(0), "n + 2");
  EXPECT_EQ(getSize(1), "none");
  EXPECT_EQ(getSize(-1), "none");
}

TEST_F(CAPI, PassesRunByName) {
  mlirOnnxIRRegisterPasses();
  MlirPassManager passes = mlirPassManagerCreate(context);
  ASSERT_TRUE(mlirOpPassManagerAddPipeline(
                  mlirPassManagerGetAsOpPassManager(passes),
                  wrap(llvm::StringRef("onnx-infer-shapes")), append, &messages)
                  .value);
  EXPECT_TRUE(
      mlirPassManagerRunOnOp(passes, mlirModuleGetOperation(module)).value);
  mlirPassManagerDestroy(passes);
  EXPECT_EQ(getSize(0), "n + 2");
}

TEST_F(CAPI, ReadsNamesAndWeights) {
  MlirValue sum = mlirOperationGetResult(getConcat(), 0);
  EXPECT_EQ(unwrap(mlirOnnxIRGetNodeName(getConcat())), "join");
  EXPECT_EQ(unwrap(mlirOnnxIRGetValueName(sum)), "y");
  EXPECT_TRUE(mlirOnnxIRTensorDataIsNull(mlirOnnxIRTensorDataGet(sum)));

  MlirOnnxIRTensorData data =
      mlirOnnxIRTensorDataGet(mlirOperationGetResult(getConstant(), 0));
  EXPECT_EQ(unwrap(mlirOnnxIRTensorDataGetBytes(data)), "\7\11");
  EXPECT_FALSE(mlirOnnxIRTensorDataIsSplat(data));
  mlirOnnxIRTensorDataDestroy(data);
}

TEST_F(CAPI, ExportsWhatImportsAgain) {
  std::string bytes, path = testing::TempDir() + "onnx-ir-capi.onnx";
  ASSERT_TRUE(mlirOnnxIRExportBytes(module, 0, append, &bytes).value);
  ASSERT_TRUE(mlirOnnxIRExportFile(module, wrap(path), 21).value);
  for (auto [again, opset] :
       {std::pair(mlirOnnxIRImportBytes(context, wrap(bytes)), "onnx = 17"),
        std::pair(mlirOnnxIRImportFile(context, wrap(path)), "onnx = 21")}) {
    std::string text;
    ASSERT_FALSE(mlirModuleIsNull(again));
    mlirOperationPrint(mlirModuleGetOperation(again), append, &text);
    EXPECT_THAT(text, HasSubstr(opset));
    mlirModuleDestroy(again);
  }
  std::remove(path.c_str());
}

TEST_F(CAPI, FailuresAreDiagnostics) {
  MlirStringRef page = wrap(llvm::StringRef("<!DOCTYPE html>"));
  EXPECT_TRUE(mlirModuleIsNull(mlirOnnxIRImportBytes(context, page)));
  EXPECT_THAT(messages, HasSubstr("web page"));
  EXPECT_FALSE(mlirOnnxIRExportBytes(module, 3, append, &messages).value);
}
