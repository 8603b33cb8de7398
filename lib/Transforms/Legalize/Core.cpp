//===- Core.cpp - The operators that every backend needs ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Partition/OpenParts.h"
#include "onnx-ir/Transforms/Partition.h"
#include "onnx-ir/Transforms/Passes.h"
#include "onnx-ir/Transforms/Refusals.h"
#include "onnx-ir/Transforms/Target.h"

using namespace mlir;
using namespace mlir::onnx_ir;

namespace mlir::onnx_ir {
#define GEN_PASS_DEF_TOCOREPASS
#define GEN_PASS_DEF_VERIFYCOREPASS
#include "onnx-ir/Transforms/Passes.h.inc"
} // namespace mlir::onnx_ir

static constexpr CoreOperator kCore[] = {
    // Values
    {"Constant"},
    {"check"},
    {"Cast"},
    {"BitCast"},
    {"RandomUniformLike"},
    // Arithmetic
    {"Abs"},
    {"Add"},
    {"Clip"},
    {"Div"},
    {"Max"},
    {"Min"},
    {"Mod"},
    {"Mul"},
    {"Neg"},
    {"Pow"},
    {"Sub"},
    // Functions
    {"Atan"},
    {"Cos"},
    {"Erf"},
    {"Exp"},
    {"Floor"},
    {"Log"},
    {"Round"},
    {"Sigmoid"},
    {"Sin"},
    {"Sqrt"},
    {"Tanh"},
    // Logic
    {"And"},
    {"BitShift"},
    {"BitwiseAnd"},
    {"BitwiseXor"},
    {"Equal"},
    {"Less"},
    {"LessOrEqual"},
    {"Not"},
    {"Or"},
    {"Where"},
    // Layout
    {"Concat"},
    {"Expand"},
    {"Pad"},
    {"Range"},
    {"Reshape"},
    {"Shape"},
    {"Slice"},
    {"Transpose"},
    // Indexing
    {"Gather"},
    {"GatherElements"},
    {"NonZero"},
    {"ScatterElements"},
    // Reductions
    {"ArgMax"},
    {"CumSum"},
    {"ReduceMax"},
    {"ReduceMin"},
    {"ReduceProd"},
    {"ReduceSum"},
    {"TopK"},
    // Layers
    {"AveragePool"},
    {"Conv"},
    {"ConvInteger"},
    {"ConvTranspose"},
    {"MatMul"},
    {"MatMulInteger"},
    {"MaxPool"},
    // Control flow
    {"If"},
    {"Loop"},
    {"Scan"}};

ArrayRef<CoreOperator> onnx_ir::getCoreOperators() { return kCore; }

void onnx_ir::addCoreOps(ConversionTarget &target, MLIRContext *context) {
  for (auto [name, condition] : kCore) {
    std::string entry =
        condition.empty() ? name.str() : (name + "(" + condition + ")").str();
    [[maybe_unused]] LogicalResult parsed =
        parseTarget(entry, target, UnknownLoc::get(context));
    assert(succeeded(parsed) && "a condition of the core is malformed");
  }
}

LogicalResult onnx_ir::verifyCore(Operation *root) {
  ConversionTarget core(*root->getContext());
  addCoreOps(core, root->getContext());
  Refusals refusals;
  OpenParts open(root);
  root->walk([&](func::FuncOp function) {
    for (Value input :
         function.isExternal() ? ValueRange() : function.getArguments())
      if (std::optional<StringRef> obstacle = findTypeObstacle(input.getType()))
        refusals.add("the input " + quoteName(getValueName(input)),
                     "it " + *obstacle);
    function.getBody().walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (op->hasTrait<OpTrait::IsTerminator>() || isa<PartOp>(op))
        return;
      if (!core.isLegal(op))
        refusals.add(op, core.getOpAction(op->getName())
                             ? "this form of it is not in the core"
                             : "the operator is not in the core");
      else if (std::optional<std::string> obstacle = findTypeObstacle(op))
        refusals.add(op, *obstacle);
    });
  });
  return refusals.report(root->getLoc(), "the IR goes beyond the core");
}

namespace {
struct ToCorePass : onnx_ir::impl::ToCorePassBase<ToCorePass> {
  void runOnOperation() override {
    ConversionTarget core(getContext());
    addCoreOps(core, &getContext());
    if (failed(legalize(getOperation(), core)))
      signalPassFailure();
  }
};

struct VerifyCorePass : onnx_ir::impl::VerifyCorePassBase<VerifyCorePass> {
  void runOnOperation() override {
    if (failed(verifyCore(getOperation())))
      signalPassFailure();
    auto module = dyn_cast<ModuleOp>(getOperation());
    if (!module || !isPartitioned(module))
      markAllAnalysesPreserved();
  }
};
} // namespace
