onnx_ir_executable(onnx-ir-opt onnx-ir-opt.cpp
  LINK OnnxIRDriver OnnxIRTransforms MLIRTransforms)
add_dependencies(onnx-ir-opt-objects OnnxIRConversionHeaders)
if(ONNX_IR_ENABLE_LOWERINGS)
  target_link_libraries(onnx-ir-opt-objects PUBLIC OnnxIRConversion)
  target_compile_definitions(onnx-ir-opt-objects PRIVATE ONNX_IR_ENABLE_LOWERINGS)
endif()

# A plugin may call what this program itself does not.
set_target_properties(onnx-ir-opt PROPERTIES ENABLE_EXPORTS ON
  LINK_LIBRARY_OVERRIDE "WHOLE_ARCHIVE,MLIRIR,OnnxIRDialect,OnnxIRDims,OnnxIRImport")
