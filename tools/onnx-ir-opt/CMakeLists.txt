onnx_ir_executable(onnx-ir-opt onnx-ir-opt.cpp LINK OnnxIRTransforms MLIROptLib MLIRTransforms)
