//===- Legalizer.h - Decomposes what a target refuses -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_LEGALIZE_LEGALIZER_H
#define ONNX_IR_LIB_TRANSFORMS_LEGALIZE_LEGALIZER_H

#include "onnx-ir/Transforms/Target.h"

namespace mlir::onnx_ir {

/// Puts the body of each kept call that `target` refuses in its place.
void inlineCalls(Operation *root, const ConversionTarget &target);

/// Messages know a node without a name by its result, which its parts lack.
void nameAfterResult(Operation *op);

/// The step that `legalize` and the lowerings repeat.
class Legalizer {
public:
  Legalizer(const ConversionTarget &target, RewritePatternSet &&patterns);

  /// Cleans up, completes the configs, and sweeps the graph once.
  void run(GraphRewriter &rewriter);
  /// Applies a pattern to `op`, whatever the target says of it.
  LogicalResult decompose(GraphRewriter &rewriter, Operation *op);

  bool hasPatternFor(Operation *op) const {
    return driver.hasPatternFor(op->getName());
  }
  /// Why no pattern has replaced `op`, as of the last sweep of its function.
  /// It is empty if there is none for its operator.
  StringRef getObstacle(Operation *op) const;
  /// The operator that the model had in the node which `op` comes from. It is
  /// empty unless that was decomposed.
  StringRef getOrigin(Operation *op) const {
    return origins.lookup(getNodeName(op->getLoc()));
  }

private:
  const ConversionTarget &target;
  /// Changes an If or a Loop, legal or not, for the sake of other ops.
  PatternDriver controlFlow;
  PatternDriver driver;
  DenseMap<Operation *, std::string> obstacles;
  DenseMap<StringRef, StringRef> origins;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_LEGALIZE_LEGALIZER_H
