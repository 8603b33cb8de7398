# A compiler that has found MLIR and protobuf, and has its own onnx.proto.
cmake_minimum_required(VERSION 3.25)
project(Parent LANGUAGES C CXX)
find_package(MLIR REQUIRED CONFIG)
find_package(Protobuf REQUIRED)

set(ONNX_IR_ENABLE_LOWERINGS OFF)
add_subdirectory(${ONNX_IR_SOURCE} ${ONNX_IR_SOURCE}/build)

add_executable(compiler compiler.cpp onnx.proto)
protobuf_generate(TARGET compiler)
target_include_directories(compiler PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(compiler PRIVATE
  OnnxIRExport OnnxIRImport OnnxIRTransforms protobuf::libprotobuf)
