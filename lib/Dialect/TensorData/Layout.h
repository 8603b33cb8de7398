//===- Layout.h - How ONNX lays out elements --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIALECT_TENSORDATA_LAYOUT_H
#define ONNX_IR_LIB_DIALECT_TENSORDATA_LAYOUT_H

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "llvm/ADT/bit.h"

namespace mlir::onnx_ir {

static_assert(llvm::endianness::native == llvm::endianness::little,
              "elements are read and written in the machine's byte order");

/// How the elements of one of ONNX's types lie in memory.
struct Layout {
  enum class Kind : uint8_t { Bool, Signed, Unsigned, Float, Complex, String };

  static Layout of(Type elementType);

  bool isInteger() const { return kind <= Kind::Unsigned; }
  bool isReal() const { return kind <= Kind::Float; }
  /// Whether elements share bytes. The first takes the lowest bits.
  bool isPacked() const { return bits < 8; }

  size_t getAlignment() const {
    return llvm::divideCeil(kind == Kind::Complex ? bits / 2 : bits, 8);
  }
  size_t getByteSize(size_t count) const {
    return count / 8 * bits + llvm::divideCeil(count % 8 * bits, 8);
  }

  /// Reads an element of a packed layout.
  uint8_t readPacked(const char *data, size_t index) const {
    size_t byte = index * bits / 8, shift = index * bits % 8;
    unsigned window = static_cast<uint8_t>(data[byte]);
    if (shift + bits > 8)
      window |= static_cast<uint8_t>(data[byte + 1]) << 8;
    return (window >> shift) & llvm::maskTrailingOnes<unsigned>(bits);
  }

  /// Writes the low bits of `code` to a packed element that is still zero.
  void writePacked(char *data, size_t index, uint8_t code) const {
    size_t byte = index * bits / 8, shift = index * bits % 8;
    unsigned window = (code & llvm::maskTrailingOnes<unsigned>(bits)) << shift;
    data[byte] = static_cast<char>(data[byte] | window);
    if (shift + bits > 8)
      data[byte + 1] = static_cast<char>(data[byte + 1] | (window >> 8));
  }

  Kind kind;
  /// A boolean takes a byte, and a string a `StringRef`.
  unsigned bits;
};

/// The attribute for `count` elements in ONNX's layout: all, or one for all.
DenseElementsAttr getDenseAttribute(RankedTensorType type, ArrayRef<char> bytes,
                                    size_t count);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_DIALECT_TENSORDATA_LAYOUT_H
