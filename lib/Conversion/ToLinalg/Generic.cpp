//===- Generic.cpp - Builds linalg.generic --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Conversion/ToLinalg/Emitter.h"

#include "Conversion/ToLinalg/KernelChecks.h"
#include "onnx-ir/Conversion/Boundary.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

SmallVector<AffineExpr> Emitter::getLoops(size_t count) {
  SmallVector<AffineExpr> loops;
  for (size_t loop = 0; loop < count; ++loop)
    loops.push_back(getAffineDimExpr(loop));
  return loops;
}

/// Whether an operand's axis gives the size of `loop`.
static bool isIndexedBy(ArrayRef<Access> operands, AffineExpr loop) {
  return llvm::any_of(operands, [&](const Access &operand) {
    return llvm::is_contained(operand.indices, loop);
  });
}

/// Fills `block`, all but its terminator, and gives what `body` does.
static Scalars buildBody(Emitter &e, Block &block, size_t numLoops,
                         ArrayRef<Access> operands, Emitter::ManyBody body) {
  OpBuilder::InsertionGuard guard(e);
  e.setInsertionPointToEnd(&block);
  Scalars elements, indices;
  for (const Access &operand : operands) {
    Type type = operand.tensor.elementType;
    elements.emplace_back(
        e, block.addArgument(getLoweredType(type), e.getLoc()), type);
  }
  for (size_t loop = 0; loop < numLoops; ++loop)
    indices.emplace_back(e, linalg::IndexOp::create(e, loop));
  return body(elements, indices);
}

/// Makes the op of a body that has an argument for each operand.
static Tensors finishGeneric(Emitter &e, Region &body,
                             ArrayRef<Scalar> loopSizes,
                             ArrayRef<Access> inputs, ArrayRef<Access> outputs,
                             ArrayRef<Scalar> yielded) {
  hoistChecks(e, body.front(), loopSizes, inputs);
  size_t numLoops = loopSizes.size();
  SmallVector<Value> operands, elements;
  SmallVector<AffineMap> maps;
  for (const Access &operand : llvm::concat<const Access>(inputs, outputs)) {
    operands.push_back(operand.tensor.value);
    maps.push_back(
        AffineMap::get(numLoops, 0, operand.indices, e.getContext()));
  }
  SmallVector<utils::IteratorType> iterators;
  for (AffineExpr loop : e.getLoops(numLoops))
    iterators.push_back(isIndexedBy(outputs, loop)
                            ? utils::IteratorType::parallel
                            : utils::IteratorType::reduction);
  ValueRange inits = ValueRange(operands).take_back(outputs.size());
  auto op = linalg::GenericOp::create(
      e, inits.getTypes(), ValueRange(operands).drop_back(outputs.size()),
      inits, maps, iterators);
  op.getRegion().takeBody(body);

  OpBuilder::InsertionGuard guard(e);
  e.setInsertionPointToEnd(op.getBody());
  Tensors results;
  for (auto [output, element, result] :
       llvm::zip_equal(outputs, yielded, op.getResults())) {
    elements.push_back(element.materialize(e, output.tensor.elementType));
    results.push_back({result, output.tensor.elementType, output.tensor.sizes});
  }
  linalg::YieldOp::create(e, elements);
  return results;
}

Tensors Emitter::generic(ArrayRef<Scalar> loopSizes, ArrayRef<Access> inputs,
                         ArrayRef<Access> outputs, ManyBody body) {
  SmallVector<Access> operands(inputs);
  llvm::append_range(operands, outputs);
  Region region;
  Block &block = region.emplaceBlock();
  Scalars yielded = buildBody(*this, block, loopSizes.size(), operands, body);

  // A loop that indexes no operand gets its size from one that is never read.
  // Its type is wide, since IREE sizes its vectors by the narrowest operand.
  Scalars sizes;
  SmallVector<AffineExpr> loops;
  for (auto [loop, size] : llvm::zip(getLoops(loopSizes.size()), loopSizes)) {
    if (isIndexedBy(operands, loop))
      continue;
    loops.push_back(loop);
    sizes.push_back(size);
  }
  SmallVector<Access> allInputs(inputs);
  if (!loops.empty()) {
    allInputs.push_back({empty(sizes, getI64Type()), loops});
    block.insertArgument(inputs.size(), getI64Type(), getLoc());
  }
  return finishGeneric(*this, region, loopSizes, allInputs, outputs, yielded);
}

/// How `input` is indexed when it broadcasts to `sizes`, and nothing where only
/// a run can tell.
static std::optional<Access> findAccess(Emitter &e, const Tensor &input,
                                        ArrayRef<Scalar> sizes) {
  Access access = {input, {}};
  bool isDecided = true;
  for (auto [axis, own] : llvm::enumerate(input.sizes)) {
    size_t loop = sizes.size() - input.rank() + axis;
    if (own.isSameAs(sizes[loop])) {
      access.indices.push_back(e.getAffineDimExpr(loop));
    } else if (own.isSameAs(1)) {
      access.indices.push_back(e.getAffineConstantExpr(0));
    } else {
      Scalar isOne = own == 1;
      e.require(isOne | (own == sizes[loop]), "the sizes do not broadcast");
      isDecided = false;
    }
  }
  return isDecided ? std::optional(access) : std::nullopt;
}

static Scalar extractBroadcast(Emitter &e, const Tensor &input,
                               ArrayRef<Scalar> sizes,
                               ArrayRef<Scalar> indices) {
  Scalars own;
  for (auto [size, target, index] :
       llvm::zip_equal(input.sizes, sizes.take_back(input.rank()),
                       indices.take_back(input.rank())))
    own.push_back(size.isSameAs(target) ? index : min(index, size - 1));
  return e.extract(input, own);
}

Tensor Emitter::map(ArrayRef<Tensor> inputs, ArrayRef<Scalar> sizes,
                    Body body) {
  SmallVector<Access> accesses;
  SmallVector<bool> isOperand;
  for (const Tensor &input : inputs) {
    std::optional<Access> access = findAccess(*this, input, sizes);
    isOperand.push_back(access.has_value());
    if (access)
      accesses.push_back(*access);
  }

  Region region;
  Block &block = region.emplaceBlock();
  Scalars yielded = buildBody(
      *this, block, sizes.size(), accesses,
      [&](ArrayRef<Scalar> given, ArrayRef<Scalar> indices) {
        Scalars elements;
        for (auto [input, isGiven] : llvm::zip_equal(inputs, isOperand))
          elements.push_back(
              isGiven ? given.consume_front()
                      : extractBroadcast(*this, input, sizes, indices));
        return Scalars{body(elements, indices)};
      });

  Type type = yielded[0].isLiteral() ? getIndexType() : yielded[0].getType();
  block.addArgument(getLoweredType(type), getLoc());
  Access output = {empty(sizes, type), getLoops(sizes.size())};
  return finishGeneric(*this, region, sizes, accesses, output, yielded).front();
}

Tensor Emitter::map(ArrayRef<Tensor> inputs, ArrayRef<Scalar> sizes,
                    ListBody body) {
  return map(inputs, sizes, [&](ArrayRef<Scalar> elements, ArrayRef<Scalar>) {
    return body(elements);
  });
}

Tensor Emitter::generate(ArrayRef<Scalar> sizes, ListBody body) {
  return map({}, sizes, [&](ArrayRef<Scalar>, ArrayRef<Scalar> indices) {
    return body(indices);
  });
}

Tensor Emitter::reduce(const Tensor &tensor, ArrayRef<int64_t> axes,
                       Scalar initial,
                       function_ref<Scalar(Scalar, Scalar)> combine) {
  Scalars sizes;
  SmallVector<AffineExpr> kept;
  for (auto [axis, size] : llvm::enumerate(tensor.sizes)) {
    if (llvm::is_contained(axes, static_cast<int64_t>(axis)))
      continue;
    sizes.push_back(size);
    kept.push_back(getAffineDimExpr(axis));
  }
  Access input = {tensor, getLoops(tensor.rank())};
  Access output = {fill(sizes, initial.getType(), initial), kept};
  return generic(tensor.sizes, input, output,
                 [&](ArrayRef<Scalar> x, ArrayRef<Scalar>) {
                   return Scalars{combine(x[0], x[1])};
                 })
      .front();
}
