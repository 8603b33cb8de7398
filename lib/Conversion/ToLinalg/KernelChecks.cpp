//===- KernelChecks.cpp - Takes checks out of kernels ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToLinalg/KernelChecks.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallBitVector.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

namespace {
/// The part of a kernel that computes some conditions.
struct Slice {
  Slice(Block &body, ArrayRef<Value> conditions, size_t numLoops,
        ArrayRef<Access> inputs);

  SmallVector<Operation *> ops;
  SmallVector<BlockArgument> arguments;
  llvm::SmallBitVector loops;
};
} // namespace

Slice::Slice(Block &body, ArrayRef<Value> conditions, size_t numLoops,
             ArrayRef<Access> inputs)
    : loops(numLoops) {
  DenseSet<Value> needed(llvm::from_range, conditions);
  auto isNeeded = [&](Value value) { return needed.contains(value); };
  for (Operation &op : llvm::reverse(body)) {
    if (llvm::none_of(op.getResults(), isNeeded))
      continue;
    ops.push_back(&op);
    op.walk([&](Operation *user) { needed.insert_range(user->getOperands()); });
    if (auto index = dyn_cast<linalg::IndexOp>(op))
      loops.set(index.getDim());
  }
  std::reverse(ops.begin(), ops.end());

  for (auto [argument, input] : llvm::zip(body.getArguments(), inputs)) {
    if (!isNeeded(argument))
      continue;
    arguments.push_back(argument);
    for (AffineExpr index : input.indices)
      for (size_t loop : llvm::seq(numLoops))
        if (index.isFunctionOfDim(loop))
          loops.set(loop);
  }
}

/// Whether all `conditions` hold in every step of the kernel. It takes only the
/// loops on which they depend.
static Scalar holdEverywhere(Emitter &e, Block &body,
                             ArrayRef<Value> conditions,
                             ArrayRef<Scalar> loopSizes,
                             ArrayRef<Access> inputs) {
  Slice slice(body, conditions, loopSizes.size(), inputs);
  Scalars sizes, otherSizes;
  SmallVector<AffineExpr> renumbered;
  for (auto [loop, size] : llvm::enumerate(loopSizes)) {
    renumbered.push_back(e.getAffineDimExpr(sizes.size()));
    (slice.loops[loop] ? sizes : otherSizes).push_back(size);
  }
  SmallVector<Access> operands;
  for (BlockArgument argument : slice.arguments)
    for (AffineExpr &index :
         operands.emplace_back(inputs[argument.getArgNumber()]).indices)
      index = index.replaceDims(renumbered);

  Type flag = e.getI32Type();
  auto test = [&](ArrayRef<Scalar> x, ArrayRef<Scalar> at) {
    IRMapping mapping;
    for (auto [argument, element] : llvm::zip(slice.arguments, x))
      mapping.map(argument, element.getValue());
    for (Operation *op : slice.ops) {
      if (auto index = dyn_cast<linalg::IndexOp>(op)) {
        auto loop = cast<AffineDimExpr>(renumbered[index.getDim()]);
        mapping.map(index.getResult(), at[loop.getPosition()].getValue());
      } else {
        e.clone(*op, mapping);
      }
    }
    Scalar fails = x.back();
    for (Value holds : conditions)
      fails =
          fails | e.convert(!Scalar(e, mapping.lookupOrDefault(holds)), flag);
    return Scalars{fails};
  };
  Access output = {e.fill({}, flag, 0), {}};
  Tensor fails = e.generic(sizes, operands, output, test).front();
  Scalar neverRuns = product(otherSizes) == 0;
  return neverRuns | (e.extract(fails, {}) == 0);
}

void to_linalg::hoistChecks(Emitter &e, Block &body, ArrayRef<Scalar> loopSizes,
                            ArrayRef<Access> inputs) {
  llvm::MapVector<StringAttr, SmallVector<Value>> byMessage;
  for (auto check : llvm::make_early_inc_range(body.getOps<cf::AssertOp>())) {
    byMessage[check.getMsgAttr()].push_back(check.getArg());
    check.erase();
  }
  for (auto &[message, conditions] : byMessage) {
    Scalar holds = holdEverywhere(e, body, conditions, loopSizes, inputs);
    cf::AssertOp::create(e, holds.materialize(e, e.getI1Type()), message);
  }
}
