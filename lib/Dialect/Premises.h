//===- Premises.h - What inference takes on trust ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIALECT_PREMISES_H
#define ONNX_IR_LIB_DIALECT_PREMISES_H

#include "onnx-ir/Dims/DimFacts.h"

#include "mlir/IR/Value.h"

namespace mlir::onnx_ir {

/// The relations that a function's types rest on, and that no op enforces. Each
/// costs every run a check, so the list is kept short. They are no facts: a
/// rule that needs one asks for it.
class Premises {
public:
  explicit Premises(ArrayRef<DimRelation> recorded = {});

  /// Gives false if `premise` contradicts the others, or there are too many.
  bool add(const DimRelation &premise);

  ArrayRef<DimRelation> getAll() const { return list; }
  /// Whether the list has changed since this was last asked.
  bool takeNews() { return std::exchange(hasNews, false); }

private:
  SmallVector<DimRelation, 0> list;
  DimFacts consequences;
  bool hasNews = false;
};

/// Whether `value` only becomes outputs, by way of a few elementwise ops at
/// most. A premise about it would cost a check, and sharpen nothing.
bool feedsOnlyOutputs(Value value);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_DIALECT_PREMISES_H
