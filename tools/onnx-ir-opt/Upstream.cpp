//===- Upstream.cpp - What the tool has of MLIR ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir-opt/Upstream.h"

#include "mlir/Conversion/TosaToArith/TosaToArith.h"
#include "mlir/Conversion/TosaToLinalg/TosaToLinalg.h"
#include "mlir/Conversion/TosaToSCF/TosaToSCF.h"
#include "mlir/Conversion/TosaToTensor/TosaToTensor.h"
#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Dialect/Bufferization/Pipelines/Passes.h"
#include "mlir/Dialect/Bufferization/Transforms/Passes.h"
#include "mlir/Dialect/Linalg/Passes.h"
#include "mlir/Dialect/Math/Transforms/Passes.h"
#include "mlir/Dialect/MemRef/Transforms/Passes.h"
#include "mlir/Dialect/SCF/Transforms/Passes.h"
#include "mlir/Dialect/Tensor/Transforms/Passes.h"
#include "mlir/Dialect/Tosa/Transforms/Passes.h"
#include "llvm/Config/llvm-config.h"

using namespace mlir;

void onnx_ir::registerPassesForLoweredIr() {
  arith::registerArithPasses();
  bufferization::registerBufferizationPasses();
  bufferization::registerBufferizationPipelines();
  math::registerMathPasses();
  memref::registerMemRefPasses();
  registerLinalgPasses();
  registerSCFPasses();
  tensor::registerTensorPasses();
#if LLVM_VERSION_MAJOR < 22
  tosa::registerTosaOptPasses();
#else
  tosa::registerTosaPasses();
#endif

  // Upstream's one function for the conversions would link all of MLIR.
  registerPass([] { return createTosaToArithPass(); });
  registerPass([] { return createTosaToSCFPass(); });
  registerPass([] { return createTosaToTensorPass(); });
  registerPass([] { return tosa::createTosaToLinalg(); });
  registerPass([] { return tosa::createTosaToLinalgNamed(); });
  tosa::registerTosaToLinalgPipelines();
}
