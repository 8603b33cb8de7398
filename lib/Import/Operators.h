//===- Operators.h - What the nodes of a model refer to ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_IMPORT_OPERATORS_H
#define ONNX_IR_LIB_IMPORT_OPERATORS_H

#include "Dialect/Signature.h"
#include "Import/Recovery.h"
#include "Import/Upgrades/Upgrade.h"
#include "Proto/onnx_ir_model.pb.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::onnx_ir {

using NodeList = google::protobuf::RepeatedPtrField<proto::NodeProto>;

/// The version of each domain. The default domain is "".
using Opsets = llvm::MapVector<StringRef, int64_t>;

/// What a node stands for. With no function, signature or upgrade, it is a
/// custom op.
struct Operator {
  StringRef domain;
  int64_t opset = 0;
  const proto::FunctionProto *function = nullptr;
  const OpSignature *signature = nullptr;
  const Upgrade *upgrade = nullptr;
  /// False where the model imports no opset of the domain, so that it is a
  /// guess.
  bool isImported = true;
};

/// "the default domain", or "domain 'com.acme'".
std::string describeDomain(StringRef domain);

/// Resolves nodes against the dialect and the model's local functions.
class OperatorTable {
public:
  /// Fails on a function that is defined twice, is recursive or grows too large
  /// when inlined, and with a list of all operators that are not supported.
  llvm::Error initialize(const proto::ModelProto &model, Recovery &recovery);

  /// Resolves a node of `function`, or of the main graph if that is null. An
  /// error names the operator, but not the node.
  llvm::Expected<Operator> resolve(const proto::NodeProto &node,
                                   const proto::FunctionProto *function) const;

  /// Whether `initialize` has reported this error of `resolve`. It does not
  /// look into the graphs that are defaults of attributes.
  bool hasReported(StringRef cause) const { return reported.contains(cause); }

  const Opsets &getModelOpsets() const { return modelOpsets; }

private:
  std::optional<int64_t> findOpset(StringRef domain,
                                   const proto::FunctionProto *function) const;

  Opsets modelOpsets;
  DenseMap<const proto::FunctionProto *, Opsets> functionOpsets;
  /// By domain, name and overload.
  DenseMap<std::tuple<StringRef, StringRef, StringRef>,
           const proto::FunctionProto *>
      functions;
  /// Where the import keeps going, these cannot be called.
  DenseSet<const proto::FunctionProto *> recursive;
  llvm::StringSet<> reported;
  /// What each type of node last stood for in the dialect.
  mutable llvm::StringMap<Operator> lastFound;
};

/// What one copy of `node` counts towards `kMaxInlinedSize`, without its
/// graphs.
uint64_t getInlinedSize(const proto::NodeProto &node);
llvm::Error makeInlinedSizeError();
llvm::Error makeNestingError();

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_IMPORT_OPERATORS_H
