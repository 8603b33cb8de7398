onnx_ir_unit_test(ThreadsTest ThreadsTest.cpp LINK OnnxIRExport OnnxIRImport)
target_compile_definitions(ThreadsTest-objects PRIVATE
  CORPUS="${PROJECT_SOURCE_DIR}/test/corpus")
