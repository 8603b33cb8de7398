//===- LoweringBase.cpp - Lowers a function, op by op ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Conversion/LoweringBase.h"

#include "onnx-ir/Dialect/OpSupport.h"

#include "mlir/Transforms/RegionUtils.h"
#include "llvm/Support/Debug.h"

#define DEBUG_TYPE "onnx-lower"

using namespace mlir;
using namespace mlir::onnx_ir;

LogicalResult LoweringBase::refuse(const Twine &why) {
  reason = why.str();
  return failure();
}

std::optional<TensorData> LoweringBase::getConstant(Parameter parameter) const {
  if (Attribute attribute = parameter.getAttribute())
    return llvm::expectedToOptional(TensorData::get(attribute));
  return parameter ? analysis.lookup(parameter.getOperand()).constant
                   : std::nullopt;
}

Value LoweringBase::getOriginalForm(Value value) {
  Value copy = copies.lookupOrNull(value);
  return copy ? copy : raise(value);
}

void LoweringBase::copyOp(Operation *op) {
  SetVector<Value> used(llvm::from_range, op->getOperands());
  getUsedValuesDefinedAbove(op->getRegions(), used);
  IRMapping mapping;
  for (Value value : used)
    mapping.map(value, getOriginalForm(value));
  Operation *copy = builder.clone(*op, mapping);
  for (auto [result, copied] :
       llvm::zip(op->getResults(), copy->getResults())) {
    copies.map(result, copied);
    adopt(result, copied);
  }
}

LogicalResult LoweringBase::tryRule(Operation *op,
                                    const RuleTable::AnyRule &rule) {
  Block *block = builder.getInsertionBlock();
  Operation *last = block->empty() ? nullptr : &block->back();
  reason = "its rule has failed";
  if (succeeded(runRule(op, [&] { return rule(op, *this); })))
    return success();
  LLVM_DEBUG(llvm::dbgs() << "  a rule refuses: " << reason << "\n");
  builder.setInsertionPointToEnd(block);
  builder.setLoc(op->getLoc());
  while (!block->empty() && &block->back() != last)
    block->back().erase();
  return failure();
}

LogicalResult LoweringBase::lowerOp(Operation *op) {
  if (lowerKnownContents(op))
    return success();
  ArrayRef<RuleTable::AnyRule> rules =
      job.rules.find(op->getName().getStringRef());
  if ((!rules.empty() || isa<OnnxOpInterface>(op)) && failed(checkValues(op)))
    return failure();
  if (rules.empty())
    return refuse(job.explainMissingRule(op));

  for (const RuleTable::AnyRule &rule : llvm::reverse(rules)) {
    if (failed(tryRule(op, rule)))
      continue;
    for (Value result : op->getResults())
      if (!result.use_empty() && !isLowered(result))
        return refuse("its rule has not set each result");
    return success();
  }
  job.declined.insert(op);
  return failure();
}

void LoweringBase::lowerOps(Block &block) {
  for (Operation &op : block.without_terminator()) {
    LLVM_DEBUG(llvm::dbgs() << "lowering " << describeNode(&op) << "\n");
    builder.setLoc(op.getLoc());
    enter(&op);
    if (job.rules.keeps(&op)) {
      copyOp(&op);
    } else if (failed(lowerOp(&op))) {
      if (!reason.empty())
        job.refusals.add(&op, reason);
      copyOp(&op);
    }
  }
}
