//===- Masks.cpp - Choosing elements by a mask ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Decompose/Decompose.h"
#include "Transforms/Decompose/ToCore/SizeLists.h"
#include "onnx-ir/Dialect/Ops/Indexing.h"
#include "onnx-ir/Dialect/Ops/Logic.h"
#include "onnx-ir/Dialect/Ops/Matrix.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_core;

static Expr compress(CompressOp op, Expr x) {
  Replacement &r = x.getReplacement();
  if (!op.getAxis())
    x = x.apply<ReshapeOp>({}, {{"shape", -1}});
  int64_t axis = op.getAxis().value_or(0);

  // As in ONNX Runtime, conditions past the end of the axis do not count.
  Expr condition = x.wrap(op.getCondition());
  if (r.in.facts().isLessOrEqual(condition.dim(0), x.dim(axis)) != true)
    condition = condition.slice(0, {}, x.size(axis));
  Dim count = x.wrap(op.getOutput()).dim(axis);
  Expr found = claimShape(condition.apply<NonZeroOp>(), Shape{1, count});
  return x.gather(found.squeeze(0), axis);
}

// The two below are for the complex numbers that the composite patterns refuse.

static Expr oneHotOfAnyValues(OneHotOp op, Expr indices) {
  Replacement &r = indices.getReplacement();
  Expr values = indices.wrap(op.getValues());
  if (!isa_and_present<ComplexType>(values.elementType()))
    return r.refuse("the type or the rank of an input is not known");
  return values.gather(
      indices.apply<OneHotOp>({r.operand(op.getDepth()), r.integers({0, 1})},
                              {{"axis", op.getAxis()}}));
}

static Expr complexTriangle(TriluOp op, Expr x) {
  Replacement &r = x.getReplacement();
  if (!isa_and_present<ComplexType>(x.elementType()))
    return r.refuse("its input is not known to hold numbers");
  auto type = RankedTensorType::get({}, x.elementType());
  Value zero = r.constant(TensorData::fromBytes(
      type, SmallVector<char>(TensorData::getByteSize(type).value_or(0))));
  Expr isKept =
      x.sizes({-2, -1})
          .filled(1, r.rewriter.getI1Type())
          .apply<TriluOp>(r.operand(op.getK()), {{"upper", op.getUpper()}});
  return where(isKept, x, x.wrap(zero));
}

void to_core::populateMasksPatterns(RewritePatternSet &patterns) {
  addDecomposition<complexTriangle, Needs::Nothing>(patterns);
  addDecomposition<compress, Needs::Ranks>(patterns);
  addDecomposition<oneHotOfAnyValues, Needs::Nothing>(patterns);
}
