onnx_ir_library(OnnxIRDims
  Broadcast.cpp
  CExpression.cpp
  Dim.cpp
  DimFacts.cpp
  DimTree.cpp
  Division.cpp
  Extrema.cpp
  FactBase.cpp
  Learner.cpp
  Parser.cpp
  Polynomial.cpp
  Printer.cpp
  Prover.cpp
  Storage.cpp
  NO_MLIR
  LINK ${ONNX_IR_LLVM_SUPPORT})
