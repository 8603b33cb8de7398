//===- ToHalf.cpp - From float32 to floats of 16 bits ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Signature.h"
#include "Transforms/Precision/Magnitudes.h"
#include "Transforms/Steps.h"
#include "onnx-ir/Dialect/Ops.h"
#include "onnx-ir/Transforms/Passes.h"
#include "onnx-ir/Transforms/Statistics.h"
#include "onnx-ir/Transforms/Target.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;

namespace mlir::onnx_ir {
#define GEN_PASS_DEF_TOHALFPASS
#include "onnx-ir/Transforms/Passes.h.inc"
} // namespace mlir::onnx_ir

/// How many times its typical size an element may have, without overflow.
static constexpr double kHeadroom = 64;
/// A smaller table mostly holds positions or anchors, and saves little.
static constexpr int64_t kMinTableSize = 1 << 12;

static bool isSingle(Value value) {
  auto type = dyn_cast<RankedTensorType>(value.getType());
  return type && type.getElementType().isF32();
}

/// Whether `op` adds to the running sum of a network that normalises before
/// each block. That sum grows from block to block, and has large outliers.
static bool isResidualSum(Operation *op) {
  return isa<AddOp>(op) && llvm::any_of(op->getUsers(), isNormalization) &&
         llvm::any_of(op->getUsers(), llvm::IsaPred<AddOp>);
}

/// Whether `op` loses no more than the rounding of its result.
static bool isBenign(Operation *op) {
  return OpSignature::get(op)->movesData || isNormalization(op) ||
         isa<AbsOp, AddOp, AttentionOp, AveragePoolOp, ClipOp, EluOp, GeluOp,
             GlobalAveragePoolOp, GlobalMaxPoolOp, HardSigmoidOp, HardSwishOp,
             LeakyReluOp, MaxOp, MaxPoolOp, MinOp, MishOp, MulOp, NegOp,
             NhwcAveragePoolOp, NhwcMaxPoolOp, PReluOp, ReduceMaxOp,
             ReduceMeanOp, ReluOp, ResizeOp, RotaryEmbeddingOp, SigmoidOp,
             SoftmaxOp, SubOp, SwiGLUOp, SwishOp, TanhOp, WhereOp>(op);
}

namespace {
/// Each converted result is widened again at once. A converted user reads past
/// that Cast, so the graph is valid after each step.
class HalfConverter {
public:
  HalfConverter(GraphRewriter &rewriter, FloatType half,
                const ConversionTarget &kept)
      : rewriter(rewriter), magnitudes(rewriter.getAnalysis()), half(half),
        kept(kept) {}

  void run();

private:
  /// The operands and results of an op that change their type together.
  struct Change {
    SmallVector<OpOperand *> operands;
    SmallVector<Value> results;
  };

  std::optional<Change> planChange(OnnxOpInterface op) const;
  bool gains(Operation *op, const Change &change) const;
  bool fits(Operation *op, const Change &change) const;
  void apply(Operation *op, const Change &change);
  Value castAfter(Value value, Type type);

  GraphRewriter &rewriter;
  Magnitudes magnitudes;
  FloatType half;
  const ConversionTarget &kept;
  /// The results that are to be converted, and the values that are.
  DenseSet<Value> converted;
  DenseMap<Value, Value> narrowForms;
};
} // namespace

/// A parameter such as Resize's scales keeps its type, unless it shares that of
/// the data. Gives nothing if the operator does not take the narrow type.
std::optional<HalfConverter::Change>
HalfConverter::planChange(OnnxOpInterface op) const {
  const OpSignature &signature = *OpSignature::get(op);
  Change change;
  SmallVector<StringRef> variables;
  for (auto [index, field] : llvm::enumerate(signature.inputs)) {
    if (field.isParameter() &&
        !llvm::is_contained(variables, field.typeVariable))
      continue;
    OperandRange operands = op.getOnnxInput(index);
    for (auto [position, operand] : llvm::enumerate(operands)) {
      if (!isSingle(operand))
        continue;
      if (!field.allows(UnrankedTensorType::get(half)))
        return std::nullopt;
      variables.push_back(field.typeVariable);
      change.operands.push_back(
          &op->getOpOperand(operands.getBeginOperandIndex() + position));
    }
  }
  for (auto [index, field] : llvm::enumerate(signature.outputs))
    if (llvm::is_contained(variables, field.typeVariable))
      llvm::append_range(change.results, op.getOnnxOutput(index));
  auto isUnranked = [](Value value) { return !getShape(value.getType()); };
  if (change.results.empty() || llvm::any_of(op->getOperands(), isUnranked) ||
      !llvm::all_of(change.results, isSingle))
    return std::nullopt;
  return change;
}

/// Products gain. Others only follow, where that spares two Casts. A recurrent
/// layer would add up its roundings, and ONNX Runtime 1.26 crashes on its LSTM.
bool HalfConverter::gains(Operation *op, const Change &change) const {
  if (isProduct(op))
    return true;
  if (!isBenign(op) || isResidualSum(op))
    return false;
  bool follows = false;
  for (OpOperand *operand : change.operands) {
    const std::optional<TensorData> &data =
        rewriter.getAnalysis().lookup(operand->get()).constant;
    if (!data && !converted.contains(operand->get()))
      return false;
    follows |= !data || (OpSignature::get(op)->movesData && !data->isSplat() &&
                         data->size() >= kMinTableSize);
  }
  return follows;
}

bool HalfConverter::fits(Operation *op, const Change &change) const {
  const llvm::fltSemantics &format = half.getFloatSemantics();
  double largest = APFloat::getLargest(format).convertToDouble();
  double least = APFloat::getSmallestNormalized(format).convertToDouble();
  auto isInRange = [&](Value value, bool mayVanish) {
    double typical = magnitudes.getTypical(value);
    double peak = magnitudes.getPeak(value);
    return (peak > 0 ? peak : typical * kHeadroom) <= largest &&
           (mayVanish || typical == 0 || typical >= least);
  };
  if (auto pad = dyn_cast<PadOp>(op))
    if (auto fill = dyn_cast_if_present<FloatAttr>(
            pad.getConstantValue().getAttribute());
        fill && std::abs(fill.getValueAsDouble()) > largest)
      return false;
  bool multiplies = isProduct(op) || isNormalization(op) || isa<MulOp>(op);
  return llvm::all_of(change.operands,
                      [&](OpOperand *use) {
                        bool isFactor =
                            multiplies && use->getOperandNumber() < 2;
                        return isInRange(use->get(), !isFactor);
                      }) &&
         llvm::all_of(change.results,
                      [&](Value result) { return isInRange(result, false); });
}

Value HalfConverter::castAfter(Value value, Type type) {
  rewriter.setInsertionPointAfterValue(value);
  GraphBuilder builder(rewriter, rewriter.getUnknownLoc(),
                       &rewriter.getAnalysis());
  return builder.op<CastOp>(value, {{"to", type}});
}

void HalfConverter::apply(Operation *op, const Change &change) {
  addToStatistic("ops converted");
  rewriter.startOpModification(op);
  for (OpOperand *operand : change.operands) {
    Value wide = operand->get();
    Value &narrow = narrowForms[wide];
    if (!narrow)
      narrow = castAfter(wide, half);
    // The Cast of a weight is folded, and then takes its place.
    if (wide.getDefiningOp<ConstantOp>())
      setValueName(narrow, getValueName(wide));
    operand->set(narrow);
  }
  for (Value result : change.results)
    result.setType(getTensorType(*getShape(result.getType()), half));
  rewriter.finalizeOpModification(op);
  llvm::consumeError(rewriter.getAnalysis().inferOp(op));
  for (Value result : change.results) {
    Value wide = castAfter(result, rewriter.getF32Type());
    rewriter.replaceAllUsesExcept(result, wide, wide.getDefiningOp());
    narrowForms[wide] = result;
  }
}

void HalfConverter::run() {
  SmallVector<std::pair<Operation *, Change>, 0> changes;
  rewriter.walkOps([&](Operation *op) {
    magnitudes.visit(op);
    auto onnxOp = dyn_cast<OnnxOpInterface>(op);
    if (!onnxOp || op->getNumRegions() != 0 || kept.isLegal(op) ||
        rewriter.getAnalysis().isContradictory(op))
      return;
    std::optional<Change> change = planChange(onnxOp);
    if (!change || !gains(op, *change) || !fits(op, *change))
      return;
    converted.insert_range(change->results);
    changes.emplace_back(op, std::move(*change));
  });
  for (auto &[op, change] : changes)
    apply(op, change);
}

namespace {
struct ToHalfPass : onnx_ir::impl::ToHalfPassBase<ToHalfPass> {
  using Base::Base;

  void runOnOperation() override {
    if (failed(convert(getOperation())))
      signalPassFailure();
  }

  LogicalResult convert(Operation *root) {
    if (type != "f16" && type != "bf16")
      return emitError(root->getLoc())
             << "expected the type f16 or bf16, but found " << quoteName(type);
    ConversionTarget kept(getContext());
    if (!keep.empty() &&
        failed(parseTarget(llvm::join(keep, ","), kept, root->getLoc())))
      return failure();
    Builder builder(root);
    FloatType half =
        type == "f16" ? builder.getF16Type() : builder.getBF16Type();
    if (failed(rewriteFunctions(root, {}, /*untilStable=*/false,
                                [&](GraphRewriter &rewriter) {
                                  HalfConverter(rewriter, half, kept).run();
                                  removeDeadCode(rewriter);
                                })))
      return failure();
    FoldLimits limits(FoldConstantsPassOptions().foldCap);
    return rewriteFunctions(root, {}, /*untilStable=*/false,
                            [&](GraphRewriter &rewriter) {
                              foldConstants(rewriter, limits);
                              liftConstants(rewriter);
                            });
  }
};
} // namespace
