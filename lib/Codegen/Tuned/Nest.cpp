//===- Nest.cpp - The loops of a linalg op --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Codegen/Tuned/Nest.h"

#include "mlir/Dialect/Affine/Utils.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::codegen;
using namespace mlir::onnx_ir::to_linalg;

void codegen::repeat(Emitter &e, Scalar count,
                     function_ref<void(Scalar)> body) {
  e.forLoop(0, count, {}, [&](Scalar index, const State &) {
    body(index);
    return State();
  });
}

Scalar codegen::divide(Emitter &e, Scalar count, Scalar divisor) {
  if (divisor.isSameAs(1) || (count.isLiteral() && divisor.getConstant() > 0))
    return count / divisor;
  return {e, index::DivUOp::create(e, e.getIndexValue(count),
                                   e.getIndexValue(divisor))};
}

Scalars codegen::splitTrip(Emitter &e, Scalar trip, ArrayRef<Scalar> sizes) {
  Scalars indices(sizes.size(), 0);
  for (size_t loop : llvm::reverse(llvm::seq(sizes.size()))) {
    Scalar rest = loop == 0 ? 0 : divide(e, trip, sizes[loop]);
    if (!sizes[loop].isSameAs(1))
      indices[loop] = trip - rest * sizes[loop];
    trip = rest;
  }
  return indices;
}

Nest::Nest(Emitter &e, linalg::LinalgOp op)
    : indices(op.getNumLoops(), 0), e(e), op(op) {
  for (Range range : op.createLoopRanges(e, e.getLoc())) {
    std::optional<int64_t> size = getConstantIntValue(range.size);
    sizes.push_back(size ? Scalar(*size) : Scalar(e, cast<Value>(range.size)));
  }
}

static Scalars pick(ArrayRef<Scalar> all, ArrayRef<unsigned> loops) {
  return llvm::map_to_vector<4>(loops,
                                [&](unsigned loop) { return all[loop]; });
}

Scalar Nest::count(ArrayRef<unsigned> loops) const {
  return product(pick(sizes, loops));
}

void Nest::seek(ArrayRef<unsigned> loops, Scalar trip) {
  for (auto [loop, index] :
       llvm::zip_equal(loops, splitTrip(e, trip, pick(sizes, loops))))
    indices[loop] = index;
}

Scalar Nest::getTrip(ArrayRef<unsigned> loops) const {
  return linearize(pick(indices, loops), pick(sizes, loops));
}

void Nest::forEach(ArrayRef<unsigned> loops, function_ref<void()> body) {
  if (loops.empty())
    return body();
  auto enter = [&](Scalar index) {
    indices[loops.front()] = index;
    forEach(loops.drop_front(), body);
  };
  Scalar size = sizes[loops.front()];
  size.isSameAs(1) ? enter(0) : repeat(e, size, enter);
}

SmallVector<Value> Nest::locate(AffineMap map) const {
  SmallVector<Value> at = e.getIndexValues(indices);
  return llvm::map_to_vector(map.getResults(), [&](AffineExpr index) {
    return affine::expandAffineExpr(e, e.getLoc(), index, at, {});
  });
}

void Nest::emitBody(Value given, Value element) {
  IRMapping mapping;
  for (OpOperand *operand : op.getOpOperandsMatchingBBargs()) {
    BlockArgument argument = op.getMatchingBlockArgument(operand);
    Value value = operand->get();
    if (value == given)
      value = element;
    else if (isa<MemRefType>(value.getType()) && !argument.use_empty())
      value = memref::LoadOp::create(
          e, value, locate(op.getMatchingIndexingMap(operand)));
    mapping.map(argument, value);
  }
  for (Operation &step : op.getBlock()->without_terminator()) {
    if (auto index = dyn_cast<linalg::IndexOp>(step)) {
      mapping.map(index.getResult(), e.getIndexValue(indices[index.getDim()]));
      continue;
    }
    e.clone(step, mapping);
  }
  for (auto [output, result] :
       llvm::zip_equal(op.getDpsInitsMutable(),
                       op.getBlock()->getTerminator()->getOperands()))
    memref::StoreOp::create(e, mapping.lookupOrDefault(result), output.get(),
                            locate(op.getMatchingIndexingMap(&output)));
}
