//===- PackedBlocks.cpp - GGUF's blocks of weights ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Ops/BlockFormat.h"
#include "Transforms/Decompose/Decompose.h"
#include "Transforms/Decompose/ToCore/PinnedCast.h"
#include "onnx-ir/Dialect/Ops/Logic.h"
#include "onnx-ir/Dialect/Ops/Math.h"
#include "onnx-ir/Dialect/Ops/Quantization.h"

#include "llvm/ADT/StringSwitch.h"

using namespace mlir;
using namespace mlir::onnx_ir;

static Type getUnsigned(Expr x, unsigned width) {
  return IntegerType::get(x.getContext(), width, IntegerType::Unsigned);
}

static Expr toFloats(Expr x) { return x.to(Float32Type::get(x.getContext())); }

/// Reads unsigned integers as the bits of another type, and gives `f32`.
template <typename FloatT>
static Expr readAs(Expr bits) {
  FloatType type = FloatT::get(bits.getContext());
  return toFloats(bits.to(getUnsigned(bits, type.getWidth()))
                      .apply<BitCastOp>({}, {{"to", Type(type)}}));
}

namespace {
/// Reads the fields of all blocks, with a row for each. Offsets and indices are
/// constant lists with an entry for each element of a block.
struct Blocks {
  Expr getByte(Expr offset) const { return bytes.gather(offset, 1); }
  Expr getSignedByte(Expr offset) const {
    return toFloats(
        getByte(offset).to(IntegerType::get(bytes.getContext(), 8)));
  }

  /// A column of little-endian words.
  Expr getWord(int64_t offset, int size) const {
    Replacement &r = bytes.getReplacement();
    Expr word;
    for (int k : llvm::reverse(llvm::seq(size))) {
      Value start = r.integers(offset + k);
      Expr byte = bytes.slice(1, start, r.integers(offset + k + 1))
                      .to(getUnsigned(bytes, 32));
      word = word ? word * 256 + byte : byte;
    }
    return word;
  }
  Expr getHalf(int64_t offset) const {
    return readAs<Float16Type>(getWord(offset, 2));
  }

  /// Some bits of each byte, as a byte.
  Expr getBits(Expr offset, ExprOrNumber shift, int bits) const {
    Expr byte = getByte(offset);
    byte = byte.apply<BitShiftOp>(shift.like(byte),
                                  {{"direction", ShiftDirection::Right}});
    return byte.apply<BitwiseAndOp>(byte.scalar((1 << bits) - 1));
  }

  /// Code `index` of a list with `bits` each. Each `run` bytes hold `run` codes
  /// in their lowest bits, then as many in the bits above, and so on.
  Expr getCode(int offset, Expr index, int bits, int run) const {
    int perByte = 8 / bits;
    Expr first = index / (run * perByte) * run + offset;
    Expr shift = index / run % perByte * bits;
    return getBits(first + index % run, shift, bits);
  }
  Expr getNumber(int offset, Expr index, int bits, int run) const {
    return toFloats(getCode(offset, index, bits, run));
  }

  Expr bytes;
};

/// Gives the elements `i` of each block.
using Decoder = Expr (*)(const Blocks &b, Expr i);
} // namespace

//===----------------------------------------------------------------------===//
// Blocks with one scale
//===----------------------------------------------------------------------===//

static Expr decodeQ1(const Blocks &b, Expr i) {
  return b.getHalf(0) * (b.getNumber(2, i, 1, 1) * 2 - 1);
}

static Expr decodeQ2(const Blocks &b, Expr i) {
  return b.getHalf(0) * (b.getNumber(2, i, 2, 1) - 1);
}

static Expr decodeQ4(const Blocks &b, Expr i) {
  return b.getHalf(0) * (b.getNumber(2, i, 4, 16) - 8);
}

static Expr decodeQ4WithOffset(const Blocks &b, Expr i) {
  return b.getHalf(0) * b.getNumber(4, i, 4, 16) + b.getHalf(2);
}

static Expr getFiveBits(const Blocks &b, int offset, Expr i) {
  return b.getNumber(offset + 4, i, 4, 16) + b.getNumber(offset, i, 1, 1) * 16;
}

static Expr decodeQ5(const Blocks &b, Expr i) {
  return b.getHalf(0) * (getFiveBits(b, 2, i) - 16);
}

static Expr decodeQ5WithOffset(const Blocks &b, Expr i) {
  return b.getHalf(0) * getFiveBits(b, 4, i) + b.getHalf(2);
}

template <int Offset>
static Expr decodeQ8(const Blocks &b, Expr i) {
  return b.getHalf(0) * b.getSignedByte(i + Offset);
}

static Expr decodeQ8K(const Blocks &b, Expr i) {
  return readAs<Float32Type>(b.getWord(0, 4)) * b.getSignedByte(i + 4);
}

/// A byte is a fraction of 256, whose digits in base 3 are the codes. Runs of
/// 32, 16 and 4 bytes hold 160, 80 and 16 of them.
static Expr decodeTq1(const Blocks &b, Expr i) {
  auto pick = [&](int first, int second, int third) {
    return where(i < 160, first, where(i < 240, second, i.scalar(third)));
  };
  Expr index = i - pick(0, 160, 240), run = pick(32, 16, 4);
  Expr powers = i.wrap(i.getReplacement().integers({1, 3, 9, 27, 81}));
  // The product wraps, and so drops the digits before.
  Expr fraction =
      b.getByte(pick(0, 32, 48) + index % run) * powers.gather(index / run);
  Expr digit = (toFloats(fraction) * (3.0 / 256)).apply<FloorOp>();
  return b.getHalf(52) * (digit - 1);
}

static Expr decodeTq2(const Blocks &b, Expr i) {
  return b.getHalf(64) * (b.getNumber(0, i, 2, 32) - 1);
}

//===----------------------------------------------------------------------===//
// Blocks whose parts have quantised scales of their own
//===----------------------------------------------------------------------===//

static Expr decodeQ2K(const Blocks &b, Expr i) {
  Expr step = b.getHalf(80) * b.getBits(i / 16, 0, 4);
  Expr least = b.getHalf(82) * b.getBits(i / 16, 4, 4);
  return step * b.getNumber(16, i, 2, 32) - least;
}

static Expr decodeQ3K(const Blocks &b, Expr i) {
  Expr part = i / 16;
  Expr steps = b.getNumber(96, part, 4, 8) + b.getNumber(104, part, 2, 4) * 16;
  Expr code = b.getNumber(32, i, 2, 32) + b.getNumber(0, i, 1, 32) * 4;
  return b.getHalf(108) * (steps - 32) * (code - 4);
}

/// Eight scales and eight minima of 6 bits share 12 bytes. The last four of
/// each take their high bits from the bytes of the first four.
static Expr scaleWithMinimum(const Blocks &b, Expr i, Expr code) {
  auto getFactor = [&](int kind) {
    Expr lane = i / 32 % 4 + 4 * kind;
    Expr late = b.getCode(12, lane, 4, 4) + b.getBits(lane + 4, 6, 2) * 16;
    return b.getHalf(2 * kind) *
           where(i < 128, b.getBits(lane + 4, 0, 6), late);
  };
  return getFactor(0) * code - getFactor(1);
}

static Expr decodeQ4K(const Blocks &b, Expr i) {
  return scaleWithMinimum(b, i, b.getNumber(16, i, 4, 32));
}

static Expr decodeQ5K(const Blocks &b, Expr i) {
  return scaleWithMinimum(
      b, i, b.getNumber(48, i, 4, 32) + b.getNumber(16, i, 1, 32) * 16);
}

static Expr decodeQ6K(const Blocks &b, Expr i) {
  Expr code = b.getNumber(0, i, 4, 64) + b.getNumber(128, i, 2, 32) * 16;
  return b.getHalf(208) * b.getSignedByte(i / 16 + 192) * (code - 32);
}

//===----------------------------------------------------------------------===//
// Codes that are not evenly spaced
//===----------------------------------------------------------------------===//

static Expr getLevel(Expr code) {
  Replacement &r = code.getReplacement();
  Expr levels = code.wrap(r.integers({-127, -104, -83, -65, -49, -35, -22, -10,
                                      1, 13, 25, 38, 53, 69, 89, 113}));
  return toFloats(levels).gather(code.to(r.getBuilder().getI32Type()));
}

static Expr decodeIq4(const Blocks &b, Expr i) {
  return b.getHalf(0) * getLevel(b.getCode(2, i, 4, 16));
}

static Expr decodeIq4Xs(const Blocks &b, Expr i) {
  Expr part = i / 32;
  Expr steps = b.getNumber(4, part, 4, 1) + b.getNumber(2, part, 2, 1) * 16;
  return b.getHalf(0) * (steps - 32) * getLevel(b.getCode(8, i, 4, 16));
}

/// The exponent 255 is a number here, and not NaN.
static Expr decodeMxfp4(const Blocks &b, Expr i) {
  Expr exponent = b.getWord(0, 1);
  Expr value = readAs<Float4E2M1FNType>(b.getCode(1, i, 4, 16));
  return readAs<Float8E8M0FNUType>(minimum(exponent, 254)) *
         where(equal(exponent, 255), value * 2, value);
}

/// A scale has no sign, and its NaN stands for zero.
static Expr decodeNvfp4(const Blocks &b, Expr i) {
  Expr code = b.getByte(i / 16);
  Expr step = readAs<Float8E4M3FNType>(b.getBits(i / 16, 0, 7));
  step = where(equal(code, 127), 0, where(equal(code, 255), 480, step));
  return step * readAs<Float4E2M1FNType>(b.getCode(4, i, 4, 8));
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

static Expr dequantizePacked(DequantizePackedOp op, Expr x) {
  Replacement &r = x.getReplacement();
  Decoder decode = findDecoder(op.getFormat());
  if (!decode)
    return r.refuse("the codebook of '" + op.getFormat() + "' is not built in");
  const BlockFormat &format = *findBlockFormat(op.getFormat());
  std::optional<int64_t> size =
      product(Shape(op.getShape().begin(), op.getShape().end())).getConstant();
  if (!size)
    return r.refuse("its output has too many elements");

  Expr bytes = to_core::castPinned(x, x.elementType());
  bytes = bytes.reshape(r.integers({*size / format.elements, format.bytes}));
  Expr y = decode({bytes}, x.wrap(r.integers(format.elements)).iota());
  if (op.getOutputDtype().isF16())
    y = to_core::castPinned(y, op.getOutputDtype());
  return y.reshape(r.integers(op.getShape()));
}

void to_core::populatePackedBlocksPatterns(RewritePatternSet &patterns) {
  addDecomposition<dequantizePacked>(patterns);
}
