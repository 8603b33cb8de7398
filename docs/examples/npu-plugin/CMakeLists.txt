# A plugin links nothing: the program that loads it has MLIR and onnx-ir.
add_library(Npu MODULE Npu.cpp)
target_include_directories(Npu SYSTEM PRIVATE ${ONNX_IR_INCLUDE_DIRS})
target_compile_features(Npu PRIVATE cxx_std_17)
target_compile_options(Npu PRIVATE $<$<NOT:$<BOOL:${LLVM_ENABLE_RTTI}>>:-fno-rtti>)
set_target_properties(Npu PROPERTIES PREFIX "")
