//===- Formulas.h - Computed sizes as formulas ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CODEGEN_ENTRY_FORMULAS_H
#define ONNX_IR_LIB_CODEGEN_ENTRY_FORMULAS_H

#include "onnx-ir/Dims/Dim.h"

#include "mlir/IR/Block.h"

namespace mlir::onnx_ir::codegen {

/// Reads the integer arithmetic of a block. A value that is computed in a way
/// that formulas lack is a symbol of its own, so each formula is exact.
class Formulas {
public:
  /// `sizes` are values that are never negative.
  Formulas(Block &block, ArrayRef<Value> sizes);

  Dim get(Value number);
  /// 1 where `condition` holds, and else 0.
  Dim getFlag(Value condition);

private:
  Dim read(Operation *op);
  std::string makeName() { return "v" + std::to_string(numSymbols++); }

  DimContext context;
  DenseMap<Value, Dim> formulas, flags;
  unsigned numSymbols = 0;
};

} // namespace mlir::onnx_ir::codegen

#endif // ONNX_IR_LIB_CODEGEN_ENTRY_FORMULAS_H
