cmake_minimum_required(VERSION 3.25)
project(OnnxToC LANGUAGES C CXX)
find_package(OnnxIR REQUIRED)

add_executable(onnx-to-c onnx-to-c.cpp)
target_link_libraries(onnx-to-c PRIVATE OnnxIRImport OnnxIRTransforms)
