//===- Dialect.td - The dialect, its types and attributes --*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_DIALECT_TD
#define ONNX_IR_DIALECT_DIALECT_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/DialectBase.td"

def OnnxIR_Dialect : Dialect {
  let name = "onnx_ir";
  let summary = "ONNX's operators, with typed configs and symbolic sizes";
  let cppNamespace = "::mlir::onnx_ir";
  let dependentDialects = ["::mlir::func::FuncDialect"];
  let hasConstantMaterializer = 1;
  let hasNonDefaultDestructor = 1;
  let hasOperationAttrVerify = 1;
  let hasRegionArgAttrVerify = 1;
  let hasRegionResultAttrVerify = 1;
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;

  let extraClassDeclaration = [{
    /// Owns the formulas in this context's types.
    DimContext &getDimContext();

    /// The files in which this context's weights lie.
    WeightFiles &getWeightFiles();

    std::optional<ParseOpHook>
    getParseOperationHook(StringRef opName) const override;
    llvm::unique_function<void(Operation *, OpAsmPrinter &)>
    getOperationPrinter(Operation *op) const override;

  private:
    friend struct OpSignature;
    void registerAttributes();
    void registerTypes();

    struct Impl;
    std::shared_ptr<Impl> impl;
  }];
}

//===----------------------------------------------------------------------===//
// Types
//===----------------------------------------------------------------------===//

class OnnxIR_Type<string name, string keyword, list<Trait> traits = []>
    : TypeDef<OnnxIR_Dialect, name, traits> {
  let mnemonic = keyword;
}

def OnnxIR_UnknownType : OnnxIR_Type<"Unknown", "unknown"> {
  let summary = "A value, or a tensor's element, of which nothing is known";
}

def OnnxIR_StringType : OnnxIR_Type<"String", "string"> {
  let summary = "The element of a tensor of text";
}

class OnnxIR_Container<string name, string keyword>
    : OnnxIR_Type<name, keyword> {
  let parameters = (ins "::mlir::Type":$elementType);
  let assemblyFormat = "`<` $elementType `>`";
  let builders = [
    TypeBuilderWithInferredContext<(ins "::mlir::Type":$elementType), [{
      return $_get(elementType.getContext(), elementType);
    }]>
  ];
}

def OnnxIR_SequenceType : OnnxIR_Container<"Sequence", "sequence"> {
  let summary = "A list of values, each of which has the element type";
}

def OnnxIR_OptionalType : OnnxIR_Container<"Optional", "optional"> {
  let summary = "A value of the element type, or none";
}

def OnnxIR_MapType : OnnxIR_Type<"Map", "map"> {
  let summary = "Values under keys that are integers or strings";
  let parameters = (ins "::mlir::Type":$keyType, "::mlir::Type":$valueType);
  let assemblyFormat = "`<` $keyType `,` $valueType `>`";
}

//===----------------------------------------------------------------------===//
// Attributes
//===----------------------------------------------------------------------===//

class OnnxIR_Attr<string name, string keyword, list<Trait> traits = []>
    : AttrDef<OnnxIR_Dialect, name, traits> {
  let mnemonic = keyword;
}

// `==` on formulas asks for a proof, but uniquing goes by form.
class OnnxIR_FormulaArray<string element> : ArrayRefParameter<element> {
  let comparator = [{
    ::llvm::equal($_lhs, $_rhs, [](const auto &a, const auto &b) {
      return a.isIdenticalTo(b);
    })
  }];
}

def OnnxIR_DimsAttr : OnnxIR_Attr<"Dims", "dims"> {
  let summary = "A ranked tensor's encoding: a formula for each dynamic dim";
  let description = [{
    `tensor<?x3x?xf32, #onnx_ir.dims<batch, (width + 1) floordiv 2>>`. A `?`
    in the list is equal to nothing.
  }];
  let parameters = (ins OnnxIR_FormulaArray<"::mlir::onnx_ir::Dim">:$dims);
  let hasCustomAssemblyFormat = 1;
}

def OnnxIR_RelationsAttr : OnnxIR_Attr<"Relations", "relations"> {
  let summary = "Relations between sizes that hold in every successful run";
  let description = [{
    `#onnx_ir.relations<total == past + seq, seq le 4096>`.
  }];
  let parameters =
      (ins OnnxIR_FormulaArray<"::mlir::onnx_ir::DimRelation">:$relations);
  let hasCustomAssemblyFormat = 1;
}

def OnnxIR_FileDataAttr : OnnxIR_Attr<"FileData", "file",
                                      [TypedAttrInterface]> {
  let summary = "A tensor whose bytes lie in a file, in ONNX's layout";
  let description = [{
    `#onnx_ir.file<"model.onnx", offset = 96, length = 4096, stamp = 81274>`.
    The stamp tells whether the file has changed since.
  }];
  let parameters = (ins AttributeSelfTypeParameter<"">:$type,
                        "::mlir::StringAttr":$path, "uint64_t":$offset,
                        "uint64_t":$length, "uint64_t":$stamp);
  let assemblyFormat = "`<` $path `,` struct($offset, $length, $stamp) `>`";
}

#endif // ONNX_IR_DIALECT_DIALECT_TD
