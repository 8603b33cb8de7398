//===- Merge.cpp - Merges equal ops and constants -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Upstream's CSE compares result types, and so keeps two equal ops apart whose
// data-dependent sizes got different symbols.

#include "Dialect/Signature.h"
#include "Transforms/Simplify/Simplify.h"
#include "onnx-ir/Dialect/Ops/Core.h"

#include "llvm/ADT/ScopedHashTable.h"
#include "llvm/Support/RecyclingAllocator.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;
using namespace mlir::onnx_ir;

namespace {
/// Replaces each candidate by an equal op that comes before it.
class Merger {
public:
  /// `hash` gives nothing for an op that is no candidate.
  using Hash = function_ref<std::optional<llvm::hash_code>(Operation *)>;
  using Equal = function_ref<bool(Operation *, Operation *)>;

  Merger(GraphRewriter &rewriter, Hash hash, Equal isEqual)
      : rewriter(rewriter), hash(hash), isEqual(isEqual) {}

  void mergeIn(Operation *parent) {
    for (Region &region : GraphRewriter::getOpenRegions(parent)) {
      llvm::ScopedHashTableScope scope(seen);
      for (Operation &op : llvm::make_early_inc_range(region.getOps()))
        visit(&op);
    }
  }

private:
  void visit(Operation *op) {
    std::optional<llvm::hash_code> key = hash(op);
    if (!key)
      return mergeIn(op);
    for (auto other = seen.begin(*key); other != seen.end(); ++other)
      if (isEqual(op, *other))
        return rewriter.replaceOp(op, *other);
    seen.insert(*key, op);
  }

  GraphRewriter &rewriter;
  Hash hash;
  Equal isEqual;
  using Allocator = llvm::RecyclingAllocator<
      llvm::BumpPtrAllocator,
      llvm::ScopedHashTableVal<llvm::hash_code, Operation *>>;
  llvm::ScopedHashTable<llvm::hash_code, Operation *,
                        DenseMapInfo<llvm::hash_code>, Allocator>
      seen;
};
} // namespace

void onnx_ir::mergeEqualOps(GraphRewriter &rewriter) {
  auto hash = [](Operation *op) -> std::optional<llvm::hash_code> {
    if (isa<ConstantOp>(op) || !OpSignature::get(op) ||
        op->getNumRegions() > 0 || !isMemoryEffectFree(op))
      return std::nullopt;
    return llvm::hash_combine(op->getName(), op->hashProperties(),
                              llvm::hash_combine_range(op->getOperands()));
  };
  auto isEqual = [](Operation *lhs, Operation *rhs) {
    return lhs->getName() == rhs->getName() &&
           llvm::equal(lhs->getOperands(), rhs->getOperands()) &&
           lhs->getNumResults() == rhs->getNumResults() &&
           lhs->getRawDictionaryAttrs() == rhs->getRawDictionaryAttrs() &&
           lhs->getName().compareOpProperties(lhs->getPropertiesStorage(),
                                              rhs->getPropertiesStorage());
  };
  Merger(rewriter, hash, isEqual).mergeIn(rewriter.getRoot());
}

/// Weights that differ mostly do so early, and the rest need not be read.
static llvm::hash_code hashStart(const TensorData &data) {
  constexpr size_t kHashedBytes = 256;
  return llvm::hash_combine(data.getType(),
                            data.getBytes().take_front(kHashedBytes));
}

static llvm::hash_code hashWhole(const TensorData &data) {
  // The last byte may hold padding.
  ArrayRef<char> bytes = data.getBytes();
  StringRef sure =
      StringRef(bytes.data(), bytes.size()).slice(0, bytes.size() - 1);
  return llvm::hash_combine(data.getType(), llvm::xxh3_64bits(sure));
}

void onnx_ir::mergeEqualConstants(GraphRewriter &rewriter) {
  auto getData = [&](Operation *op) -> const std::optional<TensorData> & {
    return rewriter.getAnalysis().lookup(op->getResult(0)).constant;
  };
  DenseMap<llvm::hash_code, unsigned> numAlike;
  rewriter.walkOps([&](Operation *op) {
    auto constant = dyn_cast<ConstantOp>(op);
    if (constant && !isa<DenseElementsAttr>(constant.getValue()) && getData(op))
      ++numAlike[hashStart(*getData(op))];
  });

  auto hash = [&](Operation *op) -> std::optional<llvm::hash_code> {
    auto constant = dyn_cast<ConstantOp>(op);
    if (!constant || !getData(op))
      return std::nullopt;
    if (isa<DenseElementsAttr>(constant.getValue()))
      return hash_value(constant.getValue());
    // Each weight is compared with all that have its hash.
    constexpr unsigned kMaxAlike = 8;
    llvm::hash_code start = hashStart(*getData(op));
    return numAlike.lookup(start) > kMaxAlike ? hashWhole(*getData(op)) : start;
  };
  auto isEqual = [&](Operation *lhs, Operation *rhs) {
    return getData(lhs)->isIdenticalTo(*getData(rhs));
  };
  Merger(rewriter, hash, isEqual).mergeIn(rewriter.getRoot());
}
