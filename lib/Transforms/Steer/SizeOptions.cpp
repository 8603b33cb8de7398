//===- SizeOptions.cpp - Reads what the user says of sizes ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Steer/SizeOptions.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using llvm::createStringError;
using llvm::Expected;

static DimContext &getDimContext(Operation *op) {
  return op->getContext()->getLoadedDialect<OnnxIRDialect>()->getDimContext();
}

static InFlightDiagnostic reportUnreadable(Operation *op, StringRef text) {
  return emitError(op->getLoc()) << "cannot read " << quoteName(text) << ": ";
}

/// Whether what precedes the last `=` of an option looks like a setting of its
/// own, and the start of another.
static bool joinsSettings(StringRef name) {
  return name.split('=').second.find_first_of(",; ") != StringRef::npos;
}

/// Reads `batchx128`, in which every `x` separates. Since a name may hold one
/// too, names count only where the input's rank confirms the reading.
static Expected<SmallVector<Dim>> parseShortShape(DimContext &dims,
                                                  StringRef text, Type old) {
  if (text.contains(',') && !text.contains('('))
    return createStringError(
        "sizes with commas between them go in brackets, as in [1,3,224]");
  SmallVector<StringRef> parts;
  text.split(parts, 'x');
  auto ranked = dyn_cast<RankedTensorType>(old);
  bool isConfirmed =
      parts.size() == 1 || (ranked && ranked.getShape().size() == parts.size());
  if (llvm::is_contained(parts, "") ||
      (!isConfirmed && text.find_first_not_of("0123456789x?-") != text.npos))
    return createStringError("every 'x' separates two sizes here, so write the "
                             "shape as [SIZE,SIZE,...]");
  SmallVector<Dim> shape;
  for (StringRef part : parts)
    if (llvm::Error error =
            dims.parse(part, DimSyntax::Python).moveInto(shape.emplace_back()))
      return error;
  return shape;
}

static Expected<Shape> parseShape(DimContext &dims, StringRef text, Type old) {
  if (!isa<TensorType, UnknownType>(old))
    return createStringError("the input is no tensor");
  Expected<SmallVector<Dim>> sizes =
      text.starts_with("[") && text.ends_with("]")
          ? dims.parseList(text.drop_front().drop_back(), DimSyntax::Python)
          : parseShortShape(dims, text, old);
  if (!sizes)
    return sizes.takeError();
  if (static_cast<int64_t>(sizes->size()) > kMaxRank)
    return createStringError("the rank can be at most " + Twine(kMaxRank));
  if (llvm::any_of(*sizes, [](Dim size) {
        return size.getBounds().upper.value_or(0) < 0;
      }))
    return createStringError("a size cannot be negative; '?' is a dynamic one");

  Shape shape(sizes->begin(), sizes->end());
  if (std::optional<Shape> before = getShape(old);
      before && before->size() == shape.size())
    for (auto [size, oldSize] : llvm::zip_equal(shape, *before))
      if (size.isUnknown() && !oldSize.isConstant())
        size = oldSize;
  return shape;
}

FailureOr<InputShape> onnx_ir::parseInputShape(func::FuncOp function,
                                               StringRef text) {
  // The input's name may hold `=`, and so may a quoted symbol.
  size_t split = text.ends_with("]") ? text.rfind("=[") : text.rfind('=');
  if (split == StringRef::npos || split + 1 == text.size())
    return reportUnreadable(function, text)
           << "expected a shape such as ids=1x128 or ids=[batch,128]";
  StringRef name = text.take_front(split);
  SmallVector<StringRef> names =
      llvm::map_to_vector(function.getArguments(), getValueName);
  const auto *found = llvm::find(names, name);
  if (found == names.end() && joinsSettings(name))
    return reportUnreadable(function, text)
           << "--input-shape takes one shape, not a list with commas; repeat "
              "the flag for each input";
  if (found == names.end())
    return reportUnknownName(function.getLoc(), "input", name, names);

  BlockArgument input = function.getArgument(found - names.begin());
  Expected<Shape> shape = parseShape(
      getDimContext(function), text.drop_front(split + 1), input.getType());
  if (!shape)
    return reportUnreadable(function, text) << toString(shape.takeError());
  return InputShape{input, std::move(*shape)};
}

FailureOr<DimRelation> onnx_ir::parseFixedSize(func::FuncOp function,
                                               StringRef text) {
  auto [name, digits] = text.rsplit('=');
  int64_t size = 0;
  if (digits.getAsInteger(10, size) || size < 0)
    return reportUnreadable(function, text)
           << "expected a symbol and its size, such as batch=1";
  Dim symbol = getDimContext(function).getSymbol(name);
  if (joinsSettings(name) &&
      !getSymbols(function.getArgumentTypes()).contains(symbol))
    return reportUnreadable(function, text)
           << "--dim takes one size, not a list with commas; repeat the flag "
              "for each symbol, as in --dim=batch=1 --dim=seq=128";
  return DimRelation{symbol, DimRelation::Kind::Equal, size};
}

FailureOr<SmallVector<DimRelation, 1>>
onnx_ir::parseAssumptions(func::FuncOp function, StringRef text) {
  auto relations =
      DimRelation::parseList(getDimContext(function), text, DimSyntax::Python);
  if (!relations)
    return reportUnreadable(function, text) << toString(relations.takeError());
  if (relations->empty() || llvm::any_of(*relations, [](DimRelation relation) {
        return relation.lhs.isUnknown() || relation.rhs.isUnknown();
      }))
    return reportUnreadable(function, text)
           << "expected a relation such as seq <= 4096";
  return std::move(*relations);
}
