//===- Annotations.cpp - What a model notes on its parts ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Annotations.h"

#include "mlir/IR/BuiltinAttributes.h"

using namespace mlir;

SmallVector<DictionaryAttr> onnx_ir::getAnnotations(Operation *terminator) {
  auto own = terminator->getAttrOfType<DictionaryAttr>(attr::kAnnotations);
  if (!own)
    return {};
  SmallVector<DictionaryAttr> all = {own};
  if (auto inlined = own.getAs<ArrayAttr>(annotation::kInlined))
    for (Attribute entry : inlined)
      if (auto tables = dyn_cast<DictionaryAttr>(entry))
        all.push_back(tables);
  return all;
}

void onnx_ir::passOnAnnotations(Operation *from, Operation *to) {
  SmallVector<DictionaryAttr> passed = getAnnotations(from);
  if (passed.empty())
    return;
  MLIRContext *context = to->getContext();
  SmallVector<DictionaryAttr> present = getAnnotations(to);
  NamedAttrList own;
  SmallVector<Attribute> inlined;
  if (!present.empty()) {
    own = present.front();
    llvm::append_range(inlined, llvm::drop_begin(present));
  }
  for (NamedAttrList tables : passed) {
    tables.erase(annotation::kInlined);
    inlined.push_back(tables.getDictionary(context));
  }
  own.set(annotation::kInlined, ArrayAttr::get(context, inlined));
  to->setDiscardableAttr(attr::kAnnotations, own.getDictionary(context));
}

onnx_ir::HiddenAnnotations::HiddenAnnotations(Operation *root) {
  root->walk([&](Operation *op) {
    if (Attribute tables = op->removeDiscardableAttr(attr::kAnnotations))
      hidden.emplace_back(op, tables);
  });
}

onnx_ir::HiddenAnnotations::~HiddenAnnotations() {
  for (auto [op, tables] : hidden)
    op->setDiscardableAttr(attr::kAnnotations, tables);
}
