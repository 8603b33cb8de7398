# How the project's libraries, tools and unit tests are built.

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

add_compile_options(-Wall -Wextra -Wno-unused-parameter -fno-exceptions
  -ffunction-sections -fdata-sections -fno-semantic-interposition
  $<$<BOOL:${ONNX_IR_WERROR}>:-Werror>
  $<$<NOT:$<BOOL:${LLVM_ENABLE_RTTI}>>:-fno-rtti>
  # ccache cannot reuse a precompiled header that holds a time.
  "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
add_link_options(LINKER:--as-needed LINKER:--gc-sections)
include_directories(SYSTEM ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
include_directories(${PROJECT_SOURCE_DIR}/include ${PROJECT_BINARY_DIR}/include
  ${PROJECT_SOURCE_DIR}/lib ${PROJECT_BINARY_DIR}/lib)
set(ONNX_IR_INCLUDE_DIRS ${PROJECT_SOURCE_DIR}/include ${PROJECT_BINARY_DIR}/include
  ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS})

# Distributions link static MLIR to the shared LLVM, whose loading takes five
# times as long as a whole run on a small model.
if(PROJECT_IS_TOP_LEVEL AND TARGET LLVMSupport)
  get_property(mlir_libraries GLOBAL PROPERTY MLIR_ALL_LIBS)
  foreach(library IN LISTS mlir_libraries)
    get_target_property(linked ${library} INTERFACE_LINK_LIBRARIES)
    if("LLVM" IN_LIST linked)
      list(TRANSFORM linked REPLACE "^LLVM$" "LLVMSupport;LLVMRemarks")
      set_property(TARGET ${library} PROPERTY INTERFACE_LINK_LIBRARIES ${linked})
    endif()
  endforeach()
endif()

# A program must have one copy of LLVM, and others link it as it is packaged.
set(ONNX_IR_LLVM_SUPPORT LLVMSupport)
if(LLVM_LINK_LLVM_DYLIB AND PROJECT_IS_TOP_LEVEL)
  set(ONNX_IR_LLVM_SUPPORT $<BUILD_INTERFACE:LLVMSupport> $<INSTALL_INTERFACE:LLVM>)
elseif(LLVM_LINK_LLVM_DYLIB)
  set(ONNX_IR_LLVM_SUPPORT LLVM)
endif()

# onnx_ir_precompiled(<name> <header>...) precompiles MLIR's core and these. It
# holds upstream headers only, so that no edit here rebuilds it.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/Precompiled.cpp CONTENT "")
function(onnx_ir_precompiled name)
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/Precompiled.cpp)
  target_precompile_headers(${name} PRIVATE
    <llvm/ADT/StringExtras.h>
    <llvm/ADT/TypeSwitch.h>
    <llvm/Support/FormatVariadic.h>
    <mlir/Bytecode/BytecodeOpInterface.h>
    <mlir/Dialect/Func/IR/FuncOps.h>
    <mlir/IR/Builders.h>
    <mlir/IR/BuiltinOps.h>
    <mlir/IR/DialectImplementation.h>
    <mlir/IR/DialectResourceBlobManager.h>
    <mlir/IR/OpImplementation.h>
    <mlir/IR/PatternMatch.h>
    <mlir/IR/TypeUtilities.h>
    <mlir/Interfaces/SideEffectInterfaces.h>
    <mlir/Pass/Pass.h>
    <mlir/Pass/PassManager.h>
    ${ARGN})
endfunction()
onnx_ir_precompiled(OnnxIRPrecompiled)

# onnx_ir_library(<name> <source>... [NO_MLIR | PRECOMPILED <target>]
#                 [DEPENDS <target>...] [LINK <library>...]
#                 [LINK_PRIVATE <library>...])
function(onnx_ir_library name)
  cmake_parse_arguments(ARG "NO_MLIR" "PRECOMPILED" "DEPENDS;LINK;LINK_PRIVATE" ${ARGN})
  add_library(${name} STATIC ${ARG_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PUBLIC ${ARG_LINK} PRIVATE ${ARG_LINK_PRIVATE})
  target_include_directories(${name} INTERFACE
    "$<BUILD_INTERFACE:${ONNX_IR_INCLUDE_DIRS}>")
  target_compile_features(${name} INTERFACE cxx_std_17)
  set_property(GLOBAL APPEND PROPERTY ONNX_IR_LIBRARIES ${name})
  if(ARG_DEPENDS)
    add_dependencies(${name} ${ARG_DEPENDS})
  endif()
  if(ARG_PRECOMPILED)
    target_precompile_headers(${name} REUSE_FROM ${ARG_PRECOMPILED})
  elseif(NOT ARG_NO_MLIR)
    target_precompile_headers(${name} REUSE_FROM OnnxIRPrecompiled)
  endif()
endfunction()

# onnx_ir_executable(<name> <source>... [NO_MLIR] LINK <library>...)
function(onnx_ir_executable name)
  cmake_parse_arguments(ARG "NO_MLIR" "" "LINK" ${ARGN})
  # An object library, since a precompiled header needs the libraries' -fPIC.
  add_library(${name}-objects OBJECT ${ARG_UNPARSED_ARGUMENTS})
  target_link_libraries(${name}-objects PUBLIC ${ARG_LINK})
  if(NOT ARG_NO_MLIR)
    target_precompile_headers(${name}-objects REUSE_FROM OnnxIRPrecompiled)
  endif()
  add_executable(${name})
  target_link_libraries(${name} PRIVATE ${name}-objects)
  if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=")
    target_sources(${name} PRIVATE
      ${PROJECT_SOURCE_DIR}/tools/cmake/SanitizerOptions.cpp)
  endif()
endfunction()

# onnx_ir_unit_test(<name> <source>... [NO_MLIR] LINK <library>...)
function(onnx_ir_unit_test name)
  onnx_ir_executable(${name} ${ARGN} GTest::gmock GTest::gtest_main)
  set_target_properties(${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/unittests)
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
endfunction()

# A family of ops is a file in this folder; no list names them.
file(GLOB ONNX_IR_FAMILIES CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/include/onnx-ir/Dialect/Ops/*.td)
list(TRANSFORM ONNX_IR_FAMILIES REPLACE "^.*/([^/]+)\\.td$" "\\1")

# onnx_ir_list_families(<folder> <output>) writes `FAMILY(NAME)` for each
# NAME.cpp in the folder, so that no list names those either.
function(onnx_ir_list_families folder output)
  file(GLOB families CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(TRANSFORM families REPLACE "^.*/([^/]+)\\.cpp$" "FAMILY(\\1)\n")
  list(JOIN families "" families)
  file(CONFIGURE OUTPUT ${output} CONTENT "${families}#undef FAMILY\n")
endfunction()

# onnx_ir_tablegen(<source> <output> <mlir-tblgen flag>...) adds the output to
# TABLEGEN_OUTPUT.
macro(onnx_ir_tablegen source output)
  set(LLVM_TARGET_DEFINITIONS ${source})
  tablegen(MLIR ${output} ${ARGN})
endmacro()

# onnx_ir_op_table(<output> <onnx-ir-tblgen flag>) does so for all ops' records.
macro(onnx_ir_op_table output)
  set(ONNX_IR_TABLEGEN_EXE onnx-ir-tblgen)
  set(LLVM_TARGET_DEFINITIONS ${PROJECT_BINARY_DIR}/include/onnx-ir/Dialect/Ops.td)
  tablegen(ONNX_IR ${output} ${ARGN})
endmacro()
