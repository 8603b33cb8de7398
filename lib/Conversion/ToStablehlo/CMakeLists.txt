onnx_ir_list_families(Ops Families.inc)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
onnx_ir_library(OnnxIRToStablehlo ${sources}
  DEPENDS OnnxIRConversionHeaders
  LINK OnnxIRConversionCommon MLIRAsmParser)
