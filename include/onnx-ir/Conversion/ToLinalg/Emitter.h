//===- Emitter.h - Builds tensor, linalg and scf ops ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_CONVERSION_TOLINALG_EMITTER_H
#define ONNX_IR_CONVERSION_TOLINALG_EMITTER_H

#include "onnx-ir/Conversion/ToLinalg/Scalar.h"
#include "onnx-ir/Dialect/TensorData.h"

namespace mlir::onnx_ir::to_linalg {

/// A lowered tensor. A size is a literal exactly where the type is static.
struct Tensor {
  explicit operator bool() const { return static_cast<bool>(value); }
  int64_t rank() const { return sizes.size(); }
  RankedTensorType type() const {
    return cast<RankedTensorType>(value.getType());
  }

  Value value;
  /// ONNX's, with its sign.
  Type elementType;
  Scalars sizes;
};
using Tensors = SmallVector<Tensor, 2>;

/// An operand of a `linalg.generic`, with the loops that index it.
struct Access {
  Tensor tensor;
  SmallVector<AffineExpr> indices;
};

/// What a loop carries or a branch gives. Types and sizes do not change.
struct State {
  Scalars scalars = {};
  Tensors tensors = {};
};

/// The type in which arithmetic on `type` is done: `f32` for a narrower float.
Type getComputeType(Type type);

/// An ordinary builder, with the idioms that the rules share. All types that it
/// takes are ONNX's. It calls each body with the insertion point inside.
class Emitter : public ImplicitLocOpBuilder {
public:
  using ImplicitLocOpBuilder::ImplicitLocOpBuilder;
  Emitter(const Emitter &) = delete;

  //===--------------------------------------------------------------------===//
  // Scalars
  //===--------------------------------------------------------------------===//

  /// Converts as ONNX's Cast does, or makes a literal a constant of `type`.
  Scalar convert(Scalar scalar, Type type);
  Scalar toIndex(Scalar scalar) { return convert(scalar, getIndexType()); }
  /// Converts to the compute type.
  Scalar widen(Scalar scalar);

  Value getIndexValue(Scalar index);
  SmallVector<Value> getIndexValues(ArrayRef<Scalar> indices);
  SmallVector<OpFoldResult> getMixed(ArrayRef<Scalar> indices);

  /// Makes the run fail unless `condition` holds. The message names the node.
  /// A backend may drop the check, so what follows must be safe without it.
  void require(Scalar condition, const Twine &message);
  /// What `require` puts before each message.
  std::string subject;

  //===--------------------------------------------------------------------===//
  // Tensors
  //===--------------------------------------------------------------------===//

  RankedTensorType getTensorType(ArrayRef<Scalar> sizes, Type elementType);
  /// Takes a ranked value, and reads its sizes with `tensor.dim`.
  Tensor wrap(Value value, Type elementType);
  /// Takes one whose sizes are known, and casts it to their type.
  Tensor wrap(Value value, Type elementType, ArrayRef<Scalar> sizes);
  /// Casts to a type with other static sizes.
  Value castTo(Value value, Type type);

  /// Shares a resource with `data`. `name` names one that is new.
  Tensor constant(const TensorData &data, StringRef name = "");
  Tensor empty(ArrayRef<Scalar> sizes, Type elementType);
  Tensor fill(ArrayRef<Scalar> sizes, Type elementType, Scalar element);
  /// The sizes are static, and the elements are converted.
  Tensor fromElements(ArrayRef<Scalar> sizes, Type elementType,
                      ArrayRef<Scalar> elements);

  /// Each needs indices that are in range. `insert` gives a new tensor.
  Scalar extract(const Tensor &tensor, ArrayRef<Scalar> indices);
  Tensor insert(Scalar element, const Tensor &into, ArrayRef<Scalar> indices);
  /// Each keeps the rank. The range is inside the tensor, and no strides stand
  /// for ones.
  Tensor slice(const Tensor &tensor, ArrayRef<Scalar> offsets,
               ArrayRef<Scalar> sizes, ArrayRef<Scalar> strides = {});
  Tensor insertSlice(const Tensor &part, const Tensor &into,
                     ArrayRef<Scalar> offsets, ArrayRef<Scalar> strides = {});

  /// The caller sees to it that the number of elements is the same.
  Tensor reshape(const Tensor &tensor, ArrayRef<Scalar> sizes);
  Tensor transpose(const Tensor &tensor, ArrayRef<int64_t> permutation);
  Tensor broadcastTo(const Tensor &tensor, ArrayRef<Scalar> sizes);
  Tensor convert(const Tensor &tensor, Type elementType);

  //===--------------------------------------------------------------------===//
  // linalg.generic
  //===--------------------------------------------------------------------===//

  /// Takes the operands' elements and the loops' indices, and gives elements.
  using ManyBody = function_ref<Scalars(ArrayRef<Scalar>, ArrayRef<Scalar>)>;
  /// Gives one element, whose type the result has.
  using Body = function_ref<Scalar(ArrayRef<Scalar>, ArrayRef<Scalar>)>;
  using ListBody = function_ref<Scalar(ArrayRef<Scalar>)>;

  /// The first `count` loops, in order.
  SmallVector<AffineExpr> getLoops(size_t count);

  /// The general form. The body takes the inputs' elements and then the
  /// outputs', and a loop that indexes no output is a reduction.
  Tensors generic(ArrayRef<Scalar> loopSizes, ArrayRef<Access> inputs,
                  ArrayRef<Access> outputs, ManyBody body);

  /// Computes each element from those of `inputs`, which broadcast to `sizes`,
  /// and its indices. Sizes that may differ are checked at run time.
  Tensor map(ArrayRef<Tensor> inputs, ArrayRef<Scalar> sizes, Body body);
  /// The same from the elements alone, and from the indices alone.
  Tensor map(ArrayRef<Tensor> inputs, ArrayRef<Scalar> sizes, ListBody body);
  Tensor generate(ArrayRef<Scalar> sizes, ListBody body);

  /// Folds `axes` away with `combine(element, partial)`, from `initial`, which
  /// is no literal and has the result's type.
  Tensor reduce(const Tensor &tensor, ArrayRef<int64_t> axes, Scalar initial,
                function_ref<Scalar(Scalar, Scalar)> combine);

  //===--------------------------------------------------------------------===//
  // scf. A literal that is carried is an index.
  //===--------------------------------------------------------------------===//

  State forLoop(Scalar begin, Scalar end, const State &initial,
                function_ref<State(Scalar, const State &)> body);
  State whileLoop(const State &initial,
                  function_ref<Scalar(const State &)> condition,
                  function_ref<State(const State &)> body);
  /// Gives `otherwise` unless the condition holds.
  State ifThen(Scalar condition, function_ref<State()> body,
               const State &otherwise);
};

} // namespace mlir::onnx_ir::to_linalg

#endif // ONNX_IR_CONVERSION_TOLINALG_EMITTER_H
