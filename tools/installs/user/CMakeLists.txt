# A project that uses the installed package.
cmake_minimum_required(VERSION 3.25)
project(User LANGUAGES C CXX)
find_package(OnnxIR REQUIRED)

add_executable(simplify simplify.cpp)
target_link_libraries(simplify PRIVATE OnnxIRExport OnnxIRImport OnnxIRTransforms)
