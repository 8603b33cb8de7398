//===- Expr.cpp - Tensors in formulas -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Transforms/Expr.h"

#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/Cast.h"
#include "onnx-ir/Dialect/Ops/Indexing.h"
#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/Ops/Linear.h"
#include "onnx-ir/Dialect/Ops/Logic.h"
#include "onnx-ir/Dialect/Ops/Math.h"
#include "onnx-ir/Dialect/Ops/Reduce.h"
#include "onnx-ir/Dialect/Ops/Shape.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// Old opsets take no negative axis.
static int64_t countFromFront(int64_t axis, std::optional<int64_t> rank) {
  return axis < 0 && rank && axis >= -*rank ? axis + *rank : axis;
}

static Expr foldIfSmall(Expr x) {
  Replacement &r = x.getReplacement();
  std::optional<TensorData> data = r.in.constant(x);
  return data && data->size() <= kMaxElements ? x.wrap(r.constant(*data)) : x;
}

Expr Expr::apply(StringRef opName, ArrayRef<Value> others,
                 ArrayRef<Setting> config) const {
  SmallVector<Value> inputs = {*this};
  llvm::append_range(inputs, others);
  return foldIfSmall(
      wrap(replacement->create(opName, inputs, config, 1)->getResult(0)));
}

//===----------------------------------------------------------------------===//
// Types and sizes
//===----------------------------------------------------------------------===//

std::optional<int64_t> Expr::rank() const {
  if (std::optional<Shape> shape = replacement->in.shape(*this))
    return shape->size();
  return std::nullopt;
}

Dim Expr::dim(int64_t axis) const {
  Shape shape = replacement->in.shape(*this).value_or(Shape());
  auto index = static_cast<size_t>(countFromFront(axis, shape.size()));
  return index < shape.size() ? shape[index] : Dim();
}

SmallVector<int64_t> Expr::axesFrom(int64_t first) const {
  first = std::max(countFromFront(first, rank()), -kMaxRank);
  int64_t end = rank().value_or(0);
  return llvm::to_vector(llvm::seq(std::min(first, end), end));
}

Expr Expr::scalar(double number) const {
  // The type is unknown only after an op that cannot run, which fails the
  // pattern in the end.
  Type type = elementType();
  return type ? wrap(replacement->scalar(number, type)) : *this;
}

Expr Expr::to(Type type) const {
  return !type || elementType() == type ? *this
                                        : apply<CastOp>({}, {{"to", type}});
}

Expr Expr::widened() const {
  auto type = dyn_cast_if_present<FloatType>(elementType());
  return type && type.getWidth() < 32 ? to(Float32Type::get(getContext()))
                                      : *this;
}

Expr Expr::size(int64_t axis) const { return sizes(axis); }

Expr Expr::sizes() const { return apply<ShapeOp>(); }

Expr Expr::sizes(ArrayRef<int64_t> axes) const {
  auto indices = llvm::map_to_vector(
      axes, [&](int64_t axis) { return countFromFront(axis, rank()); });
  return sizes().gather(replacement->integers(indices));
}

Expr Expr::iota() const {
  Expr limit = apply<ReshapeOp>(replacement->integers({}));
  return scalar(0).apply<RangeOp>({limit, scalar(1)});
}

Expr Expr::filled(double number, Type type) const {
  return wrap(replacement->scalar(number, type)).apply<ExpandOp>(*this);
}

//===----------------------------------------------------------------------===//
// Movement
//===----------------------------------------------------------------------===//

Expr Expr::reshape(ArrayRef<Value> sizes) const {
  Expr shape = wrap(sizes.front()).concat(sizes.drop_front(), 0);
  std::optional<SmallVector<int64_t>> known = replacement->in.ints(shape);
  if (known && !llvm::is_contained(*known, 0))
    return apply<ReshapeOp>({}, {{"shape", *known}});
  return apply<ReshapeOp>(shape, {{"allowzero", true}});
}

Expr Expr::unsqueeze(ArrayRef<int64_t> axes) const {
  return axes.empty() ? *this : apply<UnsqueezeOp>({}, {{"axes", axes}});
}

Expr Expr::squeeze(ArrayRef<int64_t> axes) const {
  return axes.empty() ? *this : apply<SqueezeOp>({}, {{"axes", axes}});
}

Expr Expr::transpose(ArrayRef<int64_t> perm) const {
  if (llvm::is_sorted(perm))
    return *this;
  auto inner = getDefiningOp<TransposeOp>();
  if (!inner || !inner.getPerm() || inner.getPerm()->size() != perm.size())
    return apply<TransposeOp>({}, {{"perm", perm}});
  auto merged = llvm::map_to_vector(
      perm, [&](int64_t axis) { return (*inner.getPerm())[axis]; });
  Expr source = wrap(inner.getData());
  return llvm::is_sorted(merged)
             ? source
             : source.apply<TransposeOp>({}, {{"perm", merged}});
}

Expr Expr::swapAxes(int64_t first, int64_t second) const {
  SmallVector<int64_t> perm = axesFrom(0);
  auto *a = llvm::find(perm, countFromFront(first, rank()));
  auto *b = llvm::find(perm, countFromFront(second, rank()));
  if (a != perm.end() && b != perm.end())
    std::swap(*a, *b);
  return transpose(perm);
}

Expr Expr::concat(ArrayRef<Value> others, int64_t axis) const {
  return others.empty() ? *this : apply<ConcatOp>(others, {{"axis", axis}});
}

Expr Expr::gather(Value indices, int64_t axis) const {
  return apply<GatherOp>(indices, {{"axis", axis}});
}

Expr Expr::slice(int64_t axis, Value start, Value end, int64_t step) const {
  return apply<SliceOp>({start ? start : replacement->integers(0),
                         end ? end : replacement->integers(INT64_MAX),
                         replacement->integers(countFromFront(axis, rank())),
                         step == 1 ? Value() : replacement->integers(step)});
}

/// Reshapes `count` axes, from `axis` on, to `sizes`.
static Expr replaceAxes(Expr x, int64_t axis, int64_t count,
                        ArrayRef<Value> sizes) {
  SmallVector<Value> parts;
  if (axis > 0)
    parts.push_back(x.sizes(llvm::to_vector(llvm::seq(axis))));
  llvm::append_range(parts, sizes);
  if (SmallVector<int64_t> rest = x.axesFrom(axis + count); !rest.empty())
    parts.push_back(x.sizes(rest));
  return x.reshape(parts);
}

Expr Expr::splitAxis(int64_t axis, Value outer) const {
  return replaceAxes(*this, axis, 1, {outer, size(axis) / outer});
}

Expr Expr::joinAxes(int64_t axis) const {
  Expr outer = size(axis);
  return replaceAxes(*this, axis, 2, outer * size(axis + 1));
}

//===----------------------------------------------------------------------===//
// Reductions
//===----------------------------------------------------------------------===//

Expr Expr::reduce(StringRef opName, ArrayRef<int64_t> axes) const {
  auto fromFront = llvm::map_to_vector(
      axes, [&](int64_t axis) { return countFromFront(axis, rank()); });
  return axes.empty() ? *this : apply(opName, {}, {{"axes", fromFront}});
}

Expr Expr::sum(ArrayRef<int64_t> axes) const {
  return reduce(ReduceSumOp::getOperationName(), axes);
}

Expr Expr::mean(ArrayRef<int64_t> axes) const {
  return reduce(ReduceMeanOp::getOperationName(), axes);
}

Expr Expr::max(ArrayRef<int64_t> axes) const {
  return reduce(ReduceMaxOp::getOperationName(), axes);
}

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

Expr ExprOrNumber::like(Expr other) const {
  return value ? other.wrap(value).to(other.elementType())
               : other.scalar(number);
}

Expr onnx_ir::operator+(Expr lhs, ExprOrNumber rhs) {
  return lhs.apply<AddOp>(rhs.like(lhs));
}

Expr onnx_ir::operator-(Expr lhs, ExprOrNumber rhs) {
  return lhs.apply<SubOp>(rhs.like(lhs));
}

Expr onnx_ir::operator*(Expr lhs, ExprOrNumber rhs) {
  return rhs.isOne() ? lhs : lhs.apply<MulOp>(rhs.like(lhs));
}

Expr onnx_ir::operator/(Expr lhs, ExprOrNumber rhs) {
  return rhs.isOne() ? lhs : lhs.apply<DivOp>(rhs.like(lhs));
}

Expr onnx_ir::operator%(Expr lhs, ExprOrNumber rhs) {
  return lhs.apply<ModOp>(rhs.like(lhs));
}

Expr onnx_ir::operator<(Expr lhs, ExprOrNumber rhs) {
  return lhs.apply<LessOp>(rhs.like(lhs));
}

Expr onnx_ir::operator>(Expr lhs, ExprOrNumber rhs) {
  return lhs.apply<GreaterOp>(rhs.like(lhs));
}

Expr onnx_ir::operator-(Expr x) { return x.apply<NegOp>(); }

Expr onnx_ir::equal(Expr lhs, ExprOrNumber rhs) {
  return lhs.apply<EqualOp>(rhs.like(lhs));
}

Expr onnx_ir::maximum(Expr lhs, ExprOrNumber rhs) {
  return lhs.apply<MaxOp>(rhs.like(lhs));
}

Expr onnx_ir::minimum(Expr lhs, ExprOrNumber rhs) {
  return lhs.apply<MinOp>(rhs.like(lhs));
}

Expr onnx_ir::matmul(Expr lhs, Value rhs) {
  return lhs.apply<MatMulOp>(ExprOrNumber(rhs).like(lhs));
}

Expr onnx_ir::where(Expr condition, ExprOrNumber chosen, Expr otherwise) {
  return condition.apply<WhereOp>({chosen.like(otherwise), otherwise});
}

Expr onnx_ir::abs(Expr x) { return x.apply<AbsOp>(); }
Expr onnx_ir::square(Expr x) { return x * x; }
Expr onnx_ir::sqrt(Expr x) { return x.apply<SqrtOp>(); }
Expr onnx_ir::exp(Expr x) { return x.apply<ExpOp>(); }
Expr onnx_ir::log(Expr x) { return x.apply<LogOp>(); }
Expr onnx_ir::tanh(Expr x) { return x.apply<TanhOp>(); }
