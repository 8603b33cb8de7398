//===- Heads.cpp - Splits and joins heads ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Heads.h"

#include "Dialect/Hints.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/Cast.h"
#include "onnx-ir/Dialect/Ops/Indexing.h"
#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/Ops/Math.h"
#include "onnx-ir/Dialect/Ops/Shape.h"

using namespace mlir;
using namespace mlir::onnx_ir;

//===----------------------------------------------------------------------===//
// Heads
//===----------------------------------------------------------------------===//

static bool isStaticSize(Dim size) {
  return size.getConstant().value_or(0) > 0;
}

/// Whether `reshape` goes from one of `split` and `joined` to the other. With a
/// constant target, that holds whether or not the formulas are true.
static bool regroupsHeads(Inference &in, ReshapeOp reshape, Value split,
                          Value joined) {
  if (!reshape.getStaticShape())
    return false;
  Shape four = in.shape(split).value_or(Shape());
  Shape three = in.shape(joined).value_or(Shape());
  return four.size() == 4 && three.size() == 3 && isStaticSize(four[2]) &&
         isStaticSize(four[3]) && three[2] == four[2] * four[3] &&
         four[0] == three[0] && four[1] == three[1];
}

Value onnx_ir::findJoinedHeads(Inference &in, Value value) {
  auto reshape = value.getDefiningOp<ReshapeOp>();
  return reshape && regroupsHeads(in, reshape, value, reshape.getData())
             ? reshape.getData()
             : Value();
}

Value onnx_ir::findSplitHeads(Inference &in, Value value) {
  auto reshape = value.getDefiningOp<ReshapeOp>();
  return reshape && regroupsHeads(in, reshape, reshape.getData(), value)
             ? reshape.getData()
             : Value();
}

Expr onnx_ir::splitHeads(Expr x, int64_t heads) {
  Replacement &r = x.getReplacement();
  if (Value split = findSplitHeads(r.in, x);
      split && x.wrap(split).dim(2) == heads)
    return x.wrap(split);
  Dim size = floorDiv(x.dim(2), heads);
  if (x.rank() != 3 || !isStaticSize(size))
    return x.splitAxis(2, r.integers(heads));
  return x.apply<ReshapeOp>({},
                            {{"shape", {0, 0, heads, *size.getConstant()}}});
}

Expr onnx_ir::joinHeads(Expr x) {
  Dim width = x.dim(2) * x.dim(3);
  return isStaticSize(width)
             ? x.apply<ReshapeOp>({}, {{"shape", {0, 0, *width.getConstant()}}})
             : x.joinAxes(2);
}

Value onnx_ir::getScoreSizes(Replacement &r, Value query, Value key,
                             Value past) {
  auto length = [&](Value x) {
    int64_t axis = Expr(r, x).rank().value_or(0) - 2;
    return r.op<ShapeOp>(x, {{"start", axis}, {"end", axis + 1}});
  };
  Value queries = length(query);
  Value keys = length(key);
  if (past)
    keys = r.op<AddOp>({length(past), keys});
  return r.op<ConcatOp>({queries, keys}, {{"axis", 0}});
}

double onnx_ir::getLowest(Type type) {
  auto real = dyn_cast_if_present<FloatType>(type);
  if (!real || real.getWidth() > 64)
    return -kInfinity;
  return -APFloat::getLargest(real.getFloatSemantics()).convertToDouble();
}

double onnx_ir::getCausalFill(Operation *attention, Expr like) {
  return attention->hasAttr(attr::kFiniteFill) ? getLowest(like.elementType())
                                               : -kInfinity;
}

//===----------------------------------------------------------------------===//
// Tables of angles
//===----------------------------------------------------------------------===//

static Dim getWidth(Inference &in, Value value) {
  std::optional<Shape> shape = in.shape(value);
  return !shape ? Dim() : shape->empty() ? Dim(1) : shape->back();
}

static bool repeatsRuns(const TensorData &data, bool isInterleaved) {
  if (data.isSplat() || data.size() == 0)
    return data.isSplat();
  StringRef bytes(data.getBytes().data(), data.getBytes().size());
  size_t run = bytes.size() / data.size();
  if (!isInterleaved)
    run *= data.getShape().back() / 2;
  if (run == 0)
    return false;
  for (; !bytes.empty(); bytes = bytes.substr(2 * run))
    if (bytes.take_front(run) != bytes.substr(run, run))
      return false;
  return true;
}

/// Whether `op` gives its first operand twice along the last axis.
static bool doublesLastAxis(Inference &in, Operation *op) {
  if (!isa_and_present<ConcatOp, ExpandOp, TileOp>(op))
    return false;
  Value once = op->getOperand(0);
  return getWidth(in, op->getResult(0)) == getWidth(in, once) * 2 &&
         (!isa<ConcatOp>(op) || llvm::all_equal(op->getOperands()));
}

/// The operand whose rows `op` only selects, moves or maps element by element.
static Value getSourceOfRows(Inference &in, Operation *op) {
  if (auto gather = dyn_cast<GatherOp>(op)) {
    int64_t last = llvm::size(in.shape(gather.getData()).value_or(Shape())) - 1;
    if (last < 0 || gather.getAxis() < 0)
      return {};
    return gather.getAxis() < last ? gather.getData() : gather.getIndices();
  }
  if (isa<MulOp>(op))
    for (unsigned side : {0, 1})
      if (getWidth(in, op->getOperand(side)) == 1)
        return op->getOperand(1 - side);
  return isa<CastOp, CosOp, ExpandOp, NegOp, ReshapeOp, SinOp, SliceOp,
             SqueezeOp, UnsqueezeOp>(op)
             ? op->getOperand(0)
             : Value();
}

bool onnx_ir::holdsAnglesTwice(Inference &in, Value table, bool isInterleaved) {
  constexpr int kMaxSteps = 16;
  Dim width = getWidth(in, table);
  if (!isStaticSize(width) || !(floorMod(width, 2) == 0))
    return false;
  for (int i = 0; i < kMaxSteps && table && getWidth(in, table) == width; ++i) {
    if (std::optional<TensorData> data = in.constant(table))
      return repeatsRuns(*data, isInterleaved);
    Operation *op = table.getDefiningOp();
    if (!op)
      break;
    if (!isInterleaved && doublesLastAxis(in, op))
      return true;
    if (isInterleaved && isa<ReshapeOp>(op) &&
        getWidth(in, op->getOperand(0)) == 2 &&
        doublesLastAxis(in, op->getOperand(0).getDefiningOp()))
      return true;
    table = getSourceOfRows(in, op);
  }
  return false;
}
