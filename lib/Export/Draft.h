//===- Draft.h - An op on its way to a node of some opset -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_EXPORT_DRAFT_H
#define ONNX_IR_LIB_EXPORT_DRAFT_H

#include "Export/Opsets.h"
#include "onnx-ir/Dialect/GraphBuilder.h"

#include <functional>

namespace mlir::onnx_ir {
class DowngradeBuilder;

/// What is written for an op.
struct NodePlan {
  /// A value of the IR, a constant that only the file has, or neither.
  struct Input {
    Value value;
    TypedAttr constant = {};
    /// What to name the constant after.
    StringRef role = {};

    explicit operator bool() const { return value || constant; }
  };

  StringRef domain;
  StringRef opType;
  StringRef overload;
  SmallVector<Input, 4> inputs;
  /// Null for one that is omitted.
  SmallVector<Value, 2> outputs;
  /// Of the kinds that the config of `onnx_ir.custom` holds.
  SmallVector<std::pair<StringRef, Attribute>, 4> attributes;
  /// The attribute that each of the op's regions stands for.
  SmallVector<StringRef, 2> graphs;
};

/// Whether an opset can say an op as one node, only as other ops, or not at
/// all.
struct [[nodiscard]] Verdict {
  /// Builds a value for each of the op's results, or null for an unused one.
  using Downgrade = std::function<SmallVector<Value>(DowngradeBuilder &)>;

  static Verdict fits() { return {}; }
  static Verdict replaceAll(Downgrade rewrite) {
    return {std::move(rewrite), ""};
  }
  static Verdict replace(std::function<Value(DowngradeBuilder &)> rewrite) {
    return replaceAll([rewrite = std::move(rewrite)](DowngradeBuilder &g) {
      return SmallVector<Value>{rewrite(g)};
    });
  }

  bool isFit() const { return !rewrite && refusal.empty(); }

  Downgrade rewrite;
  std::string refusal;
};

/// The inputs and the config of an op, which a downgrade can edit without
/// changing the IR. Fields go by ONNX's names.
class Draft {
public:
  Draft(Operation *op, const OpSignature &signature, const TargetOpsets &opsets,
        Inference &in);

  /// An input, lifted or not.
  Parameter getInput(StringRef name) const;
  Value getOperand(StringRef name) const { return getInput(name).getOperand(); }
  /// A config entry or its default, or null.
  Attribute getConfig(StringRef name) const;
  /// The same, for an entry that is always there.
  int64_t getInt(StringRef name) const;
  bool getFlag(StringRef name) const { return getInt(name) != 0; }
  template <typename ModeT>
  ModeT getMode(StringRef name) const {
    return static_cast<ModeT>(getInt(name));
  }
  /// A config entry or a parameter, where it is given and constant.
  std::optional<SmallVector<int64_t>> getInts(StringRef name) const;
  std::optional<int64_t> getRank(Value value) const;

  /// Whether the model is from `version` or later, and the target is not. An
  /// older model already keeps to the old limits on its run-time values.
  bool descendsBelow(int version) const {
    return opset < version && originalOpset >= version;
  }

  bool isAtOwnOpset() const { return opset == originalOpset; }
  /// Whether the model and the target lie on either side of `version`.
  bool crosses(int version) const {
    return (opset < version) != (originalOpset < version);
  }

  /// Leaves out an input or a config entry.
  void drop(StringRef name) { store(name, {}); }
  /// Sets a config entry or a parameter.
  void set(const Setting &setting);
  /// Gives an input a constant tensor.
  void setInput(StringRef name, const TensorData &data) {
    store(name, data.toAttribute());
  }
  /// Writes an attribute as it is given, in place of any field of that name.
  void spell(StringRef name, Attribute attribute);
  /// Writes the operator's first version under the name that it had before.
  void writeAs(StringRef oldName);

  /// Refuses with "before opset `version`, Operator `lack`".
  Verdict refuseBefore(int version, const Twine &lack) const;
  Verdict refuseFrom(int version, const Twine &lack) const;

  /// Whether the version has to refuse `type` for `field`. A type that no
  /// version lists is the model's own affair.
  bool lacks(const Field &field, Type type) const;

  /// Fills `node`, or says what the version's signature has against it.
  Verdict finish(NodePlan &node) const;

  Operation *const op;
  const OpSignature &signature;
  /// The opset of the op's domain.
  const int64_t opset;
  /// The operator's version in that opset, or 0 if it has none.
  int version;
  Inference &in;

private:
  struct Input {
    ValueRange operands;
    Attribute stored;
  };

  void store(StringRef name, Attribute attribute);
  Verdict refuseType(const Field &field, Type type) const;
  Verdict addInput(const Field &field, const Input &input,
                   NodePlan &node) const;
  Verdict addAsAttribute(const Field &field, const Input &input,
                         NodePlan &node) const;
  Verdict addOutputs(const Field &field, ValueRange results,
                     NodePlan &node) const;
  Type getElementType(const Field &field, Type storedType) const;

  int64_t originalOpset;
  StringRef opType;
  SmallVector<Input, 4> inputs;
  SmallVector<Attribute, 8> config;
  SmallVector<std::pair<StringRef, Attribute>, 1> spelled;
};

/// Judges an op of the dialect, and fills `node` if it fits.
Verdict planNode(Operation *op, const TargetOpsets &opsets,
                 ShapeAnalysis &analysis, NodePlan &node);

/// The error for an op that does not fit.
llvm::Error makeObstacle(Operation *op, const Verdict &verdict);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_EXPORT_DRAFT_H
