//===- Stages.cpp - From linalg or TOSA to memrefs ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Codegen/Stages.h"
#include "Codegen/Steps.h"

#include "Conversion/Upstream/Models.h"
#include "onnx-ir/Conversion/Passes.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Index/IR/IndexDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/OpenMP/OpenMPToLLVMIRTranslation.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::codegen;

void codegen::registerUpstreamDialects(DialectRegistry &registry) {
  registry.insert<arith::ArithDialect, cf::ControlFlowDialect,
                  complex::ComplexDialect, func::FuncDialect,
                  index::IndexDialect, linalg::LinalgDialect, math::MathDialect,
                  ml_program::MLProgramDialect, scf::SCFDialect,
                  tensor::TensorDialect, tosa::TosaDialect>();
  registerDialectsForLoweredIr(registry);
  registerBuiltinDialectTranslation(registry);
  registerLLVMDialectTranslation(registry);
  registerOpenMPDialectTranslation(registry);
}

std::unique_ptr<Pass>
codegen::createLinalgLowering(const CodegenOptions &options) {
  ConvertToLinalgOptions lowering;
  lowering.direct = true;
  return createConvertToLinalg(lowering);
}

LogicalResult codegen::lowerToBuffers(ModuleOp module,
                                      const CodegenOptions &options,
                                      TimingScope &timing) {
  module.getContext()
      ->loadDialect<bufferization::BufferizationDialect, cf::ControlFlowDialect,
                    linalg::LinalgDialect, LLVM::LLVMDialect,
                    scf::SCFDialect>();
  if (contains<tosa::TosaOp>(module) && failed(lowerTosa(module, timing)))
    return failure();
  if (failed(decomposeTensorOps(module)))
    return failure();
  return options.tuned ? tuneAndBufferize(module, options, timing)
                       : bufferize(module, timing);
}
