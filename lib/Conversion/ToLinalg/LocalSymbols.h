//===- LocalSymbols.h - Symbols for the values at hand ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_TOLINALG_LOCALSYMBOLS_H
#define ONNX_IR_LIB_CONVERSION_TOLINALG_LOCALSYMBOLS_H

#include "onnx-ir/Conversion/ToLinalg/Lowering.h"
#include "onnx-ir/Dialect/Dialect.h"

#include "llvm/ADT/StringExtras.h"

namespace mlir::onnx_ir::to_linalg {

/// Symbols that stand for one op's run-time sizes and parameters.
class LocalSymbols {
public:
  explicit LocalSymbols(Emitter &e)
      : table(e), context(e.getContext()
                              ->getLoadedDialect<OnnxIRDialect>()
                              ->getDimContext()) {}

  Dim get(Scalar scalar, bool isSigned) {
    if (std::optional<int64_t> constant = scalar.getConstant())
      return *constant;
    auto [entry, isNew] = symbols.try_emplace(scalar.getValue());
    if (isNew) {
      std::string name = "s" + llvm::utostr(symbols.size());
      entry->second =
          isSigned ? context.getSignedSymbol(name) : context.getSymbol(name);
      table.bind(entry->second, scalar);
    }
    return entry->second;
  }

  SizeTable table;

private:
  DimContext &context;
  DenseMap<Value, Dim> symbols;
};

} // namespace mlir::onnx_ir::to_linalg

#endif // ONNX_IR_LIB_CONVERSION_TOLINALG_LOCALSYMBOLS_H
