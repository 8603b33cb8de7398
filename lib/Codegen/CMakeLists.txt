# LLVM's optimiser is linked statically too, as OnnxIR.cmake explains.
llvm_map_components_to_libnames(llvm_libraries Passes)
if(LLVM_LINK_LLVM_DYLIB AND PROJECT_IS_TOP_LEVEL)
  list(TRANSFORM llvm_libraries REPLACE ".+" "$<BUILD_INTERFACE:\\0>")
elseif(LLVM_LINK_LLVM_DYLIB)
  set(llvm_libraries)
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp Tuned/*.cpp)
onnx_ir_library(OnnxIRCodegen ${sources}
  PRECOMPILED OnnxIRLinalgPrecompiled
  LINK OnnxIRToLinalg OnnxIRUpstreamModels
    MLIRAffineToStandard MLIRArithToLLVM MLIRBuiltinToLLVMIRTranslation
    MLIRComplexToLLVM MLIRComplexToStandard MLIRControlFlowToLLVM MLIRFuncToLLVM
    MLIRIndexToLLVM MLIRLLVMToLLVMIRTranslation MLIRMathToFuncs MLIRMathToLLVM
    MLIRMathToLibm MLIRMathTransforms MLIRMemRefToLLVM MLIRSCFToControlFlow
    MLIRTosaToArith MLIRTosaToLinalg MLIRTosaToSCF MLIRTosaToTensor
    MLIRTosaTransforms MLIRUBToLLVM MLIRVectorToLLVM MLIROpenMPToLLVM
    MLIROpenMPToLLVMIRTranslation MLIRSCFToOpenMP
    ${llvm_libraries})

add_subdirectory(Entry)
