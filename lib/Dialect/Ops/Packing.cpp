//===- Packing.cpp - Codes packed into words ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Quantization.h"

#include "Dialect/Ops/BlockFormat.h"
#include "Dialect/Ops/ExpectedShape.h"
#include "Dialect/Ops/LayerChecks.h"
#include "Dialect/Ops/Operands.h"

using namespace mlir;
using namespace mlir::onnx_ir;

//===----------------------------------------------------------------------===//
// Pack and Unpack
//===----------------------------------------------------------------------===//

namespace {
/// So many codes are stored together, in so many bits.
struct CodeGroup {
  int64_t codes, bits;
};
} // namespace

/// Gives nothing for a config that is not valid.
template <typename Op>
static std::optional<CodeGroup> getCodeGroup(Op op) {
  if (std::optional<int64_t> bits = op.getBits()) {
    if (*bits < 1 || *bits > 8 || op.getRadix() || op.getGroupSize())
      return std::nullopt;
    return CodeGroup{1, *bits};
  }
  int64_t radix = op.getRadix().value_or(0);
  int64_t codes = op.getGroupSize().value_or(0);
  if (radix < 2 || radix > 256 || codes < 1)
    return std::nullopt;
  int64_t combinations = 1;
  for (int64_t i = 0; i < codes; ++i)
    if (llvm::MulOverflow(combinations, radix, combinations))
      return std::nullopt;
  return CodeGroup{codes, llvm::Log2_64_Ceil(combinations)};
}

static LogicalResult verifyCodeGroup(Operation *op,
                                     std::optional<CodeGroup> group) {
  if (group)
    return success();
  return emitNodeError(op)
         << "expected either bits from 1 to 8, or a radix from "
            "2 to 256 whose power group_size is below 2^63";
}

/// How many words of `type` hold `count` codes.
static Dim countWords(Dim count, CodeGroup group, Type type) {
  if (!isa_and_present<IntegerType>(type))
    return {};
  return ceilDiv(ceilDiv(count, group.codes) * group.bits,
                 type.getIntOrFloatBitWidth());
}

LogicalResult PackOp::verify() {
  return verifyCodeGroup(*this, getCodeGroup(*this));
}

LogicalResult PackOp::infer(Inference &in) {
  if (failed(setChosenElementType(in, *this, 0, getOutputType())))
    return failure();
  std::optional<Shape> shape = in.shape(getX());
  if (!shape)
    return success();
  FailureOr<int64_t> axis = in.axis(getAxis(), shape->size());
  if (failed(axis))
    return failure();
  Dim &size = (*shape)[*axis];
  size = countWords(size, *getCodeGroup(*this), getOutputType());
  return in.setShape(getY(), *shape);
}

void PackOp::complete(Inference &in) {
  setAxis(countFromFront(in, getX(), getAxis()));
}

LogicalResult UnpackOp::verify() {
  return verifyCodeGroup(*this, getCodeGroup(*this));
}

LogicalResult UnpackOp::infer(Inference &in) {
  std::optional<Shape> shape = in.shape(getX());
  if (!shape)
    return success();
  FailureOr<int64_t> axis = in.axis(getAxis(), shape->size());
  if (failed(axis))
    return failure();
  Dim &size = (*shape)[*axis];
  Dim count = in.dim(getCount());
  Dim words = countWords(count, *getCodeGroup(*this), in.elementType(getX()));
  if (!in.requireEqual(size, words))
    return in.error() << count << " codes take " << words << " words, but "
                      << getX() << " has " << size;
  size = count;
  return in.setShape(getY(), *shape);
}

void UnpackOp::complete(Inference &in) {
  setAxis(countFromFront(in, getX(), getAxis()));
}

//===----------------------------------------------------------------------===//
// DequantizePacked
//===----------------------------------------------------------------------===//

static constexpr BlockFormat kBlockFormats[] = {
    {"gguf:iq1_m", 256, 56},   {"gguf:iq1_s", 256, 50},
    {"gguf:iq2_s", 256, 82},   {"gguf:iq2_xs", 256, 74},
    {"gguf:iq2_xxs", 256, 66}, {"gguf:iq3_s", 256, 110},
    {"gguf:iq3_xxs", 256, 98}, {"gguf:iq4_nl", 32, 18},
    {"gguf:iq4_xs", 256, 136}, {"gguf:mxfp4", 32, 17},
    {"gguf:nvfp4", 64, 36},    {"gguf:q1_0", 128, 18},
    {"gguf:q2_0", 64, 18},     {"gguf:q2_k", 256, 84},
    {"gguf:q3_k", 256, 110},   {"gguf:q4_0", 32, 18},
    {"gguf:q4_1", 32, 20},     {"gguf:q4_k", 256, 144},
    {"gguf:q5_0", 32, 22},     {"gguf:q5_1", 32, 24},
    {"gguf:q5_k", 256, 176},   {"gguf:q6_k", 256, 210},
    {"gguf:q8_0", 32, 34},     {"gguf:q8_1", 32, 36},
    {"gguf:q8_k", 256, 292},   {"gguf:tq1_0", 256, 54},
    {"gguf:tq2_0", 256, 66}};

const BlockFormat *onnx_ir::findBlockFormat(StringRef name) {
  for (const BlockFormat &format : kBlockFormats)
    if (format.name == name)
      return &format;
  return nullptr;
}

LogicalResult DequantizePackedOp::verify() {
  const BlockFormat *format = findBlockFormat(getFormat());
  if (!format)
    return emitNodeError(*this)
           << "there is no format " << quoteName(getFormat());
  if (getShape().empty() || getShape().back() % format->elements != 0)
    return emitNodeError(*this)
           << "the shape must end in a multiple of " << format->elements;
  return success();
}

LogicalResult DequantizePackedOp::infer(Inference &in) {
  Shape shape(getShape().begin(), getShape().end());
  if (failed(setChosenElementType(in, *this, 0, getOutputDtype())) ||
      failed(in.setShape(getY(), shape)))
    return failure();
  const BlockFormat &format = *findBlockFormat(getFormat());
  Dim bytes = floorDiv(product(shape), format.elements) * format.bytes;
  return matchShape(in, getX(), "the bytes", {&bytes});
}
