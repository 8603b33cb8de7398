# Builds the examples against an installed onnx-ir:
#   cmake -S docs/examples -B examples -DCMAKE_PREFIX_PATH=PREFIX
#   cmake --build examples
cmake_minimum_required(VERSION 3.25)
project(OnnxIRExamples LANGUAGES C CXX)
find_package(OnnxIR REQUIRED)

add_executable(list-convolutions list-convolutions.cpp)
target_link_libraries(list-convolutions PRIVATE OnnxIRImport OnnxIRTransforms)

add_executable(list-values list-values.c)
target_link_libraries(list-values PRIVATE OnnxIRCAPI)

add_executable(own-target own-target.cpp)
target_link_libraries(own-target PRIVATE OnnxIRImport OnnxIRTransforms MLIRMathDialect)

add_subdirectory(c-backend)
if(TARGET OnnxIRConversion)
  add_subdirectory(npu-plugin)
endif()

include(${LLVM_CMAKE_DIR}/TableGen.cmake)
add_subdirectory(own-operator)
