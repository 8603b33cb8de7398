//===- Calls.h - Parts apart from their host --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_PARTITION_CALLS_H
#define ONNX_IR_LIB_TRANSFORMS_PARTITION_CALLS_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::onnx_ir {

/// Whether `function` is one block that ends in `onnx_ir.yield`.
bool isGraph(func::FuncOp function);

/// Makes a part, or a host, a function that can be inferred and lowered alone.
/// Its calls are loose from then on.
void detach(func::FuncOp function);
/// Whether `function` is a part that has been detached, and perhaps lowered.
bool isDetachedPart(func::FuncOp function);

/// Visits each call of such a part.
void walkDetachedCalls(ModuleOp module,
                       function_ref<void(func::CallOp, func::FuncOp)> visit);

/// A call must have the very types of its callee, and so casts stand round that
/// of a detached part. Loosening takes them away, which gives the call the
/// types of its caller, and leaves the module invalid until the calls are
/// tightened.
void loosenCalls(ModuleOp module);
void tightenCalls(ModuleOp module);

/// Gives one call the types of `callee`, through what `cast` builds.
using CastBuilder = function_ref<Value(OpBuilder &, Location, Type, Value)>;
void tightenCall(func::CallOp call, func::FuncOp callee, CastBuilder cast);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_PARTITION_CALLS_H
