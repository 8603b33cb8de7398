//===- ToLlvm.cpp - From memrefs to the LLVM dialect ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Codegen/Steps.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Conversion/ArithToLLVM/ArithToLLVM.h"
#include "mlir/Conversion/ComplexToLLVM/ComplexToLLVM.h"
#include "mlir/Conversion/ComplexToStandard/ComplexToStandard.h"
#include "mlir/Conversion/ControlFlowToLLVM/ControlFlowToLLVM.h"
#include "mlir/Conversion/FuncToLLVM/ConvertFuncToLLVM.h"
#include "mlir/Conversion/IndexToLLVM/IndexToLLVM.h"
#include "mlir/Conversion/LLVMCommon/ConversionTarget.h"
#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/Conversion/MathToFuncs/MathToFuncs.h"
#include "mlir/Conversion/MathToLLVM/MathToLLVM.h"
#include "mlir/Conversion/MathToLibm/MathToLibm.h"
#include "mlir/Conversion/MemRefToLLVM/MemRefToLLVM.h"
#include "mlir/Conversion/OpenMPToLLVM/ConvertOpenMPToLLVM.h"
#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Conversion/SCFToOpenMP/SCFToOpenMP.h"
#include "mlir/Conversion/UBToLLVM/UBToLLVM.h"
#include "mlir/Conversion/VectorToLLVM/ConvertVectorToLLVM.h"
#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Linalg/Passes.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Math/Transforms/Passes.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/MemRef/Transforms/Passes.h"
#include "mlir/Dialect/OpenMP/OpenMPDialect.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::codegen;

/// Upstream's expansion ignores `output_shape`, and crashes where an axis is
/// split into several dynamic ones.
static LogicalResult lowerExpandShape(memref::ExpandShapeOp op,
                                      PatternRewriter &rewriter) {
  Location loc = op.getLoc();
  auto source =
      memref::ExtractStridedMetadataOp::create(rewriter, loc, op.getSrc());
  auto [staticStrides, staticOffset] = op.getResultType().getStridesAndOffset();
  auto preferStatic = [&](int64_t known, OpFoldResult value) -> OpFoldResult {
    return ShapedType::isStatic(known) ? rewriter.getIndexAttr(known) : value;
  };

  SmallVector<OpFoldResult> sizes = op.getMixedOutputShape();
  SmallVector<OpFoldResult> strides(sizes.size(), rewriter.getIndexAttr(1));
  for (auto [axis, group] : llvm::enumerate(op.getReassociationIndices())) {
    Value stride = source.getStrides()[axis];
    for (int64_t part : llvm::reverse(group)) {
      strides[part] = preferStatic(staticStrides[part], stride);
      stride = arith::MulIOp::create(
          rewriter, loc, stride,
          getValueOrCreateConstantIndexOp(rewriter, loc, sizes[part]));
    }
  }
  rewriter.replaceOpWithNewOp<memref::ReinterpretCastOp>(
      op, op.getResultType(), source.getBaseBuffer(),
      preferStatic(staticOffset, source.getOffset()), sizes, strides);
  return success();
}

/// Upstream would call its runtime library.
static LogicalResult lowerStridedCopy(memref::CopyOp op,
                                      PatternRewriter &rewriter) {
  auto source = dyn_cast<MemRefType>(op.getSource().getType());
  auto target = dyn_cast<MemRefType>(op.getTarget().getType());
  if (!source || !target ||
      (source.getLayout().isIdentity() && target.getLayout().isIdentity()))
    return failure();
  rewriter.replaceOpWithNewOp<linalg::CopyOp>(op, op.getSource(),
                                              op.getTarget());
  return success();
}

static LogicalResult lowerToLoops(ModuleOp module, TimingScope &timing) {
  RewritePatternSet patterns(module.getContext());
  patterns.add(lowerExpandShape).add(lowerStridedCopy);
  walkAndApplyPatterns(module, std::move(patterns));
  return runPasses(module, timing, memref::createExpandOpsPass(),
                   memref::createExpandStridedMetadataPass(),
                   createConvertLinalgToLoopsPass(), createLowerAffinePass());
}

//===----------------------------------------------------------------------===//
// Scalars
//===----------------------------------------------------------------------===//

/// For the tests of a float's class that upstream does not convert.
template <typename Op, llvm::FPClassTest classes>
static LogicalResult lowerClassTest(Op op, PatternRewriter &rewriter) {
  rewriter.replaceOpWithNewOp<LLVM::IsFPClass>(op, op.getType(),
                                               op.getOperand(), classes);
  return success();
}

static LogicalResult lowerScalars(ModuleOp module, TimingScope &timing) {
  RewritePatternSet expansions(module.getContext());
  expansions.add(lowerClassTest<math::IsInfOp, llvm::fcInf>)
      .add(lowerClassTest<math::IsNormalOp, llvm::fcNormal>);
  math::populateExpansionPatterns(expansions, {"clampf", "rsqrt"});
  arith::populateCeilFloorDivExpandOpsPatterns(expansions);
  walkAndApplyPatterns(module, std::move(expansions));
  if (failed(runPasses(module, timing, createConvertComplexToStandardPass(),
                       math::createMathExtendToSupportedTypes())))
    return failure();
  // The pass loads the vector dialect, which takes as long as a small model.
  if (contains<math::IPowIOp, math::FPowIOp>(module) &&
      failed(runPasses(module, timing, createConvertMathToFuncs())))
    return failure();

  // The C library comes first, since the conversion to LLVM would compute
  // log1p and expm1 by their formulas. Most processors have instructions for
  // the ops that stay.
  SmallVector<Operation *> functions;
  module.walk([&](Operation *op) {
    if (isa_and_present<math::MathDialect>(op->getDialect()) &&
        !isa<math::AbsFOp, math::CeilOp, math::FloorOp, math::FmaOp,
             math::RoundEvenOp, math::SqrtOp, math::TruncOp>(op))
      functions.push_back(op);
  });
  RewritePatternSet calls(module.getContext());
  populateMathToLibmConversionPatterns(calls);
  FrozenRewritePatternSet frozen(std::move(calls));
  (void)applyOpPatternsGreedily(
      functions, frozen,
      GreedyRewriteConfig()
          .setStrictness(GreedyRewriteStrictness::ExistingOps)
          .enableFolding(false));
  return runPasses(module, timing, createSCFToControlFlowPass());
}

static LogicalResult convertToLlvm(ModuleOp module, TimingScope &timing) {
  TimingScope scope = timing.nest("Convert to the LLVM dialect");
  MLIRContext *context = module.getContext();
  LLVMTypeConverter types(context);
  SymbolTableCollection symbols;
  RewritePatternSet patterns(context);
  arith::populateArithToLLVMConversionPatterns(types, patterns);
  cf::populateControlFlowToLLVMConversionPatterns(types, patterns);
  index::populateIndexToLLVMConversionPatterns(types, patterns);
  ub::populateUBToLLVMConversionPatterns(types, patterns);
  populateComplexToLLVMConversionPatterns(types, patterns);
  populateFinalizeMemRefToLLVMConversionPatterns(types, patterns, &symbols);
  populateFuncToLLVMConversionPatterns(types, patterns, &symbols);
  populateMathToLLVMConversionPatterns(types, patterns);
  LLVMConversionTarget target(*context);
  target.addLegalOp<ModuleOp, UnrealizedConversionCastOp, cf::AssertOp>();
  if (context->getLoadedDialect<vector::VectorDialect>())
    populateVectorToLLVMConversionPatterns(types, patterns);
  if (context->getLoadedDialect<omp::OpenMPDialect>()) {
    populateOpenMPToLLVMConversionPatterns(types, patterns);
    configureOpenMPToLLVMConversionLegality(target, types);
    target.addLegalOp<omp::TerminatorOp, omp::YieldOp>();
  }
  if (failed(applyFullConversion(module, target, std::move(patterns))))
    return failure();
  SmallVector<UnrealizedConversionCastOp> casts;
  module.walk([&](UnrealizedConversionCastOp cast) { casts.push_back(cast); });
  reconcileUnrealizedCasts(casts);
  return success();
}

/// Tells LLVM what is known of a kernel.
static void describeKernel(LLVM::LLVMFuncOp function) {
  auto writesApart =
      dyn_cast_if_present<BoolAttr>(function->removeAttr(kKernelAttr));
  if (!writesApart)
    return;
  Builder b(function);
  function.setLinkage(LLVM::Linkage::Internal);
  function.setPassthroughAttr(b.getStrArrayAttr({kKernelAttr}));
  for (auto [index, type] : llvm::enumerate(function.getArgumentTypes()))
    if (writesApart.getValue() && isa<LLVM::LLVMPointerType>(type))
      function.setArgAttr(index, LLVM::LLVMDialect::getNoAliasAttrName(),
                          b.getUnitAttr());
}

LogicalResult codegen::lowerBuffersToLlvm(ModuleOp module,
                                          const CodegenOptions &options,
                                          TimingScope &timing) {
  if (options.threads > 1 &&
      failed(runPasses(module, timing,
                       createConvertSCFToOpenMPPass({options.threads}))))
    return failure();
  if (failed(lowerToLoops(module, timing)) ||
      failed(lowerScalars(module, timing)) ||
      failed(convertToLlvm(module, timing)))
    return failure();
  llvm::for_each(module.getOps<LLVM::LLVMFuncOp>(), describeKernel);
  return success();
}
