//===- DowngradeBuilder.h - Ops for an older opset --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_EXPORT_DOWNGRADEBUILDER_H
#define ONNX_IR_LIB_EXPORT_DOWNGRADEBUILDER_H

#include "Dialect/Signature.h"
#include "onnx-ir/Dialect/GraphBuilder.h"

namespace mlir::onnx_ir {

/// Builds inferred ops in front of the op that they are to replace.
class DowngradeBuilder : public GraphBuilder {
public:
  DowngradeBuilder(OpBuilder &builder, Operation *original,
                   ShapeAnalysis &analysis)
      : GraphBuilder(builder, original->getLoc(), &analysis),
        original(original), analysis(analysis) {}

  /// Builds an operator of the default domain, and gives its first output.
  Value make(StringRef onnxName, ArrayRef<Value> inputs,
             ArrayRef<Setting> config = {}) {
    return create(OpSignature::get("", onnxName)->opName, inputs, config, 1)
        ->getResult(0);
  }

  /// Builds an op like the original, which has no regions, with some inputs and
  /// settings changed. A null value or attribute leaves the field out.
  Operation *rebuild(ArrayRef<std::pair<StringRef, Value>> inputs,
                     ArrayRef<Setting> settings = {});

  /// The same, with `map` applied to every operand.
  Operation *rebuild(function_ref<Value(const Field &, Value)> map);

  /// Gives `value` itself if it has that element type already.
  Value castTo(Value value, Type elementType);

  /// The size of an axis, as a scalar.
  Value sizeOf(Value value, int64_t axis);

private:
  Operation *build(ArrayRef<Value> inputs, ArrayRef<NamedAttribute> config);

  Operation *original;
  ShapeAnalysis &analysis;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_EXPORT_DOWNGRADEBUILDER_H
