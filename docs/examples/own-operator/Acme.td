//===- Acme.td - A dialect with one operator ---------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "onnx-ir/Dialect/Interfaces.td"

def Acme_Dialect : Dialect {
  let name = "acme";
  let cppNamespace = "::acme";
}

def FramesOp : Op<Acme_Dialect, "frames",
    [NoMemoryEffect, DeclareOpInterfaceMethods<InferenceOpInterface>]> {
  let summary = "Cuts each signal of a batch into whole frames";
  // Types are unknown until inference has run.
  let arguments = (ins AnyType:$signals,
                       ConfinedAttr<I64Attr, [IntPositive]>:$length);
  let results = (outs AnyType:$frames);
  let assemblyFormat =
      "$signals `length` `=` $length attr-dict `:` functional-type(operands, results)";
}
