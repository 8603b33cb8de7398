//===- FreezeDefaults.cpp - Makes constants of defaults -------------------===//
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
#define GEN_PASS_DEF_FREEZEDEFAULTSPASS
#include "onnx-ir/Transforms/Passes.h.inc"
} // namespace mlir::onnx_ir

static void freezeDefaults(func::FuncOp function) {
  auto builder = OpBuilder::atBlockBegin(&function.front());
  BitVector frozen(function.getNumArguments());
  SizeBindings sizes;
  for (BlockArgument input : function.getArguments()) {
    auto value = function.getArgAttrOfType<TypedAttr>(input.getArgNumber(),
                                                      attr::kDefault);
    if (!value)
      continue;
    for (auto [size, actual] :
         llvm::zip(getShape(input.getType()).value_or(Shape()),
                   cast<ShapedType>(value.getType()).getShape()))
      if (size.isSymbol())
        sizes.try_emplace(size, actual);
    Location loc = getNodeLoc(builder.getContext(), "", getValueName(input));
    input.replaceAllUsesWith(ConstantOp::create(builder, loc, value));
    frozen.set(input.getArgNumber());
  }
  if (frozen.none())
    return;
  (void)function.eraseArguments(frozen);

  // No type may go on speaking of an axis that has left the inputs.
  for (Dim symbol : getSymbols(function.getArgumentTypes()))
    sizes.erase(symbol);
  substituteSizes(function, sizes);
}

namespace {
struct FreezeDefaultsPass
    : onnx_ir::impl::FreezeDefaultsPassBase<FreezeDefaultsPass> {
  void runOnOperation() override {
    OpenParts open(getOperation());
    FailureOr<func::FuncOp> function = findMainGraph(getOperation());
    if (failed(function))
      return signalPassFailure();
    freezeDefaults(*function);
  }
};
} // namespace
