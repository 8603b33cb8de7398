# The code generator is linked statically too, as OnnxIR.cmake explains. As
# packaged, the engine would bring the shared MLIR and LLVM as second copies.
if(PROJECT_IS_TOP_LEVEL OR NOT LLVM_LINK_LLVM_DYLIB)
  llvm_map_components_to_libnames(llvm_libraries nativecodegen OrcJIT Passes)
  list(APPEND llvm_libraries $<TARGET_NAME_IF_EXISTS:LLVMPerfJITEvents>)
  if(PROJECT_IS_TOP_LEVEL)
    set_property(TARGET MLIRExecutionEngine PROPERTY INTERFACE_LINK_LIBRARIES
      MLIRTargetLLVMIRExport ${llvm_libraries})
  endif()
endif()

onnx_ir_executable(onnx-ir-run
  Buffer.cpp Execution.cpp Guards.cpp Jit.cpp Lowering.cpp Npy.cpp Ports.cpp
  Report.cpp Runtime.cpp TensorFile.cpp onnx-ir-run.cpp
  LINK OnnxIRCodegen OnnxIRDriver OnnxIRProto MLIRBufferizationToMemRef
    MLIRExecutionEngine ${llvm_libraries})
# Relocating so large a program takes a good part of a small model's run.
target_link_options(onnx-ir-run PRIVATE -no-pie)
