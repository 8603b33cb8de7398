//===- NodeRequest.h - A node that a user asks for --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_IMPORT_NODEREQUEST_H
#define ONNX_IR_LIB_IMPORT_NODEREQUEST_H

#include "Dialect/Signature.h"

#include <map>

namespace mlir::onnx_ir {

/// An input of a node: a value, a constant that is yet to be built, or neither
/// where it is omitted.
struct InputRequest {
  Value value;
  std::optional<TensorData> data;
  /// Whether `data` holds plain numbers, as `i1`, `i64` or `f64`. These take
  /// the element type that the operator wants there.
  bool isUntyped = false;
  /// Whether `data` goes into the config, if the input is a parameter.
  bool lifts = false;

  /// Fails where `elementType` cannot hold the numbers. Null gives `f32` for
  /// floats.
  llvm::Expected<TensorData> getData(Type elementType) const;
};

/// A node in its operator's newest form, which is checked as an imported one.
struct NodeRequest {
  /// Null for a custom op.
  const OpSignature *signature = nullptr;
  std::string domain, opType, name;
  /// By their positions in ONNX's order.
  std::map<size_t, InputRequest> inputs;
  /// As a model would write them. Null leaves an entry unset.
  std::map<std::string, Attribute> config;
  /// By default, as many as the operator requires.
  std::optional<size_t> numOutputs;
  /// For a custom op, the type of each output, or a value that has it.
  SmallVector<llvm::PointerUnion<Type, Value>> outputTypes;

  /// Fails for a name in one of ONNX's own domains that is no operator's.
  static llvm::Expected<NodeRequest> get(StringRef domain, StringRef opType);
  /// A request for changes to `op`, which so far has none.
  static llvm::Expected<NodeRequest> get(Operation *op);
  /// A request for the constant of `input`, whose plain numbers take the
  /// element type of `like`.
  static llvm::Expected<NodeRequest> getConstant(const InputRequest &input,
                                                 Value like);

  SmallVector<Value> getValues() const;

  /// Builds the constants and the op, which is neither verified nor inferred.
  /// The constants may be left behind on failure.
  llvm::Expected<Operation *> build(OpBuilder &builder) const;

  /// Builds the constants, and in no block what `op` is to become. That has
  /// empty regions, and what the request does not mention is as in `op`.
  llvm::Expected<Operation *> draft(OpBuilder &builder, Operation *op) const;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_IMPORT_NODEREQUEST_H
