//===- Ends.h - What integer-only does around the layers --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_TOTOSA_INTEGER_ENDS_H
#define ONNX_IR_LIB_CONVERSION_TOTOSA_INTEGER_ENDS_H

#include "onnx-ir/Transforms/Refusals.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/ADT/StringMap.h"

namespace mlir::onnx_ir::to_tosa {

/// Makes bytes of each float input that is only ever quantised in one way, and
/// of each float output that is only dequantised, and notes their scales.
/// `graph` has the form of `--onnx-to-quant`.
void dropFloatEnds(func::FuncOp graph);

/// Knows the nodes of a model by their locations, which their parts inherit.
class NodeNames {
public:
  /// Must see `graph` before it is decomposed.
  void record(func::FuncOp graph);
  /// Adds each node, input and output for which `function` has floats.
  void refuseFloats(func::FuncOp function, Refusals &refusals) const;

private:
  struct Node {
    std::string description;
    /// It has floats only for the sake of its neighbours.
    bool isCast = false;
  };
  llvm::StringMap<Node> nodes;
};

} // namespace mlir::onnx_ir::to_tosa

#endif // ONNX_IR_LIB_CONVERSION_TOTOSA_INTEGER_ENDS_H
