//===- SizeSources.h - Tensors that give a formula --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_INTERFACES_SIZESOURCES_H
#define ONNX_IR_LIB_INTERFACES_SIZESOURCES_H

#include "onnx-ir/Dialect/Types.h"
#include "onnx-ir/Dims/DimTree.h"

#include "mlir/IR/Operation.h"

namespace mlir::onnx_ir {

struct TensorAxis {
  Value tensor;
  int64_t axis;
};

/// Finds the axes from which a formula can be computed, among the tensors that
/// exist before an op. The function's arguments come first, so that a size
/// keeps no op alive. The op's operands are next, and then the nearest values.
class SizeSources {
public:
  /// `canCombine` says which operations of a formula the caller can compute.
  explicit SizeSources(Operation *op,
                       bool (*canCombine)(const DimTree &) = nullptr);

  /// Looks for sources until they give `formula`, and says whether they do.
  bool find(const DimTree &formula);

  /// The axes that were found to have just this size.
  ArrayRef<TensorAxis> getAxes(const DimTree &formula) const;

private:
  bool suffice(const DimTree &formula) const;
  /// Each gives whether it has found a new formula.
  bool add(Value tensor, Attribute formulas);
  bool add(ValueRange values);
  bool searchBackwards(const DimTree &formula);

  Operation *op;
  bool (*canCombine)(const DimTree &);
  DenseMap<Dim, SmallVector<TensorAxis, 1>> axes;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_INTERFACES_SIZESOURCES_H
