onnx_ir_library(OnnxIRInterfaces
  Inlining.cpp Registration.cpp Reification.cpp SizeSources.cpp ValueBounds.cpp
  LINK OnnxIRDialect MLIRArithDialect MLIRFuncInlinerExtension
    MLIRInferTypeOpInterface MLIRTensorDialect MLIRTransformUtils
    MLIRValueBoundsOpInterface)
