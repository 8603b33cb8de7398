//===- OnnxIR.cpp - The C interface ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir-c/OnnxIR.h"

#include "onnx-ir/Dialect/Dialect.h"
#include "onnx-ir/Dialect/Names.h"
#include "onnx-ir/Dialect/TensorData.h"
#include "onnx-ir/Dialect/Types.h"
#include "onnx-ir/Export/Export.h"
#include "onnx-ir/Import/Import.h"
#include "onnx-ir/Transforms/Passes.h"

#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Registration.h"
#include "mlir/CAPI/Support.h"
#include "mlir/CAPI/Utils.h"
#include "mlir/Pass/PassManager.h"

using namespace mlir;
using namespace mlir::onnx_ir;

MLIR_DEFINE_CAPI_DIALECT_REGISTRATION(OnnxIR, onnx_ir, OnnxIRDialect)
DEFINE_C_API_PTR_METHODS(MlirOnnxIRTensorData, TensorData)

void mlirOnnxIRRegisterPasses() { onnx_ir::registerTransformsPasses(); }

MlirModule mlirOnnxIRImportFile(MlirContext context, MlirStringRef path) {
  return wrap(importModel(unwrap(path), unwrap(context)).release());
}

MlirModule mlirOnnxIRImportBytes(MlirContext context, MlirStringRef bytes) {
  auto buffer = llvm::MemoryBuffer::getMemBufferCopy(unwrap(bytes), "<bytes>");
  return wrap(importModel(std::move(buffer), unwrap(context)).release());
}

MlirLogicalResult mlirOnnxIRRunPipeline(MlirModule module) {
  PassManager passes(unwrap(module).getContext());
  passes.addPass(createPipelinePass());
  return wrap(passes.run(unwrap(module)));
}

static ExportOptions getExportOptions(int opset) {
  ExportOptions options;
  if (opset != 0)
    options.opset = opset;
  return options;
}

MlirLogicalResult mlirOnnxIRExportFile(MlirModule module, MlirStringRef path,
                                       int opset) {
  return wrap(
      exportModel(unwrap(module), unwrap(path), getExportOptions(opset)));
}

MlirLogicalResult mlirOnnxIRExportBytes(MlirModule module, int opset,
                                        MlirStringCallback callback,
                                        void *userData) {
  mlir::detail::CallbackOstream stream(callback, userData);
  return wrap(exportModel(unwrap(module), stream, getExportOptions(opset)));
}

MlirStringRef mlirOnnxIRGetNodeName(MlirOperation op) {
  return wrap(getNodeName(unwrap(op)->getLoc()));
}

MlirStringRef mlirOnnxIRGetValueName(MlirValue value) {
  return wrap(getValueName(unwrap(value)));
}

MlirLogicalResult mlirOnnxIRPrintSize(MlirType type, intptr_t axis,
                                      MlirStringCallback callback,
                                      void *userData) {
  std::optional<Shape> shape = getShape(unwrap(type));
  if (!shape || static_cast<size_t>(axis) >= shape->size())
    return mlirLogicalResultFailure();
  mlir::detail::CallbackOstream stream(callback, userData);
  (*shape)[axis].print(stream);
  return mlirLogicalResultSuccess();
}

MlirOnnxIRTensorData mlirOnnxIRTensorDataGet(MlirValue value) {
  std::optional<TensorData> data =
      llvm::expectedToOptional(TensorData::get(unwrap(value)));
  return wrap(data ? new TensorData(std::move(*data)) : nullptr);
}

void mlirOnnxIRTensorDataDestroy(MlirOnnxIRTensorData data) {
  delete unwrap(data);
}

MlirStringRef mlirOnnxIRTensorDataGetBytes(MlirOnnxIRTensorData data) {
  ArrayRef<char> bytes = unwrap(data)->getBytes();
  return mlirStringRefCreate(bytes.data(), bytes.size());
}

bool mlirOnnxIRTensorDataIsSplat(MlirOnnxIRTensorData data) {
  return unwrap(data)->isSplat();
}
