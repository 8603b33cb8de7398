//===- Movement.cpp - Ops that move elements ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToStablehlo/Emitter.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_stablehlo;

Tensor Emitter::broadcastInDim(const Tensor &x, ArrayRef<Dim> sizes,
                               Axes axes) {
  if (sizes == ArrayRef(x.sizes))
    return x;
  NamedAttribute places = getList("broadcast_dimensions", axes);
  if (getConstants(sizes) && getConstants(x.sizes))
    return emit("broadcast_in_dim", x, x.type(), sizes, places);
  return emit("dynamic_broadcast_in_dim", {x, getShapeOperand(sizes)}, x.type(),
              sizes, places);
}

Tensor Emitter::broadcastTo(const Tensor &x, ArrayRef<Dim> sizes) {
  int64_t rank = llvm::size(sizes);
  if (rank >= x.rank())
    return broadcastInDim(x, sizes,
                          llvm::to_vector(llvm::seq(rank - x.rank(), rank)));
  object("an operand has too many axes");
  return fill(sizes, x.type(), 0);
}

Tensor Emitter::reshape(const Tensor &x, ArrayRef<Dim> sizes) {
  if (sizes == ArrayRef(x.sizes))
    return x;
  if (getConstants(sizes))
    return emit("reshape", x, x.type(), sizes);
  return emit("dynamic_reshape", {x, getShapeOperand(sizes)}, x.type(), sizes);
}

Tensor Emitter::transpose(const Tensor &x, Axes order) {
  if (llvm::is_sorted(order))
    return x;
  Shape sizes;
  for (int64_t axis : order)
    sizes.push_back(x.sizes[axis]);
  return emit("transpose", x, x.type(), sizes, getList("permutation", order));
}

Tensor Emitter::reverse(const Tensor &x, Axes axes) {
  return emit("reverse", x, x.type(), x.sizes, getList("dimensions", axes));
}

Tensor Emitter::concat(ArrayRef<Tensor> parts, int64_t axis) {
  if (parts.size() == 1)
    return parts.front();
  Shape sizes = parts.front().sizes;
  for (const Tensor &part : parts.drop_front())
    for (auto [i, size, own] : llvm::enumerate(sizes, part.sizes))
      if (static_cast<int64_t>(i) == axis)
        size = size + own;
      else if (own.isConstant())
        size = own;
  return emit("concatenate", parts, parts.front().type(), sizes,
              getInt("dimension", axis));
}

Tensor Emitter::slice(const Tensor &x, int64_t axis, const Tensor &start,
                      Dim count, int64_t step) {
  Shape sizes = x.sizes, extent = sizes;
  sizes[axis] = count;
  if (count == 0)
    return fill(sizes, x.type(), 0);
  if (count == x.sizes[axis] && step == 1)
    return x;
  extent[axis] = step == 1 ? count : max((count - 1) * step + 1, 0);
  SmallVector<int64_t> starts(x.rank(), 0), steps(x.rank(), 1);
  Tensors offsets(x.rank(), 0);
  offsets[axis] = start;

  if (auto limits = getConstants(extent); limits && !start.value) {
    (*limits)[axis] += starts[axis] = *start.getConstant();
    steps[axis] = step;
    return emit("slice", x, x.type(), sizes,
                {getList("start_indices", starts),
                 getList("limit_indices", *limits), getList("strides", steps)});
  }
  if (step != 1 && !start.isSameAs(0))
    return slice(slice(x, axis, start, extent[axis]), axis, 0, count, step);
  if (auto lengths = getConstants(sizes)) {
    offsets.insert(offsets.begin(), x);
    return emit("dynamic_slice", offsets, x.type(), sizes,
                getList("slice_sizes", *lengths));
  }
  // Refinement finds the sizes in this sum, even if the start is not known.
  Tensor first = vector(offsets), shape = getShapeOperand(extent);
  Tensors strides(x.rank(), 1);
  strides[axis] = step;
  return emit("real_dynamic_slice", {x, first, first + shape, vector(strides)},
              x.type(), sizes);
}

Tensor Emitter::pad(const Tensor &x, const Tensor &element, ArrayRef<Dim> low,
                    ArrayRef<Dim> high, Axes gaps) {
  SmallVector<int64_t> inner(gaps);
  inner.resize(x.rank());
  Shape sizes;
  for (auto [size, before, after, gap] : llvm::zip(x.sizes, low, high, inner))
    sizes.push_back(before + size + max(size - 1, 0) * gap + after);
  Tensor value = convert(element, x.type());
  auto lows = getConstants(low), highs = getConstants(high);
  if (!lows || !highs)
    return emit("dynamic_pad",
                {x, value, getShapeOperand(low), getShapeOperand(high),
                 getShapeOperand(Shape(inner.begin(), inner.end()))},
                x.type(), sizes);
  if (sizes == x.sizes && lows == highs)
    return x;
  return emit("pad", {x, value}, x.type(), sizes,
              {getList("edge_padding_low", *lows),
               getList("edge_padding_high", *highs),
               getList("interior_padding", inner)});
}

Tensor Emitter::take(const Tensor &x, int64_t axis, const Tensor &indices) {
  Shape sizes = indices.sizes;
  sizes.push_back(1);
  return gather(x, axis, reshape(indices, sizes));
}

Tensor Emitter::gather(const Tensor &x, int64_t first, const Tensor &tuples) {
  int64_t end = first + *tuples.sizes.back().getConstant();
  int64_t batchRank = tuples.rank() - 1;
  Shape sizes(ArrayRef(x.sizes).take_front(first)), window = x.sizes;
  llvm::append_range(sizes, llvm::drop_end(tuples.sizes));
  llvm::append_range(sizes, llvm::drop_begin(x.sizes, end));
  if (llvm::is_contained(x.sizes, Dim(0)))
    return fill(sizes, x.type(), 0);
  std::fill(window.begin() + first, window.begin() + end, 1);

  auto offsets = llvm::to_vector(llvm::seq<int64_t>(sizes.size()));
  offsets.erase(offsets.begin() + first, offsets.begin() + first + batchRank);
  std::string indexed = spell(llvm::to_vector(llvm::seq(first, end)));
  NamedAttribute numbers = {
      "dimension_numbers",
      parse("#stablehlo.gather<offset_dims = " + spell(offsets) +
            ", collapsed_slice_dims = " + indexed + ", start_index_map = " +
            indexed + ", index_vector_dim = " + Twine(batchRank) + ">")};
  if (auto lengths = getConstants(window))
    return emit("gather", {x, tuples}, x.type(), sizes,
                {numbers, getList("slice_sizes", *lengths)});
  return emit("dynamic_gather", {x, tuples, getShapeOperand(window)}, x.type(),
              sizes, numbers);
}

Tensor Emitter::reduce(const Tensor &x, Axes axes, const Tensor &initial,
                       StringRef combiner) {
  if (axes.empty())
    return x;
  Shape sizes;
  for (int64_t axis : x.axes())
    if (!llvm::is_contained(axes, axis))
      sizes.push_back(x.sizes[axis]);
  return emitWithBody("reduce", {x, convert(initial, x.type())}, 1, sizes,
                      getList("dimensions", axes), [&](ArrayRef<Tensor> pair) {
                        return Tensors{pair[0].apply(combiner, pair[1])};
                      })[0];
}
