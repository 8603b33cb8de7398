onnx_ir_tablegen(Passes.td Passes.h.inc -gen-pass-decls -name Transforms)
add_custom_target(OnnxIRTransformsHeaders DEPENDS ${TABLEGEN_OUTPUT})
