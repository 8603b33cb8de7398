onnx_ir_executable(onnx-ir-opt onnx-ir-opt.cpp
  LINK OnnxIRDriver OnnxIRInterfaces OnnxIRTransforms MLIRTransforms)
add_dependencies(onnx-ir-opt-objects OnnxIRConversionHeaders)
if(ONNX_IR_ENABLE_LOWERINGS)
  target_sources(onnx-ir-opt-objects PRIVATE Upstream.cpp)
  target_link_libraries(onnx-ir-opt-objects PUBLIC OnnxIRConversion
    OnnxIRUpstreamModels MLIRBufferizationPipelines MLIRMathTransforms
    MLIRTosaToArith MLIRTosaToLinalg MLIRTosaToSCF MLIRTosaToTensor
    MLIRTosaTransforms)
  target_compile_definitions(onnx-ir-opt-objects PRIVATE ONNX_IR_ENABLE_LOWERINGS)
endif()

# A plugin links nothing, and may call what this program itself does not.
set(exported ${ONNX_IR_LIBRARIES}
  MLIRAnalysis MLIRDialectUtils MLIRIR MLIRPass MLIRRewrite MLIRSupport
  MLIRTransformUtils MLIRTransforms
  MLIRCallInterfaces MLIRControlFlowInterfaces MLIRDestinationStyleOpInterface
  MLIRFunctionInterfaces MLIRInferTypeOpInterface MLIRSideEffectInterfaces
  MLIRValueBoundsOpInterface MLIRViewLikeInterface
  MLIRAffineDialect MLIRArithDialect MLIRArithUtils MLIRComplexDialect
  MLIRControlFlowDialect MLIRFuncDialect MLIRFuncTransforms MLIRLinalgDialect
  MLIRLinalgUtils MLIRMathDialect MLIRMemRefDialect MLIRQuantDialect
  MLIRSCFDialect MLIRTensorDialect MLIRTensorUtils MLIRTosaDialect)
list(JOIN exported "," exported)
set_target_properties(onnx-ir-opt PROPERTIES ENABLE_EXPORTS ON
  LINK_LIBRARY_OVERRIDE "WHOLE_ARCHIVE,${exported}")
# Relocating so large a program takes a good part of a small model's run.
target_link_options(onnx-ir-opt PRIVATE -no-pie)
