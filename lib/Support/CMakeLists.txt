onnx_ir_library(OnnxIRSupport OutputFile.cpp NO_MLIR LINK LLVMSupport)
