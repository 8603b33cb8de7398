//===- Einsum.cpp - Sums of products, by an equation ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Linear.h"

#include "Dialect/Ops/EinsumEquation.h"

using namespace mlir;
using namespace mlir::onnx_ir;

using LabelSizes = llvm::SmallDenseMap<EinsumLabel, Dim, 16>;

LogicalResult EinsumOp::verify() {
  llvm::Expected<EinsumEquation> equation =
      EinsumEquation::parse(getEquation());
  if (!equation)
    return emitNodeError(*this)
           << "in the equation " << quoteName(getEquation()) << ", "
           << llvm::toString(equation.takeError());
  if (equation->inputs.size() != getNumOperands())
    return emitNodeError(*this)
           << "the equation " << quoteName(getEquation()) << " takes "
           << equation->inputs.size() << " inputs, but there are "
           << getNumOperands();
  return success();
}

/// Joins the sizes of one operand to those of the operands before it.
static LogicalResult addSizes(Inference &in, Value operand,
                              const EinsumTerm &term, LabelSizes &sizes) {
  int64_t numLetters = term.letters.size();
  if (term.ellipsis ? failed(in.requireRankAtLeast(operand, numLetters))
                    : failed(in.shapeOfRank(operand, numLetters)))
    return failure();
  Shape shape = in.shape(operand).value_or(Shape(numLetters));
  SmallVector<EinsumLabel> labels = term.getLabels(shape.size());

  // Within one operand, a repeated label takes a diagonal.
  LabelSizes own;
  for (auto [label, size] : llvm::zip_equal(labels, shape))
    if (!in.unify(own[label], size))
      return in.error() << "the axes '" << static_cast<char>(label) << "' of "
                        << operand << " must have one size";

  for (EinsumLabel label : labels) {
    auto [entry, isNew] = sizes.try_emplace(label, own[label]);
    if (isNew)
      continue;
    FailureOr<Shape> joined = in.broadcast(entry->second, own[label]);
    if (failed(joined))
      return in.error() << "'" << (label < 0 ? "..." : std::string(1, label))
                        << "' stands for " << entry->second << ", but "
                        << operand << " has " << own[label] << " there";
    entry->second = joined->front();
  }
  return success();
}

LogicalResult EinsumOp::infer(Inference &in) {
  EinsumEquation equation =
      llvm::cantFail(EinsumEquation::parse(getEquation()));
  const EinsumTerm &output = equation.output;
  LabelSizes sizes;
  bool isRanked = true;
  for (auto [operand, term] : llvm::zip_equal(getInputs(), equation.inputs)) {
    if (failed(addSizes(in, operand, term, sizes)))
      return failure();
    isRanked &= !output.ellipsis || !term.ellipsis || in.shape(operand);
  }
  if (!isRanked)
    return success();

  size_t rank = output.letters.size();
  if (output.ellipsis)
    rank += llvm::count_if(sizes, [](auto entry) { return entry.first < 0; });
  Shape shape;
  for (EinsumLabel label : output.getLabels(rank))
    shape.push_back(sizes[label]);
  return in.setShape(getOutput(), shape);
}

void EinsumOp::complete(Inference &) {
  setEquation(llvm::cantFail(EinsumEquation::parse(getEquation())).str());
}
