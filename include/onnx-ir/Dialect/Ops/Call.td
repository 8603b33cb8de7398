//===- Call.td - Calls that are kept -----------------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_OPS_CALL_TD
#define ONNX_IR_DIALECT_OPS_CALL_TD

include "onnx-ir/Dialect/OpBase.td"

def CallOp : OnnxIR_Op<"call", [VerifiesTypes, IsolatedFromAbove,
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>,
    DeclareOpInterfaceMethods<InferenceOpInterface>]> {
  let summary = "A call of a local function, for a backend with its own kernel";
  let description = [{
    `body` is the function as this call runs it, with `config` and the omitted
    inputs filled in. It takes the operands, and yields the results. Passes
    infer it, but leave its ops as they are, and never remove the call.
  }];
  let arguments = (ins Variadic<OnnxValue>:$inputs,
    StrAttr:$domain, StrAttr:$op_type, OptionalAttr<StrAttr>:$overload,
    OptionalAttr<DictionaryAttr>:$config,
    OptionalAttr<DenseI64ArrayAttr>:$omitted_inputs);
  let results = (outs Variadic<OnnxValue>:$outputs);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = [{
    $domain $op_type `(` $inputs `)` (`config` $config^)? attr-dict `:`
    functional-type($inputs, $outputs) `body` $body
  }];
  let definitions = [{
    void $cppClass::getAsmResultNames(OpAsmSetValueNameFn setName) {
      detail::suggestResultNames(*this, setName);
    }
  }];
  let hasVerifier = 1;
}

def PartOp : OnnxIR_Op<"part", [VerifiesTypes, RecursiveMemoryEffects,
    DeclareOpInterfaceMethods<InferenceOpInterface>]> {
  let summary = "A part of a partitioned model, while a pass runs";
  let description = [{
    It stands for the call of `function`, and holds that function's body. The
    body runs exactly once, so it shares all symbols and facts with the graph
    around it. No pattern looks through its arguments or its results.
  }];
  let arguments = (ins Variadic<OnnxValue>:$inputs,
    StrAttr:$function, StrAttr:$group);
  let results = (outs Variadic<OnnxValue>:$outputs);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = [{
    $group $function `(` $inputs `)` attr-dict `:`
    functional-type($inputs, $outputs) `body` $body
  }];
  let hasVerifier = 1;
}

#endif // ONNX_IR_DIALECT_OPS_CALL_TD
