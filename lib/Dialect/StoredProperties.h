//===- StoredProperties.h - Ops' properties, by name ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIALECT_STOREDPROPERTIES_H
#define ONNX_IR_LIB_DIALECT_STOREDPROPERTIES_H

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/DialectInterface.h"
#include "llvm/ADT/StringMap.h"

#include <mutex>

namespace mlir::onnx_ir {

/// Makes the dictionary of an op's properties, which bytecode stores, once for
/// all ops that have the same. It is thread-safe.
class StoredProperties : public DialectInterface::Base<StoredProperties> {
public:
  explicit StoredProperties(Dialect *dialect) : Base(dialect) {}

  /// `op` must be of the dialect.
  static DictionaryAttr get(Operation *op);

private:
  std::mutex mutex;
  llvm::StringMap<DictionaryAttr> known;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_DIALECT_STOREDPROPERTIES_H
