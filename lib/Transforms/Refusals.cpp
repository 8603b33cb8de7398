//===- Refusals.cpp - What a backend cannot take, and why -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Transforms/Refusals.h"

#include "Dialect/Signature.h"
#include "onnx-ir/Dialect/Ops/Core.h"

using namespace mlir;
using namespace mlir::onnx_ir;

void Refusals::add(Operation *op, const Twine &reason) {
  auto &subjects = groups[{op->getName().getStringRef().str(), reason.str()}];
  // A decomposition makes many ops of one node.
  if (std::string subject = describeNode(op);
      subjects.empty() || subjects.back() != subject)
    subjects.push_back(std::move(subject));
}

void Refusals::add(const Twine &subject, const Twine &reason) {
  groups[{"", reason.str()}].push_back(subject.str());
}

LogicalResult Refusals::report(Location loc, const Twine &heading) const {
  if (empty())
    return success();
  InFlightDiagnostic error = emitError(loc) << heading;
  StringRef separator = ":\n  ";
  for (const auto &[key, subjects] : groups)
    error << std::exchange(separator, "\n  ") << llvm::join(subjects, ", ")
          << ": " << key.second;
  return error;
}

/// Rules multiply any of a tensor's static sizes, and the products would wrap.
static bool sizesOverflow(ArrayRef<int64_t> shape) {
  int64_t product = 1;
  return llvm::any_of(shape, [&](int64_t size) {
    return size > 0 && llvm::MulOverflow(product, size, product);
  });
}

std::optional<StringRef> onnx_ir::findTypeObstacle(Type type) {
  if (isa<SequenceType>(type))
    return "is a sequence";
  if (isa<OptionalType>(type))
    return "is an optional";
  if (isa<MapType>(type))
    return "is a map";
  Type elementType = getKnownElementType(type);
  if (!elementType)
    return "has an unknown type";
  if (isa<StringType>(elementType))
    return "holds strings";
  if (!isa<RankedTensorType>(type))
    return "has an unknown rank";
  if (sizesOverflow(cast<RankedTensorType>(type).getShape()))
    return "has sizes whose product overflows";
  return std::nullopt;
}

/// Inference takes any number where ONNX lists some. A rule copes with another
/// width, but not with integers for floats or for booleans, or the reverse.
static bool takesKindOfNumber(const Field &field, Type type) {
  Builder builder(type.getContext());
  auto allows = [&](Type element) {
    return field.allows(UnrankedTensorType::get(element), kAnyVersion);
  };
  if (!type.isIntOrFloat() || allows(type))
    return true;
  if (type.isInteger(1))
    return false;
  if (isa<FloatType>(type))
    return allows(builder.getF32Type());
  return allows(builder.getI64Type()) || allows(builder.getI32Type()) ||
         allows(builder.getIntegerType(8, /*isSigned=*/false));
}

std::optional<std::string> onnx_ir::findTypeObstacle(Operation *op) {
  for (Type type : op->getOperandTypes())
    if (std::optional<StringRef> obstacle = findTypeObstacle(type))
      return ("an input " + *obstacle).str();
  for (Type type : op->getResultTypes())
    if (std::optional<StringRef> obstacle = findTypeObstacle(type))
      return ("an output " + *obstacle).str();
  return findUnlistedKind(op);
}

std::optional<std::string> onnx_ir::findUnlistedKind(Operation *op) {
  const OpSignature *signature = OpSignature::get(op);
  if (!signature)
    return std::nullopt;
  for (auto [index, field] : llvm::enumerate(signature->inputs))
    for (Value operand : cast<OnnxOpInterface>(op).getOnnxInput(index))
      if (Type type = getKnownElementType(operand.getType());
          type && !takesKindOfNumber(field, type))
        return llvm::formatv("'{0}' cannot hold {1}", field.name, type).str();
  return std::nullopt;
}
