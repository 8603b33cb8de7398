//===- Packed.cpp - Products with weights of a few bits -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The decomposition dequantises the weight for a matmul. IREE fuses nothing
// into a matmul, so it writes out all the floats, even for one row. Here one
// kernel unpacks the codes in its body, and uses each for a few rows.

#include "Conversion/ToLinalg/Panels.h"
#include "Conversion/ToLinalg/Products.h"
#include "onnx-ir/Dialect/Names.h"
#include "onnx-ir/Dialect/Ops/OrtQuantized.h"

#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

/// Each step of the kernel takes a word of each column of a panel, for a tile
/// of rows. More rows would slow a decoding step, which has one.
static constexpr int64_t kWordBits = 16, kTileRows = 4, kPanelWidth = 32;

namespace {
class PackedProduct {
public:
  PackedProduct(OrtMatMulNBitsOp op, Lowering &l)
      : op(op), l(l), bits(op.getBits()), codesPerWord(kWordBits / bits),
        blocks(op.getK() / op.getBlockSize()),
        wordsPerBlock(op.getBlockSize() / codesPerWord) {}

  /// Gives tiles x their rows x panels x their columns.
  Tensor multiply(const Tensor &rows);

private:
  Tensor getColumns(Value operand);
  Tensor getPerBlock(Value operand);
  Tensor getWords();
  Tensor getZeroPoints();
  Tensors getFactors(const Tensor &rows);

  OrtMatMulNBitsOp op;
  Lowering &l;
  int64_t bits, codesPerWord, blocks, wordsPerBlock;
};
} // namespace

/// Each column of the weights has a row of the operand.
Tensor PackedProduct::getColumns(Value operand) {
  Tensor all = l.get(operand);
  return l.reshape(all, {op.getN(), product(all.sizes) / op.getN()});
}

Tensor PackedProduct::getPerBlock(Value operand) {
  Tensor values = getColumns(operand);
  return cutIntoPanels(l, blocks, op.getN(), kPanelWidth,
                       [&](Scalar block, Scalar column) {
                         return l.extract(values, {column, block});
                       });
}

Tensor PackedProduct::getWords() {
  Tensor bytes = getColumns(op.getB());
  auto readWord = [&](Scalar word, Scalar column) {
    auto read = [&](Scalar byte) {
      return l.convert(l.extract(bytes, {column, byte}),
                       l.getIntegerType(kWordBits, false));
    };
    return read(word * 2) | (read(word * 2 + 1) << 8);
  };
  Tensor words = cutIntoPanels(l, blocks * wordsPerBlock, op.getN(),
                               kPanelWidth, readWord);
  return l.reshape(words, {words.sizes[0], blocks, wordsPerBlock, kPanelWidth});
}

/// Null if they are omitted. Packed ones get a byte each.
Tensor PackedProduct::getZeroPoints() {
  if (!op.getZeroPoints())
    return {};
  if (!l.elementTypeOf(op.getZeroPoints()).isInteger())
    return getPerBlock(op.getZeroPoints());
  Tensor bytes = getColumns(op.getZeroPoints());
  return cutIntoPanels(
      l, blocks, op.getN(), kPanelWidth, [&](Scalar block, Scalar column) {
        Scalar byte = l.extract(bytes, {column, block * bits / 8});
        return (byte >> l.convert(block * bits % 8, bytes.elementType)) &
               ((1 << bits) - 1);
      });
}

/// For each code of a word, what it is multiplied by: tiles x blocks x words x
/// `kTileRows`.
Tensors PackedProduct::getFactors(const Tensor &rows) {
  Tensor all = cutIntoTiles(l, l.convert(rows, l.getF32Type()), kTileRows);
  Scalar tiles = all.sizes[0];
  all = l.reshape(all, {tiles, blocks, wordsPerBlock, codesPerWord, kTileRows});
  Tensors factors;
  for (int64_t code : llvm::seq(codesPerWord)) {
    Tensor part = l.slice(all, {0, 0, 0, code, 0},
                          {tiles, blocks, wordsPerBlock, 1, kTileRows});
    factors.push_back(
        l.reshape(part, {tiles, blocks, wordsPerBlock, kTileRows}));
  }
  return factors;
}

Tensor PackedProduct::multiply(const Tensor &rows) {
  AffineExpr panel, tile, row, column, block, word;
  bindDims(l.getContext(), panel, tile, row, column, block, word);
  Tensor words = getWords(), zeroPoints = getZeroPoints();
  Tensor scales = getPerBlock(op.getScales());
  SmallVector<Access> inputs = {{words, {panel, block, word, column}},
                                {scales, {panel, block, column}}};
  if (zeroPoints)
    inputs.push_back({zeroPoints, {panel, block, column}});
  for (const Tensor &part : getFactors(rows))
    inputs.push_back({part, {tile, block, word, row}});

  Scalar tiles = inputs.back().tensor.sizes[0], panels = words.sizes[0];
  Type f32 = l.getF32Type();
  Access output = {l.fill({tiles, kTileRows, panels, kPanelWidth}, f32, 0),
                   {tile, row, panel, column}};
  // The codes of a word are added up first. IREE would take a lone product for
  // a contraction, which in this form it computes without vectors.
  auto step = [&](ArrayRef<Scalar> x, ArrayRef<Scalar>) {
    Scalar codes = l.convert(x.consume_front(), l.getI32Type());
    Scalar scale = l.widen(x.consume_front());
    Scalar zero =
        l.convert(zeroPoints ? x.consume_front() : 1 << (bits - 1), f32);
    Scalar sum;
    for (auto [place, factor] : llvm::enumerate(x.drop_back())) {
      Scalar code = (codes >> place * bits) & ((1 << bits) - 1);
      Scalar weight = (l.convert(code, f32) - zero) * scale;
      sum = sum.isNull() ? weight * factor
                         : weight.apply<math::FmaOp>(factor, sum);
    }
    return Scalars{sum + x.back()};
  };
  return l
      .generic({panels, tiles, kTileRows, kPanelWidth, blocks, wordsPerBlock},
               inputs, output, step)
      .front();
}

static LogicalResult lowerMatMulNBits(OrtMatMulNBitsOp op, Lowering &l) {
  for (Value operand :
       std::array<Value, 3>{op.getB(), op.getScales(), op.getZeroPoints()})
    if (operand && !l.getConstant(operand))
      return l.refuse("its weights are not constant");
  if (!op.getB().hasOneUse() || l.getConstant(op.getB())->isSplat())
    return l.refuse("its weights would take more room in panels");
  if (op.getGIdx() || op.getK() % op.getBlockSize() != 0)
    return l.refuse("its blocks are not whole runs of codes");
  if (op.getK() > kMaxPlainDepth)
    return l.refuse("its sums are too long");

  Tensor a = l.getUnrounded(op.getA());
  Scalars leading(ArrayRef(a.sizes).drop_back());
  a = requireSizes(l, a, joinSizes(leading, {op.getK()}), "'A'");
  Tensor y =
      joinTiles(l, PackedProduct(op, l).multiply(a), l.sizesOf(op.getY()));
  if (op.getBias())
    y = addBias(l, y, l.reshape(l.get(op.getBias()), {op.getN()}));
  return l.set(op.getY(), y);
}

namespace mlir::onnx_ir::to_linalg {
void populatePackedRules(Rules &rules) { rules.add(lowerMatMulNBits); }
} // namespace mlir::onnx_ir::to_linalg
