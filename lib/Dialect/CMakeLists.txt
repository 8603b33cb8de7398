foreach(family IN LISTS ONNX_IR_FAMILIES)
  configure_file(Family.cpp.in Generated/${family}.cpp @ONLY)
  list(APPEND generated ${CMAKE_CURRENT_BINARY_DIR}/Generated/${family}.cpp)
  string(APPEND families "FAMILY(${family})\n")
endforeach()
file(CONFIGURE OUTPUT Families.inc CONTENT "${families}#undef FAMILY\n")

onnx_ir_op_table(Signatures.inc -gen-signatures)
# A test holds this against ONNX.
onnx_ir_op_table(signatures.json -gen-signature-json)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
onnx_ir_library(OnnxIRDialect ${sources} ${generated} ${TABLEGEN_OUTPUT}
  DEPENDS OnnxIRDialectHeaders
  LINK OnnxIRDims MLIRControlFlowInterfaces MLIRFuncDialect MLIRIR
    MLIRSideEffectInterfaces)
