//===- Reification.cpp - Builds the ops that compute a size ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Interfaces/Models.h"
#include "Interfaces/SizeSources.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "llvm/Config/llvm-config.h"

using namespace mlir;
using namespace mlir::onnx_ir;

namespace {
/// Computes sizes of the results of one op. It builds nothing until it knows
/// that it can build all that is asked for.
class Reifier {
public:
  Reifier(Operation *op, OpBuilder &builder)
      : sources(op), builder(builder), loc(op->getLoc()) {}

  /// Must have accepted the sizes that `build` is given.
  bool canBuild(ArrayRef<Dim> sizes) {
    return llvm::all_of(sizes,
                        [&](Dim size) { return sources.find(DimTree(size)); });
  }
  SmallVector<OpFoldResult> build(ArrayRef<Dim> sizes);

private:
  Value compute(const DimTree &formula);
  Value combine(DimTree::Kind kind, Value lhs, Value rhs);
  Value constant(int64_t value) {
    return arith::ConstantOp::create(builder, loc, builder.getIndexAttr(value));
  }
  template <typename OpT, typename... Args>
  Value create(Args... args) {
    return builder.createOrFold<OpT>(loc, args...);
  }

  SizeSources sources;
  OpBuilder &builder;
  Location loc;
};
} // namespace

SmallVector<OpFoldResult> Reifier::build(ArrayRef<Dim> sizes) {
  return llvm::map_to_vector(sizes, [&](Dim size) -> OpFoldResult {
    if (std::optional<int64_t> value = size.getConstant())
      return builder.getIndexAttr(*value);
    builder.getContext()
        ->loadDialect<arith::ArithDialect, tensor::TensorDialect>();
    return compute(DimTree(size));
  });
}

Value Reifier::compute(const DimTree &formula) {
  if (ArrayRef<TensorAxis> axes = sources.getAxes(formula); !axes.empty())
    return create<tensor::DimOp>(axes.front().tensor, axes.front().axis);
  if (formula.kind == DimTree::Kind::Leaf)
    return constant(*formula.leaf.getConstant());
  Value value = compute(formula.operands.front());
  if (formula.kind == DimTree::Kind::Negate)
    return create<arith::SubIOp>(constant(0), value);
  for (const DimTree &operand : llvm::drop_begin(formula.operands))
    value = combine(formula.kind, value, compute(operand));
  return value;
}

Value Reifier::combine(DimTree::Kind kind, Value lhs, Value rhs) {
  switch (kind) {
  case DimTree::Kind::Add:
    return create<arith::AddIOp>(lhs, rhs);
  case DimTree::Kind::Subtract:
    return create<arith::SubIOp>(lhs, rhs);
  case DimTree::Kind::Multiply:
    return create<arith::MulIOp>(lhs, rhs);
  case DimTree::Kind::FloorDiv:
    return create<arith::FloorDivSIOp>(lhs, rhs);
  case DimTree::Kind::Mod:
    return create<arith::SubIOp>(
        lhs, create<arith::MulIOp>(create<arith::FloorDivSIOp>(lhs, rhs), rhs));
  case DimTree::Kind::Min:
    return create<arith::MinSIOp>(lhs, rhs);
  case DimTree::Kind::Max:
    return create<arith::MaxSIOp>(lhs, rhs);
  case DimTree::Kind::Broadcast:
    // The maximum would be wrong for 0 and 1.
    return create<arith::SelectOp>(
        create<arith::CmpIOp>(arith::CmpIPredicate::eq, lhs, constant(1)), rhs,
        lhs);
  case DimTree::Kind::Leaf:
  case DimTree::Kind::Negate:
    break;
  }
  llvm_unreachable("no binary operator");
}

namespace {
/// Upstream's callers do not all expect a gap in an answer, so there is none.
struct ReificationModel
    : ReifyRankedShapedTypeOpInterface::FallbackModel<ReificationModel> {
  LogicalResult reifyResultShapes(Operation *op, OpBuilder &builder,
                                  ReifiedRankedShapedTypeDims &shapes) const {
    Reifier reifier(op, builder);
    for (Type type : op->getResultTypes())
      if (std::optional<Shape> shape = getShape(type);
          !shape || !reifier.canBuild(*shape))
        return failure();
    for (Type type : op->getResultTypes())
      shapes.push_back(reifier.build(*getShape(type)));
    return success();
  }

#if LLVM_VERSION_MAJOR >= 22
  FailureOr<SmallVector<OpFoldResult>>
  reifyShapeOfResult(Operation *op, OpBuilder &builder, int index) const {
    Reifier reifier(op, builder);
    std::optional<Shape> shape = getShape(op->getResult(index).getType());
    if (!shape || !reifier.canBuild(*shape))
      return failure();
    return reifier.build(*shape);
  }

  FailureOr<OpFoldResult> reifyDimOfResult(Operation *op, OpBuilder &builder,
                                           int index, int axis) const {
    Reifier reifier(op, builder);
    Shape shape = getShape(op->getResult(index).getType()).value_or(Shape());
    // A `tensor.dim` may name an axis that is not there.
    if (static_cast<size_t>(axis) >= shape.size() ||
        !reifier.canBuild(shape[axis]))
      return failure();
    return reifier.build(shape[axis]).front();
  }
#endif
};
} // namespace

void onnx_ir::attachReification(RegisteredOperationName name) {
  name.attachInterface<ReificationModel>();
}
