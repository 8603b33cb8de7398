//===- WeightArguments.h - Weights that the caller gives --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_COMMON_WEIGHTARGUMENTS_H
#define ONNX_IR_LIB_CONVERSION_COMMON_WEIGHTARGUMENTS_H

#include "Conversion/Common/Safetensors.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::onnx_ir {

/// Turns the large constants of lowered functions into arguments, and stores
/// their values in one file.
class WeightArguments {
public:
  explicit WeightArguments(uint64_t minBytes) : minBytes(minBytes) {}

  /// Appends an argument to `function` for each resource of at least
  /// `minBytes`. Their names and signs are those in `graph`, its origin.
  void extract(func::FuncOp graph, func::FuncOp function);

  /// Writes all that were extracted as a safetensors file, with no copy.
  LogicalResult write(StringRef path, Location loc) const;

private:
  /// Describes `resource`, whose value in the graph is `origin`, if any.
  const StoredTensor &add(DenseResourceElementsAttr resource, Value origin);

  uint64_t minBytes;
  std::vector<StoredTensor> weights;
  llvm::StringSet<> names = {kSafetensorsMetadata};
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_CONVERSION_COMMON_WEIGHTARGUMENTS_H
