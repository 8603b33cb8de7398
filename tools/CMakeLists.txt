add_subdirectory(driver)
add_subdirectory(onnx-ir-opt)
add_subdirectory(onnx-ir-translate)
