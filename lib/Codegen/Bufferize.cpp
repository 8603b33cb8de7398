//===- Bufferize.cpp - From tensors to memrefs ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Codegen/Steps.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Bufferization/Transforms/Passes.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/Tensor/Transforms/Transforms.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::codegen;

static LogicalResult decomposeSoftmax(linalg::SoftmaxOp op,
                                      PatternRewriter &rewriter) {
  FailureOr<SmallVector<Value>> results = op.decomposeOperation(rewriter);
  if (succeeded(results))
    rewriter.replaceOp(op, *results);
  return results;
}

static LogicalResult makeElementwise(tensor::BitcastOp op,
                                     PatternRewriter &rewriter) {
  rewriter.replaceOpWithNewOp<arith::BitcastOp>(op, op.getType(),
                                                op.getSource());
  return success();
}

LogicalResult codegen::decomposeTensorOps(ModuleOp module) {
  SmallVector<Operation *> ops;
  module.walk([&](Operation *op) {
    // A select with a scalar condition may choose between different sizes.
    if (isa<linalg::SoftmaxOp, tensor::BitcastOp, tensor::ConcatOp>(op) ||
        (OpTrait::hasElementwiseMappableTraits(op) &&
         llvm::all_of(op->getOperandTypes(), llvm::IsaPred<TensorType>)))
      ops.push_back(op);
  });
  RewritePatternSet patterns(module.getContext());
  patterns.add(decomposeSoftmax).add(makeElementwise);
  tensor::populateDecomposeTensorConcatPatterns(patterns);
  linalg::populateElementwiseToLinalgConversionPatterns(patterns);
  return applyOpPatternsGreedily(
      ops, std::move(patterns),
      GreedyRewriteConfig().setStrictness(
          GreedyRewriteStrictness::ExistingAndNewOps));
}

LogicalResult codegen::bufferize(ModuleOp module, TimingScope &timing) {
  Builder b(module.getContext());
  for (auto function : module.getOps<func::FuncOp>()) {
    function.removeResAttrsAttr();
    auto readOnly = b.getDictionaryAttr(
        b.getNamedAttr(bufferization::BufferizationDialect::kWritableAttrName,
                       b.getBoolAttr(false)));
    function.setAllArgAttrs(
        SmallVector<DictionaryAttr>(function.getNumArguments(), readOnly));
  }
  bufferization::OneShotBufferizePassOptions options;
  options.allowReturnAllocsFromLoops = true;
  options.bufferizeFunctionBoundaries = true;
  options.functionBoundaryTypeConversion =
      bufferization::LayoutMapOption::IdentityLayoutMap;
  options.bufferAlignment = 0;
  return runPasses(module, timing,
                   bufferization::createOneShotBufferizePass(options));
}
