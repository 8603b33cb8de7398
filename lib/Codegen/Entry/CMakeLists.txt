file(GLOB sources CONFIGURE_DEPENDS *.cpp)
onnx_ir_library(OnnxIRCompile ${sources}
  PRECOMPILED OnnxIRLinalgPrecompiled
  LINK OnnxIRCodegen MLIRTargetLLVMIRExport)
