//===- Elementwise.cpp - Rules that are one formula -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToLinalg/Elementwise.h"

#include <numeric>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

LogicalResult to_linalg::lowerFormula(Lowering &l, Value result,
                                      ValueRange operands,
                                      Emitter::ListBody formula) {
  Type type = Lowering::elementTypeOf(result);
  Tensors inputs;
  for (Value operand : operands)
    inputs.push_back(isa<FloatType>(type) ? l.getUnrounded(operand)
                                          : l.get(operand));
  Scalars sizes = inputs.size() == 1 ? inputs[0].sizes : l.sizesOf(result);
  if (llvm::any_of(sizes, std::mem_fn(&Scalar::isNull)))
    return l.refuse("too many different sizes broadcast");
  return l.set(result, l.map(inputs, sizes, [&](ArrayRef<Scalar> elements) {
    Scalars widened;
    for (Scalar element : elements)
      widened.push_back(l.widen(element));
    Scalar y = formula(widened);
    return type.isF16() && y.getType() == l.getF32Type() ? y
                                                         : l.convert(y, type);
  }));
}

LogicalResult to_linalg::lowerFormula(Lowering &l, Operation *op,
                                      Emitter::ListBody formula) {
  return lowerFormula(l, op->getResult(0), op->getOperands(), formula);
}

Rules::Rule to_linalg::unary(Scalar (*formula)(Scalar)) {
  return [formula](Operation *op, Lowering &l) {
    return lowerFormula(l, op,
                        [&](ArrayRef<Scalar> x) { return formula(x[0]); });
  };
}

Rules::Rule to_linalg::binary(Scalar (*formula)(Scalar, Scalar)) {
  return [formula](Operation *op, Lowering &l) {
    return lowerFormula(l, op, [&](ArrayRef<Scalar> x) {
      return std::accumulate(x.begin() + 1, x.end(), x.front(), formula);
    });
  };
}
