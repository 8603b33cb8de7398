//===- OpBase.td - The base class of all operators ---------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_OPBASE_TD
#define ONNX_IR_DIALECT_OPBASE_TD

include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "onnx-ir/Dialect/Dialect.td"
include "onnx-ir/Dialect/Fields.td"
include "onnx-ir/Dialect/Interfaces.td"

//===----------------------------------------------------------------------===//
// From fields to ODS
//===----------------------------------------------------------------------===//

class NamedField<Field f, string n> {
  Field entry = f;
  string name = n;
  bit isParameter = !and(!not(!empty(f.types)), !ne(f.kind, "None"));
  bit isMany = !or(!eq(f.arity, "Variadic"), !eq(f.arity, "Mixed"));
  bit mayBeAbsent = !or(isParameter, !ne(f.arity, "Required"));

  TypeConstraint value = !cond(isMany: Variadic<OnnxValue>,
                               mayBeAbsent: Optional<OnnxValue>,
                               true: OnnxValue);
  string valueName = !if(isParameter, "dynamic_", "") # n;

  Attr attr = !cond(
    !not(!empty(f.defaultValue)): DefaultValuedAttr<f.storage, f.defaultValue>,
    mayBeAbsent: OptionalAttr<f.storage>,
    true: f.storage);
  string attrName = !if(isParameter, "static_", "") # n;
}

class FieldsOf<dag fields> {
  list<NamedField> all = !foreach(i, !range(!size(fields)),
    NamedField<!getdagarg<Field>(fields, i), !getdagname(fields, i)>);
  list<NamedField> parameters = !filter(f, all, f.isParameter);
  bit needsSegments = !gt(!size(!filter(f, all, f.mayBeAbsent)), 1);
}

class ParameterAccessor<string name> {
  defvar camel = CamelCase<"static_" # name>.result;
  defvar suffix = !substr(camel, !size("Static"));
  string text = "Parameter get" # suffix # "() { return {\"" # name #
    "\", getStatic" # suffix # "Attr(), getDynamic" # suffix # "()}; }\n";
}

//===----------------------------------------------------------------------===//
// Ops
//===----------------------------------------------------------------------===//

def VerifiesTypes : NativeOpTrait<"VerifiesTypes"> {
  let cppNamespace = "::mlir::onnx_ir::detail";
}

// An op of this dialect. Bytecode stores its properties by name, so that the op
// can gain a field.
class OnnxIR_Op<string mnemonic, list<Trait> traits = []>
    : Op<OnnxIR_Dialect, mnemonic, traits> {
  // C++ in the class, and after it.
  code declarations = "";
  code definitions = "";

  code propertiesByName = [{
    LogicalResult $cppClass::readProperties(DialectBytecodeReader &reader,
                                            OperationState &state) {
      return detail::readPropertiesByName(
          reader, state, &state.getOrAddProperties<Properties>());
    }
    void $cppClass::writeProperties(DialectBytecodeWriter &writer) {
      detail::writePropertiesByName(*this, writer);
    }
  }];

  let useCustomPropertiesEncoding = 1;
  let extraClassDeclaration = declarations;
  let extraClassDefinition = definitions # propertiesByName;
}

// An ONNX operator in its newest form. `opsets` lists all of its versions.
class OnnxOp<string name, list<int> opsets, list<Trait> extraTraits = []>
    : OnnxIR_Op<name> {
  string domain = "";
  string onnxName = name;
  list<int> versions = opsets;
  // The version from which ONNX no longer has the operator.
  int deprecatedSince = 0;

  // Each lists `Field`s under ONNX's names, inputs and outputs in ONNX's order.
  dag inputs = (ins);
  dag config = (ins);
  dag outputs = (outs);

  // Which of `InferenceOpInterface`'s optional methods the op defines.
  bit hasEvaluator = 0;
  bit hasCompleter = 0;
  // For the status table. An op without an evaluator may fold in `infer`.
  bit folds = hasEvaluator;

  // Each element of a result depends only on the operands' elements at its
  // place, after broadcasting. Splats then fold to splats, at any size.
  bit isElementwise = 0;
  // Each element of a result is a copy of an element of an operand that shares
  // the result's type variable. The evaluator then also moves formulas.
  bit movesData = 0;
  // The op may draw random numbers, and defines `bool isRandom()`.
  bit mayBeRandom = 0;

  defvar inFields = FieldsOf<inputs>;
  defvar outFields = FieldsOf<outputs>;
  defvar stored = inFields.parameters # FieldsOf<config>.all;

  let arguments = !con(
    !dag(ins, !foreach(f, inFields.all, f.value), !foreach(f, inFields.all, f.valueName)),
    !dag(ins, !foreach(f, stored, f.attr), !foreach(f, stored, f.attrName)));
  let results = !dag(outs, !foreach(f, outFields.all, f.value),
                     !foreach(f, outFields.all, f.name));

  // An op can fail on its operands, so none is speculatable.
  let traits = !listconcat(
    !if(inFields.needsSegments, [AttrSizedOperandSegments], []<Trait>),
    !if(outFields.needsSegments, [AttrSizedResultSegments], []<Trait>),
    [!cond(mayBeRandom: DeclareOpInterfaceMethods<MemoryEffectsOpInterface>,
           !not(!empty(regions)): RecursiveMemoryEffects,
           true: NoMemoryEffect)]<Trait>,
    [OnnxOpInterface, VerifiesTypes,
     DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>,
     DeclareOpInterfaceMethods<InferenceOpInterface, !listconcat(
       !if(hasEvaluator, ["evaluate"], []<string>),
       !if(hasCompleter, ["complete"], []<string>))>],
    extraTraits);

  // Upstream's traits hold of an elementwise op in every run that succeeds. But
  // their verifiers would refuse the unknown type, and a branch that cannot run.
  defvar isUnary = !and(!eq(!size(inputs), 1),
                        !empty(!filter(f, inFields.all, f.isMany)));
  defvar unverifiedTraits = !cond(
    !or(!not(isElementwise), !not(!empty(inFields.parameters))): "",
    isUnary: "OpTrait::Elementwise, OpTrait::SameOperandsAndResultShape",
    true: "OpTrait::ResultsBroadcastableShape");

  // Whether onnx-ir-tblgen writes a class such as `ConvConfig` for the op.
  bit hasTypedConfig = !not(!empty(stored));
  defvar typedConfig = "::mlir::onnx_ir::ConfigFor<" # NAME # ">";

  // The builders stay valid when the operator gains a field. See `buildOnnxOp`.
  let skipDefaultBuilders = 1;
  let builders = !listconcat([
    OpBuilder<(ins "::mlir::ValueRange":$inputs,
        CArg<"::llvm::ArrayRef<::mlir::NamedAttribute>", "{}">:$config,
        CArg<"::mlir::TypeRange", "{}">:$outputs),
      "buildOnnxOp($_state, inputs, config, outputs);">
  ], !if(hasTypedConfig, [
    OpBuilder<(ins "::mlir::ValueRange":$inputs, typedConfig:$config,
        CArg<"::mlir::TypeRange", "{}">:$outputs),
      "detail::buildWithSettings($_state, inputs, config.settings, outputs);">
  ], []<OpBuilder>));

  let extraClassDeclaration = declarations #
    !if(mayBeRandom, "bool isRandom();\n", "") #
    !if(!empty(unverifiedTraits), "",
        "static ::mlir::OperationName::HasTraitFn getHasTraitFn();\n") #
    !interleave(!foreach(f, inFields.parameters, ParameterAccessor<f.name>.text), "");

  defvar hasProperties = !or(!not(!empty(stored)), inFields.needsSegments,
                             outFields.needsSegments);
  let extraClassDefinition = definitions #
      !if(hasProperties, propertiesByName, "") # [{
    void $cppClass::getAsmResultNames(OpAsmSetValueNameFn setName) {
      detail::suggestResultNames(*this, setName);
    }
  }] # !if(mayBeRandom, [{
    void $cppClass::getEffects(
        SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
      if (isRandom())
        detail::addRandomEffects(*this, effects);
    }
  }], "") # !if(!empty(unverifiedTraits), "", [{
    OperationName::HasTraitFn $cppClass::getHasTraitFn() {
      return detail::UnverifiedTraits<}] # unverifiedTraits # [{>::addTo($cppClass());
    }
  }]);
}

#endif // ONNX_IR_DIALECT_OPBASE_TD
