//===- Scope.h - The names that a graph or a function sees ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_IMPORT_SCOPE_H
#define ONNX_IR_LIB_IMPORT_SCOPE_H

#include "Import/Errors.h"
#include "Proto/onnx_ir_model.pb.h"
#include "onnx-ir/Dialect/Names.h"

#include "mlir/IR/Value.h"
#include "llvm/ADT/DenseMap.h"

#include <optional>

namespace mlir::onnx_ir {
struct Scope;

/// An attribute's value, with the scope in which it is written: a graph reads
/// its outer values from there.
struct BoundAttribute {
  const proto::AttributeProto *value = nullptr;
  const Scope *scope = nullptr;
};

/// One call of a local function.
struct Call {
  const proto::FunctionProto *function;
  /// What the names of the function's nodes and values start with.
  StringRef prefix;
  DenseMap<StringRef, BoundAttribute> attributes;
};

/// The main graph, a subgraph, or the body of a function in one call.
struct Scope {
  /// The value of that name, here or further out. It is null for an input that
  /// the call omits.
  std::optional<Value> lookup(StringRef name) const {
    for (const Scope *scope = this; scope; scope = scope->parent) {
      if (auto found = scope->values.find(name); found != scope->values.end())
        return found->second;
      if (Value standIn = scope->standIns.lookup(name))
        return standIn;
    }
    return std::nullopt;
  }

  llvm::Error define(StringRef name, Value value) {
    if (values.try_emplace(name, value).second)
      return llvm::Error::success();
    return makeError("{0} is defined twice", quoteName(name));
  }

  /// The scope round a subgraph.
  const Scope *parent = nullptr;
  /// Null outside of functions.
  const Call *call = nullptr;
  /// Null for a function's body.
  const proto::GraphProto *graph = nullptr;

  DenseMap<StringRef, Value> values;
  /// What was read without a definition, where the import keeps going.
  DenseMap<StringRef, Value> standIns;
  /// The names that the caller gives to a function's outputs.
  DenseMap<StringRef, StringRef> outputNames;
  /// What `graph` declares, filled in when a custom op first asks.
  DenseMap<StringRef, const proto::TypeProto *> declaredTypes;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_IMPORT_SCOPE_H
