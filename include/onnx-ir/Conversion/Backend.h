//===- Backend.h - The driver of all lowerings ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_CONVERSION_BACKEND_H
#define ONNX_IR_CONVERSION_BACKEND_H

#include "onnx-ir/Conversion/LoweringBase.h"

#include "mlir/IR/BuiltinOps.h"

namespace mlir::onnx_ir {

class GraphRewriter;

struct LoweringOptions {
  /// Leaves an op that cannot be lowered in place, and reports no error.
  bool keepUnsupported = false;
  /// Uses the rules of operators outside the core. Without them, such a rule
  /// serves only where no decomposition does.
  bool fastPaths = true;

  /// The functions to lower, each by its name or its group's, or as "host" or
  /// "parts". None stands for all.
  ArrayRef<std::string> only = {};
  /// Of a partitioned module, none stands for the parts alone.
  bool leavesHost = false;
  /// Makes one function of a host and the parts that are lowered with it. That
  /// is also done where there is no rule for `func.call`.
  bool inlinesParts = false;
};

struct LoweredGraph {
  func::FuncOp graph;
  /// In no module yet.
  OwningOpRef<func::FuncOp> function;
};

/// The steps in which lowerings differ, in the order in which they are called.
class Backend {
public:
  virtual ~Backend() = default;

  /// For messages, such as "linalg".
  virtual StringRef getName() const = 0;

  virtual LogicalResult beforeLegalizing(func::FuncOp graph) {
    return success();
  }
  /// Runs in each round of legalising, which folds no weight by itself.
  virtual void whileLegalizing(GraphRewriter &rewriter) {}
  /// Whether the parts of an op that no rule takes might be lowered. If not, it
  /// stays whole, and is refused under its own name.
  virtual bool isWorthDecomposing(Operation *op) const { return true; }

  /// Builds a new function with a `LoweringBase`. If rules refuse ops that have
  /// decompositions, the graph is legalised and lowered again.
  virtual OwningOpRef<func::FuncOp> lower(LoweringJob &job) = 0;

  /// Is called unless lowering has failed, before the functions take the places
  /// of their graphs.
  virtual LogicalResult finish(MutableArrayRef<LoweredGraph> all) {
    return success();
  }
};

/// Decomposes what `rules` do not take, and replaces each graph in `module` by
/// its lowered function. One error lists all that cannot be lowered.
LogicalResult lowerModule(ModuleOp module, Backend &backend,
                          const RuleTable &rules,
                          const LoweringOptions &options = {});

/// Has `rules` keep the ops that a pass's `keep` option lists, each of which is
/// an entry of a target's text.
LogicalResult addKeptOps(RuleTable &rules, ArrayRef<std::string> entries,
                         Location loc);

/// Rules compute sizes and indices that they may not need.
void removeUnused(func::FuncOp function);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_CONVERSION_BACKEND_H
