//===- MemoryPlan.h - A place for each value --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TRANSFORMS_MEMORYPLAN_H
#define ONNX_IR_TRANSFORMS_MEMORYPLAN_H

#include "onnx-ir/Dialect/ShapeAnalysis.h"
#include "onnx-ir/Transforms/Arena.h"

namespace mlir::onnx_ir {

/// Where the elements of a value lie: in row-major order, with a byte for a
/// boolean, and packed below 8 bits.
struct Placement {
  enum class Sharing : uint8_t {
    /// The value is the first in its block.
    None,
    /// It is `source` under another shape or name, and nothing is moved.
    View,
    /// An elementwise op writes it over its operand `source`.
    InPlace,
    /// A branch or a callee computes it right where the result `source` lies.
    Result,
  };

  Value value;
  /// As inference gives it, in the symbols of the function that is planned.
  Type type;
  Dim bytes;
  /// The block that the value starts at. If there is none, `omission` says why.
  std::optional<unsigned> block;
  StringRef omission;
  Sharing sharing = Sharing::None;
  Value source;
};

/// The blocks of bytes that a function needs while its ops run in their order,
/// with those of its regions and callees. See docs/memory.md.
struct MemoryNeeds {
  /// `analysis` is that of `function`. Fails, with an error, if a callee
  /// contradicts itself.
  static FailureOr<MemoryNeeds> get(func::FuncOp function,
                                    const ShapeAnalysis &analysis);

  /// Gives null for a weight and for a view of one, which need no place.
  const Placement *lookup(Value value) const;
  /// The most bytes that the blocks take at one op, without padding.
  ArenaPeak findPeak() const;

  /// The op of each step. The first is the function, which takes its inputs.
  /// An op that runs a region has a step before it and another after it. A
  /// constant has none.
  std::vector<Operation *> steps;
  /// In the order in which the values are defined.
  std::vector<Placement> placements;
  DenseMap<Value, unsigned> positions;
  std::vector<ArenaBlock> blocks;
  /// Whether blocks have the greatest sizes that the assumptions allow, in the
  /// place of formulas.
  bool isBounded = false;
  DimFacts facts;
};

/// An offset in one arena for each value of a function. It changes no IR, and
/// holds until the IR changes.
class MemoryPlan {
public:
  static constexpr int64_t kDefaultAlignment = 16;

  /// Infers the sizes itself. Fails, with an error, if they are contradictory.
  static FailureOr<MemoryPlan> get(func::FuncOp function,
                                   int64_t alignment = kDefaultAlignment);

  /// `alignment` is positive.
  MemoryPlan(MemoryNeeds given, int64_t alignment)
      : needs(std::move(given)), arena(needs.blocks, alignment, needs.facts) {}

  /// Nothing for a weight, and for a value that is left out.
  std::optional<Maximum> getOffset(Value value) const;
  const Maximum &getSize() const { return arena.getSize(); }

  const MemoryNeeds &getNeeds() const { return needs; }
  const Arena &getArena() const { return arena; }

private:
  MemoryNeeds needs;
  Arena arena;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_TRANSFORMS_MEMORYPLAN_H
