# MLIR comes from the program that loads this, so it takes the libraries'
# objects and not what they link. It has all of them, for further plugins.
set(libraries ${ONNX_IR_LIBRARIES})
list(REMOVE_ITEM libraries OnnxIRCAPI OnnxIRCodegen OnnxIRUpstreamModels)
list(TRANSFORM libraries REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)

add_library(OnnxIRPlugin MODULE Plugin.cpp ${objects})
add_dependencies(OnnxIRPlugin OnnxIRConversionHeaders ${libraries})
target_precompile_headers(OnnxIRPlugin REUSE_FROM OnnxIRPrecompiled)
target_link_libraries(OnnxIRPlugin PRIVATE protobuf::libprotobuf)
target_compile_definitions(OnnxIRPlugin PRIVATE
  ONNX_IR_VERSION="${PROJECT_VERSION}"
  $<$<BOOL:${ONNX_IR_ENABLE_LOWERINGS}>:ONNX_IR_ENABLE_LOWERINGS>)
set_target_properties(OnnxIRPlugin PROPERTIES PREFIX "" DEFINE_SYMBOL "")
