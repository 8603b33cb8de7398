onnx_ir_executable(onnx-ir-translate onnx-ir-translate.cpp LINK OnnxIRDriver)
