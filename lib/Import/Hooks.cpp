//===- Hooks.cpp - Importing operators of your own ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Import/Hooks.h"

#include "Dialect/ContextState.h"
#include "Import/RunHooks.h"

#include "mlir/IR/Verifier.h"

using namespace mlir;
using namespace mlir::onnx_ir;

namespace {
/// As an interface, it lives in the context, and the dialect need not know it.
struct HookTable : DialectInterface::Base<HookTable> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(HookTable)
  explicit HookTable(Dialect *dialect) : Base(dialect) {}

  /// By domain and operator.
  DenseMap<std::pair<StringAttr, StringAttr>, ImportHook> hooks;
};
} // namespace

void onnx_ir::addImportHook(MLIRContext *context, StringRef domain,
                            StringRef opType, ImportHook hook) {
  getOrAddState<HookTable>(context).hooks[{StringAttr::get(context, domain),
                                           StringAttr::get(context, opType)}] =
      std::move(hook);
}

static int64_t getOpset(ModuleOp module, StringRef domain) {
  auto model = module->getAttrOfType<DictionaryAttr>(attr::kModel);
  auto opsets = model.getAs<DictionaryAttr>("opsets");
  auto version = opsets ? opsets.getAs<IntegerAttr>(domain) : nullptr;
  return version ? version.getInt() : 1;
}

LogicalResult onnx_ir::runImportHooks(ModuleOp module) {
  auto *table = findState<HookTable>(module.getContext());
  if (!table)
    return success();
  IRRewriter rewriter(module.getContext());
  bool hasFailed = false;
  module.walk([&](CustomOp node) {
    auto hook = table->hooks.find({node.getDomainAttr(), node.getOpTypeAttr()});
    if (hook == table->hooks.end())
      return;
    rewriter.setInsertionPoint(node);
    hasFailed |= failed(
        hook->second(node, getOpset(module, node.getDomain()), rewriter));
  });
  return hasFailed ? failure() : verify(module);
}
