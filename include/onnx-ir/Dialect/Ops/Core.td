//===- Core.td - Constants and the own ops -----------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_OPS_CORE_TD
#define ONNX_IR_DIALECT_OPS_CORE_TD

include "mlir/Interfaces/ControlFlowInterfaces.td"
include "onnx-ir/Dialect/OpBase.td"

def ConstantOp : OnnxOp<"Constant", [1, 9, 11, 12, 13, 19, 21, 23, 24, 25],
                        [ConstantLike, AlwaysSpeculatableImplTrait]> {
  let summary = "A tensor that is fixed in the model, such as a weight";
  let config = (ins Tensor:$value);
  let outputs = (outs OneOf<[IeeeFloats, From<9, [CommonTypes]>,
                             SmallTypes]>:$output);
  let folds = 1;
  let hasTypedConfig = 0;
  let builders = [
    OpBuilder<(ins "::mlir::TypedAttr":$value), [{
      $_state.getOrAddProperties<Properties>().value = value;
      $_state.addTypes(value.getType());
    }]>
  ];
  let hasCustomAssemblyFormat = 1;
  let hasFolder = 1;
  let hasVerifier = 1;
}

def IdentityOp : OnnxOp<"Identity", [1, 13, 14, 16, 19, 21, 23, 24, 25]> {
  let summary = "Its input, unchanged";
  defvar V = TypeVar<"V", [CommonTypes, SmallTypes,
    From<14, [SequencesOf<[FirstTypes]>]>,
    From<16, [OptionalsOf<[FirstTypes, SequencesOf<[FirstTypes]>]>]>]>;
  let inputs = (ins V:$input);
  let outputs = (outs V:$output);
  let folds = 1;
  let hasFolder = 1;
}

def CustomOp : OnnxIR_Op<"custom", [VerifiesTypes,
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>,
    DeclareOpInterfaceMethods<InferenceOpInterface>]> {
  let summary = "An operator of another domain, carried through unchanged";
  let description = [{
    Its effects are unknown, so it is never folded, merged or removed. The
    `omitted` lists hold the positions of the node's empty inputs and outputs,
    and `graph_names` names the attribute that each region stands for.
  }];
  let arguments = (ins Variadic<OnnxValue>:$inputs,
    StrAttr:$domain, StrAttr:$op_type, OptionalAttr<StrAttr>:$overload,
    OptionalAttr<DictionaryAttr>:$config,
    OptionalAttr<DenseI64ArrayAttr>:$omitted_inputs,
    OptionalAttr<DenseI64ArrayAttr>:$omitted_outputs,
    OptionalAttr<StrArrayAttr>:$graph_names);
  let results = (outs Variadic<OnnxValue>:$outputs);
  let regions = (region VariadicRegion<SizedRegion<1>>:$graphs);
  let builders = [
    // Like the builder of an ONNX op. Without `outputs` there is one result.
    OpBuilder<(ins "::llvm::StringRef":$domain, "::llvm::StringRef":$opType,
        "::mlir::ValueRange":$inputs,
        CArg<"::llvm::ArrayRef<::mlir::NamedAttribute>", "{}">:$config,
        CArg<"::mlir::TypeRange", "{}">:$outputs)>
  ];
  let assemblyFormat = [{
    $domain $op_type `(` $inputs `)` (`config` $config^)? attr-dict `:`
    functional-type($inputs, $outputs) (`graphs` $graphs^)?
  }];
  let definitions = [{
    void $cppClass::getAsmResultNames(OpAsmSetValueNameFn setName) {
      detail::suggestResultNames(*this, setName);
    }
  }];
  let hasVerifier = 1;
}

def CheckOp : OnnxIR_Op<"check", [NoMemoryEffect, VerifiesTypes,
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>,
    DeclareOpInterfaceMethods<InferenceOpInterface>]> {
  let summary = "Its input, in a run that meets a condition";
  let description = [{
    The run fails with `message` unless every element of `condition` is true.
    A decomposition states with it what its operator requires of the operands.
    Like any op that can fail, it goes when its result has no use.
  }];
  let arguments = (ins OnnxValue:$input, OnnxValue:$condition, StrAttr:$message);
  let results = (outs OnnxValue:$output);
  let assemblyFormat = [{
    `(` $input `,` $condition `)` $message attr-dict `:`
    functional-type(operands, results)
  }];
  let declarations = [{
    /// Whether inference knows every element of a condition to be true.
    static bool alwaysHolds(const ValueInfo &condition);
  }];
  let definitions = [{
    void $cppClass::getAsmResultNames(OpAsmSetValueNameFn setName) {
      detail::suggestResultNames(*this, setName);
    }
  }];
}

// ODS's `ReturnLike` would forward all operands, which a Loop's yield does not.
def YieldOp : OnnxIR_Op<"yield", [Pure, Terminator, VerifiesTypes,
    NativeOpTrait<"ReturnLike">,
    DeclareOpInterfaceMethods<RegionBranchTerminatorOpInterface>]> {
  let summary = "Ends a graph, and gives its outputs";
  let description = [{
    The types need only be compatible with a function's results. `relations`
    holds what the region's ops have taught about sizes, so that it outlives
    them.
  }];
  let arguments = (ins Variadic<OnnxValue>:$values,
                       OptionalAttr<OnnxIR_RelationsAttr>:$relations);
  let builders = [
    OpBuilder<(ins "::mlir::ValueRange":$values), "$_state.addOperands(values);">
  ];
  let skipDefaultBuilders = 1;
  let assemblyFormat = [{
    ($values^ `:` type($values))? (`where` qualified($relations)^)? attr-dict
  }];
  let hasVerifier = 1;
}

#endif // ONNX_IR_DIALECT_OPS_CORE_TD
