//===- Inference.h - What `infer` works with --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_INFERENCE_H
#define ONNX_IR_DIALECT_INFERENCE_H

#include "onnx-ir/Dialect/TensorData.h"
#include "onnx-ir/Dialect/Types.h"

namespace mlir::onnx_ir {

class Inference;
class Inferrer;

/// An input that is really a parameter: an attribute once it is lifted, an
/// operand until then, or neither where it is omitted.
class Parameter {
public:
  Parameter(StringRef name, Attribute attribute, Value operand)
      : name(name), attribute(attribute), operand(operand) {}
  /// Lets `infer` read any operand as it reads a parameter.
  Parameter(Value operand) : operand(operand) {}

  explicit operator bool() const { return attribute || operand; }
  StringRef getName() const { return name; }
  Attribute getAttribute() const { return attribute; }
  Value getOperand() const { return operand; }

private:
  StringRef name;
  Attribute attribute;
  Value operand;
};

/// An element of a small tensor that is computed from sizes. An integer or a
/// boolean is `value`. A float is `value / divisor`, rounded to its type.
struct Element {
  Element(Dim value = {}, Dim divisor = 1) : value(value), divisor(divisor) {}

  /// The integer that this is, or an unknown.
  Dim getInteger() const { return divisor == 1 ? value : Dim(); }

  Dim value;
  Dim divisor;
};
using Elements = SmallVector<Element, 2>;

/// The most elements of one tensor that inference follows as formulas.
inline constexpr int64_t kMaxElements = 256;

/// All that inference knows of a value.
struct ValueInfo {
  ValueInfo(Type type = {}) : type(type) {}

  Type type;
  /// A tensor's contents, as data or else as formulas in row-major order.
  std::optional<TensorData> constant;
  std::optional<Elements> elements;
  /// How many values a sequence or an optional holds, and the type of each.
  Dim length;
  std::optional<SmallVector<Type, 0>> items;
};

/// The message of a failed `infer`. It converts to a failure.
class Objection {
public:
  Objection(Inference &in, std::string &text) : in(in), stream(text) {}

  /// Shows a value as "'pixels' (batch x 3 x 224 x 224)", a shape as
  /// "2 x batch", integers as "[0, 2, 1]", and all else as a stream does.
  template <typename T>
  Objection &operator<<(const T &item) {
    if constexpr (std::is_convertible_v<const T &, Value>)
      printValue(item);
    else if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, Dim>)
      stream << item;
    else if constexpr (std::is_convertible_v<const T &, ArrayRef<Dim>>)
      printShape(item);
    else if constexpr (std::is_convertible_v<const T &, ArrayRef<int64_t>>)
      printIntegers(item);
    else
      stream << item;
    return *this;
  }

  operator LogicalResult() const { return failure(); }
  template <typename T>
  operator FailureOr<T>() const {
    return failure();
  }

private:
  void printValue(Value value);
  void printShape(ArrayRef<Dim> shape);
  void printIntegers(ArrayRef<int64_t> values);

  Inference &in;
  llvm::raw_string_ostream stream;
};

/// One op's view of the analysis. Its `infer` method asks it about the
/// operands, and never reads their types in the IR, which may be behind.
///
/// A result starts as an unranked tensor, with its element type set where the
/// op's signature decides that. An op that cannot say more just succeeds.
/// Setting an omitted result does nothing, and an unknown size gets a symbol.
class Inference {
public:
  //===--------------------------------------------------------------------===//
  // Operands, and results once they are set
  //===--------------------------------------------------------------------===//

  const ValueInfo &info(Value value) const;
  Type type(Value value) const { return info(value).type; }
  /// Null where it is not known.
  Type elementType(Value value) const;
  /// Nothing where the rank is not known, or the operand is omitted.
  std::optional<Shape> shape(Value value) const;
  /// Objects to another rank. An unknown rank gives unknown sizes.
  FailureOr<Shape> shapeOfRank(Value value, int64_t rank);
  /// Objects to a known rank below `rank`.
  LogicalResult requireRankAtLeast(Value value, int64_t rank);

  //===--------------------------------------------------------------------===//
  // Contents. Each gives nothing where they are unknown or omitted.
  //===--------------------------------------------------------------------===//

  std::optional<TensorData> constant(Parameter parameter) const;
  /// The elements of a small tensor of a static shape, some or all of which may
  /// be unknown.
  std::optional<Elements> elements(Parameter parameter) const;
  /// As `elements`, for integers.
  std::optional<SmallVector<Dim>> dims(Parameter parameter) const;
  /// The only element, or an unknown.
  Dim dim(Parameter parameter) const;
  /// All elements, where all are constants.
  std::optional<SmallVector<int64_t>> ints(Parameter parameter) const;
  std::optional<SmallVector<double>> floats(Parameter parameter) const;

  //===--------------------------------------------------------------------===//
  // Sizes and axes
  //===--------------------------------------------------------------------===//

  /// What is known of the symbols here.
  const DimFacts &facts() const;

  /// Teaches that the op fails unless both sizes are equal. Gives false if they
  /// never are, and `infer` then says why.
  [[nodiscard]] bool requireEqual(Dim lhs, Dim rhs);
  /// As `requireEqual`, and makes `size` the better known of the two.
  [[nodiscard]] bool unify(Dim &size, Dim other);

  /// Lets `infer` rely on `lhs <= rhs`, which no op enforces. It becomes a
  /// premise of the function, which exports and lowerings check in each run.
  /// Gives false where it cannot hold, or cannot be checked.
  [[nodiscard]] bool presumeAtMost(Dim lhs, Dim rhs);

  /// The shape to which two shapes broadcast. Objects where they cannot.
  FailureOr<Shape> broadcast(ArrayRef<Dim> lhs, ArrayRef<Dim> rhs);

  /// Each counts negative axes from the end, and objects to one that is out of
  /// range or repeated.
  FailureOr<int64_t> axis(int64_t axis, int64_t rank);
  FailureOr<SmallVector<int64_t>> axes(ArrayRef<int64_t> axes, int64_t rank);

  /// Opens the message that says why the op cannot run.
  Objection error();

  //===--------------------------------------------------------------------===//
  // Results. Each setter succeeds, except on a negative size or a huge rank.
  //===--------------------------------------------------------------------===//

  void setElementType(Value result, Type elementType);
  LogicalResult setShape(Value result, ArrayRef<Dim> shape);
  LogicalResult setRank(Value result, int64_t rank);
  /// Copies whatever is known of the shape of `like`.
  LogicalResult setShapeLike(Value result, Value like);
  /// Gives the contents of a result whose shape is set.
  LogicalResult setElements(Value result, ArrayRef<Element> elements);
  /// Gives the contents and the type.
  LogicalResult setConstant(Value result, TensorData data);
  /// Gives everything at once; the way to set a result that is no tensor.
  LogicalResult setInfo(Value result, ValueInfo info);

  /// A symbol for a size that depends on data, so that `infer` can use it more
  /// than once. It is the one that `axis` of `result` has in the IR, if any.
  Dim dataDependentSize(Value result, int64_t axis);

  //===--------------------------------------------------------------------===//
  // Evaluation, where operands are constants and results have static shapes
  //===--------------------------------------------------------------------===//

  const TensorData &data(Value operand) const {
    return *info(operand).constant;
  }
  RankedTensorType staticType(Value value) const {
    return cast<RankedTensorType>(type(value));
  }

  //===--------------------------------------------------------------------===//
  // Regions
  //===--------------------------------------------------------------------===//

  /// Infers a region that may run any number of times, and gives what it
  /// yields, without the symbols that it made.
  SmallVector<ValueInfo, 0> inferRegion(Region &region,
                                        ArrayRef<ValueInfo> arguments);

private:
  friend class Inferrer;
  friend class Objection;
  Inference(Inferrer &inferrer, Operation *op) : inferrer(inferrer), op(op) {}

  ValueInfo &resultInfo(Value result);

  Inferrer &inferrer;
  Operation *op;
  std::string objection;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_DIALECT_INFERENCE_H
