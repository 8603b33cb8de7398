//===- Emitter.cpp - Builds tensor ops ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Conversion/ToLinalg/Emitter.h"

#include "onnx-ir/Conversion/Boundary.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

Value Emitter::getIndexValue(Scalar index) {
  return index.materialize(*this, getIndexType());
}

SmallVector<Value> Emitter::getIndexValues(ArrayRef<Scalar> indices) {
  SmallVector<Value> values;
  for (Scalar index : indices)
    values.push_back(getIndexValue(index));
  return values;
}

/// A negative number is no static size. It follows a check that fails.
static bool isStatic(Scalar size) {
  return size.getConstant().value_or(-1) >= 0;
}

SmallVector<OpFoldResult> Emitter::getMixed(ArrayRef<Scalar> indices) {
  SmallVector<OpFoldResult> mixed;
  for (Scalar index : indices) {
    if (isStatic(index))
      mixed.push_back(getIndexAttr(*index.getConstant()));
    else
      mixed.push_back(getIndexValue(index));
  }
  return mixed;
}

void Emitter::require(Scalar condition, const Twine &message) {
  Value holds = condition.materialize(*this, getI1Type());
  if (!matchPattern(holds, m_One()))
    cf::AssertOp::create(*this, holds, (subject + message).str());
}

RankedTensorType Emitter::getTensorType(ArrayRef<Scalar> sizes,
                                        Type elementType) {
  SmallVector<int64_t> shape;
  for (Scalar size : sizes)
    shape.push_back(isStatic(size) ? *size.getConstant()
                                   : ShapedType::kDynamic);
  return RankedTensorType::get(shape, getLoweredType(elementType));
}

Tensor Emitter::wrap(Value value, Type elementType) {
  Scalars sizes;
  for (auto [axis, size] :
       llvm::enumerate(cast<RankedTensorType>(value.getType()).getShape()))
    sizes.push_back(
        ShapedType::isStatic(size)
            ? Scalar(size)
            : Scalar(*this, tensor::DimOp::create(*this, value, axis)));
  return {value, elementType, sizes};
}

Tensor Emitter::wrap(Value value, Type elementType, ArrayRef<Scalar> sizes) {
  return {castTo(value, getTensorType(sizes, elementType)), elementType,
          Scalars(sizes)};
}

Value Emitter::castTo(Value value, Type type) {
  auto from = cast<RankedTensorType>(value.getType());
  if (from == type)
    return value;
  // Static sizes differ only after a check that fails, but the IR must verify.
  if (failed(verifyCompatibleShape(from, type)))
    value = tensor::CastOp::create(
        *this, UnrankedTensorType::get(from.getElementType()), value);
  return tensor::CastOp::create(*this, type, value);
}

Tensor Emitter::empty(ArrayRef<Scalar> sizes, Type elementType) {
  return {tensor::EmptyOp::create(*this, getMixed(sizes),
                                  getLoweredType(elementType)),
          elementType, Scalars(sizes)};
}

Tensor Emitter::fill(ArrayRef<Scalar> sizes, Type elementType, Scalar element) {
  Value value = convert(element, elementType).materialize(*this, elementType);
  Tensor result = empty(sizes, elementType);
  result.value =
      linalg::FillOp::create(*this, value, result.value).getResult(0);
  return result;
}

Tensor Emitter::fromElements(ArrayRef<Scalar> sizes, Type elementType,
                             ArrayRef<Scalar> elements) {
  if (elements.empty())
    return empty(sizes, elementType);
  // IREE cannot compile a list of one boolean that a kernel reads.
  if (elementType.isInteger(1) && elements.size() == 1 &&
      !elements.front().isLiteral())
    return fill(sizes, elementType, elements.front());
  SmallVector<Value> values;
  for (Scalar element : elements)
    values.push_back(
        convert(element, elementType).materialize(*this, elementType));
  return {tensor::FromElementsOp::create(
              *this, getTensorType(sizes, elementType), values),
          elementType, Scalars(sizes)};
}

Scalar Emitter::extract(const Tensor &tensor, ArrayRef<Scalar> indices) {
  // Upstream's folders assume that the element exists.
  if (llvm::is_contained(tensor.type().getShape(), 0))
    return convert(Scalar(0), tensor.elementType);
  SmallVector<Value> values = getIndexValues(indices);
  bool isInRange =
      llvm::all_of(llvm::zip_equal(indices, tensor.sizes), [](auto pair) {
        auto [index, size] = pair;
        return isStatic(index) && isStatic(size) && (index < size).isSameAs(1);
      });
  Value element = isInRange
                      ? createOrFold<tensor::ExtractOp>(tensor.value, values)
                      : tensor::ExtractOp::create(*this, tensor.value, values);
  return {*this, element, tensor.elementType};
}

Tensor Emitter::insert(Scalar element, const Tensor &into,
                       ArrayRef<Scalar> indices) {
  // IREE writes too many bytes for a `tensor.insert` with several indices.
  if (into.rank() > 1)
    return insertSlice(
        fromElements(Scalars(into.rank(), 1), into.elementType, element), into,
        indices);
  Value value = element.materialize(*this, into.elementType);
  return {tensor::InsertOp::create(*this, value, into.value,
                                   getIndexValues(indices)),
          into.elementType, into.sizes};
}

namespace {
/// The three lists of a slice op.
struct SliceLists {
  SliceLists(Emitter &e, const Tensor &whole, ArrayRef<Scalar> starts,
             ArrayRef<Scalar> counts, ArrayRef<Scalar> steps)
      : offsets(e.getMixed(starts)), sizes(e.getMixed(counts)),
        strides(e.getMixed(steps)) {
    strides.resize(sizes.size(), e.getIndexAttr(1));
    // Where the part is empty in a run, or a check has failed, a static offset
    // can be out of range. The IR must verify all the same.
    for (auto [axis, start] : llvm::enumerate(starts)) {
      if (!isStatic(start) || !isStatic(whole.sizes[axis]))
        continue;
      int64_t room = *(whole.sizes[axis] - start).getConstant();
      int64_t count = counts[axis].getConstant().value_or(1);
      int64_t step = steps.empty() ? 1 : steps[axis].getConstant().value_or(1);
      if (room <= 0 || count - 1 > (room - 1) / std::max<int64_t>(step, 1))
        offsets[axis] = e.getIndexValue(start);
    }
  }

  SmallVector<OpFoldResult> offsets, sizes, strides;
};
} // namespace

/// Upstream's verifier wants a static offset in range even for these.
static bool hasNoElements(ArrayRef<Scalar> sizes) {
  return llvm::any_of(sizes, [](Scalar size) { return size.isSameAs(0); });
}

Tensor Emitter::slice(const Tensor &tensor, ArrayRef<Scalar> offsets,
                      ArrayRef<Scalar> sizes, ArrayRef<Scalar> strides) {
  if (hasNoElements(sizes) || hasNoElements(tensor.sizes))
    return empty(sizes, tensor.elementType);
  if (llvm::equal(tensor.sizes, sizes, std::mem_fn(&Scalar::isSameAs)) &&
      llvm::all_of(offsets, [](Scalar offset) { return offset.isSameAs(0); }))
    return tensor;
  SliceLists lists(*this, tensor, offsets, sizes, strides);
  return {tensor::ExtractSliceOp::create(*this, tensor.value, lists.offsets,
                                         lists.sizes, lists.strides),
          tensor.elementType, Scalars(sizes)};
}

Tensor Emitter::insertSlice(const Tensor &part, const Tensor &into,
                            ArrayRef<Scalar> offsets,
                            ArrayRef<Scalar> strides) {
  if (hasNoElements(part.sizes) || hasNoElements(into.sizes))
    return into;
  SliceLists lists(*this, into, offsets, part.sizes, strides);
  return {tensor::InsertSliceOp::create(*this, part.value, into.value,
                                        lists.offsets, lists.sizes,
                                        lists.strides),
          into.elementType, into.sizes};
}

Tensor Emitter::transpose(const Tensor &tensor, ArrayRef<int64_t> permutation) {
  if (isIdentityPermutation(permutation))
    return tensor;
  Tensor result = empty(applyPermutation(ArrayRef(tensor.sizes), permutation),
                        tensor.elementType);
  result.value = linalg::TransposeOp::create(*this, tensor.value, result.value,
                                             permutation)
                     ->getResult(0);
  return result;
}

Tensor Emitter::broadcastTo(const Tensor &tensor, ArrayRef<Scalar> sizes) {
  if (llvm::equal(tensor.sizes, sizes, std::mem_fn(&Scalar::isSameAs)))
    return tensor;
  return map(tensor, sizes, [](ArrayRef<Scalar> x) { return x[0]; });
}
