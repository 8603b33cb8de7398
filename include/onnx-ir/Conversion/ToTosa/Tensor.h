//===- Tensor.h - Formulas that build TOSA ops ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_CONVERSION_TOTOSA_TENSOR_H
#define ONNX_IR_CONVERSION_TOTOSA_TENSOR_H

#include "onnx-ir/Conversion/ToTosa/Precision.h"
#include "onnx-ir/Dialect/TensorData.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

namespace mlir::onnx_ir::to_tosa {

class Emitter;
using Sizes = SmallVector<int64_t>;

/// A TOSA value that remembers its ONNX element type, and so its sign. It has
/// a static shape and at least one element. Each method and operator builds
/// ops, or none where it would change nothing.
class Tensor : public Value {
public:
  Tensor() : Value(nullptr) {}
  Tensor(Emitter &emitter, Value value, Type elementType)
      : Value(value), emitter(&emitter), onnxType(elementType) {}

  Emitter &getEmitter() const { return *emitter; }
  Type elementType() const { return onnxType; }
  bool isFloat() const { return isa<FloatType>(onnxType); }
  bool isBool() const { return onnxType.isInteger(1); }
  bool isUnsigned() const { return onnxType.isUnsignedInteger(); }
  unsigned width() const { return onnxType.getIntOrFloatBitWidth(); }

  ArrayRef<int64_t> shape() const;
  int64_t rank() const { return shape().size(); }
  /// A negative axis counts from the back, here only.
  int64_t dim(int64_t axis) const;
  int64_t size() const { return ShapedType::getNumElements(shape()); }
  std::optional<TensorData> getConstant() const;

  /// Converts as ONNX's Cast does: floats are truncated, and integers wrap.
  Tensor to(Type type) const;
  /// The same bits, as an integer type of the same width.
  Tensor as(Type type) const { return {*emitter, *this, type}; }
  /// Converts to `Emitter::getComputeType`.
  Tensor widened() const;
  /// A constant of this element type and rank, with one element.
  Tensor scalar(double number) const;

  /// These two fold constants, and merge with an op of their own kind.
  Tensor reshape(ArrayRef<int64_t> sizes) const;
  Tensor transpose(ArrayRef<int64_t> perm) const;
  Tensor moveAxis(int64_t from, int64_t to) const;
  /// Adds leading axes of size 1.
  Tensor withRank(int64_t newRank) const;
  /// Has three axes: all before `axis`, that one, and all after it.
  Tensor around(int64_t axis) const;

  Tensor slice(ArrayRef<int64_t> starts, ArrayRef<int64_t> sizes) const;
  /// `count` elements along one axis. The step may be negative.
  Tensor slice(int64_t axis, int64_t start, int64_t count,
               int64_t step = 1) const;
  /// No pad is negative. A null `fill` is zero.
  Tensor pad(ArrayRef<int64_t> before, ArrayRef<int64_t> after,
             Tensor fill = {}) const;
  Tensor padAxis(int64_t axis, int64_t before, int64_t after,
                 Tensor fill = {}) const;
  Tensor reverse(int64_t axis) const;
  Tensor tile(ArrayRef<int64_t> repeats) const;
  Tensor broadcastTo(ArrayRef<int64_t> sizes) const;
  /// ONNX's Gather, for `i32` indices that are not negative.
  Tensor take(int64_t axis, Tensor indices) const;

  /// Each keeps the axis, with size 1. `sum` widens, and adds many floats in
  /// blocks.
  Tensor sum(int64_t axis) const;
  Tensor max(int64_t axis) const;
  Tensor min(int64_t axis) const;

private:
  Emitter *emitter = nullptr;
  Type onnxType;
};
using Tensors = SmallVector<Tensor, 4>;

/// Builds TOSA ops, at the location of the node that is being lowered.
class Emitter : public ImplicitLocOpBuilder {
public:
  Emitter(Location loc, bool narrowIntegers)
      : ImplicitLocOpBuilder(loc, loc.getContext()),
        narrowIntegers(narrowIntegers) {}

  /// Builds an op with one result. `arguments` follow the result type in the
  /// op's builder.
  template <typename OpT, typename... Args>
  Tensor emit(ArrayRef<int64_t> shape, Type elementType, Args &&...arguments) {
    Operation *op =
        OpT::create(*this, getLoc(), getTensorType(shape, elementType),
                    std::forward<Args>(arguments)...);
    return {*this, op->getResult(0), narrow(elementType)};
  }

  /// Its elements get the type of `narrow`.
  Tensor constant(const TensorData &data, StringRef name = "");
  Tensor splat(ArrayRef<int64_t> shape, Type type, double number);
  /// A vector, of `i32` unless there is a type. It is never a resource, since
  /// upstream reads parameters such as multipliers only from dense attributes.
  Tensor integers(ArrayRef<int64_t> values, Type type = {});
  /// 0, 1, ... in `i32` along `axis` of `shape`. The other axes have size 1.
  Tensor iota(ArrayRef<int64_t> shape, int64_t axis);
  /// A `!tosa.shape`.
  Value shape(ArrayRef<int64_t> values);
  std::optional<TensorData> findConstant(Value value) const;

  /// The type that holds such elements: a byte for those that TOSA lacks, and
  /// 32 bits for 64, if the user has asked for that.
  Type narrow(Type elementType) const;
  RankedTensorType getTensorType(ArrayRef<int64_t> shape,
                                 Type elementType) const;
  /// `f32` for floats. For integers, the first of `i32` and `i64` that holds
  /// all values, or else the type itself.
  Type getComputeType(Type elementType);

  /// That of the quotients and roots of the node that is being lowered.
  Precision precision = Precision::Close;

private:
  bool narrowIntegers;
  DenseMap<Value, TensorData> constants;
};

/// Gives constant integers another integer type, in which they wrap.
TensorData convertIntegers(const TensorData &data, Type type);

/// A tensor, or a number that takes the type of the other operand.
class Operand {
public:
  Operand(Tensor tensor) : tensor(tensor) {}
  Operand(double number) : number(number) {}

  /// Gives it the element type of `other`.
  Tensor like(Tensor other) const;

private:
  Tensor tensor;
  double number = 0;
};

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();
inline constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();

/// Builds an elementwise op, and broadcasts its operands as NumPy does.
Tensor elementwise(StringRef opName, Type resultType, ArrayRef<Tensor> operands,
                   ArrayRef<NamedAttribute> attributes = {});
/// The same for an op that keeps the element type of its first operand.
template <typename OpT, typename... Others>
Tensor apply(Tensor first, Others... others) {
  return elementwise(OpT::getOperationName(), first.elementType(),
                     {first, others...});
}

/// Arithmetic widens integers, since TOSA has none below 32 bits. Floats keep
/// their type. Integer division truncates.
Tensor operator+(Tensor lhs, Operand rhs);
Tensor operator-(Tensor lhs, Operand rhs);
Tensor operator*(Tensor lhs, Operand rhs);
Tensor operator/(Tensor lhs, Operand rhs);
Tensor operator-(Tensor x);
Tensor maximum(Tensor lhs, Operand rhs);
Tensor minimum(Tensor lhs, Operand rhs);
Tensor clamp(Tensor x, double low, double high);
Tensor abs(Tensor x);

Tensor operator<(Tensor lhs, Operand rhs);
Tensor operator>(Tensor lhs, Operand rhs);
Tensor operator<=(Tensor lhs, Operand rhs);
Tensor operator>=(Tensor lhs, Operand rhs);
Tensor equal(Tensor lhs, Operand rhs);
/// `otherwise`, with `chosen` in its place where the condition holds.
Tensor where(Tensor condition, Operand chosen, Tensor otherwise);

/// For booleans and for the bits of integers. `>>` keeps a sign.
Tensor operator&(Tensor lhs, Operand rhs);
Tensor operator|(Tensor lhs, Operand rhs);
Tensor operator^(Tensor lhs, Operand rhs);
Tensor operator~(Tensor x);
Tensor operator<<(Tensor lhs, Operand rhs);
Tensor operator>>(Tensor lhs, Operand rhs);

Tensor floor(Tensor x);
Tensor truncate(Tensor x);
Tensor roundToEven(Tensor x);
Tensor reciprocal(Tensor x);
Tensor sqrt(Tensor x);
/// Both operands are `f32`.
Tensor divideFloats(Tensor a, Tensor b, Precision precision);

/// Maps unsigned integers to signed ones in the same order, and back.
Tensor toOrdered(Tensor x);
Tensor fromOrdered(Tensor ordered, Type type);

Tensor concat(ArrayRef<Tensor> parts, int64_t axis);
/// `tosa.gather` of N x K x C values and N x W indices, for booleans too.
Tensor gather(Tensor values, Tensor indices);

/// One op adds up at most that many products of floats, since a backend may
/// keep one running sum. More of them go in blocks.
inline constexpr int64_t kMaxProducts = 1 << 13, kProductsPerBlock = 1 << 11;

/// `tosa.matmul` of two tensors of floats with three axes, summed in `f32`.
Tensor matmul(Tensor lhs, Tensor rhs);

} // namespace mlir::onnx_ir::to_tosa

#endif // ONNX_IR_CONVERSION_TOTOSA_TENSOR_H
