//===- Patterns.cpp - Named rewrites of single ops ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Patterns.h"

#include "Dialect/Records.h"
#include "onnx-ir/Dialect/Ops/Core.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;

//===----------------------------------------------------------------------===//
// Rewrite
//===----------------------------------------------------------------------===//

Rewrite::Rewrite(GraphRewriter &rewriter, Operation *matched, Inference &in)
    : GraphBuilder(rewriter, matched->getLoc(), &rewriter.getAnalysis()),
      rewriter(rewriter), in(in), matched(matched) {
  rewriter.setInsertionPoint(matched);
}

LogicalResult Rewrite::replaceWith(ArrayRef<Value> values) {
  for (auto [result, value] : llvm::zip_equal(matched->getResults(), values)) {
    if (!value)
      continue;
    Operation *producer = value.getDefiningOp();
    if (producer && rewriter.isNew(producer) && getValueName(value).empty()) {
      if (StringRef name = getValueName(result); !name.empty())
        setValueName(value, name);
      // The old type fills what the new ops' rules leave open.
      if (!isa<ConstantOp>(producer) && value.getType() != result.getType()) {
        Value(value).setType(result.getType());
        llvm::consumeError(rewriter.getAnalysis().inferOp(producer));
      }
    }
    rewriter.replaceAllUsesWith(result, value);
  }
  rewriter.eraseWithInputs(matched);
  return success();
}

Operation *Rewrite::copy(Operation *op) {
  Operation *clone = rewriter.clone(*op);
  clone->setLoc(GraphBuilder(rewriter, op->getLoc()).getLoc());
  return clone;
}

LogicalResult Rewrite::replaceOperands(ArrayRef<Value> operands) {
  Operation *clone = copy(matched);
  clone->setOperands(operands);
  // Operands that come from an op that cannot run may not fit this one either.
  llvm::consumeError(rewriter.getAnalysis().inferOp(clone));
  return replaceWith(SmallVector<Value>(clone->getResults()));
}

//===----------------------------------------------------------------------===//
// Patterns
//===----------------------------------------------------------------------===//

void Patterns::insert(TypeID opClass, StringRef name, Pattern pattern) {
  table[opClass].emplace_back(name, std::move(pattern));
}

SmallVector<StringRef> Patterns::getNames() const {
  SmallVector<StringRef> names;
  for (const auto &entry : table)
    llvm::append_range(names, llvm::make_first_range(entry.second));
  return names;
}

LogicalResult Patterns::apply(GraphRewriter &rewriter, Operation *op,
                              const Disabled &disabled) const {
  auto found = table.find(op->getName().getTypeID());
  ShapeAnalysis &analysis = rewriter.getAnalysis();
  if (found == table.end() || analysis.isContradictory(op))
    return failure();

  bool matched = false;
  analysis.withInference(op, [&](Inference &in) {
    matched = llvm::any_of(found->second, [&](const auto &entry) {
      if (!disabled.empty() && disabled.contains(entry.first))
        return false;
      if (failed(rewriter.attempt([&] {
            Rewrite rewrite(rewriter, op, in);
            return entry.second(op, rewrite);
          })))
        return false;
      if (!blindToSizes.contains(entry.first))
        noteRelianceOnSizes(rewriter.getRoot());
      return true;
    });
  });
  return success(matched);
}

bool Patterns::applyToAll(GraphRewriter &rewriter,
                          const Disabled &disabled) const {
  bool matched = false;
  rewriter.visitOps([&](Operation *op) { return hasPatternFor(op); },
                    [&](Operation *op) {
                      matched |= !op->use_empty() &&
                                 succeeded(apply(rewriter, op, disabled));
                    });
  return matched;
}

void onnx_ir::noteRelianceOnSizes(Operation *op) {
  Operation *function =
      isa<func::FuncOp>(op) ? op : op->getParentOfType<func::FuncOp>();
  if (function && !function->hasAttr(attr::kReliesOnSizes))
    function->setAttr(attr::kReliesOnSizes, UnitAttr::get(op->getContext()));
}

bool onnx_ir::isFilledWith(Inference &in, Value value, double number) {
  std::optional<TensorData> data = in.constant(value);
  if (!data || data->size() == 0 || !data->getElementType().isIntOrFloat() ||
      (!data->isSplat() && data->size() > kMaxElements))
    return false;
  bool isFloat = isa<FloatType>(data->getElementType());
  return llvm::all_of((data->isSplat() ? data->reshape({}) : *data).getFloats(),
                      [&](double element) {
                        return element == number &&
                               (!isFloat ||
                                std::signbit(element) == std::signbit(number));
                      });
}

FailureOr<Disabled> onnx_ir::parseDisabled(Location loc,
                                           ArrayRef<std::string> names,
                                           ArrayRef<StringRef> known) {
  for (StringRef name : names) {
    if (llvm::is_contained(known, name))
      continue;
    SmallVector<StringRef> sorted(known);
    llvm::sort(sorted);
    sorted.erase(llvm::unique(sorted), sorted.end());
    return emitError(loc) << "no rewrite is called " << quoteName(name)
                          << "; there are " << llvm::join(sorted, ", ");
  }
  return Disabled(llvm::from_range, names);
}
