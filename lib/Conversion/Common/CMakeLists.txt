file(GLOB sources CONFIGURE_DEPENDS *.cpp)
onnx_ir_library(OnnxIRConversionCommon ${sources}
  LINK OnnxIRTransforms
  LINK_PRIVATE OnnxIRSupport MLIRTensorDialect)
