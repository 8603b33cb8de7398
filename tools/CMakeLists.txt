add_subdirectory(onnx-ir-opt)
