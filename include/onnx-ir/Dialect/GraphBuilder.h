//===- GraphBuilder.h - Writes small graphs tersely -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_GRAPHBUILDER_H
#define ONNX_IR_DIALECT_GRAPHBUILDER_H

#include "onnx-ir/Dialect/OpSupport.h"

#include <variant>

namespace mlir::onnx_ir {
class ShapeAnalysis;
enum class AttrKind : uint8_t;

/// A config entry or a lifted parameter, by its ONNX name, and a plain value.
/// The field's kind decides which attribute it becomes.
class Setting {
public:
  /// A null attribute or type leaves the field unset.
  Setting(StringRef name, Attribute value) : name(name), value(value) {}
  Setting(StringRef name, Type type)
      : name(name), value(type ? TypeAttr::get(type) : Attribute()) {}
  Setting(StringRef name, ArrayRef<int64_t> values)
      : name(name), value(SmallVector<int64_t>(values)) {}
  Setting(StringRef name, std::initializer_list<int64_t> values)
      : Setting(name, ArrayRef(values)) {}
  Setting(StringRef name, ArrayRef<float> values)
      : name(name), value(SmallVector<float, 0>(values)) {}
  /// Takes free text, or a list of it.
  Setting(StringRef name, StringRef text) : Setting(name, ArrayRef(text)) {}
  Setting(StringRef name, ArrayRef<StringRef> texts);
  /// Takes a number, a boolean or a mode.
  template <typename T, typename = std::enable_if_t<std::is_arithmetic_v<T> ||
                                                    std::is_enum_v<T>>>
  Setting(StringRef name, T number) : name(name) {
    if constexpr (std::is_floating_point_v<T>)
      value = static_cast<double>(number);
    else
      value = static_cast<int64_t>(number);
  }

  StringRef getName() const { return name; }
  Attribute getAttribute(Builder builder, AttrKind kind) const;

private:
  StringRef name;
  std::variant<Attribute, int64_t, double, SmallVector<int64_t>,
               SmallVector<float, 0>, std::vector<std::string>>
      value;
};

/// Builds the ops that stand for one node, for upgrades, decompositions and
/// rewrites:
///
///     Value mean = g.op<ReduceMeanOp>({x}, {{"axes", {-1}}});
///     Value centred = g.op<SubOp>({x, mean});
class GraphBuilder {
public:
  /// The new ops take the node name in `loc`, and their values have no names.
  /// With an `analysis` each is inferred at once; otherwise its type is
  /// unknown.
  GraphBuilder(OpBuilder &builder, Location loc,
               ShapeAnalysis *analysis = nullptr)
      : builder(builder), origin(loc), analysis(analysis) {}

  /// Builds an op with its required outputs, and gives the first. `inputs` are
  /// as in `buildOnnxOp`.
  template <typename OpT>
  Value op(ArrayRef<Value> inputs, ArrayRef<Setting> config = {}) {
    return create(OpT::getOperationName(), inputs, config, 1)->getResult(0);
  }
  template <typename OpT>
  Value op(ArrayRef<Value> inputs, ConfigFor<OpT> config) {
    return op<OpT>(inputs, config.settings);
  }

  /// Builds an op with its first `numOutputs` outputs.
  template <typename OpT>
  OpT opWithOutputs(unsigned numOutputs, ArrayRef<Value> inputs,
                    ArrayRef<Setting> config = {}) {
    return cast<OpT>(
        create(OpT::getOperationName(), inputs, config, numOutputs));
  }
  template <typename OpT>
  OpT opWithOutputs(unsigned numOutputs, ArrayRef<Value> inputs,
                    ConfigFor<OpT> config) {
    return opWithOutputs<OpT>(numOutputs, inputs, config.settings);
  }

  Operation *create(StringRef opName, ArrayRef<Value> inputs,
                    ArrayRef<Setting> config, unsigned numOutputs);

  /// Gives `value`, but fails each run in which an element of `condition` is
  /// false. Gives `value` itself where that is known never to happen.
  Value check(Value value, Value condition, const Twine &message);

  Value constant(const TensorData &data);
  /// A scalar, and a vector, of `i64`.
  Value integer(int64_t value);
  Value integers(ArrayRef<int64_t> values);
  /// A scalar of any real element type.
  Value scalar(double value, Type elementType);
  /// The operand of a parameter, or a constant for its attribute; null for
  /// none.
  Value operand(Parameter parameter);

  OpBuilder &getBuilder() { return builder; }
  /// The new ops' location. It is made on demand, as most patterns build none.
  Location getLoc() const;

private:
  void infer(Operation *op);

  OpBuilder &builder;
  Location origin;
  ShapeAnalysis *analysis;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_DIALECT_GRAPHBUILDER_H
