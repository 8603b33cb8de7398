onnx_ir_executable(onnx-ir-opt onnx-ir-opt.cpp
  LINK OnnxIRDriver OnnxIRTransforms MLIRTransforms)
