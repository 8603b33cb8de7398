//===- OnnxIR.h - The C interface ---------------------------------*- C -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// MLIR's own C interface walks the ops and reads their attributes. Failures are
// reported to the context's diagnostic handlers.
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_C_ONNXIR_H
#define ONNX_IR_C_ONNXIR_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

MLIR_DECLARE_CAPI_DIALECT_REGISTRATION(OnnxIR, onnx_ir);

/// Makes the passes known to `mlirParsePassPipeline`.
MLIR_CAPI_EXPORTED void mlirOnnxIRRegisterPasses(void);

//===----------------------------------------------------------------------===//
// Models
//===----------------------------------------------------------------------===//

/// Each gives a module that the caller owns, or a null one. The file stays
/// mapped for as long as the context lives. The bytes are copied.
MLIR_CAPI_EXPORTED MlirModule mlirOnnxIRImportFile(MlirContext context,
                                                   MlirStringRef path);
MLIR_CAPI_EXPORTED MlirModule mlirOnnxIRImportBytes(MlirContext context,
                                                    MlirStringRef bytes);

/// Makes the final IR, as `--onnx-pipeline` does.
MLIR_CAPI_EXPORTED MlirLogicalResult mlirOnnxIRRunPipeline(MlirModule module);

/// Each writes an ONNX model. An `opset` of 0 stands for the model's own.
MLIR_CAPI_EXPORTED MlirLogicalResult mlirOnnxIRExportFile(MlirModule module,
                                                          MlirStringRef path,
                                                          int opset);
MLIR_CAPI_EXPORTED MlirLogicalResult mlirOnnxIRExportBytes(
    MlirModule module, int opset, MlirStringCallback callback, void *userData);

//===----------------------------------------------------------------------===//
// Names and sizes
//===----------------------------------------------------------------------===//

/// Each gives text that the context owns, which is empty if there is no name.
MLIR_CAPI_EXPORTED MlirStringRef mlirOnnxIRGetNodeName(MlirOperation op);
MLIR_CAPI_EXPORTED MlirStringRef mlirOnnxIRGetValueName(MlirValue value);

/// Prints the size of an axis in Python's syntax, such as "(width + 1) // 2",
/// "3" or "?". It fails unless `type` is a ranked tensor that has this axis.
MLIR_CAPI_EXPORTED MlirLogicalResult mlirOnnxIRPrintSize(
    MlirType type, intptr_t axis, MlirStringCallback callback, void *userData);

//===----------------------------------------------------------------------===//
// Weights
//===----------------------------------------------------------------------===//

typedef struct MlirOnnxIRTensorData {
  void *ptr;
} MlirOnnxIRTensorData;

/// The contents of a constant, which are not copied. It gives null for any
/// other value. The caller destroys the result before the context.
MLIR_CAPI_EXPORTED MlirOnnxIRTensorData
mlirOnnxIRTensorDataGet(MlirValue value);
MLIR_CAPI_EXPORTED void mlirOnnxIRTensorDataDestroy(MlirOnnxIRTensorData data);

static inline bool mlirOnnxIRTensorDataIsNull(MlirOnnxIRTensorData data) {
  return !data.ptr;
}

/// The bytes in ONNX's layout: little-endian, a byte for a boolean, and packed
/// below 8 bits. They may be unaligned. A splat has one element's, which stands
/// for all, and strings have none.
MLIR_CAPI_EXPORTED MlirStringRef
mlirOnnxIRTensorDataGetBytes(MlirOnnxIRTensorData data);
MLIR_CAPI_EXPORTED bool mlirOnnxIRTensorDataIsSplat(MlirOnnxIRTensorData data);

#ifdef __cplusplus
}
#endif

#endif // ONNX_IR_C_ONNXIR_H
