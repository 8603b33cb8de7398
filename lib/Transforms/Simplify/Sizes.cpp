//===- Sizes.cpp - Computes each size once --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Exporters compute a size wherever they need it, from whichever tensor is at
// hand. Here a value whose formulas were computed before is replaced by the
// earlier one, and one that real ops use is built anew from the inputs' sizes,
// if it came from elsewhere or that takes fewer ops. So each change makes
// progress, and the sweep has a fixed point.

#include "Dialect/Records.h"
#include "Transforms/Simplify/Simplify.h"
#include "Transforms/Simplify/SizeBuilder.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Dialect/Ops/Shape.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// A size that needs more ops than this is better read from a tensor.
static constexpr size_t kMaxNewOps = 24;

namespace {
class SizeSweep : SizeSources {
public:
  explicit SizeSweep(GraphRewriter &rewriter)
      : rewriter(rewriter), analysis(rewriter.getAnalysis()) {}

  void run(Operation *parent);

private:
  /// A value's type and formulas.
  using Key = std::pair<Type, Attribute>;

  Value findValue(Type type, ArrayRef<Dim> sizes) const override;
  std::pair<Value, int64_t> findAxis(Dim symbol) const override {
    return axes.lookup(symbol);
  }

  std::optional<Key> getKey(Value value) const;
  bool isRebuildable(Value value) const;
  bool isRooted(Operation *op) const;
  void noteAxes(Value value);
  void noteSize(Value value);
  void visit(Operation *op);
  LogicalResult rebuild(Value value);
  SmallVector<Operation *> findDying(Operation *op) const;
  void replace(Value value, Value replacement);

  GraphRewriter &rewriter;
  ShapeAnalysis &analysis;

  /// These two hold what the current op can see.
  DenseMap<Key, Value> values;
  DenseMap<Dim, std::pair<Value, int64_t>> axes;
  /// What the innermost region has added to them.
  SmallVector<Key> localKeys;
  SmallVector<Dim> localSymbols;

  /// The tensors in which symbols first stand, and the sizes that are computed
  /// from those alone.
  DenseSet<Value> roots, rooted;
};
} // namespace

std::optional<SizeSweep::Key> SizeSweep::getKey(Value value) const {
  const ValueInfo &info = analysis.lookup(value);
  if (!info.elements)
    return std::nullopt;
  SmallVector<Dim> parts;
  for (const Element &element : *info.elements) {
    if (element.value.isUnknown())
      return std::nullopt;
    parts.append({element.value, element.divisor});
  }
  return Key(info.type, DimsAttr::get(value.getContext(), parts));
}

Value SizeSweep::findValue(Type type, ArrayRef<Dim> sizes) const {
  SmallVector<Dim> parts;
  for (Dim size : sizes)
    parts.append({size, 1});
  Value value = values.lookup({type, DimsAttr::get(type.getContext(), parts)});
  return rooted.contains(value) ? value : Value();
}

bool SizeSweep::isRebuildable(Value value) const {
  Type element = getKnownElementType(analysis.lookup(value).type);
  return element &&
         (element.isSignlessInteger(64) || element.isSignlessInteger(32)) &&
         getKey(value);
}

bool SizeSweep::isRooted(Operation *op) const {
  if (isa<ShapeOp, SizeOp>(op))
    return roots.contains(op->getOperand(0));
  return op->getNumRegions() == 0 &&
         llvm::all_of(op->getOperands(), [&](Value operand) {
           return rooted.contains(operand) ||
                  operand.getDefiningOp<ConstantOp>();
         });
}

void SizeSweep::noteAxes(Value value) {
  auto type = dyn_cast<RankedTensorType>(analysis.lookup(value).type);
  if (!type || llvm::none_of(getFormulas(type), [&](Dim size) {
        return !axes.contains(size) && size.isSymbol();
      }))
    return;
  Shape shape = *getShape(type);
  for (auto [axis, size] : llvm::enumerate(shape)) {
    if (size.isSymbol() && axes.try_emplace(size, value, axis).second) {
      localSymbols.push_back(size);
      roots.insert(value);
    }
  }
}

void SizeSweep::noteSize(Value value) {
  if (isRooted(value.getDefiningOp()))
    rooted.insert(value);
  std::optional<Key> key = getKey(value);
  if (!key)
    return;
  Value &known = values[*key];
  if (!known || (rooted.contains(value) && !rooted.contains(known))) {
    known = value;
    localKeys.push_back(*key);
  }
}

/// `op` and the size arithmetic that only it uses, users first.
SmallVector<Operation *> SizeSweep::findDying(Operation *op) const {
  SmallVector<Operation *> dying = {op};
  DenseMap<Operation *, unsigned> dyingUses;
  for (size_t i = 0; i < dying.size(); ++i) {
    if (isa<ShapeOp, SizeOp>(dying[i]))
      continue;
    for (Value operand : dying[i]->getOperands()) {
      Operation *producer = operand.getDefiningOp();
      if (!producer || !analysis.lookup(operand).elements ||
          producer->getNumRegions() > 0)
        continue;
      // Counting all uses of a shape that thousands share would take long.
      if (llvm::hasNItems(producer->getUses(), ++dyingUses[producer]))
        dying.push_back(producer);
    }
  }
  return dying;
}

void SizeSweep::replace(Value value, Value replacement) {
  noteRelianceOnSizes(rewriter.getRoot());
  rewriter.replaceAllUsesWith(value, replacement);
  if (!rewriter.isDead(value.getDefiningOp()))
    return;
  for (Operation *op : findDying(value.getDefiningOp())) {
    for (Value result : op->getResults()) {
      if (std::optional<Key> key = getKey(result);
          key && values.lookup(*key) == result)
        values.erase(*key);
      rooted.erase(result);
    }
    rewriter.eraseOp(op);
  }
}

LogicalResult SizeSweep::rebuild(Value value) {
  Operation *op = value.getDefiningOp();
  const ValueInfo &info = analysis.lookup(value);
  SmallVector<Dim> sizes;
  for (const Element &element : *info.elements)
    sizes.push_back(element.getInteger());

  Operation *before = op->getPrevNode();
  rewriter.setInsertionPoint(op);
  GraphBuilder builder(rewriter, op->getLoc(), &analysis);
  Value rebuilt =
      SizeBuilder(builder, *this, analysis.getFacts(op->getParentRegion()))
          .build(cast<RankedTensorType>(info.type), sizes);
  if (!rebuilt)
    return failure();

  SmallVector<Value> newSizes;
  for (Operation *next = op->getPrevNode(); next != before;
       next = next->getPrevNode())
    if (!isa<ConstantOp>(next))
      newSizes.push_back(next->getResult(0));
  bool isProgress = isRooted(op) ? newSizes.size() < findDying(op).size()
                                 : newSizes.size() <= kMaxNewOps;
  if (!isProgress)
    return failure();

  for (Value size : llvm::reverse(newSizes))
    noteSize(size);
  if (StringRef name = getValueName(value); !name.empty() && !newSizes.empty())
    setValueName(rebuilt, name);
  replace(value, rebuilt);
  return success();
}

void SizeSweep::visit(Operation *op) {
  run(op);
  for (Value result : op->getResults())
    noteAxes(result);
  if (op->getNumResults() != 1 || op->getNumRegions() > 0) {
    for (Value result : op->getResults())
      if (analysis.lookup(result).elements)
        noteSize(result);
    return;
  }

  Value value = op->getResult(0);
  std::optional<Key> key = getKey(value);
  if (!key)
    return;
  Value known = values.lookup(*key);
  if (known && (rooted.contains(known) || !isRooted(op)))
    return replace(value, known);

  bool feedsRealOps = llvm::any_of(value.getUsers(), [&](Operation *user) {
    return user->getNumResults() != 1 || !isRebuildable(user->getResult(0));
  });
  // A Concat would take such a part as it is, however long the way to it.
  bool endsScalarArithmetic = isa<ReshapeOp, UnsqueezeOp>(op) && isRooted(op);
  if (!(feedsRealOps || endsScalarArithmetic) || !isRebuildable(value))
    return noteSize(value);
  rewriter.beginAttempt();
  if (failed(rewriter.endAttempt(rebuild(value))))
    noteSize(value);
}

void SizeSweep::run(Operation *parent) {
  for (Region &region : GraphRewriter::getOpenRegions(parent)) {
    size_t numKeys = localKeys.size(), numSymbols = localSymbols.size();
    for (Value argument : region.getArguments())
      noteAxes(argument);
    for (Operation &op : llvm::make_early_inc_range(region.getOps()))
      visit(&op);
    while (localKeys.size() > numKeys)
      values.erase(localKeys.pop_back_val());
    while (localSymbols.size() > numSymbols)
      axes.erase(localSymbols.pop_back_val());
  }
}

void onnx_ir::rebuildSizes(GraphRewriter &rewriter) {
  SizeSweep(rewriter).run(rewriter.getRoot());
}
