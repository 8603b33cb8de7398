//===- list-values.c - Prints sizes and weights, through the C interface --===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir-c/OnnxIR.h"

#include <stdio.h>

static void print(MlirStringRef text, void *file) {
  fwrite(text.data, 1, text.length, file);
}

static MlirWalkResult describe(MlirOperation op, void *file) {
  for (intptr_t i = 0; i < mlirOperationGetNumResults(op); ++i) {
    MlirValue value = mlirOperationGetResult(op, i);
    print(mlirOnnxIRGetValueName(value), file);
    fputs(": [ ", file);
    for (intptr_t axis = 0; mlirLogicalResultIsSuccess(
             mlirOnnxIRPrintSize(mlirValueGetType(value), axis, print, file));
         ++axis)
      fputs("; ", file);
    fputs("]", file);

    MlirOnnxIRTensorData weights = mlirOnnxIRTensorDataGet(value);
    if (!mlirOnnxIRTensorDataIsNull(weights))
      fprintf(file, " %zu bytes", mlirOnnxIRTensorDataGetBytes(weights).length);
    mlirOnnxIRTensorDataDestroy(weights);
    fputs("\n", file);
  }
  return MlirWalkResultAdvance;
}

int main(int argc, char **argv) {
  MlirContext context = mlirContextCreate();
  MlirModule module = mlirOnnxIRImportFile(
      context, mlirStringRefCreateFromCString(argc > 1 ? argv[1] : "-"));
  bool isDone = !mlirModuleIsNull(module) &&
                mlirLogicalResultIsSuccess(mlirOnnxIRRunPipeline(module));
  if (isDone)
    mlirOperationWalk(mlirModuleGetOperation(module), describe, stdout,
                      MlirWalkPreOrder);
  mlirModuleDestroy(module);
  mlirContextDestroy(context);
  return isDone ? 0 : 1;
}
