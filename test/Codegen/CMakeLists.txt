if(PROJECT_IS_TOP_LEVEL OR NOT LLVM_LINK_LLVM_DYLIB)
  llvm_map_components_to_libnames(llvm_libraries nativecodegen)
endif()
onnx_ir_unit_test(CompileTest CompileTest.cpp
  LINK OnnxIRCompile MLIRParser ${llvm_libraries})
