//===- ConfigLists.cpp - The lists in a config, by name -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Ops/ConfigLists.h"

#include "onnx-ir/Dialect/Names.h"
#include "onnx-ir/Dialect/Types.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::onnx_ir;

static ConfigList getList(Operation *op, StringRef name) {
  Attribute attribute = op->getAttr(name);
  if (!attribute)
    return {name, {}, 0};
  if (auto numbers = dyn_cast<DenseArrayAttr>(attribute))
    return {name, numbers.getElementType(), numbers.size()};
  if (auto texts = dyn_cast<ArrayAttr>(attribute))
    return {name, StringType::get(op->getContext()),
            static_cast<int64_t>(texts.size())};
  auto tensor = cast<ShapedType>(cast<TypedAttr>(attribute).getType());
  return {name, tensor.getElementType(), tensor.getNumElements()};
}

ConfigList onnx_ir::findList(Operation *op, ArrayRef<StringRef> names) {
  ConfigList found;
  for (StringRef name : names)
    if (ConfigList list = getList(op, name);
        !found.elementType || list.size > found.size)
      found = list;
  return found;
}

LogicalResult onnx_ir::verifyOneList(Operation *op, ArrayRef<StringRef> names) {
  auto hasEntries = [&](StringRef name) { return getList(op, name).size > 0; };
  if (!findList(op, names).elementType || llvm::count_if(names, hasEntries) > 1)
    return emitNodeError(op)
           << "exactly one of " << llvm::join(names, ", ") << " must be given";
  return success();
}

LogicalResult onnx_ir::verifyParallelLists(Operation *op,
                                           ArrayRef<StringRef> names) {
  ConfigList longest = findList(op, names);
  for (StringRef name : names)
    if (int64_t size = getList(op, name).size; size > 0 && size != longest.size)
      return emitNodeError(op) << longest.name << " has " << longest.size
                               << " entries, but " << name << " has " << size;
  return success();
}
