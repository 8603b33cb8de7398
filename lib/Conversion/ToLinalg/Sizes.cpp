//===- Sizes.cpp - Sizes from formulas, and their checks ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToLinalg/LocalSymbols.h"
#include "Dialect/Inferrer.h"
#include "onnx-ir/Conversion/ToLinalg/Lowering.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

//===----------------------------------------------------------------------===//
// Checks
//===----------------------------------------------------------------------===//

void Lowering::define(Value value, Tensor tensor, bool isInput) {
  Shape claims = *getShape(value.getType());
  SmallVector<Dim> bound;
  for (auto [axis, size, claim] : llvm::enumerate(tensor.sizes, claims)) {
    Dim formula = isInput ? claim : simplify(claim);
    if (!table.canCompute(formula)) {
      table.bind(formula, size);
      bound.push_back(formula);
      continue;
    }
    Scalar claimed = table.compute(formula);
    if (!size.isSameAs(claimed))
      require(size == claimed,
              "axis " + Twine(axis) + " must have the size " + formula.str());
    if (claimed.isLiteral() || !size.isLiteral())
      size = claimed;
    if (!table.canCompute(claim)) {
      table.bind(claim, size);
      bound.push_back(claim);
    }
  }
  tensors[value] = wrap(tensor.value, tensor.elementType, tensor.sizes);
  checkRelationsOn(bound);
}

void Lowering::unifySizes(Value input) {
  Tensor tensor = get(input);
  Shape claims = *getShape(input.getType());
  for (auto [size, claim] : llvm::zip_equal(tensor.sizes, claims))
    if (Dim formula = simplify(claim);
        !size.isLiteral() && table.canCompute(formula))
      size = table.compute(formula);
  tensors[input] = wrap(tensor.value, tensor.elementType, tensor.sizes);
}

//===----------------------------------------------------------------------===//
// The sizes of results
//===----------------------------------------------------------------------===//

static constexpr StringLiteral kNegativeSize = "a size would be negative";

Scalar Lowering::computeSize(Dim formula) {
  size_t mark = table.mark();
  Scalar size = table.compute(formula);
  bool isNew = table.mark() != mark;
  if (isNew && getFacts().getBounds(formula).lower.value_or(-1) < 0)
    require(size >= 0, kNegativeSize);
  return size;
}

Scalars Lowering::sizesOf(Value result) {
  Shape formulas = *getShape(result.getType());
  for (Dim &formula : formulas)
    formula = simplify(formula);
  // What the rule did not say itself, later ops have taught and nothing checks.
  bool isStated =
      analysis.getLoss(result) == KnowledgeLoss::None &&
      llvm::all_of(formulas, [&](Dim size) { return table.canCompute(size); });
  // A rule that infers subgraphs cannot run on its own.
  if (!isStated && result.getDefiningOp()->getNumRegions() == 0)
    return inferLocally(cast<OpResult>(result));
  Scalars sizes;
  for (Dim formula : formulas)
    sizes.push_back(table.canCompute(formula) ? computeSize(formula)
                                              : Scalar());
  return sizes;
}

/// Runs the op's rule again, on symbols for the values at hand.
Scalars Lowering::inferLocally(OpResult result) {
  OwningOpRef<Operation *> op = result.getOwner()->cloneWithoutRegions();
  for (Value blank : op.get()->getResults())
    blank.setType(UnknownType::get(getContext()));

  LocalSymbols symbols(*this);
  Inferrer inferrer(getContext(), func::FuncOp(), {});
  for (Value operand : op.get()->getOperands()) {
    Tensor tensor = get(operand);
    Shape shape;
    for (Scalar size : tensor.sizes)
      shape.push_back(symbols.get(size, /*isSigned=*/false));
    ValueInfo info(onnx_ir::getTensorType(shape, tensor.elementType));
    info.constant = getConstant(operand);
    if (!info.constant && tensor.elementType.isInteger() &&
        product(shape).getConstant().value_or(INT64_MAX) <= kMaxElements) {
      info.elements.emplace();
      for (Scalar element : indices(operand).value_or(Scalars()))
        info.elements->emplace_back(symbols.get(element, /*isSigned=*/true));
    }
    inferrer.getEntry(operand).info = info;
  }

  // Where the values at hand contradict the rule, no size is ever used.
  Scalars sizes(cast<ShapedType>(result.getType()).getRank());
  if (std::string objection = inferrer.inferOp(*op); !objection.empty()) {
    require(false, objection);
    return Scalars(sizes.size(), 0);
  }
  for (const DimRelation &relation : inferrer.getScope(*op).relations)
    if (symbols.table.canCompute(relation.lhs) &&
        symbols.table.canCompute(relation.rhs))
      symbols.table.check(relation, "the operands' sizes do not fit");

  Type type = inferrer.getEntry(op.get()->getResult(result.getResultNumber()))
                  .info.type;
  for (auto [size, formula] :
       llvm::zip(sizes, getShape(type).value_or(Shape()))) {
    if (!symbols.table.canCompute(formula))
      continue;
    size = symbols.table.compute(formula);
    if (formula.getBounds().lower.value_or(-1) < 0)
      require(size >= 0, kNegativeSize);
  }
  return sizes;
}
