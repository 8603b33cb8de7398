onnx_ir_library(OnnxIRMutator Dice.cpp FieldMutator.cpp ModelMutator.cpp
  LINK OnnxIRDialect OnnxIRProto)
onnx_ir_executable(mutate-model mutate-model.cpp NO_MLIR LINK OnnxIRMutator)

# The fuzzers are of use in the `sanitize` preset only, so `all` lacks them.
add_custom_target(fuzzers)
function(onnx_ir_fuzzer name)
  onnx_ir_executable(${name} ${ARGN})
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  set_target_properties(${name} ${name}-objects PROPERTIES EXCLUDE_FROM_ALL ON)
  add_dependencies(fuzzers ${name})
endfunction()

onnx_ir_fuzzer(fuzz-dims DimsFuzzer.cpp NO_MLIR LINK OnnxIRDims)
onnx_ir_fuzzer(fuzz-reader Harness.cpp ReaderFuzzer.cpp LINK OnnxIRImport)
onnx_ir_fuzzer(fuzz-pipeline Harness.cpp PipelineFuzzer.cpp
  LINK OnnxIRExport OnnxIRImport OnnxIRMutator)
target_link_options(fuzz-pipeline PRIVATE
  LINKER:--wrap=__sanitizer_cov_trace_const_cmp8)
