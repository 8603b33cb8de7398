//===- FactCache.h - What a body was last known to start with ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIALECT_FACTCACHE_H
#define ONNX_IR_LIB_DIALECT_FACTCACHE_H

#include "onnx-ir/Dims/DimFacts.h"

#include "mlir/IR/DialectInterface.h"
#include "mlir/IR/Types.h"
#include "llvm/ADT/DenseSet.h"

#include <mutex>

namespace mlir::onnx_ir {

/// What holds inside a region.
struct RegionFacts {
  /// Adds to the facts and the relations, unless that is a contradiction.
  LogicalResult learn(const DimRelation &relation);
  bool hasLearned(const DimRelation &relation) const {
    return learned.contains({relation.lhs, relation.kind, relation.rhs});
  }

  DimFacts facts;
  /// The facts that the region adds to those around it.
  SmallVector<DimRelation, 0> relations;
  /// The same, for look-ups.
  llvm::SmallDenseSet<std::tuple<Dim, DimRelation::Kind, Dim>, 2> learned;
};

/// Keeps the facts with which the last inference of a function's body started.
/// Each round of a pass, and then the export or a lowering, would learn the
/// same and prove the same from them. It is thread-safe.
class FactCache : public DialectInterface::Base<FactCache> {
public:
  explicit FactCache(Dialect *dialect) : Base(dialect) {}

  /// All that those facts depend on.
  struct Sources {
    /// Only keeps threads from sharing facts. It may have been erased.
    Operation *function = nullptr;
    SmallVector<Type, 0> arguments;
    Attribute assumptions;
    SmallVector<DimRelation, 0> relations;
  };

  static FactCache &get(MLIRContext *context);

  std::optional<RegionFacts> lookup(const Sources &wanted);
  void record(Sources newSources, const RegionFacts &newFacts);

private:
  std::mutex mutex;
  Sources sources;
  RegionFacts facts;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_DIALECT_FACTCACHE_H
