//===- Nest.h - The loops of a linalg op ------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CODEGEN_TUNED_NEST_H
#define ONNX_IR_LIB_CODEGEN_TUNED_NEST_H

#include "Codegen/Tuned/Product.h"
#include "onnx-ir/Conversion/ToLinalg/Emitter.h"

namespace mlir::onnx_ir::codegen {

using to_linalg::Emitter;
using to_linalg::Scalar;
using to_linalg::Scalars;

/// Emits the loops of a linalg op on memrefs, in any order and nesting.
class Nest {
public:
  Nest(Emitter &e, linalg::LinalgOp op);

  /// The number of trips of `loops` together.
  Scalar count(ArrayRef<unsigned> loops) const;
  /// Sets the indices of `loops` to those of a trip, in row-major order.
  void seek(ArrayRef<unsigned> loops, Scalar trip);
  /// The inverse of `seek`.
  Scalar getTrip(ArrayRef<unsigned> loops) const;
  /// Emits `loops` around `body`.
  void forEach(ArrayRef<unsigned> loops, function_ref<void()> body);

  /// The position that `map` gives for the indices.
  SmallVector<Value> locate(AffineMap map) const;
  /// Emits the op's body for the indices. `element` stands for that of `given`.
  void emitBody(Value given = {}, Value element = {});

  Scalars sizes, indices;

private:
  Emitter &e;
  linalg::LinalgOp op;
};

/// Emits a loop from 0 to `count`, also where that is 1.
void repeat(Emitter &e, Scalar count, function_ref<void(Scalar)> body);

/// Divides counts. Unlike with `/`, no check guards the division: a kernel only
/// divides by the size of a loop that it is in.
Scalar divide(Emitter &e, Scalar count, Scalar divisor);

/// The indices of a trip in loops of `sizes`.
Scalars splitTrip(Emitter &e, Scalar trip, ArrayRef<Scalar> sizes);

/// Emits a product as tiles of sums in registers. `fill` and `epilogue` may be
/// null.
void emitTiles(Emitter &e, const Product &product, const Product::Tile &tile,
               linalg::FillOp fill, linalg::LinalgOp epilogue);

} // namespace mlir::onnx_ir::codegen

#endif // ONNX_IR_LIB_CODEGEN_TUNED_NEST_H
