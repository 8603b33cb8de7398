//===- EinsumEquation.h - Einsum's equation, parsed -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIALECT_OPS_EINSUMEQUATION_H
#define ONNX_IR_LIB_DIALECT_OPS_EINSUMEQUATION_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"

#include <optional>
#include <string>

namespace mlir::onnx_ir {

/// Names an axis in an equation: a letter's code, or for the axes of an
/// ellipsis -1, -2, ..., from its end. Axes of one label broadcast.
using EinsumLabel = int64_t;

/// What an equation says of one operand, or of the output.
struct EinsumTerm {
  /// The label of each axis, for a rank that the term admits.
  SmallVector<EinsumLabel> getLabels(size_t rank) const;

  std::string letters;
  /// How many letters come before the ellipsis, if there is one.
  std::optional<size_t> ellipsis;
};

struct EinsumEquation {
  /// Works out the output where `text` leaves it implied.
  static llvm::Expected<EinsumEquation> parse(StringRef text);

  /// The explicit form, without spaces.
  std::string str() const;

  SmallVector<EinsumTerm, 2> inputs;
  EinsumTerm output;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_DIALECT_OPS_EINSUMEQUATION_H
