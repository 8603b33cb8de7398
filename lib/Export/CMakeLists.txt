file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
onnx_ir_library(OnnxIRExport ${sources}
  LINK OnnxIRDialect OnnxIRTransforms
  LINK_PRIVATE OnnxIRProto OnnxIRSupport)
