onnx_ir_unit_test(ProtoTest ProtoTest.cpp NO_MLIR LINK OnnxIRProto)
