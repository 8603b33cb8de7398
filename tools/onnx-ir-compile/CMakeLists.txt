# Every target that LLVM has, but for those that run no C functions.
set(targets ${LLVM_TARGETS_TO_BUILD})
list(REMOVE_ITEM targets AMDGPU AVR BPF DirectX MSP430 NVPTX SPIRV)
list(TRANSFORM targets REPLACE ".+" "TARGET(\\0)\n" OUTPUT_VARIABLE lines)
list(JOIN lines "" lines)
file(CONFIGURE OUTPUT Targets.inc CONTENT "${lines}#undef TARGET\n")

# They are linked statically, as OnnxIR.cmake explains.
if(PROJECT_IS_TOP_LEVEL OR NOT LLVM_LINK_LLVM_DYLIB)
  list(TRANSFORM targets APPEND CodeGen)
  llvm_map_components_to_libnames(llvm_libraries ${targets})
endif()

onnx_ir_executable(onnx-ir-compile Linker.cpp onnx-ir-compile.cpp
  LINK OnnxIRCompile OnnxIRDriver ${llvm_libraries})
target_include_directories(onnx-ir-compile-objects PRIVATE
  ${CMAKE_CURRENT_BINARY_DIR})
# Relocating so large a program takes as long as compiling a small model.
target_link_options(onnx-ir-compile PRIVATE -no-pie)
