onnx_ir_library(OnnxIRDriver
  CodegenFlags.cpp
  CommandLine.cpp Diagnostics.cpp Driver.cpp Heap.cpp Nesting.cpp Outputs.cpp
  Printing.cpp Progress.cpp RoundTrip.cpp SteeringFlags.cpp
  LINK OnnxIRDialect OnnxIRExport OnnxIRImport OnnxIRSupport OnnxIRTransforms
    MLIROptLib)
target_compile_definitions(OnnxIRDriver PRIVATE
  ONNX_IR_LLVM_ASSERTS=$<BOOL:${LLVM_ENABLE_ASSERTIONS}>
  ONNX_IR_VERSION="${PROJECT_VERSION}")
target_include_directories(OnnxIRDriver PUBLIC ${PROJECT_SOURCE_DIR}/tools)
