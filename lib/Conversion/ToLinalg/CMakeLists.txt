onnx_ir_precompiled(OnnxIRLinalgPrecompiled
  <mlir/Dialect/Arith/IR/Arith.h>
  <mlir/Dialect/Complex/IR/Complex.h>
  <mlir/Dialect/ControlFlow/IR/ControlFlowOps.h>
  <mlir/Dialect/Linalg/IR/Linalg.h>
  <mlir/Dialect/Math/IR/Math.h>
  <mlir/Dialect/SCF/IR/SCF.h>
  <mlir/Dialect/Tensor/IR/Tensor.h>)

onnx_ir_list_families(Ops Families.inc)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
onnx_ir_library(OnnxIRToLinalg ${sources}
  PRECOMPILED OnnxIRLinalgPrecompiled
  DEPENDS OnnxIRConversionHeaders
  LINK OnnxIRConversionCommon MLIRArithDialect MLIRComplexDialect
    MLIRControlFlowDialect MLIRLinalgDialect MLIRLinalgTransforms
    MLIRMathDialect MLIRMLProgramDialect MLIRSCFDialect MLIRTensorDialect)
