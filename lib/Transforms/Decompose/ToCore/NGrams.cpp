//===- NGrams.cpp - TfIdfVectorizer as walks through a trie ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Decompose/Classical/Tables.h"
#include "Transforms/Decompose/Decompose.h"
#include "onnx-ir/Dialect/Ops/Indexing.h"
#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/Ops/Shape.h"
#include "onnx-ir/Dialect/Ops/Text.h"

#include <map>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::classical;

using Numbering = std::map<int64_t, int64_t>;

namespace {
/// The n-grams that count, as a tree of their prefixes whose root is node 0.
struct Trie {
  void add(ArrayRef<int64_t> gram, int64_t column);

  /// More than the number of any token.
  int64_t radix;
  Numbering tokens = {};
  /// The child of a node for a token is at `node * radix + token`.
  Numbering children = {};
  /// The column in which a node counts, or -1.
  SmallVector<int64_t> columns = {-1};
  int64_t depth = 0;
};
} // namespace

void Trie::add(ArrayRef<int64_t> gram, int64_t column) {
  int64_t node = 0;
  for (int64_t item : gram) {
    int64_t token = tokens.try_emplace(item, tokens.size()).first->second;
    node = children.try_emplace(node * radix + token, columns.size())
               .first->second;
    columns.resize(children.size() + 1, -1);
  }
  columns[node] = column;
  depth = std::max<int64_t>(depth, gram.size());
}

/// Gives nothing where the lists do not fit each other.
static std::optional<Trie> buildTrie(TfIdfVectorizerOp op) {
  ArrayRef<int64_t> pool = orEmpty(op.getPoolInt64s());
  ArrayRef<int64_t> columns = op.getNgramIndexes();
  SmallVector<int64_t> bounds(op.getNgramCounts());
  bounds.push_back(pool.size());
  if (bounds.front() < 0 || !llvm::is_sorted(bounds))
    return std::nullopt;
  Trie trie = {bounds.back() + 1};
  for (int64_t length : llvm::seq<int64_t>(1, bounds.size())) {
    for (int64_t at = bounds[length - 1]; at < bounds[length]; at += length) {
      if (at + length > bounds[length] || columns.empty())
        return std::nullopt;
      int64_t column = columns.consume_front();
      if (length >= op.getMinGramLength() && length <= op.getMaxGramLength())
        trie.add(pool.slice(at, length), column);
    }
  }
  return trie;
}

static Dictionary toDictionary(Replacement &r, const Numbering &numbering,
                               int64_t otherwise) {
  SmallVector<int64_t> keys(llvm::make_first_range(numbering));
  SmallVector<int64_t> values(llvm::make_second_range(numbering));
  values.push_back(otherwise);
  Type i64 = r.rewriter.getI64Type();
  return {r, toData(keys, i64), toData(values, i64)};
}

/// Follows the trie from each item of each row, with each distance between
/// items. Gives a row of the columns that the walks pass, or of -1.
static Expr findGrams(const Trie &trie, Expr items, int64_t maxSkip) {
  Replacement &r = items.getReplacement();
  int64_t unknown = trie.radix - 1, nowhere = trie.columns.size();
  Dictionary children = toDictionary(r, trie.children, nowhere);
  Expr columns = makeTable(r, trie.columns, r.rewriter.getI64Type());
  columns = columns.concat(r.integers(-1), 0);
  Expr tokens = toDictionary(r, trie.tokens, unknown).lookUp(items);

  // A single item counts once, whatever the distance.
  Expr nodes = children.lookUp(tokens), found = columns.gather(nodes);
  Expr length = items.size(1), places = length.iota();
  Expr distances = (minimum(length, r.integer(maxSkip)) + 1).iota() + 1;
  distances = distances.unsqueeze(1);
  nodes = nodes.unsqueeze(1);
  tokens = tokens.apply<PadOp>({r.integers({0, 0, 0, 1}), r.integer(unknown)});
  for (int64_t depth = 1; depth < trie.depth; ++depth) {
    places = minimum(places + distances, length);
    Expr next = tokens.gather(places, 1);
    nodes = children.lookUp(nodes * trie.radix + next);
    found = found.concat(columns.gather(nodes).joinAxes(1), 1);
  }
  return found;
}

static Expr tfIdfVectorizer(TfIdfVectorizerOp op, Expr x) {
  // Each further item of an n-gram takes ops of its own.
  constexpr int64_t kMaxGramLength = 256;
  Replacement &r = x.getReplacement();
  std::optional<Trie> trie = buildTrie(op);
  std::optional<int64_t> width = x.wrap(op.getY()).dim(-1).getConstant();
  if (!trie || op.getMaxSkipCount() < 0 || !width)
    return r.refuse("its lists do not describe n-grams of integers");
  if (trie->depth > kMaxGramLength)
    return r.refuse("an n-gram has more than " + Twine(kMaxGramLength) +
                    " items");
  std::optional<TensorData> weights = readTable(op.getWeightsAttr());
  if (op.getMode() == TermWeighting::Tf)
    weights.reset();
  if (weights && weights->size() < *width)
    return r.refuse("it needs a weight for each column");

  bool isOneRow = x.rank() < 2;
  Expr items = isOneRow ? x.apply<FlattenOp>({}, {{"axis", 0}}) : x;
  Expr found = findGrams(*trie, items, op.getMaxSkipCount());
  Type f32 = r.rewriter.getF32Type();
  Expr rows = items.size(0);
  Expr counts = rows.concat(r.integers(*width), 0)
                    .filled(0, f32)
                    .apply<ScatterElementsOp>(
                        {maximum(found, 0), (found > -1).to(f32)},
                        {{"axis", 1}, {"reduction", ScatterReduction::Add}});
  if (op.getMode() == TermWeighting::Idf)
    counts = minimum(counts, 1);
  // Runtimes pair the weights with the columns, and not with the n-grams.
  if (weights)
    counts = counts * r.constant(weights->take(*width, 0, *width));
  return isOneRow ? counts.squeeze(0) : counts;
}

void to_core::populateNGramsPatterns(RewritePatternSet &patterns) {
  addDecomposition<tfIdfVectorizer, Needs::TypesAndRanks>(patterns);
}
