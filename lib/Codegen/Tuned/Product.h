//===- Product.h - Contractions and convolutions ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CODEGEN_TUNED_PRODUCT_H
#define ONNX_IR_LIB_CODEGEN_TUNED_PRODUCT_H

#include "Codegen/Stages.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace mlir::onnx_ir::codegen {

/// A linalg op that sums the products of two factors, seen as a product of
/// matrices. In a convolution, the rows are the places of the window, the
/// columns are the filters, and the depth is the taps and the channels.
struct Product {
  static std::optional<Product> match(Operation *op);

  struct Factor {
    OpOperand *operand;
    AffineMap map;
    /// The op of the body that widens an element, if any.
    Operation *extension;
  };

  /// The sums that stay in registers: `rows` times `vectors` of `lanes` each.
  struct Tile {
    int64_t getWidth() const { return vectors * lanes; }

    int64_t rows, vectors, lanes;
  };
  Tile chooseTile(const Cpu &cpu) const;

  /// Whether each row of a tile's second factor is whole and in one piece.
  bool hasPanels(const Tile &tile) const;

  Type getSumType() const;

  linalg::GenericOp op;
  /// Only `rhs` depends on the column.
  Factor lhs, rhs;
  /// The loop of the result's last axis.
  unsigned column;
  /// The other loops of the result, as `rhs` depends on them or not, and the
  /// loops that are summed over.
  SmallVector<unsigned> banks, rows, depth;
};

/// Whether the op that reads a product's result at `use` reads each element
/// once, in any order, and so can take the sums as they are finished.
bool isEpilogue(OpOperand &use);

} // namespace mlir::onnx_ir::codegen

#endif // ONNX_IR_LIB_CODEGEN_TUNED_PRODUCT_H
