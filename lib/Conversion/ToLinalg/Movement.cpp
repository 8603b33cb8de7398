//===- Movement.cpp - For the rules that move elements --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToLinalg/Movement.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

int64_t to_linalg::rankOf(Value value) {
  return cast<ShapedType>(value.getType()).getRank();
}

std::optional<Scalars> to_linalg::findStatedSizes(Lowering &l, Value result) {
  if (l.getAnalysis().getLoss(result) != KnowledgeLoss::None)
    return std::nullopt;
  Scalars sizes = l.sizesOf(result);
  if (llvm::any_of(sizes, std::mem_fn(&Scalar::isNull)))
    return std::nullopt;
  return sizes;
}

void to_linalg::requireValidSizes(Emitter &e, ArrayRef<Scalar> sizes) {
  Scalar count = 1;
  for (Scalar size : sizes) {
    e.require(size >= 0, "a size is negative");
    e.require(size <= kMaxCount / count, "the result is too large");
    count = max(count * size, count);
  }
}

Tensor to_linalg::requireSizes(Emitter &e, const Tensor &tensor,
                               ArrayRef<Scalar> sizes, const Twine &message) {
  for (auto [found, expected] : llvm::zip_equal(tensor.sizes, sizes))
    e.require(found == expected, message);
  return e.wrap(tensor.value, tensor.elementType, sizes);
}

static Scalar countFromFront(Emitter &e, Scalar index, Scalar size) {
  index = e.toIndex(index);
  return select(index < 0, index + size, index);
}

Scalar to_linalg::confineIndex(Emitter &e, Scalar index, Scalar size) {
  return max(min(countFromFront(e, index, size), size - 1), 0);
}

Scalar to_linalg::resolveIndex(Emitter &e, Scalar index, Scalar size,
                               StringRef what) {
  Scalar place = countFromFront(e, index, size), isNotNegative = place >= 0;
  e.require(isNotNegative & (place < size), what + " is out of range");
  // A constant stays one, since its check is one of the size.
  return index.isLiteral() ? place : max(min(place, size - 1), 0);
}

Scalars to_linalg::readList(Lowering &l, Parameter list, int64_t count) {
  FailureOr<Scalars> known = l.indices(list);
  if (succeeded(known) && static_cast<int64_t>(known->size()) == count)
    return *known;
  Tensor tensor = l.get(list.getOperand());
  l.require(tensor ? product(tensor.sizes) == count : false,
            "'" + list.getName() + "' must have " + Twine(count) + " entries");
  Scalars entries(count, 0);
  if (tensor)
    for (auto [position, entry] : llvm::enumerate(entries))
      entry = l.toIndex(l.extract(tensor, delinearize(position, tensor.sizes)));
  return entries;
}

Scalars to_linalg::readAxes(Lowering &l, Parameter axes, int64_t count,
                            int64_t rank) {
  Scalars resolved;
  if (!axes) {
    llvm::append_range(resolved, llvm::seq(count));
    return resolved;
  }
  for (Scalar listed : readList(l, axes, count)) {
    Scalar axis = resolveIndex(l, listed, rank, "an axis");
    for (Scalar earlier : resolved)
      l.require(axis != earlier, "an axis is listed twice");
    resolved.push_back(axis);
  }
  return resolved;
}

Scalar to_linalg::findForAxis(int64_t axis, ArrayRef<Scalar> axes,
                              ArrayRef<Scalar> values, Scalar otherwise) {
  for (auto [listed, value] : llvm::zip_equal(axes, values))
    otherwise = select(listed == axis, value, otherwise);
  return otherwise;
}

Tensor to_linalg::sliceAxis(Emitter &e, const Tensor &tensor, int64_t axis,
                            Scalar offset, Scalar size) {
  Scalars offsets(tensor.rank(), 0), sizes = tensor.sizes;
  offsets[axis] = offset;
  sizes[axis] = size;
  return e.slice(tensor, offsets, sizes);
}

Tensor to_linalg::takeSlice(Emitter &e, const Tensor &tensor, int64_t axis,
                            Scalar index) {
  Scalars sizes = tensor.sizes;
  sizes.erase(sizes.begin() + axis);
  return e.reshape(sliceAxis(e, tensor, axis, index, 1), sizes);
}
