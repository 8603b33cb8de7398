onnx_ir_executable(onnx-ir-status onnx-ir-status.cpp LINK OnnxIRTransforms)
