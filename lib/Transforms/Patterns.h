//===- Patterns.h - Named rewrites of single ops ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_PATTERNS_H
#define ONNX_IR_LIB_TRANSFORMS_PATTERNS_H

#include "Dialect/GraphBuilder.h"
#include "Transforms/GraphRewriter.h"

#include "llvm/ADT/StringSet.h"

namespace mlir::onnx_ir {

/// What a pattern works with: a builder before the matched op, whose ops are
/// inferred at once, and the analysis. A pattern may build ops and then fail.
class Rewrite : public GraphBuilder {
public:
  Rewrite(GraphRewriter &rewriter, Operation *matched, Inference &in);

  /// Replaces the matched op, and erases what only it used. New values take the
  /// results' names. A null stands for a result that has no use.
  LogicalResult replaceWith(ArrayRef<Value> values);

  /// Replaces the matched op by a copy with other operands.
  LogicalResult replaceOperands(ArrayRef<Value> operands);

  /// Builds a copy of `op` whose results have no names. The caller may change
  /// it in any way that keeps the results' types true.
  template <typename OpT>
  OpT copy(OpT op) {
    return cast<OpT>(copy(op.getOperation()));
  }
  Operation *copy(Operation *op);

  GraphRewriter &rewriter;
  Inference &in;

private:
  Operation *matched;
};

/// The names of the rewrites that the user has switched off.
using Disabled = llvm::StringSet<>;

/// A table of patterns. Several may share a name, and are tried in order.
class Patterns {
public:
  template <typename OpT>
  void add(StringRef name, LogicalResult (*pattern)(OpT, Rewrite &)) {
    insert(TypeID::get<OpT>(), name, [pattern](Operation *op, Rewrite &r) {
      return pattern(cast<OpT>(op), r);
    });
  }

  /// Adds one pattern for several ops.
  template <typename... OpTs>
  void addFor(StringRef name,
              LogicalResult (*pattern)(Operation *, Rewrite &)) {
    (insert(TypeID::get<OpTs>(), name, pattern), ...);
  }

  /// Notes that these give the same results whether or not the formulas in the
  /// types are true. Any other marks the function as one that relies on sizes.
  void markBlindToSizes(ArrayRef<StringRef> names) {
    blindToSizes.insert_range(names);
  }

  bool hasPatternFor(Operation *op) const {
    return table.contains(op->getName().getTypeID());
  }
  SmallVector<StringRef> getNames() const;

  /// Applies the first pattern that matches `op`.
  LogicalResult apply(GraphRewriter &rewriter, Operation *op,
                      const Disabled &disabled = {}) const;
  /// Sweeps the graph once, and the ops that patterns build. Gives whether any
  /// pattern matched.
  bool applyToAll(GraphRewriter &rewriter, const Disabled &disabled) const;

private:
  using Pattern = std::function<LogicalResult(Operation *, Rewrite &)>;
  void insert(TypeID opClass, StringRef name, Pattern pattern);

  DenseMap<TypeID, SmallVector<std::pair<StringRef, Pattern>, 0>> table;
  llvm::StringSet<> blindToSizes;
};

/// Marks the function around `op` as one whose results rest on its formulas.
void noteRelianceOnSizes(Operation *op);

/// Whether every element of `value` is `number`, with its sign.
bool isFilledWith(Inference &in, Value value, double number);

/// Reads a pass's `disable` option, and reports a name that is not `known`.
FailureOr<Disabled> parseDisabled(Location loc, ArrayRef<std::string> names,
                                  ArrayRef<StringRef> known);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_PATTERNS_H
