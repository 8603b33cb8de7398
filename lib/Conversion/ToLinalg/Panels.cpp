//===- Panels.cpp - Weights in panels of columns --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToLinalg/Panels.h"

#include "Conversion/ToLinalg/Products.h"
#include "onnx-ir/Dialect/Names.h"
#include "onnx-ir/Dialect/Ops/Linear.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

TensorData to_linalg::cutIntoPanels(const TensorData &matrix) {
  int64_t rows = matrix.getShape()[0], columns = matrix.getShape()[1];
  int64_t width = llvm::alignTo(columns, kPanelWidth);
  TensorData whole = matrix;
  if (width > columns) {
    auto type = matrix.getType().clone({rows, width - columns});
    TensorData zeros = type.getElementType().isInteger()
                           ? TensorData::fromInts(type, 0)
                           : TensorData::fromFloats(type, 0.0);
    whole = TensorData::concatenate({matrix, zeros}, 1);
  }
  return whole.takeStrided({width / kPanelWidth, rows, kPanelWidth}, 0,
                           {kPanelWidth, width, 1});
}

/// A small weight stays in the cache in any layout.
static bool gainsFromPanels(const TensorData &weight) {
  constexpr int64_t kMinElements = 1 << 16;
  return weight.getRank() == 2 && weight.getElementType().isF32() &&
         !weight.isSplat() && weight.size() >= kMinElements &&
         weight.getShape()[0] <= kMaxPlainDepth &&
         weight.getShape()[1] > kPanelWidth &&
         weight.getShape()[1] % kPanelWidth == 0;
}

/// The panels are the outermost loop, since backends make their tile of the
/// last three.
static Tensor multiplyByPanels(Emitter &e, const Tensor &lhs,
                               const Tensor &panels) {
  SmallVector<AffineExpr> loops = e.getLoops(lhs.rank() + 2);
  AffineExpr panel = loops.front(), column = loops.end()[-2];
  AffineExpr depth = loops.back();
  SmallVector<AffineExpr> left(ArrayRef(loops).slice(1, lhs.rank() - 1));
  SmallVector<AffineExpr> out = left;
  left.push_back(depth);
  out.append({panel, column});
  ArrayAttr maps = e.getAffineMapArrayAttr(AffineMap::inferFromExprList(
      {ArrayRef(left), {panel, depth, column}, ArrayRef(out)}, e.getContext()));

  Tensor sums = e.fill(joinSizes(ArrayRef(lhs.sizes).drop_back(),
                                 {panels.sizes[0], kPanelWidth}),
                       lhs.elementType, 0);
  sums.value =
      linalg::ContractOp::create(e, {lhs.value, panels.value}, sums.value, maps)
          .getResult(0);
  return sums;
}

static LogicalResult lowerMatMulByWeight(MatMulOp op, Lowering &l) {
  Tensor lhs = l.get(op.getA());
  std::optional<TensorData> weight = l.getConstant(op.getB());
  // One that has other uses would be in the module twice.
  if (!weight || !gainsFromPanels(*weight) || !op.getB().hasOneUse())
    return l.refuse("its second factor is no large weight of its own");
  lhs = requireSizes(
      l, lhs,
      joinSizes(ArrayRef(lhs.sizes).drop_back(), {weight->getShape().front()}),
      "the first factor");
  Tensor panels = l.constant(cutIntoPanels(*weight), getValueName(op.getB()));
  return l.set(op.getY(), l.reshape(multiplyByPanels(l, lhs, panels),
                                    l.sizesOf(op.getY())));
}

void to_linalg::populatePanelRules(Rules &rules) {
  rules.add(lowerMatMulByWeight);
}
