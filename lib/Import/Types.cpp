//===- Types.cpp - From ONNX's types to the dialect's ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Import/Types.h"

#include "Import/Errors.h"
#include "onnx-ir/Dialect/Dialect.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using llvm::Expected;
using proto::TypeProto;

bool onnx_ir::isPlaceholder(StringRef dimParam) {
  static constexpr StringLiteral kWords[] = {
      "any",  "dyn",  "dynamic",   "n/a", "nan",     "nil",
      "none", "null", "undefined", "unk", "unknown", "variable"};
  StringRef text = dimParam.trim();
  if (text.consume_front("-") && llvm::all_of(text, llvm::isDigit))
    return true;
  // This leaves the word of `<unknown>` and `unk__`, and nothing of `?` or `*`.
  text = text.trim(" !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~");
  return !dimParam.empty() &&
         (text.empty() || llvm::any_of(kWords, [&](StringRef word) {
            return text.equals_insensitive(word);
          }));
}

/// Zeros are left out of the product, since strides must not overflow either.
static llvm::Error checkExtent(ArrayRef<Dim> shape) {
  if (shape.size() > kMaxRank)
    return makeError("its rank is {0}, but the limit is {1}", shape.size(),
                     kMaxRank);
  std::optional<int64_t> count = 1;
  for (Dim dim : shape) {
    int64_t size = dim.getConstant().value_or(1);
    if (size < 0)
      return makeError("it has the negative size {0}", size);
    count = llvm::checkedMul(*count, std::max<int64_t>(size, 1));
    if (!count)
      return makeError("the product of its sizes does not fit in 64 bits");
  }
  return llvm::Error::success();
}

Expected<Type> TypeImporter::importElement(int64_t dataType) {
  if (Type type = getElementTypeForNumber(context, dataType))
    return type;
  return makeError("{0} is not the number of an element type", dataType);
}

Expected<RankedTensorType> TypeImporter::importStatic(ArrayRef<int64_t> shape,
                                                      int64_t dataType) {
  Expected<Type> element = importElement(dataType);
  if (!element)
    return element.takeError();
  if (llvm::Error error = checkExtent(Shape(shape)))
    return error;
  return RankedTensorType::get(shape, *element);
}

Dim TypeImporter::importDim(const proto::TensorShapeProto::Dimension &dim,
                            Sizes sizes) {
  // Some exporters write an unknown size as -1.
  if (dim.has_dim_value())
    return dim.dim_value() < 0 ? Dim() : Dim(dim.dim_value());
  StringRef name = dim.dim_param();
  if (name.empty() || isPlaceholder(name) || sizes == Sizes::Numbers)
    return {};
  if (sizes != Sizes::Input)
    return inputSymbols.lookup(name);
  DimContext &dims =
      context->getLoadedDialect<OnnxIRDialect>()->getDimContext();
  return inputSymbols[name] = dims.getSymbol(name);
}

Expected<Type> TypeImporter::importTensor(int64_t dataType,
                                          const proto::TensorShapeProto *shape,
                                          Sizes sizes) {
  Expected<Type> element = dataType == proto::TensorProto::UNDEFINED
                               ? Expected<Type>(UnknownType::get(context))
                               : importElement(dataType);
  if (!element)
    return element;
  if (!shape || sizes == Sizes::Ignored)
    return UnrankedTensorType::get(*element);
  Shape dims;
  for (const auto &dim : shape->dim())
    dims.push_back(importDim(dim, sizes));
  if (llvm::Error error = checkExtent(dims))
    return error;
  return getTensorType(dims, *element);
}

Expected<Type> TypeImporter::importMap(const TypeProto::Map &map, Sizes sizes) {
  Expected<Type> key = importElement(map.key_type());
  if (!key)
    return key;
  Expected<Type> value = import(map.value_type(), sizes);
  if (!value)
    return value;
  return MapType::get(context, *key, *value);
}

template <typename Container>
static Expected<Type> wrapIn(Expected<Type> element) {
  if (!element)
    return element;
  return Container::get(*element);
}

Expected<Type> TypeImporter::import(const TypeProto &type, Sizes sizes) {
  auto importTensorLike = [&](const auto &tensor) {
    return importTensor(tensor.elem_type(),
                        tensor.has_shape() ? &tensor.shape() : nullptr, sizes);
  };
  switch (type.value_case()) {
  case TypeProto::kTensorType:
    return importTensorLike(type.tensor_type());
  case TypeProto::kSparseTensorType:
    return importTensorLike(type.sparse_tensor_type());
  case TypeProto::kSequenceType:
    return wrapIn<SequenceType>(
        import(type.sequence_type().elem_type(),
               sizes == Sizes::Ignored ? sizes : Sizes::Numbers));
  case TypeProto::kOptionalType:
    return wrapIn<OptionalType>(
        import(type.optional_type().elem_type(), sizes));
  case TypeProto::kMapType:
    return importMap(type.map_type(), sizes);
  default:
    return UnknownType::get(context);
  }
}

Type TypeImporter::importHint(const TypeProto &type, Sizes sizes) {
  std::optional<Type> imported = llvm::expectedToOptional(import(type, sizes));
  return imported && isValueType(*imported) ? *imported
                                            : UnknownType::get(context);
}
