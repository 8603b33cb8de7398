onnx_ir_executable(list-convolutions examples/list-convolutions.cpp
  LINK OnnxIRImport OnnxIRTransforms)
onnx_ir_executable(list-values examples/list-values.c NO_MLIR LINK OnnxIRCAPI)
onnx_ir_executable(onnx-to-c examples/c-backend/onnx-to-c.cpp
  LINK OnnxIRImport OnnxIRTransforms)
onnx_ir_executable(own-target examples/own-target.cpp
  LINK OnnxIRImport OnnxIRTransforms MLIRMathDialect)
if(ONNX_IR_ENABLE_LOWERINGS)
  add_subdirectory(examples/npu-plugin)
  add_dependencies(Npu OnnxIRDialectHeaders OnnxIRConversionHeaders)
endif()
add_subdirectory(examples/own-operator)
add_dependencies(Acme OnnxIRDialectHeaders)

# The pages of docs/reference, which `tools/dev docs` copies from here.
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/reference)
onnx_ir_op_table(reference/operators.md -gen-reference)
onnx_ir_tablegen(${PROJECT_SOURCE_DIR}/include/onnx-ir/Transforms/Passes.td
  passes.md -gen-pass-doc)
file(CONFIGURE OUTPUT passes-title.md CONTENT
  "# Passes\n\n")
add_custom_command(OUTPUT reference/passes.md
  COMMAND ${CMAKE_COMMAND} -E cat passes-title.md passes.md > reference/passes.md
  DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/passes.md)
add_custom_command(OUTPUT reference/core.md
  COMMAND onnx-ir-status --core > reference/core.md
  DEPENDS onnx-ir-status)
# The status page tries the lowerings on the ops of these tests.
set(folders Conversion Dialect/Ops Transforms)
list(TRANSFORM folders REPLACE ".+" "${PROJECT_SOURCE_DIR}/test/\\0/*.mlir")
file(GLOB_RECURSE samples CONFIGURE_DEPENDS ${folders})
add_custom_command(OUTPUT reference/status.md
  COMMAND onnx-ir-status ${samples} > reference/status.md
  DEPENDS onnx-ir-status ${samples})
add_custom_target(OnnxIRReference ALL
  DEPENDS ${TABLEGEN_OUTPUT} reference/core.md reference/passes.md reference/status.md)
