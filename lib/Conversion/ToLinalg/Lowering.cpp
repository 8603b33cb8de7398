//===- Lowering.cpp - Lowers a function, op by op -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Conversion/ToLinalg/Lowering.h"

#include "Conversion/ToLinalg/ChannelsLast.h"
#include "Conversion/ToLinalg/LoopChecks.h"
#include "onnx-ir/Conversion/Backend.h"
#include "onnx-ir/Dialect/OpSupport.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

Lowering::Lowering(LoweringJob &job, const DenseSet<Location> &statedCasts)
    : DynamicLowering(job, table), statedCasts(statedCasts), table(*this) {}

//===----------------------------------------------------------------------===//
// Ops that stay
//===----------------------------------------------------------------------===//

static Type getBoundaryType(Type type) {
  return findTypeObstacle(type) ? type : getLoweredType(type);
}

Value Lowering::raise(Value value) {
  Type type = value.getType();
  Value plain = castTo(get(value).value, getLoweredType(type));
  return castTo(castUnrealized(*this, plain, dropFormulas(type)), type);
}

void Lowering::adopt(Value value, Value copy) {
  Type type = value.getType();
  if (findTypeObstacle(type))
    return copies.map(value, copy);
  bool isInput = isa<BlockArgument>(value);
  if (!isInput)
    copy = castUnrealized(*this, castTo(copy, dropFormulas(type)),
                          getLoweredType(type));
  define(value, wrap(copy, elementTypeOf(value)), isInput);
}

//===----------------------------------------------------------------------===//
// Ops that are lowered
//===----------------------------------------------------------------------===//

Tensor Lowering::fromContents(Value result, ArrayRef<Scalar> contents) {
  ArrayRef<int64_t> shape = cast<ShapedType>(result.getType()).getShape();
  return fromElements(Scalars(shape.begin(), shape.end()),
                      elementTypeOf(result), contents);
}

void Lowering::defineResult(Value result, const Tensor &tensor) {
  Type type = elementTypeOf(result);
  define(result, convert(tensor, type), /*isInput=*/false);
  if (type.isF16() && tensor.elementType.isF32())
    unrounded[result] =
        wrap(tensor.value, tensor.elementType, get(result).sizes);
}

FailureOr<Tensors>
Lowering::lowerRegion(Region &region, ArrayRef<Tensor> arguments, Scalar trip) {
  Block &block = region.front();
  OperandRange yielded = block.getTerminator()->getOperands();
  for (Operation &op : block) {
    if (!analysis.isContradictory(&op))
      continue;
    require(false, describeNode(&op) + " cannot run on these operands");
    return Tensors(yielded.size());
  }
  if (std::optional<std::string> obstacle = findRegionObstacle(region))
    return refuse(*obstacle);
  size_t mark = table.mark();
  lowerSubgraph(region, arguments, trip);
  table.rewind(mark);
  return get(yielded);
}

OwningOpRef<func::FuncOp> Lowering::lowerFunction() {
  OwningOpRef<func::FuncOp> lowered =
      lowerGraph(getBoundaryType, [&](const Tensor &output, Type type) {
        return castTo(output.value, type);
      });
  func::FuncOp function = *lowered;
  keepChannelsLast(function);
  hoistLoopChecks(function);
  removeUnused(function);
  return lowered;
}
