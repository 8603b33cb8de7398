onnx_ir_unit_test(ArenaTest ArenaTest.cpp LINK OnnxIRTransforms)
