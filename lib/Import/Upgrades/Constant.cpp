//===- Constant.cpp - The forms of a constant -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Import/Upgrades/Upgrade.h"
#include "onnx-ir/Dialect/Ops/Core.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using llvm::Error;

static constexpr std::pair<StringLiteral, AttrKind> kValueAttributes[] = {
    {"value", AttrKind::Tensor},      {"sparse_value", AttrKind::Tensor},
    {"value_int", AttrKind::Int},     {"value_ints", AttrKind::Ints},
    {"value_float", AttrKind::Float}, {"value_floats", AttrKind::Floats},
    {"value_string", AttrKind::Text}, {"value_strings", AttrKind::Texts}};

static TypedAttr toTensor(Attribute value, AttrKind kind) {
  if (kind == AttrKind::Tensor)
    return cast<TypedAttr>(value);
  if (kind != AttrKind::Text && kind != AttrKind::Texts)
    return llvm::cantFail(TensorData::get(value)).toAttribute();

  SmallVector<StringRef> strings;
  SmallVector<int64_t> shape;
  if (auto list = dyn_cast<ArrayAttr>(value)) {
    llvm::append_range(strings, list.getAsValueRange<StringAttr>());
    shape.push_back(static_cast<int64_t>(list.size()));
  } else {
    strings.push_back(cast<StringAttr>(value));
  }
  auto type = RankedTensorType::get(shape, StringType::get(value.getContext()));
  return TensorData::fromStrings(type, strings).toAttribute();
}

/// The op has one attribute for ONNX's eight, and has its type from the start.
static Error unifyValue(Node &node, GraphBuilder &g) {
  SmallVector<TypedAttr, 1> values;
  for (auto [name, kind] : kValueAttributes) {
    llvm::Expected<Attribute> value = node.take(name, kind);
    if (!value)
      return value.takeError();
    if (*value)
      values.push_back(toTensor(*value, kind));
  }
  if (Error error = node.requireAllTaken())
    return error;
  if (values.size() != 1)
    return makeError(
        "expected one attribute that holds its value, but found {0}",
        values.size());
  if (Error error = node.requireInputs(0))
    return error;
  Location loc = node.getLoc(ArrayRef(node.outputNames).take_front());
  node.outputs = {ConstantOp::create(node.builder, loc, values.front())};
  return Error::success();
}

ArrayRef<Upgrade> onnx_ir::getConstantUpgrades() {
  static constexpr Upgrade upgrades[] = {{"Constant", kEveryOpset, unifyValue}};
  return upgrades;
}
