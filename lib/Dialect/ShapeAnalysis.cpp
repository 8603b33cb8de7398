//===- ShapeAnalysis.cpp - Types and contents of all values ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/ShapeAnalysis.h"

#include "Dialect/Inferrer.h"

using namespace mlir;
using namespace mlir::onnx_ir;

ShapeAnalysis::ShapeAnalysis(MLIRContext *context)
    : inferrer(std::make_unique<Inferrer>(context, func::FuncOp(),
                                          InferenceOptions())) {}
ShapeAnalysis::ShapeAnalysis(ShapeAnalysis &&) noexcept = default;
ShapeAnalysis::~ShapeAnalysis() = default;

FailureOr<ShapeAnalysis> ShapeAnalysis::run(func::FuncOp function,
                                            const InferenceOptions &options) {
  MLIRContext *context = function.getContext();
  ShapeAnalysis analysis(context);
  analysis.inferrer = std::make_unique<Inferrer>(context, function, options);
  if (failed(analysis.inferrer->inferFunction()))
    return failure();
  return analysis;
}

const ValueInfo &ShapeAnalysis::lookup(Value value) const {
  return inferrer->getEntry(value).info;
}

const DimFacts &ShapeAnalysis::getFacts(Region *region) const {
  return inferrer->getScope(region).facts;
}

bool ShapeAnalysis::isContradictory(Operation *op) const {
  // An op may fail before its regions are checked.
  while (op && !inferrer->isContradictory(op))
    op = op->getParentOp();
  return op != nullptr;
}

KnowledgeLoss ShapeAnalysis::getLoss(Value value) const {
  return inferrer->getEntry(value).loss;
}

bool ShapeAnalysis::updateTypes() { return inferrer->updateFunction(); }

llvm::Error ShapeAnalysis::inferOp(Operation *op) {
  inferrer->forget(op);
  std::string objection = inferrer->inferOp(op);
  inferrer->updateTypes(op);
  if (objection.empty())
    return llvm::Error::success();
  return llvm::createStringError(objection);
}

void ShapeAnalysis::forget(Operation *op) {
  op->walk([&](Operation *nested) { inferrer->forget(nested); });
}

void ShapeAnalysis::withInference(Operation *op,
                                  function_ref<void(Inference &)> use) {
  Inference in = inferrer->getInference(op);
  use(in);
}

FailureOr<SmallVector<TensorData, 1>> ShapeAnalysis::evaluate(Operation *op) {
  if (isContradictory(op) || !inferrer->evaluate(op))
    return failure();
  SmallVector<TensorData, 1> results;
  for (Value result : op->getResults())
    results.push_back(*lookup(result).constant);
  return results;
}
