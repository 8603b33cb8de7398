add_subdirectory(driver)
add_subdirectory(onnx-ir-opt)
add_subdirectory(onnx-ir-translate)
add_subdirectory(onnx-ir-status EXCLUDE_FROM_ALL)
