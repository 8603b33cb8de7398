//===- Sums.cpp - Sums that stay accurate ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A long sum has two stages. The first adds up short blocks. The second adds up
// their sums: in the same way if their number is static, and else with a
// compensation for what it rounds away.

#include "Conversion/ToLinalg/Sums.h"

#include "mlir/Dialect/Math/IR/Math.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

static constexpr int64_t kShortSum = 256, kBlock = 64;

static bool isAtMost(Scalar count, int64_t limit) {
  return count.getConstant().value_or(INT64_MAX) <= limit;
}

bool to_linalg::isShortSum(Scalar count, Type type) {
  return !isa<FloatType>(type) || isAtMost(count, kShortSum);
}

static Scalar countTerms(const Tensor &tensor, ArrayRef<int64_t> axes) {
  return product(llvm::map_to_vector(
      axes, [&](int64_t axis) { return tensor.sizes[axis]; }));
}

static Tensor sumPlainly(Emitter &e, const Tensor &tensor,
                         ArrayRef<int64_t> axes) {
  Scalar zero = e.convert(0, getComputeType(tensor.elementType));
  return e.reduce(tensor, axes, zero, [&](Scalar term, Scalar total) {
    return e.widen(term) + total;
  });
}

/// Kahan's summation of the terms from `begin` up to `end`.
static Scalar addExactly(Emitter &e, Scalar begin, Scalar end, Type type,
                         function_ref<Scalar(Scalar)> read) {
  auto add = [&](Scalar number, const State &before) {
    Scalar term = read(number) - before.scalars[1];
    Scalar total = before.scalars[0] + term;
    Scalar excess = (total - before.scalars[0]) - term;
    // An infinite sum has no rounding error, and must not become a NaN.
    Scalar isFinite = excess.apply<math::AbsFOp>() < HUGE_VAL;
    return State{{total, select(isFinite, excess, 0)}};
  };
  Scalar zero = e.convert(0, type);
  return e.forLoop(begin, end, {{zero, zero}}, add).scalars[0];
}

/// The second stage. It ends in a reduction, since IREE would compute a
/// parallel op anew for each element that the sum is broadcast to.
static Tensor sumBlocks(Emitter &e, const Tensor &blocks,
                        ArrayRef<int64_t> axes) {
  Scalar count = countTerms(blocks, axes);
  if (count.isLiteral())
    return sum(e, blocks, axes);

  constexpr int64_t kChunk = 1 << 14;
  Scalars sizes, folded;
  for (auto [axis, size] : llvm::enumerate(blocks.sizes)) {
    bool isFolded = llvm::is_contained(axes, static_cast<int64_t>(axis));
    (isFolded ? folded : sizes).push_back(size);
  }
  sizes.push_back((count + (kChunk - 1)) / kChunk);
  Tensor chunks = e.generate(sizes, [&](ArrayRef<Scalar> at) {
    Scalar begin = at.back() * kChunk, end = min(begin + kChunk, count);
    return addExactly(e, begin, end, blocks.elementType, [&](Scalar number) {
      Scalars source(at.drop_back());
      for (auto [axis, index] :
           llvm::zip_equal(axes, delinearize(number, folded)))
        source.insert(source.begin() + axis, index);
      return e.extract(blocks, source);
    });
  });
  return sumPlainly(e, chunks, chunks.rank() - 1);
}

/// Adds to `start` the terms at the places of a range along `axis`.
static Scalar addRange(Emitter &e, Scalar start, ArrayRef<Scalar> at, Axis axis,
                       Scalar begin, Scalar end, Emitter::ListBody term) {
  auto add = [&](Scalar place, const State &total) {
    return State{{total.scalars[0] + term(axis.replace(at, place))}};
  };
  return e.forLoop(begin, end, {{start}}, add).scalars[0];
}

/// The first stage, for terms of any `sizes`. The last block may be short.
static Tensor addBlocks(Emitter &e, ArrayRef<Scalar> sizes, Axis axis,
                        int64_t length, Type type, Emitter::ListBody term) {
  Scalar count = axis.pick(sizes), numBlocks = (count + (length - 1)) / length;
  return e.generate(axis.replace(sizes, numBlocks), [&](ArrayRef<Scalar> at) {
    Scalar begin = axis.pick(at) * length, end = min(begin + length, count);
    return addRange(e, e.convert(0, type), at, axis, begin, end, term);
  });
}

/// The length of blocks that fill an axis of `size` exactly.
static std::optional<int64_t> findBlockLength(Scalar size) {
  if (!size.isLiteral())
    return std::nullopt;
  if (isAtMost(size, kBlock))
    return size.getConstant();
  for (int64_t length = kBlock; length >= kBlock / 8; --length)
    if ((size % length).isSameAs(0))
      return length;
  return std::nullopt;
}

Tensor to_linalg::sum(Emitter &e, const Tensor &tensor,
                      ArrayRef<int64_t> axes) {
  if (isShortSum(countTerms(tensor, axes), tensor.elementType))
    return sumPlainly(e, tensor, axes);

  int64_t axis = *llvm::find_if(llvm::reverse(axes), [&](int64_t listed) {
    return !tensor.sizes[listed].isSameAs(1);
  });
  Scalars sizes = tensor.sizes;
  if (std::optional<int64_t> length = findBlockLength(sizes[axis])) {
    sizes[axis] = sizes[axis] / *length;
    sizes.insert(sizes.begin() + axis + 1, *length);
    return sumBlocks(e, sumPlainly(e, e.reshape(tensor, sizes), axis + 1),
                     axes);
  }
  auto read = [&](ArrayRef<Scalar> at) {
    return e.widen(e.extract(tensor, at));
  };
  Type type = getComputeType(tensor.elementType);
  return sumBlocks(e, addBlocks(e, sizes, Axis(axis), kBlock, type, read),
                   axes);
}

Tensor to_linalg::sumTerms(Emitter &e, ArrayRef<Scalar> sizes, Type type,
                           Scalar count, Term term) {
  int64_t axis = sizes.size();
  Scalars all(sizes);
  all.push_back(count);
  Tensor blocks =
      addBlocks(e, all, Axis(axis), kBlock, type, [&](ArrayRef<Scalar> at) {
        return term(at.drop_back(), at.back());
      });
  return sumBlocks(e, blocks, axis);
}

//===----------------------------------------------------------------------===//
// Running sums
//===----------------------------------------------------------------------===//

/// Each level is shorter than the one below by the radix. Only the top one
/// takes quadratic time, which is of no account below 2^28 terms.
static constexpr int64_t kRadix = 16, kNumLevels = 4;

/// Adds the running sum inside a block to that of the blocks before it.
static Tensor scan(Emitter &e, const Tensor &terms, Axis axis, bool isReversed,
                   int64_t numLevels) {
  auto read = [&](ArrayRef<Scalar> at) { return e.extract(terms, at); };
  // Adds the terms of a range that do not come after the place `at`.
  auto addUpTo = [&](ArrayRef<Scalar> at, Scalar start, Scalar begin,
                     Scalar end) {
    Scalar place = axis.pick(at);
    return addRange(e, start, at, axis, isReversed ? place : begin,
                    isReversed ? end : place + 1, read);
  };
  Scalar length = axis.pick(terms.sizes);
  if (numLevels == 1 || isAtMost(length, 2 * kRadix))
    return e.generate(terms.sizes, [&](ArrayRef<Scalar> at) {
      return addUpTo(at, e.convert(0, terms.elementType), 0, length);
    });

  Tensor blocks =
      addBlocks(e, terms.sizes, axis, kRadix, terms.elementType, read);
  blocks = scan(e, blocks, axis, isReversed, numLevels - 1);
  return e.generate(terms.sizes, [&](ArrayRef<Scalar> at) {
    Scalar block = axis.pick(at) / kRadix, begin = block * kRadix;
    Scalar wanted = block + (isReversed ? 1 : -1);
    Scalar before = clamp(wanted, 0, axis.pick(blocks.sizes) - 1);
    Scalar start = e.extract(blocks, axis.replace(at, before));
    start = select(before == wanted, start, 0);
    return addUpTo(at, start, begin, min(begin + kRadix, length));
  });
}

Tensor to_linalg::sumPrefixes(Emitter &e, const Tensor &terms, Axis axis,
                              bool isReversed) {
  return scan(e, terms, axis, isReversed, kNumLevels);
}
