//===- Replacement.cpp - What a pattern builds with -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Transforms/Replacement.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;

Replacement::Replacement(GraphRewriter &rewriter, Operation *matched,
                         Inference &in)
    : GraphBuilder(rewriter, matched->getLoc(), &rewriter.getAnalysis()),
      rewriter(rewriter), in(in), matched(matched) {
  rewriter.setInsertionPoint(matched);
}

LogicalResult Replacement::replaceWith(ArrayRef<Value> values) {
  for (auto [result, value] : llvm::zip_equal(matched->getResults(), values)) {
    if (!value)
      continue;
    Operation *producer = value.getDefiningOp();
    if (producer && rewriter.isNew(producer) && getValueName(value).empty())
      rewriter.inherit(result, value);
    rewriter.replaceAllUsesWith(result, value);
  }
  rewriter.eraseWithInputs(matched);
  return success();
}

NoMatch Replacement::refuse(const Twine &reason) {
  (void)rewriter.notifyMatchFailure(matched, reason);
  return {};
}

Operation *Replacement::copy(Operation *op) {
  Operation *clone = rewriter.clone(*op);
  clone->setLoc(GraphBuilder(rewriter, op->getLoc()).getLoc());
  return clone;
}

LogicalResult Replacement::replaceOperands(ArrayRef<Value> operands) {
  Operation *clone = copy(matched);
  clone->setOperands(operands);
  // Operands that come from an op that cannot run may not fit this one either.
  llvm::consumeError(rewriter.getAnalysis().inferOp(clone));
  return replaceWith(SmallVector<Value>(clone->getResults()));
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
