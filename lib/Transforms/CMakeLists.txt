onnx_ir_list_families(Decompose/Composite Decompose/Composite.inc)
onnx_ir_list_families(Decompose/ToCore Decompose/ToCore.inc)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
onnx_ir_library(OnnxIRTransforms ${sources}
  DEPENDS OnnxIRTransformsHeaders
  LINK OnnxIRDialect MLIRDialectUtils MLIRPass MLIRRewrite MLIRTransformUtils
  LINK_PRIVATE OnnxIRSupport)
