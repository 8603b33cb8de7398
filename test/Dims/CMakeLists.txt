onnx_ir_unit_test(DimsTest
  CExpressionTest.cpp
  DimFactsTest.cpp
  DimTest.cpp
  PropertyTest.cpp
  SyntaxTest.cpp
  NO_MLIR
  LINK OnnxIRDims)
