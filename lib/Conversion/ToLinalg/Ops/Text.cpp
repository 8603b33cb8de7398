//===- Text.cpp - Counting n-grams ----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Text.h"

#include "Conversion/ToLinalg/Tables.h"
#include "onnx-ir/Conversion/ToLinalg/Lowering.h"

#include <map>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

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
}

/// Gives nothing where the lists do not fit each other.
static std::optional<Trie> buildTrie(TfIdfVectorizerOp op) {
  ArrayRef<int64_t> pool = op.getPoolInt64s().value_or(ArrayRef<int64_t>());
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

static Dictionary toDictionary(Emitter &e, const Numbering &numbering) {
  return {e, SmallVector<int64_t>(llvm::make_first_range(numbering)),
          SmallVector<int64_t>(llvm::make_second_range(numbering))};
}

/// Follows the trie from each item of each row, with each distance between
/// items.
static Tensor countGrams(Emitter &e, const Trie &trie, const Tensor &items,
                         int64_t maxSkip, Scalar width) {
  Dictionary numbers = toDictionary(e, trie.tokens);
  Dictionary children = toDictionary(e, trie.children);
  Tensor columns = makeTable(e, trie.columns);
  Tensor tokens = e.map(items, items.sizes, [&](ArrayRef<Scalar> x) {
    return numbers.lookUp(x[0], trie.radix - 1);
  });
  Scalars walks = {items.sizes[0], min(items.sizes[1], maxSkip) + 1,
                   items.sizes[1]};
  auto walk = [&](Scalar number, const State &before) {
    Scalars at = delinearize(number, walks);
    Scalar row = at[0], skip = at[1], start = at[2];
    auto goesOn = [&](const State &state) {
      return (state.scalars[0] >= 0) & (state.scalars[1] < items.sizes[1]);
    };
    auto descend = [&](const State &state) {
      Scalar place = state.scalars[1];
      Scalar edge =
          state.scalars[0] * trie.radix + readIndex(e, tokens, {row, place});
      Scalar node = e.toIndex(children.lookUp(edge, -1));
      Scalar column = readIndex(e, columns, max(node, 0));
      // A single item counts once, whatever the distance.
      Scalar isHit = (column >= 0) & ((skip == 0) | (place > start));
      Scalars cell = {row, max(column, 0)};
      Scalar count = e.extract(state.tensors[0], cell);
      Tensor counts =
          e.insert(select(isHit, count + 1, count), state.tensors[0], cell);
      return State{{node, place + skip + 1}, {counts}};
    };
    return State{
        {}, e.whileLoop({{0, start}, before.tensors}, goesOn, descend).tensors};
  };
  Tensor zeros = e.fill({items.sizes[0], width}, e.getF32Type(), 0);
  return e.forLoop(0, product(walks), {{}, {zeros}}, walk).tensors[0];
}

static LogicalResult lowerTfIdfVectorizer(TfIdfVectorizerOp op, Lowering &l) {
  std::optional<Trie> trie = buildTrie(op);
  Scalars sizes = l.sizesOf(op.getY());
  if (!trie || op.getMaxSkipCount() < 0 || !sizes.back().isLiteral())
    return l.refuse("its lists do not describe n-grams of integers");
  std::optional<TensorData> weights = readTable(op.getWeightsAttr());
  if (op.getMode() == TermWeighting::Tf)
    weights.reset();
  if (weights && weights->size() < sizes.back().getConstant())
    return l.refuse("it needs a weight for each column");

  Tensor items = l.get(op.getX());
  if (items.rank() < 2)
    items = l.reshape(items, {1, product(items.sizes)});
  Tensor counts =
      countGrams(l, *trie, items, op.getMaxSkipCount(), sizes.back());
  // Runtimes pair the weights with the columns, and not with the n-grams.
  Tensor factors = weights ? l.constant(*weights) : Tensor();
  auto weigh = [&](ArrayRef<Scalar> x, ArrayRef<Scalar> at) {
    Scalar count = op.getMode() == TermWeighting::Idf ? min(x[0], 1) : x[0];
    return factors ? count * l.extract(factors, at[1]) : count;
  };
  return l.set(op.getY(), l.reshape(l.map(counts, counts.sizes, weigh), sizes));
}

namespace mlir::onnx_ir::to_linalg {
void populateTextRules(Rules &rules) { rules.add(lowerTfIdfVectorizer); }
} // namespace mlir::onnx_ir::to_linalg
