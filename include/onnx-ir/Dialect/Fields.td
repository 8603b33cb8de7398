//===- Fields.td - Inputs, config and outputs --------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_FIELDS_TD
#define ONNX_IR_DIALECT_FIELDS_TD

include "mlir/IR/OpBase.td"
include "onnx-ir/Dialect/Modes.td"
include "onnx-ir/Dialect/TypeSets.td"

// Element types are checked by inference, which can name the node and can warn.
def OnnxValue : Type<CPred<"::mlir::onnx_ir::isValueType($_self)">,
                     "a tensor, sequence, optional, map or unknown value">;

// One input, config entry or output of an operator.
class Field {
  // "Required", "Optional", "Variadic" or "Mixed".
  string arity = "Required";
  // For a value: the variable that names its type, and what that may be.
  string typeVariable = "";
  list<TypeSet> types = [];
  // For a config entry or a parameter: its `AttrKind`, and how it is stored.
  string kind = "None";
  Attr storage = AnyAttr;
  list<string> cases = [];
  string defaultValue = "";
  // The first version that has the field.
  int since = 0;
  // The version at which an attribute became this input, and its old name.
  int attributeBefore = 0;
  string attributeName = "";
}

// A copy, for a wrapper to change.
class FieldLike<Field base> : Field {
  let arity = base.arity;
  let typeVariable = base.typeVariable;
  let types = base.types;
  let kind = base.kind;
  let storage = base.storage;
  let cases = base.cases;
  let defaultValue = base.defaultValue;
  let since = base.since;
  let attributeBefore = base.attributeBefore;
  let attributeName = base.attributeName;
}

//===----------------------------------------------------------------------===//
// Values
//===----------------------------------------------------------------------===//

// Values that share a variable have the same element type.
class TypeVar<string name, list<TypeSet> allowed> : Field {
  let typeVariable = name;
  let types = allowed;
}

// A value that shares its element type with no other.
class OneOf<list<TypeSet> allowed> : TypeVar<"", allowed>;

def Int64Value : OneOf<[Int64]>;
def IndexValue : OneOf<[Int32, Int64]>;
def BoolValue : OneOf<[Bool]>;
def Float32Value : OneOf<[Float32]>;
def StringValue : OneOf<[String]>;

//===----------------------------------------------------------------------===//
// Config entries
//===----------------------------------------------------------------------===//

class Config<string attrKind, Attr attr> : Field {
  let kind = attrKind;
  let storage = attr;
}

// Upstream's getters give `uint64_t` and `APFloat`.
def PlainIntAttr : TypedSignlessIntegerAttrBase<I64, "int64_t", "an integer"> {
  let convertFromStorage = "$_self.getInt()";
}
def PlainFloatAttr : FloatAttrBase<F32, "a float"> {
  let returnType = "float";
  let convertFromStorage = "$_self.getValue().convertToFloat()";
}
def ElementTypeAttr : TypeAttrOf<
    Type<CPred<"::mlir::onnx_ir::getDataType($_self).has_value()">,
         "ONNX element type">> {
  let constBuilderCall = "::mlir::TypeAttr::get($0)";
}
def TensorDataAttr : Attr<CPred<"::mlir::onnx_ir::isTensorData($_self)">,
                          "a constant tensor"> {
  let storageType = "::mlir::TypedAttr";
  let returnType = "::mlir::TypedAttr";
  let convertFromStorage = "$_self";
}
def ScalarAttr : Attr<
    CPred<"::llvm::isa<::mlir::IntegerAttr, ::mlir::FloatAttr>($_self)">,
    "a number"> {
  let storageType = "::mlir::TypedAttr";
  let returnType = "::mlir::TypedAttr";
  let convertFromStorage = "$_self";
}

def Int : Config<"Int", PlainIntAttr>;
def Ints : Config<"Ints", DenseI64ArrayAttr>;
def Float : Config<"Float", PlainFloatAttr>;
def Floats : Config<"Floats", DenseF32ArrayAttr>;
// An integer that ONNX uses as a boolean.
def Flag : Config<"Flag", BoolAttr>;
// Free text. A string that names a mode is a `Mode`.
def Text : Config<"Text", StrAttr>;
def Texts : Config<"Texts", StrArrayAttr>;
// An integer that ONNX uses as an element type.
def DType : Config<"DType", ElementTypeAttr>;
def ValueType : Config<"Type", TypeAttrOf<OnnxValue>>;
def Tensor : Config<"Tensor", TensorDataAttr>;

class ModeConfig<string attrKind, Attr attr, Modes modes>
    : Config<attrKind, attr> {
  let cases = !foreach(case, modes.enumerants, case.str);
}
// An enum that ONNX writes as a string, or as the case's position.
class Mode<Modes modes> : ModeConfig<"Mode", modes, modes>;
class NumberedMode<Modes modes> : ModeConfig<"NumberedMode", modes, modes>;
class ModeList<Modes modes> : ModeConfig<"Modes",
    TypedArrayAttrBase<modes, "a list of " # modes.className>, modes>;

// A default, as C++: "1", "0.5f", "false", "{0, 2}", "AutoPad::Notset".
class Default<Config config, string value> : FieldLike<config> {
  let defaultValue = value;
}

//===----------------------------------------------------------------------===//
// Parameters
//===----------------------------------------------------------------------===//

// An input that lifting moves into the config when it is constant. `$axes` gives
// the attribute `static_axes`, the operand `dynamic_axes`, and `getAxes()`,
// which gives whichever is there.
class Param<Config config, TypeVar value> : FieldLike<value> {
  let kind = config.kind;
  let storage = config.storage;
}

// For `Param` only: one element of the operator's own element type.
def Scalar : Config<"Scalar", ScalarAttr>;

def IntParam : Param<Int, Int64Value>;
def IntsParam : Param<Ints, Int64Value>;

//===----------------------------------------------------------------------===//
// Wrappers
//===----------------------------------------------------------------------===//

class Opt<Field base> : FieldLike<base> { let arity = "Optional"; }
// Any number of values, of one element type or of several.
class Many<TypeVar value> : FieldLike<value> { let arity = "Variadic"; }
class Mixed<TypeVar value> : FieldLike<value> { let arity = "Mixed"; }

// A field that the operator gained at a version.
class Since<int version, Field base> : FieldLike<base> {
  let since = version;
}

// A parameter that was an attribute, possibly under another name.
class AttributeBefore<int version, Field base, string oldName = "">
    : FieldLike<base> {
  let attributeBefore = version;
  let attributeName = oldName;
}

#endif // ONNX_IR_DIALECT_FIELDS_TD
