set(LLVM_TARGET_DEFINITIONS Acme.td)
include_directories(${CMAKE_CURRENT_BINARY_DIR})
include_directories(SYSTEM ${ONNX_IR_INCLUDE_DIRS})
tablegen(MLIR AcmeDialect.h.inc -gen-dialect-decls)
tablegen(MLIR AcmeDialect.cpp.inc -gen-dialect-defs)
tablegen(MLIR AcmeOps.h.inc -gen-op-decls)
tablegen(MLIR AcmeOps.cpp.inc -gen-op-defs)

# A plugin links nothing: the program that loads it has MLIR and onnx-ir.
add_library(Acme MODULE Acme.cpp ${TABLEGEN_OUTPUT})
set_target_properties(Acme PROPERTIES PREFIX "")
