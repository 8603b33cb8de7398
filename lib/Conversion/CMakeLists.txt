add_subdirectory(Common)
add_subdirectory(ToLinalg)

onnx_ir_library(OnnxIRConversion Registration.cpp
  DEPENDS OnnxIRConversionHeaders
  LINK OnnxIRToLinalg)
