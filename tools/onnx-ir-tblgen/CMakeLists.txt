onnx_ir_executable(onnx-ir-tblgen
  Configs.cpp Json.cpp Operator.cpp Reference.cpp Signatures.cpp
  onnx-ir-tblgen.cpp
  NO_MLIR LINK LLVMTableGen LLVMSupport)
