onnx_ir_precompiled(OnnxIRTosaPrecompiled <mlir/Dialect/Tosa/IR/TosaOps.h>)

onnx_ir_list_families(Ops Families.inc)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
onnx_ir_library(OnnxIRToTosa ${sources}
  PRECOMPILED OnnxIRTosaPrecompiled
  DEPENDS OnnxIRConversionHeaders
  LINK OnnxIRConversionCommon OnnxIRToQuant
    MLIRTosaDialect MLIRTosaTransforms MLIRTransforms)
