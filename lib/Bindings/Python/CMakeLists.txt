find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module
  ${SKBUILD_SABI_COMPONENT})
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

# Python's errors are C++ exceptions here, and pass through no frame of MLIR's.
add_compile_options(-fexceptions -frtti)
nanobind_add_module(OnnxIRPython NB_SUPPRESS_WARNINGS NOMINSIZE STABLE_ABI
  Arrays.cpp Edits.cpp Graph.cpp Model.cpp Nodes.cpp Passes.cpp Requests.cpp)
target_link_libraries(OnnxIRPython PRIVATE
  OnnxIRExport OnnxIRImport OnnxIRSupport MLIRBytecodeWriter MLIRParser)
add_dependencies(OnnxIRPython OnnxIRConversionHeaders)
if(ONNX_IR_ENABLE_LOWERINGS)
  target_link_libraries(OnnxIRPython PRIVATE OnnxIRConversion)
  target_compile_definitions(OnnxIRPython PRIVATE ONNX_IR_ENABLE_LOWERINGS)
endif()
# Another module of the process may have an LLVM of its own.
target_link_options(OnnxIRPython PRIVATE LINKER:--exclude-libs,ALL)

# The build folder's `python` holds the whole package, for PYTHONPATH.
set(package ${PROJECT_BINARY_DIR}/python/onnx_ir_mlir)
set_target_properties(OnnxIRPython PROPERTIES
  OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
file(MAKE_DIRECTORY ${package})
file(GLOB sources CONFIGURE_DEPENDS onnx_ir_mlir/*.*)
foreach(source IN LISTS sources)
  configure_file(${source} ${package}/ COPYONLY)
endforeach()
