onnx_ir_unit_test(MemoryTest ArenaTest.cpp MemoryPlanTest.cpp
  LINK OnnxIRTransforms MLIRParser)
