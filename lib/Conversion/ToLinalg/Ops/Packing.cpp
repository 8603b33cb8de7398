//===- Packing.cpp - GGUF's blocks of weights -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToLinalg/Convert.h"
#include "Dialect/Ops/BlockFormat.h"
#include "onnx-ir/Conversion/ToLinalg/Lowering.h"
#include "onnx-ir/Dialect/Ops/Quantization.h"

#include "llvm/ADT/StringSwitch.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

namespace {
/// Reads the fields of one block. Offsets count bytes from its start, and
/// integers are given as i32.
struct PackedBlock {
  Scalar getByte(Scalar offset) const {
    return e.convert(e.extract(bytes, start + offset), e.getI32Type());
  }
  Scalar getSignedByte(Scalar offset) const {
    return e.convert(e.extract(bytes, start + offset), e.getI8Type());
  }

  /// Gives an f32.
  Scalar getFloat(int64_t offset, Type type) const {
    unsigned width = type.getIntOrFloatBitWidth();
    Scalar bits = 0;
    for (unsigned k = 0; k < width / 8; ++k)
      bits = bits | (getByte(offset + k) << (8 * k));
    return e.widen(bitcast(e, e.convert(bits, e.getIntegerType(width)), type));
  }
  Scalar getHalf(int64_t offset) const {
    return getFloat(offset, e.getF16Type());
  }

  /// Code `index` of a list with `bits` each. Each `run` bytes hold `run` codes
  /// in their lowest bits, then as many in the bits above, and so on.
  Scalar getCode(Scalar offset, Scalar index, int bits, int run) const {
    int perByte = 8 / bits;
    Scalar byte = getByte(offset + index / (run * perByte) * run + index % run);
    Scalar shift = e.convert(index / run % perByte * bits, byte.getType());
    return (byte >> shift) & ((1 << bits) - 1);
  }

  Scalar scale(Scalar factor, Scalar integer) const {
    return factor * e.convert(integer, e.getF32Type());
  }

  Emitter &e;
  const Tensor &bytes;
  Scalar start;
};

/// Gives element `i` of a block.
using Decoder = Scalar (*)(const PackedBlock &b, Scalar i);
} // namespace

//===----------------------------------------------------------------------===//
// Blocks with one scale
//===----------------------------------------------------------------------===//

static Scalar decodeQ1(const PackedBlock &b, Scalar i) {
  return b.scale(b.getHalf(0), b.getCode(2, i, 1, 1) * 2 - 1);
}

static Scalar decodeQ2(const PackedBlock &b, Scalar i) {
  return b.scale(b.getHalf(0), b.getCode(2, i, 2, 1) - 1);
}

static Scalar decodeQ4(const PackedBlock &b, Scalar i) {
  return b.scale(b.getHalf(0), b.getCode(2, i, 4, 16) - 8);
}

static Scalar decodeQ4WithOffset(const PackedBlock &b, Scalar i) {
  return b.scale(b.getHalf(0), b.getCode(4, i, 4, 16)) + b.getHalf(2);
}

static Scalar getFiveBits(const PackedBlock &b, int64_t offset, Scalar i) {
  return b.getCode(offset + 4, i, 4, 16) | (b.getCode(offset, i, 1, 1) << 4);
}

static Scalar decodeQ5(const PackedBlock &b, Scalar i) {
  return b.scale(b.getHalf(0), getFiveBits(b, 2, i) - 16);
}

static Scalar decodeQ5WithOffset(const PackedBlock &b, Scalar i) {
  return b.scale(b.getHalf(0), getFiveBits(b, 4, i)) + b.getHalf(2);
}

template <int Offset>
static Scalar decodeQ8(const PackedBlock &b, Scalar i) {
  return b.scale(b.getHalf(0), b.getSignedByte(Offset + i));
}

static Scalar decodeQ8K(const PackedBlock &b, Scalar i) {
  return b.scale(b.getFloat(0, b.e.getF32Type()), b.getSignedByte(4 + i));
}

/// A byte is a fraction of 256, whose digits in base 3 are the codes. Runs of
/// 32, 16 and 4 bytes hold 160, 80 and 16 of them.
static Scalar decodeTq1(const PackedBlock &b, Scalar i) {
  auto pick = [&](int first, int second, int third) {
    return select(i < 160, first, select(i < 240, second, third));
  };
  Scalar index = i - pick(0, 160, 240), run = pick(32, 16, 4);
  Scalar fraction = b.getByte(pick(0, 32, 48) + index % run);
  Scalar place = index / run;
  for (int digit = 1; digit < 5; ++digit)
    fraction = select(place >= digit, (fraction * 3) & 255, fraction);
  return b.scale(b.getHalf(52), ((fraction * 3) >> 8) - 1);
}

static Scalar decodeTq2(const PackedBlock &b, Scalar i) {
  return b.scale(b.getHalf(64), b.getCode(0, i, 2, 32) - 1);
}

//===----------------------------------------------------------------------===//
// Blocks whose parts have quantised scales of their own
//===----------------------------------------------------------------------===//

static Scalar decodeQ2K(const PackedBlock &b, Scalar i) {
  Scalar both = b.getByte(i / 16);
  Scalar step = b.scale(b.getHalf(80), both & 15);
  return b.scale(step, b.getCode(16, i, 2, 32)) -
         b.scale(b.getHalf(82), both >> 4);
}

static Scalar decodeQ3K(const PackedBlock &b, Scalar i) {
  Scalar part = i / 16;
  Scalar steps = b.getCode(96, part, 4, 8) | (b.getCode(104, part, 2, 4) << 4);
  Scalar code = b.getCode(32, i, 2, 32) | (b.getCode(0, i, 1, 32) << 2);
  return b.scale(b.scale(b.getHalf(108), steps - 32), code - 4);
}

/// Eight scales and eight minima of 6 bits share 12 bytes. The last four of
/// each take their high bits from the bytes of the first four.
static Scalar scaleWithMinimum(const PackedBlock &b, Scalar i, Scalar code) {
  Scalar lane = i / 32 % 4;
  auto getFactor = [&](int kind) {
    Scalar byte = b.getByte(4 + 4 * kind + lane);
    Scalar low = b.getCode(12, 4 * kind + lane, 4, 4);
    return b.scale(b.getHalf(2 * kind),
                   select(i < 128, byte & 63, low | (byte >> 6 << 4)));
  };
  return b.scale(getFactor(0), code) - getFactor(1);
}

static Scalar decodeQ4K(const PackedBlock &b, Scalar i) {
  return scaleWithMinimum(b, i, b.getCode(16, i, 4, 32));
}

static Scalar decodeQ5K(const PackedBlock &b, Scalar i) {
  return scaleWithMinimum(
      b, i, b.getCode(48, i, 4, 32) | (b.getCode(16, i, 1, 32) << 4));
}

static Scalar decodeQ6K(const PackedBlock &b, Scalar i) {
  Scalar code = b.getCode(0, i, 4, 64) | (b.getCode(128, i, 2, 32) << 4);
  return b.scale(b.scale(b.getHalf(208), b.getSignedByte(192 + i / 16)),
                 code - 32);
}

//===----------------------------------------------------------------------===//
// Codes that are not evenly spaced
//===----------------------------------------------------------------------===//

static Scalar getLevel(Emitter &e, Scalar code) {
  Tensor levels =
      e.constant(TensorData::fromInts(RankedTensorType::get(16, e.getI8Type()),
                                      {-127, -104, -83, -65, -49, -35, -22, -10,
                                       1, 13, 25, 38, 53, 69, 89, 113}));
  return e.extract(levels, e.toIndex(code));
}

static Scalar decodeIq4(const PackedBlock &b, Scalar i) {
  return b.scale(b.getHalf(0), getLevel(b.e, b.getCode(2, i, 4, 16)));
}

static Scalar decodeIq4Xs(const PackedBlock &b, Scalar i) {
  Scalar part = i / 32;
  Scalar steps = b.getCode(4, part, 4, 1) | (b.getCode(2, part, 2, 1) << 4);
  return b.scale(b.scale(b.getHalf(0), steps - 32),
                 getLevel(b.e, b.getCode(8, i, 4, 16)));
}

template <typename FloatT>
static Scalar readAs(Emitter &e, Scalar code) {
  FloatType type = FloatT::get(e.getContext());
  Type bits = e.getIntegerType(type.getWidth());
  return e.widen(bitcast(e, e.convert(code, bits), type));
}

/// The exponent 255 is a number here, and not NaN.
static Scalar decodeMxfp4(const PackedBlock &b, Scalar i) {
  Scalar exponent = b.getByte(0);
  Scalar value = readAs<Float4E2M1FNType>(b.e, b.getCode(1, i, 4, 16));
  return readAs<Float8E8M0FNUType>(b.e, min(exponent, 254)) *
         select(exponent == 255, value * 2, value);
}

/// A scale has no sign, and its NaN stands for zero.
static Scalar decodeNvfp4(const PackedBlock &b, Scalar i) {
  Scalar code = b.getByte(i / 16), magnitude = code & 127;
  Scalar step = readAs<Float8E4M3FNType>(b.e, magnitude);
  step = select(code == 127, 0, select(code == 255, 480, step));
  return step * readAs<Float4E2M1FNType>(b.e, b.getCode(4, i, 4, 8));
}

//===----------------------------------------------------------------------===//
// DequantizePacked
//===----------------------------------------------------------------------===//

static Decoder findDecoder(StringRef format) {
  return llvm::StringSwitch<Decoder>(format)
      .Case("gguf:iq4_nl", decodeIq4)
      .Case("gguf:iq4_xs", decodeIq4Xs)
      .Case("gguf:mxfp4", decodeMxfp4)
      .Case("gguf:nvfp4", decodeNvfp4)
      .Case("gguf:q1_0", decodeQ1)
      .Case("gguf:q2_0", decodeQ2)
      .Case("gguf:q2_k", decodeQ2K)
      .Case("gguf:q3_k", decodeQ3K)
      .Case("gguf:q4_0", decodeQ4)
      .Case("gguf:q4_1", decodeQ4WithOffset)
      .Case("gguf:q4_k", decodeQ4K)
      .Case("gguf:q5_0", decodeQ5)
      .Case("gguf:q5_1", decodeQ5WithOffset)
      .Case("gguf:q5_k", decodeQ5K)
      .Case("gguf:q6_k", decodeQ6K)
      .Case("gguf:q8_0", decodeQ8<2>)
      .Case("gguf:q8_1", decodeQ8<4>)
      .Case("gguf:q8_k", decodeQ8K)
      .Case("gguf:tq1_0", decodeTq1)
      .Case("gguf:tq2_0", decodeTq2)
      .Default(nullptr);
}

static LogicalResult lowerDequantizePacked(DequantizePackedOp op, Lowering &l) {
  Decoder decode = findDecoder(op.getFormat());
  if (!decode)
    return l.refuse("the codebook of '" + op.getFormat() + "' is not built in");
  const BlockFormat &format = *findBlockFormat(op.getFormat());
  Tensor bytes = l.get(op.getX());
  Scalars sizes = l.sizesOf(op.getY());
  Scalar blocks = product(sizes) / format.elements;
  l.require(bytes.sizes[0] == blocks * format.bytes,
            "the number of bytes does not fit the shape");
  Tensor rows = l.generate({blocks, format.elements}, [&](ArrayRef<Scalar> at) {
    return l.convert(decode({l, bytes, at[0] * format.bytes}, at[1]),
                     op.getOutputDtype());
  });
  return l.set(op.getY(), l.reshape(rows, sizes));
}

namespace mlir::onnx_ir::to_linalg {
void populatePackingRules(Rules &rules) { rules.add(lowerDequantizePacked); }
} // namespace mlir::onnx_ir::to_linalg
