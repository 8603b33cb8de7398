//===- FactCache.cpp - What a body was last known to start with -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/FactCache.h"

#include "onnx-ir/Dialect/Dialect.h"

using namespace mlir;
using namespace mlir::onnx_ir;

LogicalResult RegionFacts::learn(const DimRelation &relation) {
  if (failed(facts.assume(relation)))
    return failure();
  relations.push_back(relation);
  learned.insert({relation.lhs, relation.kind, relation.rhs});
  return success();
}

FactCache &FactCache::get(MLIRContext *context) {
  return *context->getLoadedDialect<OnnxIRDialect>()
              ->getRegisteredInterface<FactCache>();
}

std::optional<RegionFacts> FactCache::lookup(const Sources &wanted) {
  auto getKey = [](const Sources &s) {
    return std::tie(s.function, s.arguments, s.assumptions);
  };
  std::scoped_lock lock(mutex);
  if (getKey(sources) != getKey(wanted) ||
      !llvm::equal(sources.relations, wanted.relations,
                   std::mem_fn(&DimRelation::isIdenticalTo)))
    return std::nullopt;
  return facts;
}

void FactCache::record(Sources newSources, const RegionFacts &newFacts) {
  std::scoped_lock lock(mutex);
  sources = std::move(newSources);
  facts = newFacts;
}
