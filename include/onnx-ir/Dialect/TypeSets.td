//===- TypeSets.td - The types that an operator takes ------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_TYPESETS_TD
#define ONNX_IR_DIALECT_TYPESETS_TD

// A set of value types. `onnx-ir-tblgen` flattens the tree.
class TypeSet<list<TypeSet> members> {
  list<TypeSet> parts = members;
}

// Tensors of one element type, by ONNX's number for it.
class Elements<int number> : TypeSet<[]> { int dataType = number; }

// Types that the operator gained at, or lost at, a version.
class From<int version, list<TypeSet> members> : TypeSet<members> {
  int since = version;
}
class Before<int version, list<TypeSet> members> : TypeSet<members> {
  int before = version;
}

class Containers<string kind, list<TypeSet> members> : TypeSet<members> {
  string container = kind;
}
class SequencesOf<list<TypeSet> members> : Containers<"Sequence", members>;
class OptionalsOf<list<TypeSet> members> : Containers<"Optional", members>;
class Int64MapsTo<list<TypeSet> members> : Containers<"Int64Map", members>;
class StringMapsTo<list<TypeSet> members> : Containers<"StringMap", members>;

def Float32 : Elements<1>;
def UInt8 : Elements<2>;
def Int8 : Elements<3>;
def UInt16 : Elements<4>;
def Int16 : Elements<5>;
def Int32 : Elements<6>;
def Int64 : Elements<7>;
def String : Elements<8>;
def Bool : Elements<9>;
def Float16 : Elements<10>;
def Float64 : Elements<11>;
def UInt32 : Elements<12>;
def UInt64 : Elements<13>;
def Complex64 : Elements<14>;
def Complex128 : Elements<15>;
def BFloat16 : Elements<16>;
def Float8E4M3FN : Elements<17>;
def Float8E4M3FNUZ : Elements<18>;
def Float8E5M2 : Elements<19>;
def Float8E5M2FNUZ : Elements<20>;
def UInt4 : Elements<21>;
def Int4 : Elements<22>;
def Float4E2M1 : Elements<23>;
def Float8E8M0 : Elements<24>;
def UInt2 : Elements<25>;
def Int2 : Elements<26>;
def Float6E2M3 : Elements<27>;
def Float6E3M2 : Elements<28>;

def IeeeFloats : TypeSet<[Float16, Float32, Float64]>;
def Float8s : TypeSet<[Float8E4M3FN, Float8E4M3FNUZ, Float8E5M2,
                       Float8E5M2FNUZ]>;
def Float6s : TypeSet<[Float6E2M3, Float6E3M2]>;
def SignedInts : TypeSet<[Int8, Int16, Int32, Int64]>;
def UnsignedInts : TypeSet<[UInt8, UInt16, UInt32, UInt64]>;
def Integers : TypeSet<[SignedInts, UnsignedInts]>;
def WideInts : TypeSet<[Int32, Int64, UInt32, UInt64]>;
def NarrowInts : TypeSet<[Int8, Int16, UInt8, UInt16]>;
def Int4s : TypeSet<[Int4, UInt4]>;
def Int2s : TypeSet<[Int2, UInt2]>;
def Numbers : TypeSet<[IeeeFloats, Integers]>;
def Complexes : TypeSet<[Complex64, Complex128]>;

// The element types of ONNX 1.0, those up to bfloat16, and the small ones at
// the opsets that brought them.
def FirstTypes : TypeSet<[Numbers, Complexes, Bool, String]>;
def CommonTypes : TypeSet<[FirstTypes, From<13, [BFloat16]>]>;
def SmallTypes : TypeSet<[From<19, [Float8s]>, From<21, [Int4s]>,
  From<23, [Float4E2M1]>, From<24, [Float8E8M0]>, From<25, [Int2s]>]>;

// The usual floats of an operator that gained bfloat16 at a version.
class FloatsWithBFloat16From<int version>
    : TypeSet<[IeeeFloats, From<version, [BFloat16]>]>;

#endif // ONNX_IR_DIALECT_TYPESETS_TD
