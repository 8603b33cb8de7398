//===- ModelView.h - A model as reports see it ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_REPORT_MODELVIEW_H
#define ONNX_IR_LIB_TRANSFORMS_REPORT_MODELVIEW_H

#include "onnx-ir/Dialect/ShapeAnalysis.h"
#include "onnx-ir/Transforms/MemoryPlan.h"

namespace mlir::onnx_ir {

/// The function of a model, with all that inference knows of its types,
/// whichever passes have run.
class ModelView {
public:
  struct Port {
    StringRef name;
    Value value;
  };

  /// Fails, with an error, unless `root` holds one graph, which can run.
  static FailureOr<ModelView> get(Operation *root);

  func::FuncOp getFunction() const { return function; }
  SmallVector<Port> getInputs() const;
  SmallVector<Port> getOutputs() const;

  /// The sizes in it are simplified by what holds where `value` is defined.
  Type getType(Value value) const;

  FailureOr<MemoryNeeds> getMemoryNeeds() const {
    return MemoryNeeds::get(function, analysis);
  }

private:
  ModelView(func::FuncOp function, ShapeAnalysis analysis)
      : function(function), analysis(std::move(analysis)) {}

  func::FuncOp function;
  ShapeAnalysis analysis;
};

/// "Conv", or "com.acme.Foo" outside ONNX's default domain.
std::string getOperatorName(Operation *op);

/// "f32[batch, 3]" for a ranked tensor, and MLIR's spelling for other types.
std::string describeType(Type type);

/// Gives `use` the name, the value and a short spelling of each config entry
/// and lifted parameter that is not at its default.
void describeConfig(Operation *op,
                    function_ref<void(StringRef, Attribute, StringRef)> use);

/// Text from a model as one short line, with unprintable bytes escaped.
std::string makePrintable(StringRef text);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_REPORT_MODELVIEW_H
