onnx_ir_unit_test(TensorDataTest TensorDataTest.cpp
  LINK OnnxIRDialect MLIRAsmParser)
