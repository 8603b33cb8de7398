//===- NodeValues.cpp - An op's values, as its node has them --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Import/NodeValues.h"

#include "Dialect/Signature.h"
#include "onnx-ir/Dialect/Ops/Core.h"

using namespace mlir;
using namespace mlir::onnx_ir;

template <typename GetValues>
static SmallVector<Value> inOnnxOrder(ArrayRef<Field> fields,
                                      GetValues getValues) {
  SmallVector<Value> all;
  for (auto [index, field] : llvm::enumerate(fields)) {
    auto values = getValues(index);
    llvm::append_range(all, values);
    if (values.empty() && !field.isVariadic())
      all.emplace_back();
  }
  while (!all.empty() && !all.back())
    all.pop_back();
  return all;
}

static SmallVector<Value> withGaps(ValueRange values,
                                   std::optional<ArrayRef<int64_t>> omitted) {
  SmallVector<Value> all(values);
  for (int64_t position : omitted.value_or(ArrayRef<int64_t>()))
    all.insert(all.begin() + position, Value());
  return all;
}

SmallVector<Value> onnx_ir::getNodeInputs(Operation *op) {
  if (auto node = dyn_cast<OnnxOpInterface>(op))
    return inOnnxOrder(OpSignature::get(op)->inputs,
                       [&](unsigned i) { return node.getOnnxInput(i); });
  auto custom = dyn_cast<CustomOp>(op);
  return withGaps(op->getOperands(),
                  custom ? custom.getOmittedInputs() : std::nullopt);
}

SmallVector<Value> onnx_ir::getNodeOutputs(Operation *op) {
  if (auto node = dyn_cast<OnnxOpInterface>(op))
    return inOnnxOrder(OpSignature::get(op)->outputs,
                       [&](unsigned i) { return node.getOnnxOutput(i); });
  auto custom = dyn_cast<CustomOp>(op);
  return withGaps(op->getResults(),
                  custom ? custom.getOmittedOutputs() : std::nullopt);
}
