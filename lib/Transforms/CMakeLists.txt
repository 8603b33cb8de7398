file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
onnx_ir_library(OnnxIRTransforms ${sources}
  DEPENDS OnnxIRTransformsHeaders
  LINK OnnxIRDialect MLIRPass)
