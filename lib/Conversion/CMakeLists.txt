add_subdirectory(Common)
add_subdirectory(ToLinalg)
add_subdirectory(ToQuant)
add_subdirectory(ToStablehlo)
add_subdirectory(ToTosa)
add_subdirectory(Upstream)

onnx_ir_library(OnnxIRConversion Registration.cpp
  DEPENDS OnnxIRConversionHeaders
  LINK OnnxIRToLinalg OnnxIRToQuant OnnxIRToStablehlo OnnxIRToTosa)
