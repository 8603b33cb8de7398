//===- SharedDims.cpp - Input axes that share a name ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Import/SharedDims.h"

#include "Dialect/Records.h"
#include "onnx-ir/Dialect/Dialect.h"

using namespace mlir;
using namespace mlir::onnx_ir;

static DictionaryAttr withDimNames(DictionaryAttr argAttrs,
                                   const NamedAttrList &names) {
  MLIRContext *context = argAttrs.getContext();
  NamedAttrList info(argAttrs.get(attr::kInfo)
                         ? argAttrs.getAs<DictionaryAttr>(attr::kInfo)
                         : DictionaryAttr::get(context));
  info.set("dim_names", names.getDictionary(context));
  NamedAttrList attributes(argAttrs);
  attributes.set(attr::kInfo, info.getDictionary(context));
  return attributes.getDictionary(context);
}

void onnx_ir::separateSharedDims(Block &block,
                                 MutableArrayRef<Attribute> argAttrs,
                                 TypeImporter &types) {
  DenseMap<StringRef, unsigned> numAxes, lastSuffixes;
  for (Type type : block.getArgumentTypes())
    walkSymbols(type, [&](Dim symbol) { ++numAxes[symbol.getSymbolName()]; });

  for (auto [input, attributes] :
       llvm::zip_equal(block.getArguments(), argAttrs)) {
    MLIRContext *context = input.getContext();
    DimContext &dims =
        context->getLoadedDialect<OnnxIRDialect>()->getDimContext();
    NamedAttrList names;
    input.setType(mapDims(input.getType(), [&](Dim size) {
      if (!size.isSymbol() || numAxes.lookup(size.getSymbolName()) < 2)
        return size;
      StringRef shared = size.getSymbolName();
      std::string name;
      do
        name = (shared + "_" + Twine(++lastSuffixes[shared])).str();
      while (numAxes.contains(name));
      names.append(name, StringAttr::get(context, shared));
      types.forgetSymbol(shared);
      return dims.getSymbol(name);
    }));
    if (!names.empty())
      attributes = withDimNames(cast<DictionaryAttr>(attributes), names);
  }
}
