onnx_ir_library(OnnxIRSupport BulkStream.cpp Content.cpp OutputFile.cpp NO_MLIR
  LINK ${ONNX_IR_LLVM_SUPPORT})
