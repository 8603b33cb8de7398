onnx_ir_library(OnnxIRSupport OutputFile.cpp NO_MLIR LINK ${ONNX_IR_LLVM_SUPPORT})
