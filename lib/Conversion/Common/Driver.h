//===- Driver.h - Lowering one graph ----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_COMMON_DRIVER_H
#define ONNX_IR_LIB_CONVERSION_COMMON_DRIVER_H

#include "Transforms/Legalize/Legalizer.h"
#include "onnx-ir/Conversion/Backend.h"

namespace mlir::onnx_ir {

class LoweringDriver {
public:
  LoweringDriver(MLIRContext *context, Backend &backend, const RuleTable &rules,
                 const LoweringOptions &options);

  /// Legalises `graph`, and gives a function that is in no module. Adds what it
  /// could not lower to `refusals`.
  FailureOr<OwningOpRef<func::FuncOp>> lowerGraph(func::FuncOp graph,
                                                  Refusals &refusals);

private:
  LogicalResult legalize(func::FuncOp graph);
  std::string explainMissingRule(Operation *op) const;

  Backend &backend;
  const RuleTable &rules;
  ConversionTarget core, target;
  Legalizer legalizer;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_CONVERSION_COMMON_DRIVER_H
