//===- Signature.h - The fields of each operator ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIALECT_SIGNATURE_H
#define ONNX_IR_LIB_DIALECT_SIGNATURE_H

#include "onnx-ir/Dialect/OpSupport.h"

namespace mlir::onnx_ir {

/// How a config entry or a lifted parameter is stored. See `Fields.td`.
enum class AttrKind : uint8_t {
  None,
  Int,          // IntegerAttr of i64
  Ints,         // DenseI64ArrayAttr
  Float,        // FloatAttr of f32
  Floats,       // DenseF32ArrayAttr
  Flag,         // BoolAttr
  Text,         // StringAttr
  Texts,        // ArrayAttr of StringAttr
  DType,        // TypeAttr of an element type
  Type,         // TypeAttr of a value type
  Tensor,       // What TensorData reads
  Mode,         // IntegerAttr of i32, the position in `Field::cases`
  NumberedMode, // The same, and ONNX writes the position too
  Modes,        // ArrayAttr of those
  Scalar,       // IntegerAttr or FloatAttr, of any type until it is completed
};

/// `Mixed` is variadic, with element types that may differ.
enum class Arity : uint8_t { Required, Optional, Variadic, Mixed };

/// The containers round a tensor, as bits.
enum Container : uint8_t {
  kSequence = 1,
  kOptional = 2,
  kInt64Map = 4,
  kStringMap = 8,
};

/// The value types that a field allows in the versions `[since, before)`.
struct AllowedTypes {
  uint8_t containers;
  /// Bit `n` stands for the `DataType` with the number `n`.
  uint64_t dataTypes;
  int since;
  int before;
};

/// As a version: an operator's newest, and any of its versions.
inline constexpr int kNewestVersion = INT_MAX - 1;
inline constexpr int kAnyVersion = 0;

/// One input, config entry or output, as `Fields.td` describes it.
struct Field {
  StringLiteral name;
  Arity arity;
  StringLiteral typeVariable;
  ArrayRef<AllowedTypes> types;
  AttrKind kind;
  /// The name of the MLIR attribute.
  StringLiteral storageName;
  ArrayRef<StringLiteral> cases;
  /// Null where there is no default.
  Attribute (*getDefault)(Builder);
  int since;
  int attributeBefore;
  /// What the input was called while it was an attribute.
  StringLiteral attributeName;

  bool isParameter() const { return !types.empty() && kind != AttrKind::None; }
  bool isVariadic() const { return arity >= Arity::Variadic; }

  /// Whether a version takes `type`, as far as that is known.
  bool allows(Type type, int version = kNewestVersion) const;

  /// The attribute of a mode, and null for a spelling that is none.
  Attribute getModeAttr(MLIRContext *context, StringRef spelling) const;
  StringRef getSpelling(Attribute mode) const;
};

/// What the TableGen record of an `OnnxOp` says.
struct OpSignature {
  /// The op's name in MLIR, such as "onnx_ir.Conv".
  StringLiteral opName;
  StringLiteral domain;
  StringLiteral onnxName;
  ArrayRef<int> versions;
  int deprecatedSince;
  ArrayRef<Field> inputs;
  ArrayRef<Field> config;
  ArrayRef<Field> outputs;
  /// The names of ONNX's graph attributes.
  ArrayRef<StringLiteral> regions;
  /// Whether those may be omitted, which leaves their regions empty.
  bool hasOptionalRegions;
  bool hasEvaluator;
  bool hasCompleter;
  bool folds;
  bool isElementwise;
  bool movesData;

  /// All operators, sorted by domain and name.
  static ArrayRef<OpSignature> getAll();
  /// Each gives null for what is no ONNX operator.
  static const OpSignature *get(OperationName name);
  static const OpSignature *get(Operation *op) { return get(op->getName()); }
  static const OpSignature *get(StringRef domain, StringRef onnxName);

  /// The config entry or the parameter of that name, or null.
  const Field *findStored(StringRef name) const;
};

/// Where ODS keeps how many values stand for each input and output.
inline constexpr StringLiteral kOperandSegments = "operandSegmentSizes";
inline constexpr StringLiteral kResultSegments = "resultSegmentSizes";

/// The attribute that holds a config entry or a lifted parameter, or null.
Attribute getStored(Operation *op, const Field &field);

/// Replaces the operand of the parameter at input `index` by `value`.
void liftParameter(Operation *op, unsigned index, Attribute value);

/// The attribute that stands for `data` as the value of a parameter, and null
/// where the parameter's kind cannot hold it exactly.
Attribute getParameterAttr(const Field &field, const TensorData &data);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_DIALECT_SIGNATURE_H
