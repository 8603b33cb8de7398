//===- Parameters.cpp - Parameters, lifted or not, as scalars -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Conversion/ToLinalg/Lowering.h"

#include "Dialect/Limits.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

Tensors Lowering::get(ValueRange operands) const {
  Tensors lowered;
  for (Value operand : operands)
    lowered.push_back(get(operand));
  return lowered;
}

std::optional<SmallVector<int64_t>>
Lowering::getInts(Parameter parameter) const {
  std::optional<TensorData> data = getConstant(parameter);
  if (!data || !data->getElementType().isInteger() ||
      data->size() > kMaxListLength)
    return std::nullopt;
  return data->getInts();
}

FailureOr<Scalars> Lowering::elements(Parameter parameter, Type type) {
  if (!parameter)
    return Scalars();
  std::optional<Scalars> list;
  if (std::optional<SmallVector<int64_t>> numbers = getInts(parameter))
    list.emplace(numbers->begin(), numbers->end());
  else if (Value operand = parameter.getOperand())
    list = computeContents(operand);

  if (!list) {
    std::optional<TensorData> data = getConstant(parameter);
    Tensor tensor = data ? constant(*data) : get(parameter.getOperand());
    std::optional<int64_t> count = product(tensor.sizes).getConstant();
    if (!count || *count < 0 || *count > kMaxListLength)
      return refuse("the length of '" + parameter.getName() + "' is not known");
    list.emplace();
    for (int64_t position = 0; position < *count; ++position)
      list->push_back(extract(tensor, delinearize(position, tensor.sizes)));
  }
  for (Scalar &element : *list)
    element = convert(element, type);
  return *list;
}

FailureOr<Scalars> Lowering::indices(Parameter parameter) {
  return elements(parameter, getIndexType());
}

Scalar Lowering::element(Parameter parameter, Type type) {
  if (!parameter)
    return {};
  Tensor tensor = get(parameter.getOperand());
  Scalar count = tensor ? product(tensor.sizes) : 1;
  if (count.isSameAs(1))
    if (FailureOr<Scalars> list = elements(parameter, type);
        succeeded(list) && list->size() == 1)
      return list->front();
  require(tensor ? count == 1 : false, "a scalar must have one element");
  return convert(tensor ? extract(tensor, Scalars(tensor.rank(), 0)) : 0, type);
}

Scalar Lowering::index(Parameter parameter) {
  return element(parameter, getIndexType());
}
