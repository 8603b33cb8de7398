//===- Lowering.cpp - From linalg or TOSA to the LLVM dialect -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir-run/Lowering.h"
#include "onnx-ir-run/Guards.h"

#include "onnx-ir/Conversion/Interface.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Conversion/ArithToLLVM/ArithToLLVM.h"
#include "mlir/Conversion/BufferizationToMemRef/BufferizationToMemRef.h"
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
#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Conversion/TosaToArith/TosaToArith.h"
#include "mlir/Conversion/TosaToLinalg/TosaToLinalg.h"
#include "mlir/Conversion/TosaToSCF/TosaToSCF.h"
#include "mlir/Conversion/TosaToTensor/TosaToTensor.h"
#include "mlir/Conversion/UBToLLVM/UBToLLVM.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Affine/IR/ValueBoundsOpInterfaceImpl.h"
#include "mlir/Dialect/Arith/IR/ValueBoundsOpInterfaceImpl.h"
#include "mlir/Dialect/Arith/Transforms/BufferDeallocationOpInterfaceImpl.h"
#include "mlir/Dialect/Arith/Transforms/BufferViewFlowOpInterfaceImpl.h"
#include "mlir/Dialect/Arith/Transforms/BufferizableOpInterfaceImpl.h"
#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Bufferization/Transforms/FuncBufferizableOpInterfaceImpl.h"
#include "mlir/Dialect/Bufferization/Transforms/Passes.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Index/IR/IndexDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Linalg/Passes.h"
#include "mlir/Dialect/Linalg/Transforms/BufferizableOpInterfaceImpl.h"
#include "mlir/Dialect/Linalg/Transforms/SubsetInsertionOpInterfaceImpl.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/MLProgram/Transforms/BufferizableOpInterfaceImpl.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Math/Transforms/Passes.h"
#include "mlir/Dialect/MemRef/IR/ValueBoundsOpInterfaceImpl.h"
#include "mlir/Dialect/MemRef/Transforms/AllocationOpInterfaceImpl.h"
#include "mlir/Dialect/MemRef/Transforms/BufferViewFlowOpInterfaceImpl.h"
#include "mlir/Dialect/MemRef/Transforms/Passes.h"
#include "mlir/Dialect/SCF/IR/ValueBoundsOpInterfaceImpl.h"
#include "mlir/Dialect/SCF/Transforms/BufferDeallocationOpInterfaceImpl.h"
#include "mlir/Dialect/SCF/Transforms/BufferizableOpInterfaceImpl.h"
#include "mlir/Dialect/Tensor/IR/TensorInferTypeOpInterfaceImpl.h"
#include "mlir/Dialect/Tensor/IR/ValueBoundsOpInterfaceImpl.h"
#include "mlir/Dialect/Tensor/Transforms/BufferizableOpInterfaceImpl.h"
#include "mlir/Dialect/Tensor/Transforms/SubsetInsertionOpInterfaceImpl.h"
#include "mlir/Dialect/Tensor/Transforms/Transforms.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"

#include <random>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::runner;

void runner::registerUpstreamDialects(DialectRegistry &registry) {
  registry.insert<affine::AffineDialect, arith::ArithDialect,
                  bufferization::BufferizationDialect, cf::ControlFlowDialect,
                  complex::ComplexDialect, func::FuncDialect,
                  index::IndexDialect, linalg::LinalgDialect, math::MathDialect,
                  ml_program::MLProgramDialect, scf::SCFDialect,
                  tensor::TensorDialect, tosa::TosaDialect, ub::UBDialect>();
  affine::registerValueBoundsOpInterfaceExternalModels(registry);
  arith::registerBufferDeallocationOpInterfaceExternalModels(registry);
  arith::registerBufferViewFlowOpInterfaceExternalModels(registry);
  arith::registerBufferizableOpInterfaceExternalModels(registry);
  arith::registerValueBoundsOpInterfaceExternalModels(registry);
  bufferization::func_ext::registerBufferizableOpInterfaceExternalModels(
      registry);
  linalg::registerBufferizableOpInterfaceExternalModels(registry);
  linalg::registerSubsetOpInterfaceExternalModels(registry);
  memref::registerAllocationOpInterfaceExternalModels(registry);
  memref::registerBufferViewFlowOpInterfaceExternalModels(registry);
  memref::registerValueBoundsOpInterfaceExternalModels(registry);
  ml_program::registerBufferizableOpInterfaceExternalModels(registry);
  scf::registerBufferDeallocationOpInterfaceExternalModels(registry);
  scf::registerBufferizableOpInterfaceExternalModels(registry);
  scf::registerValueBoundsOpInterfaceExternalModels(registry);
  tensor::registerBufferizableOpInterfaceExternalModels(registry);
  tensor::registerInferTypeOpInterfaceExternalModels(registry);
  tensor::registerSubsetOpInterfaceExternalModels(registry);
  tensor::registerValueBoundsOpInterfaceExternalModels(registry);
  registerBuiltinDialectTranslation(registry);
  registerLLVMDialectTranslation(registry);
}

template <typename... Passes>
static LogicalResult runPasses(Operation *root, TimingScope &timing,
                               Passes... passes) {
  PassManager manager(root->getName(), PassManager::Nesting::Implicit);
  manager.enableVerifier(false);
  if (failed(applyPassManagerCLOptions(manager)))
    return failure();
  manager.enableTiming(timing);
  (manager.addPass(std::move(passes)), ...);
  return manager.run(root);
}

template <typename... Ops>
static bool contains(ModuleOp module) {
  return module
      .walk([](Operation *op) {
        return isa<Ops...>(op) ? WalkResult::interrupt()
                               : WalkResult::advance();
      })
      .wasInterrupted();
}

//===----------------------------------------------------------------------===//
// Tensors
//===----------------------------------------------------------------------===//

static LogicalResult lowerTosa(ModuleOp module, TimingScope &timing) {
  // Upstream's pass fails on a loop in a loop. This takes the inner one first.
  RewritePatternSet toScf(module.getContext());
  tosa::populateTosaToSCFConversionPatterns(&toScf);
  walkAndApplyPatterns(module, std::move(toScf));
  for (auto function : module.getOps<func::FuncOp>())
    if (failed(runPasses(
            function, timing, tosa::createTosaOptionalDecompositionsPass(),
            tosa::createTosaToLinalgNamed(), tosa::createTosaToLinalg())))
      return failure();
  guardIndices(module);
  TosaToArithPassOptions toArith;
  toArith.includeApplyRescale = true;
  if (failed(runPasses(module, timing, createTosaToTensorPass(),
                       createTosaToArithPass(toArith))))
    return failure();
  module.walk([](tosa::ConstShapeOp shape) {
    if (shape->use_empty())
      shape.erase();
  });
  return verify(module);
}

/// Has the draws without a seed differ from process to process.
static void seedRandomState(ModuleOp module) {
  auto state = module.lookupSymbol<ml_program::GlobalOp>(lowered::kRandomState);
  auto type = state ? dyn_cast<RankedTensorType>(state.getType()) : nullptr;
  if (!type || !type.hasStaticShape() ||
      !type.getElementType().isSignlessInteger(64))
    return;
  std::random_device entropy;
  state.setValueAttr(DenseElementsAttr::get(
      type, std::uniform_int_distribution<int64_t>()(entropy)));
}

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

/// Rewrites the ops that have no bufferization, or none that ends in loops.
static LogicalResult decomposeTensorOps(ModuleOp module) {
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

static LogicalResult bufferize(ModuleOp module, TimingScope &timing) {
  Builder b(module.getContext());
  for (auto function : module.getOps<func::FuncOp>()) {
    function.removeResAttrsAttr();
    auto readOnly = b.getDictionaryAttr(
        b.getNamedAttr(bufferization::BufferizationDialect::kWritableAttrName,
                       b.getBoolAttr(false)));
    function.setAllArgAttrs(
        SmallVector<DictionaryAttr>(function.getNumArguments(), readOnly));
  }
  // Upstream would merely cast a strided result to the row-major layout.
  module.walk([](func::ReturnOp op) {
    OpBuilder builder(op);
    for (OpOperand &result : op->getOpOperands())
      if (auto type = dyn_cast<RankedTensorType>(result.get().getType()))
        result.set(bufferization::AllocTensorOp::create(
            builder, op.getLoc(), type, ValueRange(), /*copy=*/result.get()));
  });
  bufferization::OneShotBufferizePassOptions options;
  options.allowReturnAllocsFromLoops = true;
  options.bufferizeFunctionBoundaries = true;
  options.functionBoundaryTypeConversion =
      bufferization::LayoutMapOption::IdentityLayoutMap;
  options.bufferAlignment = 0;
  return runPasses(module, timing,
                   bufferization::createOneShotBufferizePass(options));
}

//===----------------------------------------------------------------------===//
// Buffers
//===----------------------------------------------------------------------===//

static SmallVector<ExternalConstant>
takeConstants(ModuleOp module, function_ref<bool(ElementsAttr)> isExternal) {
  SmallVector<ExternalConstant> constants;
  for (auto global : module.getOps<memref::GlobalOp>()) {
    ElementsAttr value = global.getConstantInitValue();
    if (!value || !isExternal(value))
      continue;
    constants.push_back({global.getSymName(), value});
    global.removeInitialValueAttr();
    global.setPublic();
  }
  return constants;
}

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

/// Upstream's pipeline without its canonicalizers, which take longer than all
/// else, and with each buffer freed after its last use.
static LogicalResult freeBuffers(ModuleOp module, TimingScope &timing) {
  if (failed(runPasses(
          module, timing,
          bufferization::createOwnershipBasedBufferDeallocationPass())))
    return failure();
  // The simplification would fold casts that its analysis still refers to.
  (void)applyPatternsGreedily(module, FrozenRewritePatternSet());
  if (failed(
          runPasses(module, timing,
                    bufferization::createBufferDeallocationSimplificationPass(),
                    bufferization::createLowerDeallocationsPass())))
    return failure();
  module.walk([](scf::IfOp branch) {
    if (branch.getNumResults() != 0 ||
        !matchPattern(branch.getCondition(), m_One()))
      return;
    IRRewriter rewriter(branch);
    rewriter.eraseOp(branch.thenYield());
    rewriter.inlineBlockBefore(branch.thenBlock(), branch);
    rewriter.eraseOp(branch);
  });
  return runPasses(module, timing,
                   bufferization::createOptimizeAllocationLivenessPass(),
                   createConvertBufferizationToMemRefPass());
}

static LogicalResult lowerToLoops(ModuleOp module, TimingScope &timing) {
  RewritePatternSet patterns(module.getContext());
  patterns.add(lowerExpandShape);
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
  // log1p and expm1 by their formulas.
  RewritePatternSet calls(module.getContext());
  populateMathToLibmConversionPatterns(calls);
  walkAndApplyPatterns(module, std::move(calls));
  guardScalarCode(module);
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
  target.addLegalOp<ModuleOp>();
  return applyFullConversion(module, target, std::move(patterns));
}

FailureOr<SmallVector<ExternalConstant>>
runner::lowerToLlvm(ModuleOp module,
                    function_ref<bool(ElementsAttr)> isExternal,
                    TimingScope &timing) {
  MLIRContext *context = module.getContext();
  context->loadDialect<bufferization::BufferizationDialect,
                       cf::ControlFlowDialect, linalg::LinalgDialect,
                       LLVM::LLVMDialect, scf::SCFDialect>();
  if (contains<tosa::TosaOp>(module) && failed(lowerTosa(module, timing)))
    return failure();
  seedRandomState(module);
  if (failed(decomposeTensorOps(module)) || failed(bufferize(module, timing)))
    return failure();
  SmallVector<ExternalConstant> constants = takeConstants(module, isExternal);
  if (failed(freeBuffers(module, timing)) ||
      failed(lowerToLoops(module, timing)) ||
      failed(lowerScalars(module, timing)) ||
      failed(convertToLlvm(module, timing)))
    return failure();
  return constants;
}
