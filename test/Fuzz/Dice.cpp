//===- Dice.cpp - Seeded choices that favour edge cases -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dice.h"

#include "llvm/Support/MathExtras.h"

#include <cmath>

using namespace mlir::onnx_ir::fuzz;
using mlir::onnx_ir::proto::TensorProto;

int64_t Dice::getExtremeInteger() {
  static constexpr int kBits[] = {7, 8, 16, 24, 31, 32, 40, 61, 62, 63, 63, 63};
  uint64_t value = uint64_t(1) << pick(kBits);
  value += below(3) - 1;
  return static_cast<int64_t>(oneIn(4) ? -value : value);
}

int64_t Dice::getInteger() {
  if (oneIn(4))
    return getExtremeInteger();
  return oneIn(3) ? below(12) - 4 : below(4);
}

double Dice::getReal() {
  static constexpr double kEdges[] = {
      0,     -0.0, 0.5,  -0.5,  0.7,   1e-45,    1e-30,     1e-5, 65504,
      1e-40, 1e18, 1e30, -1e30, 3e+38, INFINITY, -INFINITY, NAN};
  return oneIn(2) ? pick(kEdges) : static_cast<double>(getInteger());
}

std::string Dice::getText() {
  static constexpr const char *kWords[] = {
      "",   "n",      "m",  "u0", "n + 1", "n // 0", "2*n", "?",
      "\"", "\xff\n", "i",  "ij", "ii",    "...",    "->",  ",",
      "1",  "-1",     "..", "/",  " ",     "1e9",    "NaN"};
  std::string text = pick(kWords);
  while (oneIn(2))
    text += pick(kWords);
  return text;
}

int Dice::getDataType() {
  static constexpr int kCommon[] = {TensorProto::FLOAT, TensorProto::INT64,
                                    TensorProto::INT32, TensorProto::BOOL};
  return oneIn(3) ? pick(kCommon) : below(TensorProto::DataType_MAX + 1);
}

std::vector<int64_t> Dice::getSmallShape() {
  std::vector<int64_t> shape(oneIn(2) ? below(2) : below(6));
  for (int64_t &size : shape)
    size = oneIn(8) ? 0 : 1 + below(4);
  return shape;
}

/// The number of elements, after shrinking the sizes until they are few. An
/// empty tensor keeps its sizes, however large.
static int64_t limitElements(TensorProto &tensor) {
  constexpr uint64_t kMaxElements = 600;
  uint64_t count = 1;
  for (int64_t size : tensor.dims())
    if (size == 0)
      return 0;
  for (int64_t &size : *tensor.mutable_dims()) {
    if (llvm::SaturatingMultiply<uint64_t>(count, size) > kMaxElements)
      size = 1;
    count *= size;
  }
  return static_cast<int64_t>(count);
}

/// How many entries of its typed field a tensor needs.
static int64_t countEntries(int dataType, int64_t elements) {
  switch (dataType) {
  case TensorProto::COMPLEX64:
  case TensorProto::COMPLEX128:
    return 2 * elements;
  case TensorProto::UINT4:
  case TensorProto::INT4:
  case TensorProto::FLOAT4E2M1:
    return (elements + 1) / 2;
  case TensorProto::UINT2:
  case TensorProto::INT2:
    return (elements + 3) / 4;
  default:
    return elements;
  }
}

static void addEntry(TensorProto &tensor, int64_t integer, double real,
                     const std::string &text) {
  switch (tensor.data_type()) {
  case TensorProto::FLOAT:
  case TensorProto::COMPLEX64:
    return tensor.add_float_data(static_cast<float>(real));
  case TensorProto::DOUBLE:
  case TensorProto::COMPLEX128:
    return tensor.add_double_data(real);
  case TensorProto::INT64:
    return tensor.add_int64_data(integer);
  case TensorProto::UINT32:
  case TensorProto::UINT64:
    return tensor.add_uint64_data(integer);
  case TensorProto::STRING:
    return tensor.add_string_data(text);
  default:
    return tensor.add_int32_data(static_cast<int32_t>(integer));
  }
}

void Dice::fill(TensorProto &tensor) {
  TensorProto filled;
  filled.set_name(tensor.name());
  filled.set_data_type(tensor.data_type());
  *filled.mutable_dims() = tensor.dims();
  int64_t count = countEntries(filled.data_type(), limitElements(filled));

  // One wild index or size among many would hide all code behind its check.
  int wildOneIn = oneIn(2) ? 1 : 1 + 2 * static_cast<int>(count);
  bool isSplat = oneIn(4);
  int64_t integer = 0;
  double real = 0;
  std::string text;
  for (int64_t i = 0; i < count; ++i) {
    if (i == 0 || !isSplat) {
      bool isWild = oneIn(wildOneIn);
      integer = isWild ? getInteger() : below(3);
      real = isWild ? getReal() : 1 + below(3);
      text = getText();
    }
    addEntry(filled, integer, real, text);
  }
  tensor = std::move(filled);
}
