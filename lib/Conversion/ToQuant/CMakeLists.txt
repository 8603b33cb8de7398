file(GLOB sources CONFIGURE_DEPENDS *.cpp)
onnx_ir_library(OnnxIRToQuant ${sources}
  DEPENDS OnnxIRConversionHeaders
  LINK OnnxIRTransforms MLIRQuantDialect)
