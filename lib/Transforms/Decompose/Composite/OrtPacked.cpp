//===- OrtPacked.cpp - ONNX Runtime's ops on packed weights ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Every decomposition here reads the weights through a DequantizeLinear. That
// is never folded, so they stay packed.

#include "Transforms/Decompose/Decompose.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Dialect/Ops/Math.h"
#include "onnx-ir/Dialect/Ops/OrtQuantized.h"
#include "onnx-ir/Dialect/Ops/Quantization.h"

#include "mlir/IR/DialectResourceBlobManager.h"

using namespace mlir;
using namespace mlir::onnx_ir;

//===----------------------------------------------------------------------===//
// Unpacking
//===----------------------------------------------------------------------===//

static Expr floats(Replacement &r, ArrayRef<double> values) {
  int64_t size = values.size();
  auto type = RankedTensorType::get(size, r.getBuilder().getF32Type());
  return {r, r.constant(TensorData::fromFloats(type, values))};
}

static Expr reshape(Expr x, ArrayRef<int64_t> shape) {
  Replacement &r = x.getReplacement();
  auto type = dyn_cast<RankedTensorType>(r.in.type(x));
  return type && type.getShape() == shape ? x : x.reshape(r.integers(shape));
}

/// The first `count` positions of the last axis.
static Expr takeFront(Expr x, Value count) {
  Replacement &r = x.getReplacement();
  return x.dim(-1) == r.in.dim(count) ? x : x.slice(-1, {}, count);
}

static Expr toFloats(Expr integers) {
  Replacement &r = integers.getReplacement();
  return integers.apply<DequantizeLinearOp>(
      r.scalar(1, r.getBuilder().getF32Type()));
}

namespace {
enum class BitOrder : uint8_t { LowFirst, HighFirst };
} // namespace

/// The codes in bytes of a known rank, as floats along the last axis.
static Expr unpack(Expr bytes, int64_t bits,
                   BitOrder order = BitOrder::LowFirst) {
  Expr values = toFloats(bytes);
  if (bits == 8)
    return values;
  SmallVector<double> places;
  for (int64_t shift = 0; shift < 8; shift += bits)
    places.push_back(1 << shift);
  if (order == BitOrder::HighFirst)
    std::reverse(places.begin(), places.end());
  int64_t rank = bytes.rank().value_or(1);
  Expr shifted =
      values.unsqueeze(rank) / floats(bytes.getReplacement(), places);
  return shifted.apply<FloorOp>()
      .apply<ModOp>(values.scalar(1 << bits), {{"fmod", true}})
      .joinAxes(rank - 1);
}

/// The data of a constant that may be stored under another type. One that has
/// other uses would then be in the model twice.
static std::optional<TensorData> getRetypable(Expr x, unsigned width) {
  std::optional<TensorData> data = x.getReplacement().in.constant(x);
  bool isSuitable = data && data->getElementType().isInteger(width) &&
                    !data->isSplat() && x.getDefiningOp<ConstantOp>() &&
                    x.hasOneUse();
  return isSuitable ? data : std::nullopt;
}

/// The same bytes as a tensor of another type. A resource is not copied.
static TensorData retype(const TensorData &data, ArrayRef<int64_t> shape,
                         Type elementType) {
  auto type = RankedTensorType::get(shape, elementType);
  if (auto resource = dyn_cast<DenseResourceElementsAttr>(data.toAttribute()))
    return llvm::cantFail(TensorData::get(
        DenseResourceElementsAttr::get(type, resource.getRawHandle())));
  return TensorData::fromBytes(type, data.getBytes());
}

/// Builds a constant under the name of the one that it stands for.
static Expr replaceConstant(Expr old, const TensorData &data) {
  Expr constant = old.wrap(old.getReplacement().constant(data));
  if (StringRef name = getValueName(old); !name.empty())
    setValueName(constant, name);
  return constant;
}

//===----------------------------------------------------------------------===//
// Products
//===----------------------------------------------------------------------===//

/// Whether products of the config's sizes are far from overflow.
template <typename OpT>
static bool hasSaneSizes(OpT op) {
  return std::max({op.getK(), op.getN(), op.getBlockSize()}) < (1 << 30);
}

/// The padded weights as one DequantizeLinear of 4-bit constants, which is the
/// form that backends have kernels for. Gives null where that does not apply.
static Expr dequantizeNibbles(OrtMatMulNBitsOp op, Expr b, Expr scales,
                              int64_t blocks) {
  Expr zeros = b.wrap(op.getZeroPoints());
  std::optional<TensorData> codes = getRetypable(b, 8);
  std::optional<TensorData> points =
      zeros ? getRetypable(zeros, 8) : std::nullopt;
  if (op.getBits() != 4 || op.getGIdx() || !codes || (zeros && !points))
    return {};

  int64_t rows = op.getN();
  SmallVector<int64_t> shape = {rows, blocks * op.getBlockSize()};
  Builder builder(op);
  if (zeros) {
    Type nibble = builder.getIntegerType(4, /*isSigned=*/false);
    int64_t width = blocks + blocks % 2;
    codes = retype(*codes, shape, nibble);
    zeros =
        replaceConstant(zeros, retype(*points, {rows, width}, nibble)
                                   .takeStrided({rows, blocks}, 0, {width, 1}));
  } else {
    // Flipping the top bit subtracts 8, which saves a tensor of zero points.
    auto flipped = llvm::map_to_vector<0>(codes->getBytes(), [](char byte) {
      return static_cast<char>(byte ^ 0x88);
    });
    codes = TensorData::fromBytes(
        RankedTensorType::get(shape, builder.getI4Type()), flipped);
  }
  return replaceConstant(b, *codes).apply<DequantizeLinearOp>(
      {scales, zeros}, {{"axis", 1}, {"block_size", op.getBlockSize()}});
}

/// The weights, padded or not, by arithmetic on the bytes.
static Expr dequantizeBytes(OrtMatMulNBitsOp op, Expr b, Expr scales,
                            int64_t blocks) {
  Replacement &r = b.getReplacement();
  int64_t rows = op.getN(), bits = op.getBits();
  // Reshaping a shared constant first would be folded into a second one.
  Expr codes = unpack(b, bits);
  Expr zeros = b.wrap(op.getZeroPoints());
  if (zeros) {
    if (zeros.elementType().isInteger())
      zeros = unpack(zeros, bits);
    zeros = takeFront(reshape(zeros, {rows, -1}), r.integers(blocks));
  }

  Expr groups = b.wrap(op.getGIdx());
  if (groups) {
    Value depth = r.integers(op.getK());
    codes = takeFront(reshape(codes, {rows, -1}), depth);
    // Constant indices would let a scale for each weight be folded.
    groups = takeFront(toFloats(reshape(groups, -1)), depth)
                 .to(groups.elementType());
  } else {
    codes = reshape(codes, {rows, blocks, op.getBlockSize()});
  }
  auto spread = [&](Expr x) {
    return groups ? x.gather(groups, 1) : x.unsqueeze(2);
  };
  Expr centred = zeros ? codes - spread(zeros) : codes - (1 << (bits - 1));
  return reshape((centred * spread(scales)).to(scales.elementType()),
                 {rows, groups ? op.getK() : blocks * op.getBlockSize()});
}

static Expr matMulNBits(OrtMatMulNBitsOp op, Expr a) {
  Expr b = a.wrap(op.getB()), zeros = a.wrap(op.getZeroPoints());
  if (!hasSaneSizes(op))
    return a.getReplacement().refuse("its sizes are too large");
  if (!b.rank().value_or(0) || (zeros && !zeros.rank().value_or(0)))
    return a.getReplacement().refuse(
        "its weights or zero points have no known axis");
  int64_t blocks = llvm::divideCeilSigned(op.getK(), op.getBlockSize());
  Expr scales = reshape(a.wrap(op.getScales()), {op.getN(), blocks});
  Expr weights = dequantizeNibbles(op, b, scales, blocks);
  if (!weights)
    weights = dequantizeBytes(op, b, scales, blocks);
  weights = takeFront(weights, a.getReplacement().integers(op.getK()));
  Expr y = matmul(a, weights.transpose({1, 0}));
  return op.getBias() ? y + reshape(a.wrap(op.getBias()), op.getN()) : y;
}

/// What the codes stand for, in units of a block's largest magnitude.
static constexpr double kFp4[] = {
    0,    1. / 192,  2. / 3,  1,  1. / 3,  1. / 2,  1. / 6,  1. / 4,
    -0.0, -1. / 192, -2. / 3, -1, -1. / 3, -1. / 2, -1. / 6, -1. / 4};
static constexpr double kNf4[] = {
    -1,           -0.696192801, -0.525073051,  -0.394917488,
    -0.284441382, -0.184773430, -0.0910500363, 0,
    0.0795802996, 0.160930201,  0.246112302,   0.337915242,
    0.440709829,  0.562617004,  0.722956836,   1};

static Expr matMulBnb4(OrtMatMulBnb4Op op, Expr a) {
  Replacement &r = a.getReplacement();
  Expr b = a.wrap(op.getB());
  if (!op.getTransB())
    return r.refuse(
        "without transB, ONNX Runtime's results vary from run to run");
  if (!hasSaneSizes(op))
    return r.refuse("its sizes are too large");
  if (!b.rank().value_or(0))
    return r.refuse("its weights have no known axis");
  int64_t count = op.getN() * op.getK(), blockSize = op.getBlockSize();
  Expr codes =
      unpack(b, 4, BitOrder::HighFirst).to(r.getBuilder().getI32Type());
  Expr levels =
      floats(r, op.getQuantType() == FourBitCodebook::Nf4 ? kNf4 : kFp4)
          .gather(reshape(codes, llvm::alignTo(count, 2)));
  if (int64_t missing =
          llvm::alignTo(count, blockSize) - llvm::alignTo(count, 2))
    levels = levels.concat(
        a.wrap(r.integers(missing)).filled(0, levels.elementType()), 0);

  Expr scaled = reshape(levels, {-1, blockSize}) *
                reshape(a.wrap(op.getAbsmax()), {-1, 1});
  if (count % blockSize != 0)
    scaled = takeFront(reshape(scaled, -1), r.integers(count));
  Expr weights = reshape(scaled, {op.getN(), op.getK()});
  return matmul(a, weights.transpose({1, 0}));
}

//===----------------------------------------------------------------------===//
// GatherBlockQuantized
//===----------------------------------------------------------------------===//

/// The picked codes as floats, or null where they cannot be picked before they
/// are unpacked. Gather takes no 4-bit type, so it is given the same bytes.
static Expr gatherCodes(OrtGatherBlockQuantizedOp op, Expr data, int64_t axis) {
  Type type = data.elementType();
  if (type.isInteger(8))
    return unpack(data.gather(op.getIndices(), axis), op.getBits());
  std::optional<TensorData> table = getRetypable(data, 4);
  if (!table || axis == table->getRank() - 1 || table->getShape().back() % 2)
    return {};
  SmallVector<int64_t> shape(table->getShape());
  shape.back() /= 2;
  Type byte = Builder(op).getIntegerType(8, /*isSigned=*/false);
  Expr bytes = replaceConstant(data, retype(*table, shape, byte));
  Expr codes = unpack(bytes.gather(op.getIndices(), axis), 4);
  return type.isUnsignedInteger() ? codes : where(codes > 7, codes - 16, codes);
}

static Expr gatherBlockQuantized(OrtGatherBlockQuantizedOp op, Expr data) {
  int64_t gathered = data.axesFrom(op.getGatherAxis()).front();
  int64_t blocked = data.axesFrom(op.getQuantizeAxis()).front();
  Expr indices = data.wrap(op.getIndices());
  Expr scales = data.wrap(op.getScales());
  Expr zeros = data.wrap(op.getZeroPoints());
  Expr codes = gathered == blocked ? Expr() : gatherCodes(op, data, gathered);
  if (!codes)
    return data
        .apply<DequantizeLinearOp>(
            {scales, zeros},
            {{"axis", blocked}, {"block_size", op.getBlockSize()}})
        .gather(indices, gathered);

  int64_t axis = blocked + (blocked > gathered ? *indices.rank() - 1 : 0);
  Expr blocks = codes.size(axis).iota() /
                data.getReplacement().integer(op.getBlockSize());
  Expr spreadScales = scales.gather(indices, gathered).gather(blocks, axis);
  bool isBytes = data.elementType().isInteger(8);
  if (!zeros)
    return (isBytes ? codes - (1 << (op.getBits() - 1)) : codes) * spreadScales;
  zeros = isBytes ? unpack(zeros.gather(indices, gathered), op.getBits())
                  : toFloats(zeros).gather(indices, gathered);
  return (codes - zeros.gather(blocks, axis)) * spreadScales;
}

void composite::populateOrtPackedPatterns(RewritePatternSet &patterns) {
  addDecomposition<matMulNBits>(patterns);
  addDecomposition<matMulBnb4>(patterns);
  addDecomposition<gatherBlockQuantized, Needs::TypesAndRanks>(patterns);
}
