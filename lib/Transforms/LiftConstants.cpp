//===- LiftConstants.cpp - Moves parameters into configs ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Hints.h"
#include "Dialect/Records.h"
#include "Dialect/Signature.h"
#include "Transforms/Steps.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::onnx_ir;

namespace mlir::onnx_ir {
#define GEN_PASS_DEF_LIFTCONSTANTSPASS
#include "onnx-ir/Transforms/Passes.h.inc"
} // namespace mlir::onnx_ir

/// A runtime may have a kernel for the model's own types alone.
static void keepElementType(Operation *op, const Field &field, Type type) {
  bool isImplied = type.isSignlessInteger(64);
  if (field.kind == AttrKind::Float || field.kind == AttrKind::Floats)
    isImplied = type.isF32();
  else if (field.kind != AttrKind::Int && field.kind != AttrKind::Ints)
    return;
  if (isImplied)
    return;
  NamedAttrList types(op->getAttrOfType<DictionaryAttr>(attr::kLiftedTypes));
  types.set(field.typeVariable.empty() ? field.name : field.typeVariable,
            TypeAttr::get(type));
  op->setDiscardableAttr(attr::kLiftedTypes,
                         types.getDictionary(op->getContext()));
}

static void liftParameters(GraphRewriter &rewriter, Operation *op,
                           const OpSignature &signature) {
  for (auto [index, field] : llvm::enumerate(signature.inputs)) {
    if (!field.isParameter())
      continue;
    OperandRange operands = cast<OnnxOpInterface>(op).getOnnxInput(index);
    if (operands.empty())
      continue;
    Value operand = operands.front();
    const std::optional<TensorData> &data =
        rewriter.getAnalysis().lookup(operand).constant;
    Attribute value = data ? getParameterAttr(field, *data) : Attribute();
    if (!value)
      continue;
    if (!operand.getDefiningOp<ConstantOp>())
      noteRelianceOnSizes(op);
    rewriter.startOpModification(op);
    liftParameter(op, index, value);
    keepElementType(op, field, data->getElementType());
    rewriter.finalizeOpModification(op);
    if (Operation *producer = operand.getDefiningOp())
      rewriter.eraseIfDead(producer);
  }
}

/// Lets export leave out again what the model had left out.
static void noteCompleted(Operation *function, Operation *op,
                          const Field &field) {
  Builder builder(op);
  NamedAttrList completed(
      function->getAttrOfType<DictionaryAttr>(attr::kCompleted));
  StringRef key = op->getName().stripDialect();
  SmallVector<Attribute> names;
  if (auto known = cast_if_present<ArrayAttr>(completed.get(key)))
    llvm::append_range(names, known);
  StringAttr name = builder.getStringAttr(field.name);
  if (llvm::is_contained(names, name))
    return;
  names.push_back(name);
  completed.set(key, builder.getArrayAttr(names));
  function->setAttr(attr::kCompleted,
                    completed.getDictionary(op->getContext()));
}

static void completeConfig(GraphRewriter &rewriter, InferenceOpInterface op) {
  SmallVector<std::pair<const Field *, Attribute>> unset;
  if (const OpSignature *signature = OpSignature::get(op)) {
    for (const Field &field :
         llvm::concat<const Field>(signature->inputs, signature->config)) {
      if (field.kind == AttrKind::None)
        continue;
      Attribute stored = getStored(op, field);
      if (!stored ||
          (field.getDefault && stored == field.getDefault(Builder(op))))
        unset.emplace_back(&field, stored);
    }
  }

  llvm::hash_code before = op->hashProperties();
  rewriter.startOpModification(op);
  rewriter.getAnalysis().withInference(op,
                                       [&](Inference &in) { op.complete(in); });
  if (op->hashProperties() == before)
    return rewriter.cancelOpModification(op);
  rewriter.finalizeOpModification(op);
  for (auto [field, stored] : unset)
    if (getStored(op, *field) != stored)
      noteCompleted(rewriter.getRoot(), op, *field);
}

void onnx_ir::liftConstants(GraphRewriter &rewriter) {
  rewriter.walkOps([&](Operation *op) {
    if (rewriter.getAnalysis().isContradictory(op))
      return;
    const OpSignature *signature = OpSignature::get(op);
    if (signature)
      liftParameters(rewriter, op, *signature);
    if (!signature || signature->hasCompleter)
      if (auto rule = dyn_cast<InferenceOpInterface>(op))
        completeConfig(rewriter, rule);
  });
}

namespace {
struct LiftConstantsPass
    : onnx_ir::impl::LiftConstantsPassBase<LiftConstantsPass> {
  void runOnOperation() override {
    if (failed(rewriteFunctions(getOperation(), {}, /*untilStable=*/false,
                                liftConstants)))
      signalPassFailure();
  }
};
} // namespace
