//===- Parts.h - Lowering a partitioned module ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_COMMON_PARTS_H
#define ONNX_IR_LIB_CONVERSION_COMMON_PARTS_H

#include "onnx-ir/Conversion/Backend.h"

namespace mlir::onnx_ir {

/// The graphs of `module` that `options` choose, each ready to be lowered
/// alone. The calls of parts are loose from then on.
FailureOr<SmallVector<func::FuncOp>>
chooseGraphs(ModuleOp module, const LoweringOptions &options);

/// Has the hosts convert what the lowered parts take or give in other element
/// types than before. Fails, with an error, where they cannot.
LogicalResult adaptCalls(ModuleOp module, MutableArrayRef<LoweredGraph> all);

/// Gives each call of a part the types of that part, as it ends.
class CallConnector {
public:
  explicit CallConnector(ModuleOp module) : module(module) {}
  CallConnector(const CallConnector &) = delete;
  ~CallConnector();

private:
  ModuleOp module;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_CONVERSION_COMMON_PARTS_H
