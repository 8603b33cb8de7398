//===- Movement.cpp - Rearranging elements of any type --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/TensorData/Storage.h"

using namespace mlir;
using namespace mlir::onnx_ir;

namespace {
struct Axis {
  int64_t size, stride;
};

/// Appends elements to a tensor's memory.
class Appender {
public:
  Appender(Type elementType, char *out)
      : layout(Layout::of(elementType)), out(out) {}

  /// Appends the `count` elements at `first`, `first + stride` and so on.
  void append(const char *in, int64_t first, int64_t count, int64_t stride) {
    int64_t width = layout.bits / 8;
    if (layout.isPacked())
      for (int64_t i = 0; i < count; ++i)
        layout.writePacked(out, size + i,
                           layout.readPacked(in, first + i * stride));
    else if (stride == 1 && count > 1)
      std::memcpy(out + size * width, in + first * width, count * width);
    else
      getGather(width)(out + size * width, in + first * width, count, stride);
    size += count;
  }

  /// Appends the matrix that starts at `first`.
  void append(const char *in, int64_t first, Axis rows, Axis columns) {
    if (layout.isPacked() || std::abs(columns.stride) <=
                                 std::max<int64_t>(std::abs(rows.stride), 1)) {
      for (int64_t row = 0; row < rows.size; ++row)
        append(in, first + row * rows.stride, columns.size, columns.stride);
      return;
    }
    // A transposed band this narrow keeps its lines of `in` in the cache.
    constexpr int64_t kBand = 32;
    int64_t width = layout.bits / 8;
    Gather copy = getGather(width);
    for (int64_t column = 0; column < columns.size; column += kBand)
      for (int64_t row = 0; row < rows.size; ++row)
        copy(out + (size + row * columns.size + column) * width,
             in + (first + row * rows.stride + column * columns.stride) * width,
             std::min(kBand, columns.size - column), columns.stride);
    size += rows.size * columns.size;
  }

private:
  using Gather = void (*)(char *, const char *, int64_t, int64_t);

  template <int64_t Width>
  static void gather(char *out, const char *in, int64_t count, int64_t stride) {
    for (int64_t i = 0; i < count; ++i)
      std::memcpy(out + i * Width, in + i * stride * Width, Width);
  }

  static Gather getGather(int64_t width) {
    static constexpr std::array<Gather, 5> kGathers = {
        gather<1>, gather<2>, gather<4>, gather<8>, gather<16>};
    return kGathers[llvm::Log2_64(width)];
  }

  Layout layout;
  char *out;
  int64_t size = 0;
};
} // namespace

TensorData TensorData::reshape(ArrayRef<int64_t> shape) const {
  return Storage::view(RankedTensorType::get(shape, getElementType()), bytes,
                       Storage::getCount(*this), storage);
}

/// The fewest axes that visit the same positions, for a shape that is not
/// empty. There is at least one.
static SmallVector<Axis> mergeAxes(ArrayRef<int64_t> shape,
                                   ArrayRef<int64_t> strides) {
  SmallVector<Axis> axes;
  for (auto [size, stride] : llvm::zip_equal(shape, strides)) {
    if (size == 1)
      continue;
    if (!axes.empty() && axes.back().stride == size * stride)
      axes.back() = {axes.back().size * size, stride};
    else
      axes.push_back({size, stride});
  }
  if (axes.empty())
    axes.push_back({1, 0});
  return axes;
}

static void appendStrided(Appender &out, const char *in, int64_t first,
                          ArrayRef<Axis> axes) {
  Axis axis = axes.front();
  if (axes.size() == 1)
    return out.append(in, first, axis.size, axis.stride);
  if (axes.size() == 2)
    return out.append(in, first, axis, axes.back());
  for (int64_t i = 0; i < axis.size; ++i)
    appendStrided(out, in, first + i * axis.stride, axes.drop_front());
}

TensorData TensorData::takeStrided(ArrayRef<int64_t> shape, int64_t offset,
                                   ArrayRef<int64_t> strides) const {
  if (splat || llvm::is_contained(shape, 0))
    return reshape(shape);
  SmallVector<Axis> axes = mergeAxes(shape, strides);
  if (axes.size() == 1 && axes[0].stride == 1 && axes[0].size == size())
    return reshape(shape);

  auto result = RankedTensorType::get(shape, getElementType());
  // One element, repeated, is a splat.
  bool isOneElement = axes.size() == 1 && axes[0].stride == 0;
  if (isOneElement)
    axes[0].size = 1;
  return Storage::build(
      result, isOneElement ? 1 : result.getNumElements(), [&](char *memory) {
        Appender out(getElementType(), memory);
        appendStrided(out, Storage::getElements(*this), offset, axes);
      });
}

TensorData TensorData::take(ArrayRef<int64_t> shape,
                            ArrayRef<int64_t> positions,
                            int64_t runLength) const {
  if (splat || llvm::is_contained(shape, 0))
    return reshape(shape);
  auto result = RankedTensorType::get(shape, getElementType());
  return Storage::build(result, positions.size() * runLength,
                        [&](char *memory) {
                          Appender out(getElementType(), memory);
                          const char *in = Storage::getElements(*this);
                          for (int64_t position : positions)
                            out.append(in, position, runLength, /*stride=*/1);
                        });
}

TensorData TensorData::broadcastTo(ArrayRef<int64_t> shape) const {
  if (splat || llvm::is_contained(shape, 0))
    return reshape(shape);
  SmallVector<int64_t> strides(shape.size());
  int64_t step = 1;
  for (auto [size, stride] :
       llvm::zip(llvm::reverse(getShape()), llvm::reverse(strides))) {
    stride = size == 1 ? 0 : step;
    step *= size;
  }
  return takeStrided(shape, /*offset=*/0, strides);
}

TensorData TensorData::concatenate(ArrayRef<TensorData> parts, int64_t axis) {
  SmallVector<int64_t> shape(parts.front().getShape());
  shape[axis] = 0;
  SmallVector<TensorData> filled;
  for (const TensorData &part : parts) {
    shape[axis] += part.getShape()[axis];
    if (part.size() != 0)
      filled.push_back(part);
  }
  if (filled.empty())
    return parts.front().reshape(shape);

  const TensorData &first = filled.front();
  auto isSameSplat = [&](const TensorData &part) {
    return part.splat && part.reshape({}).isIdenticalTo(first.reshape({}));
  };
  if (filled.size() == 1 || (first.splat && llvm::all_of(filled, isSameSplat)))
    return first.reshape(shape);

  auto result = RankedTensorType::get(shape, first.getElementType());
  int64_t rows = ShapedType::getNumElements(ArrayRef(shape).take_front(axis));
  SmallVector<int64_t> lengths;
  for (const TensorData &part : filled)
    lengths.push_back(part.size() / rows);
  return Storage::build(result, result.getNumElements(), [&](char *memory) {
    Appender out(first.getElementType(), memory);
    for (int64_t row = 0; row < rows; ++row)
      for (auto [part, length] : llvm::zip_equal(filled, lengths)) {
        int64_t stride = part.splat ? 0 : 1;
        out.append(Storage::getElements(part), row * length * stride, length,
                   stride);
      }
  });
}
