//===- Arena.h - Blocks that share one buffer -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TRANSFORMS_ARENA_H
#define ONNX_IR_TRANSFORMS_ARENA_H

#include "onnx-ir/Dims/DimFacts.h"

#include "mlir/Support/LLVM.h"

#include <vector>

namespace mlir::onnx_ir {

/// Bytes that are needed from step `first` to step `last`, both included.
struct ArenaBlock {
  /// It may be unknown. A negative size counts as 0.
  Dim size;
  unsigned first = 0;
  unsigned last = 0;
  /// No block lies below one of a lower tier. So a block whose size is known
  /// only late in a run can be kept from moving those that come before it.
  unsigned tier = 0;
};

/// A number of bytes that is the greatest of a few formulas. Their `max` may be
/// past the limits of a `Dim`, so they are kept apart.
struct Maximum {
  bool isUnknown() const { return cases.front().isUnknown(); }
  /// The same as one formula, or an unknown if that would be too large.
  Dim getDim() const;

  /// Never empty. An unknown stands alone.
  SmallVector<Dim, 1> cases = {0};
};

/// Stacks blocks in one buffer, so that two which are needed at the same step
/// never overlap. It knows nothing of ops. A block is named by its position in
/// the list that was planned.
///
/// The plan comes in two forms, which must not be mixed. The first is the
/// stack itself, which a run evaluates once it knows its sizes:
///
///     for (unsigned block : arena.getOrder()) {
///       offset[block] = the greatest end[getBlocksBelow(block)], or 0;
///       end[block] = offset[block] + alignTo(size[block], alignment);
///     }
///     total = the greatest end[getTopBlocks()], or 0;
///
/// That is right for any sizes, as long as a block with a formula has the size
/// that its formula gives. The second form is a formula for each offset and for
/// the total. Those are kept short, and so may leave more room than the stack.
class Arena {
public:
  /// `facts` is what holds of the sizes in every run. `alignment` is positive.
  /// The time grows as n log n, and the result is the same in every process.
  explicit Arena(ArrayRef<ArenaBlock> blocks, int64_t alignment = 1,
                 const DimFacts &facts = {});

  /// All blocks, each after those that lie below it.
  ArrayRef<unsigned> getOrder() const { return order; }
  /// The few blocks whose ends decide where `block` starts. Those of unknown
  /// size lie above the others of their tier.
  ArrayRef<unsigned> getBlocksBelow(unsigned block) const {
    return below[block];
  }
  /// The blocks whose ends decide the total.
  ArrayRef<unsigned> getTopBlocks() const { return top; }

  /// Each is unknown where it rests on an unknown size, or on very many
  /// unrelated formulas.
  const Maximum &getOffset(unsigned block) const { return offsets[block]; }
  const Maximum &getSize() const { return size; }

private:
  std::vector<unsigned> order;
  std::vector<SmallVector<unsigned, 2>> below;
  SmallVector<unsigned, 2> top;
  std::vector<Maximum> offsets;
  Maximum size;
};

/// The most bytes that are needed at one step. No arena can be smaller.
struct ArenaPeak {
  /// Where the exact formula would be long, this is one that is never less,
  /// or an unknown.
  Maximum bytes;
  /// Where that depends on the sizes, this is the step at which it occurs if
  /// every symbol is 256, or as near to that as its bounds allow.
  unsigned step = 0;
};

/// This is much cheaper than planning an arena.
ArenaPeak findPeak(ArrayRef<ArenaBlock> blocks, const DimFacts &facts = {});

} // namespace mlir::onnx_ir

#endif // ONNX_IR_TRANSFORMS_ARENA_H
