//===- Interfaces.td - What passes ask of an op ------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_INTERFACES_TD
#define ONNX_IR_DIALECT_INTERFACES_TD

include "mlir/IR/Interfaces.td"

def InferenceOpInterface : OpInterface<"InferenceOpInterface"> {
  let cppNamespace = "::mlir::onnx_ir";
  let description = [{
    An op, of any dialect, that takes part in inference, folding and lifting.
  }];
  let methods = [
    InterfaceMethod<[{
      Checks the operands' sizes, and says what follows for the results. It
      builds and changes no IR.
    }], "::llvm::LogicalResult", "infer",
      (ins "::mlir::onnx_ir::Inference &":$in)>,
    InterfaceMethod<[{
      Computes the results. It is called after `infer` has succeeded, when
      every operand is a constant and every result has a static shape. A
      failure means that the op is left to run.
    }], "::llvm::LogicalResult", "evaluate",
      (ins "::mlir::onnx_ir::Inference &":$in), "",
      "return ::mlir::failure();">,
    InterfaceMethod<[{
      Spells out in the config what ONNX leaves implied: defaults, negative
      axes and pads. It is called after `infer` has succeeded, and a second
      call changes nothing.
    }], "void", "complete", (ins "::mlir::onnx_ir::Inference &":$in), "", "return;">
  ];
}

def OnnxOpInterface : OpInterface<"OnnxOpInterface"> {
  let cppNamespace = "::mlir::onnx_ir";
  let description = [{
    An op that stands for an ONNX operator. Input and output `index` are the
    operator's, whichever others are omitted or lifted.
  }];
  let methods = [
    InterfaceMethod<"The operands that stand for an input.",
      "::mlir::OperandRange", "getOnnxInput", (ins "unsigned":$index),
      "return $_op.getODSOperands(index);">,
    InterfaceMethod<"The results that stand for an output.",
      "::mlir::ResultRange", "getOnnxOutput", (ins "unsigned":$index),
      "return $_op.getODSResults(index);">
  ];
}

#endif // ONNX_IR_DIALECT_INTERFACES_TD
