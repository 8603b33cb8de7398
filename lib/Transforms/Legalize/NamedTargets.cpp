//===- NamedTargets.cpp - Targets that go by a name -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Legalize/NamedTargets.h"

#include "Dialect/ContextState.h"

using namespace mlir;
using namespace mlir::onnx_ir;

namespace {
struct NamedTargets : DialectInterface::Base<NamedTargets> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(NamedTargets)
  explicit NamedTargets(Dialect *dialect) : Base(dialect) {}

  void loadDialects() const {
    for (const std::string &name : dialects)
      getContext()->getOrLoadDialect(name);
  }

  llvm::StringMap<std::function<ObstacleFinder()>> factories;
  SmallVector<std::string> dialects;
};
} // namespace

void onnx_ir::registerTarget(MLIRContext *context, StringRef name,
                             std::function<ObstacleFinder()> create,
                             ArrayRef<StringRef> dialects) {
  auto &targets = getOrAddState<NamedTargets>(context);
  targets.factories[name] = std::move(create);
  for (StringRef dialect : dialects)
    targets.dialects.push_back(dialect.str());
}

ObstacleFinder onnx_ir::createNamedTarget(MLIRContext *context,
                                          StringRef name) {
  auto *targets = findState<NamedTargets>(context);
  if (!targets || !targets->factories.contains(name))
    return nullptr;
  targets->loadDialects();
  return targets->factories.at(name)();
}

void onnx_ir::addDialectsOfTargets(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, OnnxIRDialect *) {
    if (auto *targets = findState<NamedTargets>(context))
      targets->loadDialects();
  });
}
