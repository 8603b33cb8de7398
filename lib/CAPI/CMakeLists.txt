onnx_ir_library(OnnxIRCAPI OnnxIR.cpp
  LINK OnnxIRExport OnnxIRImport OnnxIRTransforms MLIRCAPIIR)
