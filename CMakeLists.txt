cmake_minimum_required(VERSION 3.25)
project(OnnxIR VERSION 0.1.0 LANGUAGES C CXX)

option(ONNX_IR_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(ONNX_IR_ENABLE_LOWERINGS "Build the lowerings to linalg and TOSA" ON)
include(CMakeDependentOption)
cmake_dependent_option(ONNX_IR_ENABLE_JIT "Build onnx-ir-run" ON
  ONNX_IR_ENABLE_LOWERINGS OFF)
option(ONNX_IR_WERROR "Treat warnings as errors" OFF)

# A parent project that already has MLIR keeps its own.
if(NOT TARGET MLIRIR)
  find_program(ONNX_IR_LLVM_CONFIG NAMES llvm-config-22 llvm-config)
  if(ONNX_IR_LLVM_CONFIG)
    execute_process(COMMAND ${ONNX_IR_LLVM_CONFIG} --prefix
      OUTPUT_VARIABLE llvm_prefix OUTPUT_STRIP_TRAILING_WHITESPACE)
  endif()
  find_package(MLIR REQUIRED CONFIG HINTS ${llvm_prefix})
endif()
find_package(Protobuf REQUIRED)

list(APPEND CMAKE_MODULE_PATH ${MLIR_CMAKE_DIR} ${LLVM_CMAKE_DIR})
include(TableGen)
include(tools/cmake/OnnxIR.cmake)

add_subdirectory(tools/onnx-ir-tblgen)
add_subdirectory(include/onnx-ir)
add_subdirectory(lib)
add_subdirectory(tools)
if(ONNX_IR_BUILD_TESTS)
  enable_testing()
  add_subdirectory(docs)
  add_subdirectory(test)
endif()
