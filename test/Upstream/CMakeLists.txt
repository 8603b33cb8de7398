onnx_ir_unit_test(ConfigTest ConfigTest.cpp
  LINK OnnxIRImport OnnxIRTransforms MLIRArithDialect MLIRParser)
target_compile_definitions(ConfigTest-objects PRIVATE
  ONNX_IR_EXTERNAL_MODEL="${PROJECT_SOURCE_DIR}/test/corpus/models/qwen2_kv_extdata_ts20/model.onnx")
onnx_ir_unit_test(InterfacesTest InterfacesTest.cpp
  LINK OnnxIRInterfaces MLIRParser)
