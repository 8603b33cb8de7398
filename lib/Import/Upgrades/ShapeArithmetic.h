//===- ShapeArithmetic.h - Vectors of sizes, for upgrades -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_IMPORT_UPGRADES_SHAPEARITHMETIC_H
#define ONNX_IR_LIB_IMPORT_UPGRADES_SHAPEARITHMETIC_H

#include "onnx-ir/Dialect/GraphBuilder.h"
#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/Ops/Shape.h"

namespace mlir::onnx_ir {

/// `values[start:]`, where `start` is a vector of one integer.
inline Value sliceFrom(GraphBuilder &g, Value values, Value start) {
  return g.op<SliceOp>({values, start}, {{"ends", {INT64_MAX}}});
}

/// `values[start:end]`.
inline Value slice(GraphBuilder &g, Value values, int64_t start, int64_t end) {
  return g.op<SliceOp>({values}, {{"starts", {start}}, {"ends", {end}}});
}

/// A 1 for each element of `values`.
inline Value onesLike(GraphBuilder &g, Value values) {
  return g.op<ExpandOp>({g.integers(1), g.op<ShapeOp>({values})});
}

inline Value flatten(GraphBuilder &g, Value value) {
  return g.op<ReshapeOp>({value}, {{"shape", {-1}}});
}

/// Reshapes to exactly these sizes, of which any may be 0.
inline Value reshape(GraphBuilder &g, Value value, Value shape) {
  return g.op<ReshapeOp>({value, shape}, {{"allowzero", true}});
}

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_IMPORT_UPGRADES_SHAPEARITHMETIC_H
