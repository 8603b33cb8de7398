onnx_ir_tablegen(Passes.td Passes.h.inc -gen-pass-decls -name Conversion)
add_custom_target(OnnxIRConversionHeaders DEPENDS ${TABLEGEN_OUTPUT})
