//===- RuleExtensions.h - The rules that users add --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_COMMON_RULEEXTENSIONS_H
#define ONNX_IR_LIB_CONVERSION_COMMON_RULEEXTENSIONS_H

#include "Dialect/ContextState.h"

namespace mlir::onnx_ir {

/// What `extendRules` has noted in a context, for the pass of one lowering.
template <typename Rules>
struct RuleExtensions : DialectInterface::Base<RuleExtensions<Rules>> {
  explicit RuleExtensions(Dialect *dialect)
      : DialectInterface::Base<RuleExtensions>(dialect) {}

  static void add(MLIRContext *context, std::function<void(Rules &)> populate) {
    getOrAddState<RuleExtensions>(context).populators.push_back(
        std::move(populate));
  }
  static void apply(MLIRContext *context, Rules &rules) {
    if (auto *extensions = findState<RuleExtensions>(context))
      for (const auto &populate : extensions->populators)
        populate(rules);
  }

  SmallVector<std::function<void(Rules &)>, 0> populators;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_CONVERSION_COMMON_RULEEXTENSIONS_H
