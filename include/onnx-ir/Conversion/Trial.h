//===- Trial.h - A lowering as a target -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_CONVERSION_TRIAL_H
#define ONNX_IR_CONVERSION_TRIAL_H

#include "onnx-ir/Conversion/Backend.h"

#include <map>

namespace mlir::onnx_ir {

class LoweringDriver;

/// Finds out whether a lowering takes an op by lowering a copy of it, with its
/// decompositions. So a target that asks this cannot drift from the rules.
class TrialLowering {
public:
  /// `backend` and `rules` must outlive it. Each trial takes all of the
  /// backend's steps, on a private function.
  TrialLowering(MLIRContext *context, Backend &backend, const RuleTable &rules);
  ~TrialLowering();

  /// Why the lowering would refuse a function of `ops` alone, with their types
  /// and constant operands as they are. It is empty if it would not.
  std::string findObstacle(ArrayRef<Operation *> ops);

private:
  std::string tryLowering(func::FuncOp graph);

  Backend &backend;
  std::unique_ptr<LoweringDriver> driver;
  /// By the addresses of the ops' names, attributes, types and constants.
  std::map<SmallVector<const void *>, std::string> known;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_CONVERSION_TRIAL_H
