//===- LayerChecks.cpp - Checks that layers share -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Ops/LayerChecks.h"

#include "Dialect/Signature.h"

using namespace mlir;
using namespace mlir::onnx_ir;

LogicalResult onnx_ir::unifyBroadcast(Inference &in, Value operand,
                                      StringRef role,
                                      MutableArrayRef<Dim> target) {
  std::optional<Shape> shape = in.shape(operand);
  if (!shape)
    return success();
  bool fits = shape->size() <= target.size();
  for (auto [size, found] :
       llvm::zip(llvm::reverse(target), llvm::reverse(*shape)))
    if (fits && in.facts().isEqual(found, 1) == false)
      fits = in.unify(size, found);
  if (!fits)
    return in.error() << role << " must broadcast to " << ArrayRef<Dim>(target)
                      << ", but is " << operand;
  return success();
}

bool onnx_ir::isNeverMultiple(Inference &in, Dim size, Dim factor) {
  return in.facts().isEqual(floorMod(size, factor), 0) == false;
}

LogicalResult onnx_ir::setChosenElementType(Inference &in, OnnxOpInterface op,
                                            unsigned index, Type elementType) {
  if (!elementType || op.getOnnxOutput(index).empty())
    return success();
  const Field &field = OpSignature::get(op)->outputs[index];
  if (!field.allows(UnrankedTensorType::get(elementType)))
    return in.error() << "'" << field.name << "' cannot hold " << elementType;
  in.setElementType(op.getOnnxOutput(index).front(), elementType);
  return success();
}

LogicalResult onnx_ir::inferMatrixProduct(Inference &in, Value lhs, Value rhs,
                                          Value result) {
  if (failed(in.requireRankAtLeast(lhs, 1)) ||
      failed(in.requireRankAtLeast(rhs, 1)))
    return failure();
  std::optional<Shape> left = in.shape(lhs), right = in.shape(rhs);
  if (!left || !right)
    return success();
  return inferMatrixProduct(in, lhs, *left, rhs, *right, result);
}

LogicalResult onnx_ir::inferMatrixProduct(Inference &in, Value lhs, Shape left,
                                          Value rhs, Shape right,
                                          Value result) {
  // A vector has only the inner axis. What is left of each shape is its batch.
  Shape outer;
  Dim columns = left.pop_back_val();
  if (!left.empty())
    outer.push_back(left.pop_back_val());
  if (right.size() > 1)
    outer.push_back(right.pop_back_val());
  Dim rows = right.pop_back_val();
  if (!in.requireEqual(columns, rows))
    return in.error() << lhs << " has " << columns << " columns, but " << rhs
                      << " has " << rows << " rows";

  FailureOr<Shape> shape = in.broadcast(left, right);
  if (failed(shape))
    return failure();
  shape->append(outer);
  return in.setShape(result, *shape);
}

LogicalResult onnx_ir::verifyAtLeast(Operation *op, StringRef name,
                                     int64_t lowest) {
  auto value = op->getAttrOfType<IntegerAttr>(name);
  if (value && value.getInt() < lowest)
    return emitNodeError(op) << name << " must be at least " << lowest
                             << ", but is " << value.getInt();
  return success();
}

LogicalResult onnx_ir::verifyPrecision(Operation *op, StringRef name) {
  auto type = op->getAttrOfType<TypeAttr>(name);
  if (type && !isa<Float16Type, BFloat16Type, Float32Type, Float64Type>(
                  type.getValue()))
    return emitNodeError(op)
           << name << " must be f16, bf16, f32 or f64, but is " << type;
  return success();
}

LogicalResult onnx_ir::verifyTogether(Operation *op, Value first, Value second,
                                      StringRef names) {
  if (!first != !second)
    return emitNodeError(op) << names << " go together";
  return success();
}
