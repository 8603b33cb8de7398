//===- TypeCustomOps.cpp - Types results like operands --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Partition/OpenParts.h"
#include "Transforms/Steer/Steering.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::onnx_ir;

namespace mlir::onnx_ir {
#define GEN_PASS_DEF_TYPECUSTOMOPSPASS
#include "onnx-ir/Transforms/Passes.h.inc"
} // namespace mlir::onnx_ir

namespace {
/// Positions are those of the ONNX node, and so count omitted values.
struct ResultRule {
  StringRef name;
  unsigned output = 0;
  unsigned input = 0;
};
} // namespace

static FailureOr<ResultRule> parseRule(Location loc, StringRef text) {
  ResultRule rule;
  auto [subject, input] = text.rsplit('=');
  if (input.getAsInteger(10, rule.input))
    return emitError(loc) << "expected DOMAIN.OP=INPUT or "
                             "DOMAIN.OP:OUTPUT=INPUT, with positions from 0, "
                             "but found "
                          << quoteName(text);
  auto [name, output] = subject.rsplit(':');
  rule.name = output.getAsInteger(10, rule.output) ? subject : name;
  return rule;
}

/// The index of the value at a node's `position`, if it has one there.
static std::optional<int64_t> getIndex(int64_t position,
                                       std::optional<ArrayRef<int64_t>> omitted,
                                       int64_t numPresent) {
  ArrayRef<int64_t> gaps = omitted.value_or(ArrayRef<int64_t>());
  int64_t index = position - (llvm::lower_bound(gaps, position) - gaps.begin());
  if (llvm::is_contained(gaps, position) || index >= numPresent)
    return std::nullopt;
  return index;
}

static LogicalResult applyRule(Location loc, const ResultRule &rule,
                               ArrayRef<CustomOp> ops) {
  bool hasMatched = false;
  for (CustomOp op : ops) {
    std::optional<int64_t> result =
        getIndex(rule.output, op.getOmittedOutputs(), op.getNumResults());
    if (!result)
      continue;
    std::optional<int64_t> operand =
        getIndex(rule.input, op.getOmittedInputs(), op.getNumOperands());
    if (!operand)
      return emitNodeError(op) << "there is no input " << rule.input
                               << " to type output " << rule.output << " like";
    SmallVector<int64_t> like(op.getNumResults(), -1);
    if (auto known = op->getAttrOfType<DenseI64ArrayAttr>(attr::kResultLike))
      like = llvm::to_vector(known.asArrayRef());
    like[*result] = *operand;
    op->setAttr(attr::kResultLike,
                DenseI64ArrayAttr::get(op.getContext(), like));
    hasMatched = true;
  }
  if (!hasMatched)
    return emitError(loc) << "no " << quoteName(rule.name) << " has an output "
                          << rule.output;
  return success();
}

static LogicalResult typeCustomOps(Operation *root,
                                   ArrayRef<std::string> rules) {
  llvm::StringMap<SmallVector<CustomOp>> ops;
  root->walk([&](CustomOp op) {
    StringRef dot = op.getDomain().empty() ? "" : ".";
    ops[(op.getDomain() + dot + op.getOpType()).str()].push_back(op);
  });
  Location loc = root->getLoc();
  for (StringRef text : rules) {
    FailureOr<ResultRule> rule = parseRule(loc, text);
    if (failed(rule))
      return failure();
    auto found = ops.find(rule->name);
    if (found == ops.end())
      return reportUnknownName(loc, "custom operator", rule->name,
                               llvm::to_vector(ops.keys()));
    if (failed(applyRule(loc, *rule, found->second)))
      return failure();
  }

  // What was inferred speaks of symbols that stood for these results' sizes.
  root->walk([](func::FuncOp function) {
    if (function.getBody().hasOneBlock() &&
        !function->hasAttr(attr::kRewritten))
      forgetInference(function);
  });
  return success();
}

namespace {
struct TypeCustomOpsPass
    : onnx_ir::impl::TypeCustomOpsPassBase<TypeCustomOpsPass> {
  using Base::Base;

  void runOnOperation() override {
    OpenParts open(getOperation());
    if (failed(typeCustomOps(getOperation(), resultLike)))
      signalPassFailure();
  }
};
} // namespace
