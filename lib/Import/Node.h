//===- Node.h - A node on its way to an op ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_IMPORT_NODE_H
#define ONNX_IR_LIB_IMPORT_NODE_H

#include "Dialect/Signature.h"
#include "onnx-ir/Dialect/GraphBuilder.h"

#include "llvm/Support/Error.h"

namespace mlir::onnx_ir {

/// A node whose inputs, attributes and graphs have been imported. An upgrade
/// brings it to the operator's newest form, and `build` checks it against the
/// signature and makes the op. Errors do not name the node.
class Node {
public:
  Node(OpBuilder &builder, StringRef name, const OpSignature *signature,
       int64_t opset)
      : builder(builder), name(name), signature(signature), opset(opset) {}

  /// Takes the model's attribute out of the node. It is null if there is none.
  llvm::Expected<Attribute> take(StringRef attributeName, AttrKind kind);
  llvm::Expected<Attribute> takeRequired(StringRef attributeName,
                                         AttrKind kind);
  llvm::Expected<int64_t> takeInt(StringRef attributeName, int64_t fallback);
  /// Takes a graph out of the node, which must have it.
  llvm::Expected<std::unique_ptr<Region>> takeGraph(StringRef attributeName);

  /// Makes the node one of another operator.
  template <typename OpT>
  void become() {
    signature = OpSignature::get(
        OperationName(OpT::getOperationName(), builder.getContext()));
  }

  /// Sets a field of the newest form, whatever the opset.
  void set(const Setting &setting);
  /// The same, unless the model gives an attribute of that name.
  void setDefault(const Setting &setting);

  /// Fails unless there are that many inputs, none of them omitted.
  llvm::Error requireInputs(size_t count) const;
  /// Fails on an input or an output that the operator gained after `opset`.
  llvm::Error requireNoNewerValues() const;
  /// Fails if an attribute or a graph has not been taken.
  llvm::Error requireAllTaken() const;

  bool hasOutput(size_t index) const {
    return index < outputNames.size() && !outputNames[index].empty();
  }

  /// The first name that an output has, if any.
  StringRef getFirstOutputName() const;
  SmallVector<Value> getGivenInputs() const;
  /// The positions of the other inputs, or null if there are none.
  DenseI64ArrayAttr getOmittedInputs() const;

  /// Builds the op, and fills in `outputs`.
  llvm::Error build();
  /// The same, for an upgrade that goes on from there: the op has its first
  /// `numOutputs` outputs, and those have no names.
  llvm::Error buildInner(size_t numOutputs = 1);

  /// A location with the node's name, and those of the outputs that it has.
  Location getLoc(ArrayRef<StringRef> resultNames);

  OpBuilder &builder;
  StringRef name;
  const OpSignature *signature;
  int64_t opset;

  /// An omitted input is null, and an omitted output has an empty name.
  SmallVector<Value> inputs;
  SmallVector<StringRef> outputNames;
  /// In the form of a custom op's config.
  NamedAttrList attributes;
  SmallVector<std::pair<StringRef, std::unique_ptr<Region>>, 2> graphs;

  /// The value of each output, once the node is built.
  SmallVector<Value> outputs;
  /// What an upgrade has let pass, though it is not valid ONNX.
  std::string warning;

private:
  llvm::Error build(ArrayRef<StringRef> names, bool inner);
  llvm::Error takeConfig();
  llvm::Error takeField(StringRef attributeName, const Field &field);
  llvm::Error checkInputs() const;

  /// In the form of `buildOnnxOp`'s config.
  NamedAttrList config;
  /// An upgrade and its op ask for the same location, which is dear to make.
  LocationAttr lastLoc;
  SmallVector<StringRef, 1> lastResultNames;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_IMPORT_NODE_H
