onnx_ir_unit_test(CAPITest CAPITest.cpp LINK OnnxIRCAPI)
