//===- InferElementTypes.cpp - Types from signatures ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Inferrer.h"

using namespace mlir;
using namespace mlir::onnx_ir;

static Type getInnermostElementType(Type type) {
  if (auto optional = dyn_cast<OptionalType>(type))
    return getInnermostElementType(optional.getElementType());
  if (auto sequence = dyn_cast<SequenceType>(type))
    return getInnermostElementType(sequence.getElementType());
  return getKnownElementType(type);
}

static bool holdsOnlyTensors(const Field &field) {
  return llvm::all_of(field.types, [](const AllowedTypes &allowed) {
    return allowed.containers == 0;
  });
}

/// The element type of a field that allows just one, and null otherwise.
static Type getOnlyElementType(MLIRContext *context, const Field &field) {
  uint64_t dataTypes = 0;
  for (const AllowedTypes &allowed : field.types)
    dataTypes |= allowed.dataTypes;
  if (!llvm::has_single_bit(dataTypes))
    return {};
  return getElementTypeForNumber(context, llvm::countr_zero(dataTypes));
}

/// Holds the operands against the signature, and gives the results the element
/// types that follow from it.
LogicalResult Inferrer::checkTypes(Inference &in,
                                   const OpSignature &signature) {
  auto op = cast<OnnxOpInterface>(in.op);
  SmallVector<std::pair<StringRef, Value>, 4> variables;
  auto findVariable = [&](const Field &field) -> Value {
    for (auto [name, value] : variables)
      if (name == field.typeVariable && field.arity != Arity::Mixed)
        return value;
    return {};
  };

  for (auto [index, field] : llvm::enumerate(signature.inputs)) {
    for (Value operand : op.getOnnxInput(index)) {
      Type type = in.type(operand);
      Type elementType = getInnermostElementType(type);
      if (!field.allows(type, kAnyVersion)) {
        // Runtimes have kernels for more kinds of number than ONNX lists.
        if (!isa<TensorType>(type) || !holdsOnlyTensors(field) ||
            !elementType.isIntOrFloat() || field.isParameter() ||
            isa_and_present<StringType>(getOnlyElementType(context, field)))
          return in.error() << "'" << field.name << "' cannot be " << type;
        if (op->getNumResults() != 0 &&
            isa<UnknownType>(op->getResultTypes().front()))
          llvm::raw_string_ostream(warnings[op] = "")
              << "ONNX does not list " << elementType << " for '" << field.name
              << "'";
      }
      if (!elementType || field.typeVariable.empty())
        continue;
      Value first = findVariable(field);
      if (!first) {
        variables.emplace_back(field.typeVariable, operand);
        continue;
      }
      if (Type other = getInnermostElementType(in.type(first));
          other != elementType)
        return in.error() << "the element types must agree, but " << first
                          << " holds " << other << " and " << operand
                          << " holds " << elementType;
    }
  }

  for (auto [index, field] : llvm::enumerate(signature.outputs)) {
    if (!holdsOnlyTensors(field))
      continue;
    Value like = findVariable(field);
    Type elementType = like ? getInnermostElementType(in.type(like))
                            : getOnlyElementType(context, field);
    for (Value result : op.getOnnxOutput(index))
      in.setElementType(result, elementType);
  }
  return success();
}
