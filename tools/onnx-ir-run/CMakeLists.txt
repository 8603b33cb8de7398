# The code generator is linked statically too, as OnnxIR.cmake explains.
if(PROJECT_IS_TOP_LEVEL OR NOT LLVM_LINK_LLVM_DYLIB)
  llvm_map_components_to_libnames(llvm_libraries nativecodegen OrcJIT)
endif()

onnx_ir_executable(onnx-ir-run
  Call.cpp Execution.cpp Jit.cpp Npy.cpp Ports.cpp Report.cpp Runtime.cpp
  TensorFile.cpp onnx-ir-run.cpp
  LINK OnnxIRCompile OnnxIRDriver OnnxIRProto ${llvm_libraries})
# Relocating so large a program takes a good part of a small model's run.
target_link_options(onnx-ir-run PRIVATE -no-pie)
