//===- Movement.cpp - Formulas that move data -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Conversion/ToTosa/Tensor.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

Tensor Tensor::reshape(ArrayRef<int64_t> sizes) const {
  if (shape() == sizes)
    return *this;
  if (std::optional<TensorData> data = getConstant())
    return emitter->constant(data->reshape(sizes));
  if (auto inner = getDefiningOp<tosa::ReshapeOp>())
    return Tensor(*emitter, inner.getInput1(), onnxType).reshape(sizes);
  return emitter->emit<tosa::ReshapeOp>(sizes, onnxType, *this,
                                        emitter->shape(sizes));
}

Tensor Tensor::transpose(ArrayRef<int64_t> perm) const {
  Sizes sizes = applyPermutation(shape(), perm);
  auto isLong = [&](int64_t axis) { return dim(axis) != 1; };
  if (llvm::is_sorted(llvm::filter_to_vector(perm, isLong)))
    return reshape(sizes);
  if (std::optional<TensorData> data = getConstant())
    return emitter->constant(
        data->isSplat()
            ? data->reshape(sizes)
            : data->takeStrided(
                  sizes, 0, applyPermutation(computeStrides(shape()), perm)));
  if (auto inner = getDefiningOp<tosa::TransposeOp>())
    return Tensor(*emitter, inner.getInput1(), onnxType)
        .transpose(applyPermutation(
            llvm::to_vector_of<int64_t>(inner.getPerms()), perm));
  return emitter->emit<tosa::TransposeOp>(
      sizes, onnxType, *this,
      emitter->getDenseI32ArrayAttr(llvm::to_vector_of<int32_t>(perm)));
}

Tensor Tensor::moveAxis(int64_t from, int64_t to) const {
  Sizes perm = llvm::to_vector(llvm::seq(rank()));
  perm.erase(perm.begin() + from);
  perm.insert(perm.begin() + to, from);
  return transpose(perm);
}

Tensor Tensor::withRank(int64_t newRank) const {
  Sizes sizes(newRank - rank(), 1);
  llvm::append_range(sizes, shape());
  return reshape(sizes);
}

Tensor Tensor::around(int64_t axis) const {
  return reshape({ShapedType::getNumElements(shape().take_front(axis)),
                  dim(axis),
                  ShapedType::getNumElements(shape().drop_front(axis + 1))});
}

Tensor Tensor::slice(ArrayRef<int64_t> starts, ArrayRef<int64_t> sizes) const {
  if (shape() == sizes)
    return *this;
  if (std::optional<TensorData> data = getConstant()) {
    Sizes strides = computeStrides(shape());
    return emitter->constant(
        data->isSplat()
            ? data->reshape(sizes)
            : data->takeStrided(sizes, linearize(starts, strides), strides));
  }
  Value first = emitter->shape(starts);
  return emitter->emit<tosa::SliceOp>(sizes, onnxType, *this, first,
                                      emitter->shape(sizes));
}

Tensor Tensor::slice(int64_t axis, int64_t start, int64_t count,
                     int64_t step) const {
  Sizes starts(rank(), 0), sizes(shape());
  starts[axis] = start;
  sizes[axis] = count;
  if (step == 1 || count == 1)
    return slice(starts, sizes);
  if (step < 0)
    return slice(axis, start + (count - 1) * step, count, -step).reverse(axis);

  // TOSA has no steps: this takes a column from rows of `step` elements.
  int64_t span = count * step;
  int64_t first = std::max<int64_t>(std::min(start, dim(axis) - span), 0);
  int64_t present = std::min(span, dim(axis));
  Tensor line =
      slice(axis, first, present).padAxis(axis, 0, span - present).around(axis);
  return line.reshape({line.dim(0), count, step, line.dim(2)})
      .slice(2, start - first, 1)
      .reshape(sizes);
}

Tensor Tensor::pad(ArrayRef<int64_t> before, ArrayRef<int64_t> after,
                   Tensor fill) const {
  Sizes sizes, pads;
  for (auto [size, low, high] : llvm::zip_equal(shape(), before, after)) {
    sizes.push_back(low + size + high);
    pads.append({low, high});
  }
  if (shape() == ArrayRef(sizes))
    return *this;
  fill = fill ? fill.to(onnxType).reshape(1) : emitter->splat(1, onnxType, 0);
  if (fill.getConstant())
    return emitter->emit<tosa::PadOp>(sizes, onnxType, *this,
                                      emitter->shape(pads), fill);
  // `tosa.pad` takes only a constant, short of the `dynamic` extension.
  Tensor isInside =
      emitter->splat(shape(), emitter->getI1Type(), 1).pad(before, after);
  return where(isInside, pad(before, after), fill);
}

Tensor Tensor::padAxis(int64_t axis, int64_t before, int64_t after,
                       Tensor fill) const {
  Sizes low(rank(), 0), high(rank(), 0);
  low[axis] = before;
  high[axis] = after;
  return pad(low, high, fill);
}

Tensor Tensor::reverse(int64_t axis) const {
  if (dim(axis) == 1)
    return *this;
  if (std::optional<TensorData> data = getConstant()) {
    Sizes strides = computeStrides(shape());
    int64_t last = (dim(axis) - 1) * strides[axis];
    strides[axis] = -strides[axis];
    return data->isSplat()
               ? *this
               : emitter->constant(data->takeStrided(shape(), last, strides));
  }
  return emitter->emit<tosa::ReverseOp>(shape(), onnxType, *this,
                                        static_cast<uint32_t>(axis));
}

Tensor Tensor::tile(ArrayRef<int64_t> repeats) const {
  Sizes sizes = computeElementwiseMul(shape(), repeats);
  if (shape() == ArrayRef(sizes))
    return *this;
  return emitter->emit<tosa::TileOp>(sizes, onnxType, *this,
                                     emitter->shape(repeats));
}

Tensor Tensor::broadcastTo(ArrayRef<int64_t> sizes) const {
  Tensor aligned = withRank(sizes.size());
  Sizes repeats;
  for (auto [from, to] : llvm::zip_equal(aligned.shape(), sizes))
    repeats.push_back(to / from);
  return aligned.tile(repeats);
}

Tensor Tensor::take(int64_t axis, Tensor indices) const {
  Tensor values = around(axis);
  Tensor rows = indices.reshape(indices.size())
                    .broadcastTo({values.dim(0), indices.size()});
  Sizes sizes(shape().take_front(axis));
  llvm::append_range(sizes, indices.shape());
  llvm::append_range(sizes, shape().drop_front(axis + 1));
  return gather(values, rows).reshape(sizes);
}

Tensor to_tosa::gather(Tensor values, Tensor indices) {
  Emitter &e = values.getEmitter();
  if (values.isBool())
    return gather(values.to(e.getI8Type()), indices).to(e.getI1Type());
  // TOSA gathers 64 bits only with indices of 64 bits.
  if (values.width() == 64)
    indices = indices.to(e.getI64Type());
  return e.emit<tosa::GatherOp>({values.dim(0), indices.dim(1), values.dim(2)},
                                values.elementType(), values, indices);
}

Tensor to_tosa::concat(ArrayRef<Tensor> parts, int64_t axis) {
  // The most that level 8k allows.
  constexpr size_t kMaxParts = 64;
  if (parts.size() == 1)
    return parts.front();
  if (parts.size() > kMaxParts) {
    Tensors groups;
    for (size_t first = 0; first < parts.size(); first += kMaxParts)
      groups.push_back(
          concat(parts.drop_front(first).take_front(kMaxParts), axis));
    return concat(groups, axis);
  }
  Sizes sizes(parts.front().shape());
  for (Tensor part : parts.drop_front())
    sizes[axis] += part.dim(axis);
  return parts.front().getEmitter().emit<tosa::ConcatOp>(
      sizes, parts.front().elementType(), llvm::to_vector_of<Value>(parts),
      static_cast<uint32_t>(axis));
}
