onnx_ir_unit_test(TensorDataTest TensorDataTest.cpp
  LINK OnnxIRDialect MLIRAsmParser)
onnx_ir_unit_test(WindowTest WindowTest.cpp LINK OnnxIRDialect MLIRParser)
onnx_ir_unit_test(GrowthTest GrowthTest.cpp
  LINK OnnxIRDialect MLIRBytecodeWriter MLIRParser)
onnx_ir_unit_test(SizeFactsTest SizeFactsTest.cpp LINK OnnxIRDialect MLIRParser)
onnx_ir_unit_test(FactCacheTest FactCacheTest.cpp
  LINK OnnxIRDialect MLIRParser)
onnx_ir_unit_test(BuilderTest BuilderTest.cpp LINK OnnxIRDialect MLIRParser)
