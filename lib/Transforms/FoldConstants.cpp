//===- FoldConstants.cpp - Computes what no input decides -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Steps.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Transforms/Passes.h"
#include "onnx-ir/Transforms/Statistics.h"

using namespace mlir;
using namespace mlir::onnx_ir;

namespace mlir::onnx_ir {
#define GEN_PASS_DEF_FOLDCONSTANTSPASS
#include "onnx-ir/Transforms/Passes.h.inc"
} // namespace mlir::onnx_ir

/// What a tensor adds to a model, roughly for strings.
static uint64_t getCost(RankedTensorType type) {
  if (isa<StringType>(type.getElementType()))
    type = type.clone(IntegerType::get(type.getContext(), 64));
  return TensorData::getByteSize(type).value_or(INT64_MAX);
}

static uint64_t getCost(const TensorData &data) {
  return data.isSplat() ? data.getBytes().size() : getCost(data.getType());
}

/// The cap alone would let a small file fill the memory, with many ops that
/// each stay below it, or with a long chain on one weight.
void FoldLimits::enterFunction(GraphRewriter &rewriter) {
  constexpr uint64_t kMinAllowance = 256 << 20, kFoldsPerWeight = 8;
  constexpr uint64_t kOpsAtTheCap = 4096;
  if (std::exchange(function, rewriter.getRoot()) == rewriter.getRoot())
    return;
  allowance =
      std::max(kMinAllowance, llvm::SaturatingMultiply(cap, kOpsAtTheCap));
  DenseSet<const char *> counted;
  function->walk([&](ConstantOp op) {
    const std::optional<TensorData> &data =
        rewriter.getAnalysis().lookup(op).constant;
    if (data && counted.insert(data->getBytes().data()).second)
      allowance = llvm::SaturatingMultiplyAdd(getCost(*data), kFoldsPerWeight,
                                              allowance);
  });
}

/// The bytes that the results of `op` may take: `cap`, beyond the constants
/// that nothing else uses.
static uint64_t getBudget(Operation *op, ShapeAnalysis &analysis,
                          uint64_t cap) {
  llvm::SmallDenseSet<Value> operands(llvm::from_range, op->getOperands());
  for (Value operand : operands) {
    const std::optional<TensorData> &data = analysis.lookup(operand).constant;
    if (data && operand.getDefiningOp<ConstantOp>() &&
        llvm::all_of(operand.getUsers(),
                     [&](Operation *user) { return user == op; }))
      cap = llvm::SaturatingAdd(cap, getCost(*data));
  }
  return cap;
}

/// Gives whether the results that are or can be computed fit the budget.
static bool computeWithinCap(Operation *op, ShapeAnalysis &analysis,
                             FoldLimits &limits) {
  uint64_t cap = limits.getCap();
  uint64_t knownCost = 0, fullCost = 0;
  bool isAnyKnown = false, areAllKnown = true, areAllStatic = true;
  for (Value result : op->getResults()) {
    const ValueInfo &info = analysis.lookup(result);
    auto type = dyn_cast<RankedTensorType>(info.type);
    isAnyKnown |= info.constant.has_value();
    areAllKnown &= info.constant.has_value();
    areAllStatic &= type && type.hasStaticShape() && getKnownElementType(type);
    if (info.constant)
      knownCost = llvm::SaturatingAdd(knownCost, getCost(*info.constant));
    if (areAllStatic)
      fullCost = llvm::SaturatingAdd(fullCost, getCost(type));
  }
  auto fits = [&](uint64_t cost) {
    return cost <= cap || cost <= getBudget(op, analysis, cap);
  };
  auto isConstant = [](Value value) {
    return value.getDefiningOp<ConstantOp>();
  };
  if (!areAllKnown && areAllStatic &&
      llvm::all_of(op->getOperands(), isConstant) && fits(fullCost) &&
      fullCost <= limits.getAllowance() && succeeded(analysis.evaluate(op))) {
    limits.spend(fullCost);
    return true;
  }
  return isAnyKnown && fits(knownCost);
}

/// Infers `op` again if more is known of an operand than `infer` has seen,
/// since evaluators, completers and patterns count on its checks.
static void passOnNews(Operation *op, ShapeAnalysis &analysis,
                       DenseSet<Value> &news) {
  if (llvm::none_of(op->getOperands(),
                    [&](Value operand) { return news.contains(operand); }))
    return;
  SmallVector<Type> before(op->getResultTypes());
  // The next round reports a contradiction.
  llvm::consumeError(analysis.inferOp(op));
  for (auto [result, type] : llvm::zip_equal(op->getResults(), before)) {
    const ValueInfo &info = analysis.lookup(result);
    if (info.type != type || info.constant || info.elements || info.items)
      news.insert(result);
  }
}

void onnx_ir::foldConstants(GraphRewriter &rewriter, FoldLimits &limits) {
  limits.enterFunction(rewriter);
  ShapeAnalysis &analysis = rewriter.getAnalysis();
  // The values that are better known than when the function was inferred.
  DenseSet<Value> news;
  rewriter.walkOps([&](Operation *op) {
    if (isa<ConstantOp>(op) || !isa<InferenceOpInterface>(op))
      return;
    passOnNews(op, analysis, news);
    if (isa<IdentityOp>(op) || op->use_empty())
      return;
    bool isNews = llvm::any_of(op->getResults(), [&](Value result) {
      return !analysis.lookup(result).constant || news.contains(result);
    });
    if (!computeWithinCap(op, analysis, limits))
      return;
    if (llvm::any_of(op->getOperands(), [&](Value operand) {
          return !analysis.lookup(operand).constant;
        }))
      noteRelianceOnSizes(op);
    addToStatistic("ops folded");
    rewriter.setInsertionPoint(op);
    for (Value result : op->getResults()) {
      const std::optional<TensorData> &data = analysis.lookup(result).constant;
      if (!data || result.use_empty())
        continue;
      StringRef name = getValueName(result);
      Location loc =
          name.empty() ? op->getLoc() : getNodeLoc(op->getContext(), "", name);
      Value constant =
          ConstantOp::create(rewriter, loc, data->toAttribute(name));
      rewriter.replaceAllUsesWith(result, constant);
      if (isNews)
        news.insert(constant);
    }
    rewriter.eraseIfDead(op);
  });
}

namespace {
struct FoldConstantsPass
    : onnx_ir::impl::FoldConstantsPassBase<FoldConstantsPass> {
  using Base::Base;

  void runOnOperation() override {
    InferenceOptions options;
    options.opaqueWeights = keepWeights;
    FoldLimits limits(foldCap);
    auto step = [&](GraphRewriter &rewriter) {
      removeIdentities(rewriter);
      foldConstants(rewriter, limits);
    };
    if (failed(rewriteFunctions(getOperation(), options, /*untilStable=*/true,
                                step)))
      signalPassFailure();
  }
};
} // namespace
