add_subdirectory(Common)
add_subdirectory(ToLinalg)
add_subdirectory(ToQuant)
add_subdirectory(ToTosa)

onnx_ir_library(OnnxIRConversion Registration.cpp
  DEPENDS OnnxIRConversionHeaders
  LINK OnnxIRToLinalg OnnxIRToQuant OnnxIRToTosa)
