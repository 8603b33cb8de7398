//===- FunctionTable.h - The functions that calls need ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_EXPORT_FUNCTIONTABLE_H
#define ONNX_IR_LIB_EXPORT_FUNCTIONTABLE_H

#include "Export/ModelBuilder.h"
#include "Export/NameTable.h"
#include "Export/Opsets.h"
#include "onnx-ir/Dialect/Ops/Call.h"

namespace mlir::onnx_ir {

/// Writes one function for all the calls whose bodies come out the same.
class FunctionTable {
public:
  FunctionTable(Operation *root, const TargetOpsets &opsets,
                ModelBuilder &builder);

  /// Takes the contents of `body`, which lies in the model's arena and uses
  /// `domains`. Gives the name by which to call the function.
  std::string add(CallOp call, ArrayRef<StringRef> inputs,
                  proto::GraphProto &body, ArrayRef<StringRef> domains);

private:
  std::string claimName(CallOp call);

  const TargetOpsets &opsets;
  ModelBuilder &builder;
  NameTable names;
  /// The domain, name and overload of each function that has its own name.
  DenseSet<std::tuple<StringRef, StringRef, StringRef>> originals;
  /// The name of each function, by all that tells it from another.
  llvm::StringMap<std::string> written;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_EXPORT_FUNCTIONTABLE_H
