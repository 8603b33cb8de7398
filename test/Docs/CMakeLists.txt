onnx_ir_unit_test(SamplesTest SamplesTest.cpp
  LINK OnnxIRExport OnnxIRImport MLIRParser)
