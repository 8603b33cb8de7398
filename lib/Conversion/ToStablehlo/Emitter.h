//===- Emitter.h - Builds ops of StableHLO ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_TOSTABLEHLO_EMITTER_H
#define ONNX_IR_LIB_CONVERSION_TOSTABLEHLO_EMITTER_H

#include "Conversion/ToStablehlo/Tensor.h"
#include "onnx-ir/Conversion/SizeTable.h"
#include "onnx-ir/Dialect/TensorData.h"

#include "mlir/IR/Builders.h"

namespace mlir::onnx_ir::to_stablehlo {

/// Marks, until `outlineSizes`, a shape or an assertion of `Stage::Host`.
inline constexpr StringLiteral kForHost = "onnx.for_host";

using Axes = ArrayRef<int64_t>;
using Attributes = ArrayRef<NamedAttribute>;

Shape broadcastShapes(ArrayRef<Dim> lhs, ArrayRef<Dim> rhs);
/// Gives nothing unless all are constants.
std::optional<SmallVector<int64_t>> getConstants(ArrayRef<Dim> sizes);

/// Builds ops by their names in StableHLO's specification, so that it needs no
/// library. Sizes are formulas. Each method picks the static form of its op
/// where they are constants, and otherwise computes them for the dynamic form.
class Emitter : public ImplicitLocOpBuilder {
public:
  using ImplicitLocOpBuilder::ImplicitLocOpBuilder;
  Emitter(const Emitter &) = delete;

  /// Gives what a region returns for its arguments.
  using Body = function_ref<Tensors(ArrayRef<Tensor>)>;

  Tensor emit(StringRef name, ArrayRef<Tensor> operands, Type type,
              ArrayRef<Dim> sizes, Attributes attributes = {});
  /// Emits an op with a result for each of its first `count` operands. Its
  /// region takes two scalars for each, as that of `reduce` or `sort` does.
  Tensors emitWithBody(StringRef name, ArrayRef<Tensor> operands, size_t count,
                       ArrayRef<Dim> sizes, Attributes attributes, Body body);
  /// The results have the sizes of what the first branch gives.
  Tensors branch(const Tensor &index, ArrayRef<Body> branches);
  Tensors whileLoop(ArrayRef<Tensor> initial, Body condition, Body body);

  NamedAttribute getList(StringRef name, Axes list);
  NamedAttribute getInt(StringRef name, int64_t number);
  NamedAttribute getEnum(StringRef name, StringRef value);
  /// Reads an attribute of StableHLO, which is opaque without that dialect.
  Attribute parse(const Twine &text);
  static std::string spell(Axes list);
  RankedTensorType getTensorType(ArrayRef<Dim> sizes, Type type);

  //===--------------------------------------------------------------------===//
  // Sizes and checks
  //===--------------------------------------------------------------------===//

  /// A formula's value, as a scalar `i64`, and a formula for such a value.
  Tensor valueOf(Dim size);
  Dim formulaOf(const Tensor &size);
  Tensor readSize(const Tensor &tensor, int64_t axis);
  /// The operand that gives a dynamic op its sizes.
  Tensor getShapeOperand(ArrayRef<Dim> sizes);

  /// Makes refinement fail unless the scalar `condition` holds. XLA cannot fail
  /// a run, so a condition on data is dropped.
  void require(const Tensor &condition, const Twine &message);
  /// Has the op refused once its rule ends. Building may go on until then.
  void object(const Twine &reason);

  //===--------------------------------------------------------------------===//
  // Tensors
  //===--------------------------------------------------------------------===//

  Tensor constant(const TensorData &data, StringRef name = "");
  /// `element` is a literal or a scalar.
  Tensor fill(ArrayRef<Dim> sizes, Type type, const Tensor &element);
  /// Makes a literal an `i64`.
  Tensor materialize(const Tensor &x) {
    return x.value ? x : fill({}, getI64Type(), x);
  }
  /// The lowest or the highest value of `type`.
  Tensor getExtreme(Type type, bool isHighest);
  Tensor vector(ArrayRef<Tensor> integers);
  Tensor iota(ArrayRef<Dim> sizes, int64_t axis);

  Tensor convert(const Tensor &x, Type type);
  /// Arithmetic on narrow floats is done in `f32`.
  Type getComputeType(Type type);
  Tensor widen(const Tensor &x) { return convert(x, getComputeType(x.type())); }

  /// `axes` has the place of each axis of `x` among `sizes`.
  Tensor broadcastInDim(const Tensor &x, ArrayRef<Dim> sizes, Axes axes);
  Tensor broadcastTo(const Tensor &x, ArrayRef<Dim> sizes);
  Tensor reshape(const Tensor &x, ArrayRef<Dim> sizes);
  Tensor transpose(const Tensor &x, Axes order);
  Tensor reverse(const Tensor &x, Axes axes);
  Tensor concat(ArrayRef<Tensor> parts, int64_t axis);
  /// Takes `count` elements along `axis`. `start` may depend on data.
  Tensor slice(const Tensor &x, int64_t axis, const Tensor &start, Dim count,
               int64_t step = 1);
  /// A negative pad crops. `gaps` go between the elements.
  Tensor pad(const Tensor &x, const Tensor &element, ArrayRef<Dim> low,
             ArrayRef<Dim> high, Axes gaps = {});
  /// Gathers along `axis`. The indices are clamped.
  Tensor take(const Tensor &x, int64_t axis, const Tensor &indices);
  /// Takes a slice for each tuple along the last axis of `tuples`, which index
  /// the axes of `x` from `first` on.
  Tensor gather(const Tensor &x, int64_t first, const Tensor &tuples);
  Tensor reduce(const Tensor &x, Axes axes, const Tensor &initial,
                StringRef combiner);

protected:
  SizeTableOf<Tensor, Emitter> table{*this};
  /// What `require` puts before each message, and the first objection.
  std::string subject, objection;

private:
  Operation *create(StringRef name, ArrayRef<Tensor> operands, TypeRange types,
                    Attributes attributes, unsigned numRegions = 0);
  Tensors buildRegion(Region &region, ArrayRef<Tensor> like, Body body);
  Tensor unpack(const Tensor &bytes, const TensorData &data);

  unsigned numSymbols = 0;
};

} // namespace mlir::onnx_ir::to_stablehlo

#endif // ONNX_IR_LIB_CONVERSION_TOSTABLEHLO_EMITTER_H
