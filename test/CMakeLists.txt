# conda-forge keeps FileCheck, not and split-file in libexec.
set(llvm_tool_dirs ${LLVM_TOOLS_BINARY_DIR} ${LLVM_TOOLS_BINARY_DIR}/../libexec/llvm)
find_program(ONNX_IR_LIT NAMES lit llvm-lit HINTS ${llvm_tool_dirs} REQUIRED)
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_test(NAME lit COMMAND ${ONNX_IR_LIT} -sv ${CMAKE_CURRENT_BINARY_DIR})

find_package(GTest REQUIRED)
add_subdirectory(Dialect)
add_subdirectory(Dims)
add_subdirectory(Fuzz)
add_subdirectory(Proto)
add_subdirectory(Threads)
